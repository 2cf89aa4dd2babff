"""The documents that more than one screen opens."""

from functools import cache, partial

from trainer.game.rulesets import Ruleset
from trainer.language.translator import Translator
from trainer.runs.app import App
from trainer.ui.destinations import Document
from trainer.views.rules import rules_page
from trainer.views.stats import WIDEST_PAGE, stats_in_words, stats_page
from trainer.views.text import Line, centre, prose, wrap


def rules_document(tr: Translator, rules: Ruleset) -> Document:
    return Document(tr("game.page.title"), partial(rules_page, tr, rules), rules=rules)


def rules_in_use(app: App) -> Document:
    return rules_document(app.tr, app.rules)


def stats_document(app: App) -> Document:
    """Return the progress page, which is drawn on the full screen and put in words elsewhere."""

    @cache  # Every frame asks for the page, and drawing it reads the log.
    def page(cells: int) -> list[Line]:
        return centre(stats_page(app, cells), cells)

    return Document(
        app.tr("menu.mode.stats"),
        lines=lambda _: stats_in_words(app),
        screen=lambda canvas: page(canvas.cells),
        widest=WIDEST_PAGE,
    )


def message_document(title: str, message: str) -> Document:
    return Document(title, lambda cells: wrap([prose(message)], cells))
