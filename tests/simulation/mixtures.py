"""A table in which each player writes their hand in their own way, in any layout.

This knows nothing of the reader's grammar. The result must have every hand, or be a refusal.
"""

from collections.abc import Iterator
from contextlib import suppress
from random import Random

from trainer import AduqError, Table
from trainer.notation.pasted import read_one_table
from trainer.notation.seats import Seating
from trainer.notation.stream import read_tables

NAMES = ["Ani", "Budi", "Pak RT", "Dewi", "Rex", "José", "Wayan", "Kim"]
TILES = ["{}-{}", "{}|{}", "[{}|{}]", "{}/{}", "{}:{}", "{}{}", "{}{}", "{} {}", "{}.{}", "{}x{}"]
JOINTS = [" ", " ", " ", ", ", " dan ", " / ", " + ", ""]
LABELS = ["", "{name}: ", "{name} ", "Seat {n}: ", "{n}. {name} ", "{name} - ", "[10:32] {name}: "]
SEPARATORS = ["; ", ", ", "\t", " ", " vs ", " | "]


def _hands(table: Table, rng: Random) -> list[str]:
    """Most players write as the first does, and some in a way of their own."""
    usual = rng.choice(TILES[:7]), rng.choice(JOINTS)
    texts = []
    for hand in table.hands.values():
        form, joint = usual if rng.random() < 0.7 else (rng.choice(TILES), rng.choice(JOINTS))
        joint = joint or " " * (form not in ("{}{}", "[{}|{}]"))
        texts.append(joint.join(form.format(*rng.sample(tile, 2)) for tile in hand))
    return texts


def _lines(hands: list[str], rng: Random) -> list[str]:
    names = NAMES[: len(hands)]
    label = rng.choice(LABELS)
    seats = [
        label.format(n=n, name=name) + hand
        for n, (name, hand) in enumerate(zip(names, hands, strict=True), 1)
    ]
    cell_separator = rng.choice(";\t")
    headings = rng.choice([names, [f"Seat {n}" for n in range(1, len(hands) + 1)]])
    rows = [cell_separator.join(row) for row in zip(names, hands, strict=True)]
    return rng.choice(
        [
            seats,
            seats,
            [rng.choice(SEPARATORS).join(seats)],
            [line for pair in zip(names, hands, strict=True) for line in pair],
            rows,
            [f"Name{cell_separator}Hand", *rows],
            [cell_separator.join(headings), cell_separator.join(hands)],
        ]
    )


def miscounts(table: Table, rng: Random) -> Iterator[tuple[str, object]]:
    """Write a table, and yield the text if it is accepted with any other hands."""
    lines = _lines(_hands(table, rng), rng)
    readings = []
    with suppress(AduqError):
        readings.append([read_one_table(lines).table])
    by_line = list(read_tables(lines, lambda _: None))
    seatings = [each for each in by_line if isinstance(each, Seating)]
    if len(seatings) == len(by_line):
        readings.append([each.table for each in seatings])
    for tables in readings:
        hands = [hand for each in tables for hand in each.hands.values()]
        if hands != list(table.hands.values()):
            yield "\n".join(lines), list(map(str, tables))
