"""The tie-break ladder: a row for each seat, a column for each step, and where each seat fell."""

from trainer.engine.showdown import Cut, judge, step_number
from trainer.engine.tiles import Hand, Table, Tile
from trainer.views.explain import tile_at
from trainer.views.text import Line, Span, columns, length
from trainer.words import Words


def deciding_tiles(table: Table) -> set[tuple[int, Tile]]:
    """The tiles that the last step compared. When the value decides, the winner's two."""
    verdict = judge(table)
    step, left, out = verdict.steps[-1]
    if step == "value":
        return {(verdict.winner, tile) for tile in table.hands[verdict.winner]}
    return {(seat, tile) for seat in left + out if (tile := tile_at(step, table.hands[seat]))}


def ladder(words: Words, table: Table, upto: int, pick: int, cells: int) -> list[Line]:
    """The first `upto` steps. A narrow window gets each seat's value and fate alone."""
    verdict = judge(table)
    cuts = verdict.steps[:upto]
    decided = cuts == verdict.steps
    lit = deciding_tiles(table) if decided else set()

    def row(seat: int, hand: Hand, *, wide: bool) -> list[Line]:
        played = [cut for cut in cuts if seat in cut.left + cut.out]
        fate: Line = []
        if seat in played[-1].out:
            out = words("ladder.out" if wide else "ladder.out-at", number=len(played))
            fate = [Span(out, "faint")]
        elif decided:
            fate = [Span(words("ladder.wins"), "correct")]
        if seat == pick:
            fate.append(Span(f" {words('ladder.pick')}", "strong"))
        first, second = (Span(str(t), "lit" if (seat, t) in lit else "tile") for t in hand)
        name = words("table.seat", seat=seat) if wide else str(seat)
        scores = [_score(words, cut, hand) for cut in played] if wide else [f"= {hand.value}"]
        return [
            [Span(name, "strong")],
            [first, Span(" "), second],
            *([Span(s)] for s in scores),
            fate,
        ]

    heads = [_heading(words, cut, deciding=cut == verdict.steps[-1]) for cut in cuts]
    head_rows: list[list[Line]] = [
        [[], [], *line, []] for line in zip(*heads, strict=True) if any(line)
    ]
    lines = columns([*head_rows, *(row(*held, wide=True) for held in table.hands.items())])
    if max(map(length, lines)) <= cells:
        return lines
    return columns([row(*held, wide=False) for held in table.hands.items()], gap=1)


def _heading(words: Words, cut: Cut, *, deciding: bool) -> tuple[Line, Line]:
    first, _, rest = words(f"step.{cut.step}").partition(" ")
    if cut.step == "higher-double" and not deciding:  # There were no doubles to compare.
        first = rest = ""
    top = f"{step_number(cut.step)} {first}".strip()
    style = "active" if deciding else "faint"
    above, below = ([Span(text.ljust(max(len(top), len(rest))), style)] for text in (top, rest))
    return above, below if rest else []


def _score(words: Words, cut: Cut, hand: Hand) -> str:
    match cut.step:
        case "value":
            return f"{hand.total:2} → {hand.value}"
        case "double":
            return words("word.yes" if hand.doubles else "word.no")
        case "higher-double":
            return str(tile_at(cut.step, hand) or "-")
        case "heaviest-tile":
            return f"{hand.heaviest} {hand.heaviest.pips}"
    return str(hand.heaviest.high)
