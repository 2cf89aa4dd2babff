"""The tutor's pages, which show learners what their own answers have shown."""

from collections.abc import Iterator, Sequence

from trainer.engine.rulesets import Ruleset
from trainer.engine.showdown import judge
from trainer.engine.tiles import Hand, Table
from trainer.engine.what_if import smallest_change
from trainer.language.translator import Phrase
from trainer.session.items import Comparison, CorrectionPage, Exhibit, Item, Note, Page
from trainer.tutor.accounts import Pick
from trainer.tutor.diagnosis import Diagnosis, WeakSpot
from trainer.tutor.mistakes.edits import Edit
from trainer.tutor.mistakes.slips import Slip

_TITLE = Phrase("tutor.title")


def belief_pages(diagnosis: Diagnosis, edit: Edit) -> Iterator[Item]:
    """Their rules beside the true ones, two answers that show it, and a near twin of one."""
    rules = diagnosis.belief.truth
    notes = [Note(Phrase("tutor.suggest", belief=edit.belief), "strong")]
    if edit.mistake:
        notes.append(Note(Phrase(f"tutor.fits.{edit.mistake}"), "note"))
    yield CorrectionPage(rules, _TITLE, notes, belief=diagnosis.belief, edit=edit)
    if not (evidence := diagnosis.evidence(edit)[-2:]):
        return
    yield _quoted(rules, Phrase("tutor.own-answers"), evidence)
    quoted = _exhibit(rules, evidence[-1])
    pair = quoted.table
    rival = next(seat for seat in pair.hands if seat != judge(pair, rules).winner)
    if change := smallest_change(pair, rules, rival):
        before = Phrase("tutor.as-dealt")
        after = Phrase("tutor.changed", old=change.old, new=change.new)
        twins = [
            Exhibit(pair, before, tiles=[change.old]),
            Exhibit(change.table, after, tiles=[change.new]),
        ]
        yield Comparison(rules, _TITLE, [Note(Phrase("tutor.near-twin"), "strong")], twins)


def weak_spot_page(rules: Ruleset, spot: WeakSpot) -> Item:
    return _quoted(rules, weak_spot_phrase(spot), spot.misses[-2:])


def weak_spot_phrase(spot: WeakSpot) -> Phrase:
    return Phrase("tutor.weak-spot", where=spot.where, n=len(spot.misses), of=spot.asked)


def slip_page(rules: Ruleset, slip: Slip, hand: Hand) -> Item:
    notes = [
        Note(Phrase("tutor.suggest", belief=slip.belief), "strong"),
        Note(Phrase("game.value")),
    ]
    return Page(rules, _TITLE, notes, example=Table((hand,)))


def _quoted(rules: Ruleset, heading: Phrase, picks: Sequence[Pick]) -> Comparison:
    exhibits = [_exhibit(rules, pick) for pick in picks]
    return Comparison(rules, _TITLE, [Note(heading, "strong")], exhibits)


def _exhibit(rules: Ruleset, pick: Pick) -> Exhibit:
    """The winner and the pick alone, in their seats."""
    verdict = judge(pick.table, rules)
    seats = dict.fromkeys(filter(None, (verdict.winners[0], pick.answer, *verdict.finalists)))
    pair = list(seats)[:2]
    hands = (hand if seat in pair else None for seat, hand in enumerate(pick.table.seats, 1))
    said = Phrase("report.said.winner" if pick.answer else "report.said.draw", answer=pick.answer)
    return Exhibit(Table(tuple(hands)), said, pick.answer)
