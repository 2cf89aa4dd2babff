"""`aduq rules`: showing, listing, choosing and finding them."""

import click

from trainer.cli import options
from trainer.cli.invocation import Invocation
from trainer.cli.options import RefusalError
from trainer.cli.parser import Command
from trainer.cli.running import open_app, run_interactive
from trainer.errors import AduqError
from trainer.game.rulesets import Ruleset
from trainer.runs import registry
from trainer.ui.streams import page_width
from trainer.views.rules import chosen_lines, preset_list, rules_page
from trainer.views.text import prose


def _choose(invocation: Invocation, chosen: Ruleset) -> None:
    """Save some rules as the profile's, and say how they differ from the standard ones."""
    with open_app(invocation) as app:
        app.set_rules(chosen)
        if not app.store.is_saving:
            raise AduqError("unchanged")
        invocation.console.say(*chosen_lines(invocation.tr, chosen))


@click.command(cls=Command)
@click.option("--list", "listing", is_flag=True, help="list-presets")
@click.option("--use", type=options.RULES)
@click.option("--find", is_flag=True)
@options.seed
@click.pass_obj
def rules(
    invocation: Invocation, listing: bool, use: Ruleset | None, find: bool, seed: int | None
) -> None:
    tr = invocation.tr
    actions_given = [action for action in (listing, use, find) if action]
    if len(actions_given) > 1:
        raise RefusalError(AduqError("one-of-these", known="--list, --use, --find"))
    if find:
        run_interactive(invocation, lambda app: registry.start(app, ["rules", "--find"], seed=seed))
    elif use:
        _choose(invocation, use)
    elif listing:
        invocation.warn_of_new_profile()
        invocation.console.say(*preset_list(tr, invocation.rules))
    else:
        invocation.warn_of_new_profile()
        title = prose(tr("game.page.title"))
        page = rules_page(tr, invocation.rules, page_width())
        invocation.console.say(title, [], *page)
