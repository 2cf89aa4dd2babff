"""The grid: a row for each seat, a column for each step, and where each seat fell."""

from collections.abc import Iterator

from trainer.views.explanation import Explanation
from trainer.views.text import Line, Span, columns, length


def grid(explanation: Explanation, pick: int | None, cells: int) -> list[Line]:
    """Draw seats against steps. A narrow window gets short headings, or just value and result."""
    for brief in (False, True):
        rows = _rows(explanation, pick, named=not brief, scored=True)
        lines = columns([*_headings(explanation, brief), *rows])
        if max(map(length, lines)) <= cells:
            return lines
    return columns(list(_rows(explanation, pick, named=False, scored=False)), gap=1)


def _headings(explanation: Explanation, brief: bool) -> list[list[Line]]:
    verdict = explanation.verdict
    above: list[Line] = [[], []]
    below: list[Line] = [[], []]
    for place, step in enumerate(explanation.rules.steps[: len(verdict.steps)]):
        first, _, rest = explanation.tr(step.name).partition(" ")
        style = "strong" if step.id == verdict.decided_by else "faint"
        above.append([Span(f"{place + 1} {first}", style)])
        below.append([Span(f"  {rest}", style)] if rest and not brief else [])
    return [[*row, []] for row in (above, below) if any(row)]


def _rows(
    explanation: Explanation, pick: int | None, *, named: bool, scored: bool
) -> Iterator[list[Line]]:
    tr, verdict, lit = explanation.tr, explanation.verdict, explanation.deciding_tiles
    for seat, hand in explanation.hands.items():
        first, second = (Span(str(tile), "lit" if tile in lit else "tile") for tile in hand)
        name = tr("game.seat", seat=seat) if named else str(seat)
        played = [place for place, scores in enumerate(verdict.scores) if seat in dict(scores)]
        if seat in verdict.winners:
            fate = [Span(tr("game.draws" if verdict.is_draw else "game.wins"), "correct")]
        else:
            fate = [Span(tr("game.out" if scored else "game.out-at", number=len(played)), "faint")]
        if seat == pick:
            fate.append(Span(f" {tr('quiz.you')}", "strong"))
        scores = [_score(explanation, place, seat) for place in played] if scored else [hand.value]
        cells: list[Line] = [[Span(str(score))] for score in scores]
        cells[-1] += [Span(" "), *fate]  # In the column of the step at which it came.
        yield [[Span(name, "strong")], [first, Span(" "), second], *cells]


def _score(explanation: Explanation, place: int, seat: int) -> str:
    step, hand = explanation.rules.steps[place], explanation.hands[seat]
    score, tile = step.measure(hand), step.tile(hand) if step.tile else None
    if step.tile and not tile:
        return "-"
    return explanation.tr(step.phrase("cell", tile=tile, score=score))
