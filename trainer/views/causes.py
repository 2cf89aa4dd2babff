"""Where a wrong pick went wrong, in words."""

from trainer.game.causes import is_miscount
from trainer.game.steps import VALUE
from trainer.language.translator import Phrase, Translator
from trainer.runs.items import Deal
from trainer.views.text import Line, capitalised, prose

_MOST_NAMED = 3  # Of a deal's wrong values, in one sentence.


def cause_lines(tr: Translator, deal: Deal) -> list[Line]:
    """Say where a verdict went wrong, if the values that were given have something to show."""
    sentences = [capitalised(tr(sentence)) for sentence in _sentences(deal)]
    return [prose(" ".join(sentences), "strong")] if sentences else []


def _sentences(deal: Deal) -> list[Phrase]:
    cause = deal.cause
    if is_miscount(cause):
        return [Phrase("quiz.cause.value", corrections=_corrections(deal))]
    if cause is None or not _speaks_of_values(deal):
        return []
    sentences = []
    if deal.wrong_values:
        sentences.append(Phrase("quiz.cause.not-the-value", corrections=_corrections(deal)))
    if cause in deal.rules.ids:  # In a draw, there may be no step to name.
        number = deal.rules.number(cause)
        *earlier_steps, step = deal.rules.steps[:number]
        fault = "tie" if VALUE in earlier_steps else "step"
        key = f"quiz.cause.{fault}-as-well" if deal.wrong_values else f"quiz.cause.{fault}"
        sentences.append(Phrase(key, number=number, keeps=step.keeps))
    return sentences


def _speaks_of_values(deal: Deal) -> bool:
    """Whether a wrong pick has a wrong value beside it, or had its values checked."""
    is_wrong_pick = deal.pick is not None and not deal.verdict_attempts[0].correct
    was_checked = deal.checks_values_after_miss and deal.counted
    return is_wrong_pick and bool(deal.wrong_values or was_checked)


def seats_named(deal: Deal) -> list[int]:
    """Return the seats whose values `cause_lines` puts right. Those that matter come first."""
    if not (is_miscount(deal.cause) or _speaks_of_values(deal)):
        return []
    mattered = {*deal.verdict.winners, deal.pick}
    return sorted(deal.wrong_values, key=lambda seat: seat not in mattered)[:_MOST_NAMED]


def _corrections(deal: Deal) -> Phrase:
    """Set each wrong value beside the right one: "seat 2 is worth 4, not 6"."""
    hands = deal.table.hands
    given = deal.wrong_values
    joined, *others = (
        Phrase("quiz.cause.correction", seat=seat, value=hands[seat].value, given=given[seat])
        for seat in seats_named(deal)
    )
    for other in others:
        joined = Phrase("quiz.cause.both", first=joined, second=other)
    return joined
