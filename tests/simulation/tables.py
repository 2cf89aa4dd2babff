"""Tables as people really write them: by rows or by columns, with names, totals and titles."""

import csv
import io
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from trainer import AduqError, Hand, Table, Tile
from trainer.notation.pasted import read_one_table
from trainer.notation.seats import Seating
from trainer.notation.stream import read_tables

NAMES = ["Ani", "Dan", "Ibu Sri", "88RAJA88", "東", "R2D2", "Qiu", "Budi 7", "José", "Mei", "किताब"]
TILES = ["{}|{}", "[{}|{}]", "[{}+{}]", "{}-{}", "{}/{}", "{}:{}", "{}{}", "({},{})", "[{} {}]"]
TITLES = [
    "Friday game",
    "Ronde 12",
    "Round 3",
    "Deal 4 of 10",
    "Meja 2, 29/12/2026",
    "=== Babak 11 ===",
]
DIVIDERS = ["-" * 60, "=====", "─" * 20, "-" * 60 + " Ronde 2"]
STAMPS = ["[10:32, 29/12/2026] ", "29/12/26, 10:32 - ", "[02/04/26 01.05.06] ", "[9:41 PM] "]
REMARKS = ["Menang", "kalah (tidak ada balak)", "wins (heaviest tile {tile} = {pips})"]


class Written(NamedTuple):
    text: str
    ordinary: bool  # Whether it must be read, and not just refused or read rightly.


class Writer:
    """One person's habits, which hold for a whole table."""

    def __init__(self, rng: Random) -> None:
        self.rng, self.names = rng, rng.sample(NAMES, 8)
        self.form, self.absent = (
            rng.choice(TILES),
            rng.choice(["-", "-", "lewat", "sits out", "pass"]),
        )
        self.joint = rng.choice([" ", " ", " dan ", " + ", *[""] * (self.form == "{}{}")])
        self.figures = rng.choice([[], [], ["total"], ["value"], ["total", "value"]])

    def maybe(self, chance: float = 0.5) -> bool:
        return self.rng.random() < chance

    def tile(self, tile: Tile) -> str:
        return self.form.format(*self.rng.sample(tile, 2))

    def hand(self, hand: Hand | None) -> str:
        return self.joint.join(map(self.tile, hand)) if hand else self.absent

    def cells(self, hand: Hand | None, *, split: bool) -> list[str]:
        held = [self.hand(hand)]
        if split:
            held = list(map(self.tile, hand)) if hand else [self.absent, self.rng.choice(["-", ""])]
        return held + [str(getattr(hand, figure, "")) for figure in self.figures]

    def saved(self, grid: list[list[str]]) -> list[str]:
        """A grid as a spreadsheet or a Markdown table has it."""
        if self.maybe(0.2) and "|" not in self.form:
            first, *rest = (f"| {' | '.join(row)} |" for row in grid)
            would_pass_for_a_divider = bool(rest) and set(grid[1]) == {"-"}
            has_divider = self.maybe() or would_pass_for_a_divider
            return [first, *["|---" * len(grid[0]) + "|"] * has_divider, *rest]
        out = io.StringIO()
        quoting = csv.QUOTE_ALL if self.maybe(0.2) else csv.QUOTE_MINIMAL
        csv.writer(out, delimiter=self.rng.choice(",;\t"), quoting=quoting).writerows(grid)
        return out.getvalue().splitlines()

    def titled(self, lines: list[str]) -> str:
        above = [self.rng.choice(each) for each in (TITLES, DIVIDERS, [""]) if self.maybe(0.3)]
        return "\n".join([*above, *lines, *[DIVIDERS[0]] * self.maybe(0.2)])

    def spreadsheet(self, table: Table) -> Written:
        split, named, numbered, headed, by_columns = (self.maybe() for _ in range(5))
        grid = [
            [str(n)] * numbered + [name] * named + self.cells(hand, split=split)
            for n, (name, hand) in enumerate(zip(self.names, table.seats, strict=False), 1)
        ]
        heading = (
            ["No"] * numbered + ["Name"] * named + (["Tile 1", "Tile 2"] if split else ["Hand"])
        )
        grid = [heading + [each.title() for each in self.figures]] * headed + grid
        if by_columns:
            grid = [list(column) for column in zip(*grid, strict=True)]
        bare_figures = self.figures and self.form == "{}{}" and not headed
        plain_rows = not by_columns and (named or numbered or headed or not split)
        return Written(self.titled(self.saved(grid)), bool(plain_rows and not bare_figures))

    def chat(self, table: Table) -> Written:
        forms = ["{seat}", "{name}: {seat}", "{name} {seat}", "{n}. {seat}", "{n}) {name}: {seat}"]
        forms += ["- {name} {seat}", "• {seat}", "Seat {n}: {seat}", "{name} —> {seat}"]
        forms += ["**{name}**: {seat}", *(stamp + "{name}: {seat}" for stamp in STAMPS)]
        form, lines, remarked = self.rng.choice(forms), [], self.maybe(0.3)
        for n, (name, hand) in enumerate(zip(self.names, table.seats, strict=False), 1):
            seat = self.hand(hand)
            if hand:
                seat += "".join(f" = {getattr(hand, figure)}" for figure in self.figures)
                remark = self.rng.choice(REMARKS).format(tile=hand.first, pips=hand.first.pips)
                seat += f" —> {remark}" * remarked
            lines.append(
                form.format(
                    n=n, name=name, seat=self.rng.choice(["{}", "\u202a{}\u202c"]).format(seat)
                )
            )
        return Written(self.titled(lines), ordinary=True)

    def one_line(self, table: Table) -> Written:
        """A row of a spreadsheet of deals, perhaps under its heading, or a line that was typed."""
        seats = list(zip(self.names, table.seats, strict=False))
        cells, heading = [self.hand(hand) for _, hand in seats], [name for name, _ in seats]
        if self.maybe():
            cells += [str(hand.total) for _, hand in seats if hand] * bool(self.figures)
            heading += [f"Total {name}" for name, hand in seats if hand] * bool(self.figures)
            if self.maybe():
                cells, heading = ["Deal 7", *cells], ["Deal", *heading]
            return Written("\n".join(self.saved([heading] * self.maybe() + [cells])), False)
        if self.maybe():
            cells = [f"{name}: {cell}" for (name, _), cell in zip(seats, cells, strict=True)]
        separator = self.rng.choice(["; ", ";", "\t", ", ", " vs ", " ", " | ", ",,", "; - "])
        start = self.rng.choice(["", "", "Deal 4: ", "- ", "* ", "1. ", ",", "\t", '"'])
        ordinary = separator in ("; ", ";", "\t", ", ", " vs ") and start in ("", "Deal 4: ", "* ")
        return Written(start + separator.join(cells) + self.rng.choice(["", ".", ";"]), ordinary)


def faults(table: Table, rng: Random) -> Iterator[tuple[str, object]]:
    """Write a table in each way, and yield each text that is misread or wrongly refused."""
    writer = Writer(rng)
    for write in (writer.spreadsheet, writer.chat, writer.one_line):
        text, ordinary = write(table)
        found: list[Seating | AduqError]
        try:
            lines = text.split("\n")
            by_line = write == writer.one_line
            found = list(read_tables(lines, lambda _: None)) if by_line else [read_one_table(lines)]
            tables = [each.table.hands for each in found if isinstance(each, Seating)]
        except AduqError as error:
            found, tables = [error], []
        if "may be a year or a sum of money" in str(found[0]):
            ordinary = False  # A hand such as 4500 has to be written as 45 00.
        if tables != [table.hands] and (tables or ordinary):
            yield text, tables or str(found[0])
