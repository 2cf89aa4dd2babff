"""A good table with something added that is no hand, or turned on its side.

This knows nothing of the reader's grammar. Whatever is done, the result must be the same table or a
refusal.
"""

from collections.abc import Iterator
from random import Random

from trainer import AduqError, Table
from trainer.notation.pasted import read_one_table

Grid = list[list[str]]

NAMES = ["Ani", "Budi", "Pak RT", "Ibu Sri", "Rex 21", "José", "Wayan", "Kim"]
TILES = ["{}-{}", "{}|{}", "[{}|{}]", "{}/{}", "{}{}"]
WORDS = ["Pot", "Meja", "Lokasi", "Bandung", "Dealer", "Wins", "Umur", "Kode", "malam ini", "gg"]
TILE_HEADINGS = [["Tile 1", "Tile 2"], ["Kartu 1", "Kartu 2"], ["Kiri", "Kanan"]]


def _number(rng: Random) -> str:
    """A number of any length, which as often as not could be read as tiles."""
    digits = rng.choice(["0123456", "0123456789"])
    return rng.choice("123456") + "".join(rng.choices(digits, k=rng.randrange(8)))


def _text(rng: Random) -> str:
    word, number = rng.choice(WORDS), _number(rng)
    return rng.choice([word, number, f"{word} {number}", f"{word}: {number}", f"{word}: Ani"])


def _grid(table: Table, rng: Random) -> tuple[Grid, bool]:
    """Return a seat a row, and whether its tiles are bare digits."""
    form = rng.choice(TILES)
    is_split, is_named, is_headed = (rng.random() < 0.6 for _ in range(3))
    grid = []
    for name, hand in zip(NAMES, table.seats, strict=False):
        tiles = [form.format(*rng.sample(tile, 2)) for tile in hand] if hand else ["-", "-"]
        holding = tiles if is_split else [" ".join(tiles) if hand else rng.choice(["-", "fold"])]
        grid.append([name, *holding] if is_named else holding)
    if is_headed:
        # Over two seats, headings that do not speak of tiles are just like two names.
        headings = TILE_HEADINGS + [["X", "Y"]] * (len(table.hands) > 2)
        holding = rng.choice(headings) if is_split else [rng.choice(["Hand", "Kartu"])]
        grid.insert(0, ["Name", *holding] if is_named else holding)
    if rng.random() < 0.5 and (is_headed or form != "{}{}"):
        column = [rng.choice(WORDS)] if is_headed else []
        make = rng.choice([_number, lambda rng: rng.choice(WORDS)])
        column += [make(rng) for _ in table.seats]
        place = rng.randint(0, len(grid[0]))
        grid = [[*row[:place], cell, *row[place:]] for row, cell in zip(grid, column, strict=True)]
    return grid, form == "{}{}"


def _lines(grid: Grid, way: str, rng: Random) -> list[str]:
    if way == "aligned":
        return ["".join(cell.ljust(14) for cell in row).rstrip() for row in grid]
    if way == "markdown":
        rows = [" | ".join(cell.replace("|", "\\|") for cell in row) for row in grid]
        rows.insert(1, " | ".join([rng.choice(["-", "---", ":-:"])] * len(grid[0])))
        return [f"| {row} |" for row in rows] if len(grid[0]) < 2 or rng.random() < 0.5 else rows
    return [way.join(row) for row in grid]


def _could_be_a_seat(text: str) -> bool:
    """Whether a text is just as a seat is written, in a table whose tiles are bare digits."""
    number = text.split()[-1]
    return number.isdecimal() and len(number) in (2, 4) and max(number) <= "6"


def _shows_its_direction(grid: Grid, way: str) -> bool:
    """Whether a person could tell that a grid has been turned, and is not just another table.

    It needs names that more than a space keeps apart, or a heading that speaks of tiles.
    """
    has_names = "Budi" in grid[1] or "Ani" in grid[1]
    speaks_of_tiles = bool({"Tile 1", "Kartu 1", "Kiri", "Hand", "Kartu"} & set(grid[0]))
    return speaks_of_tiles or (has_names and way != " ")


def misreadings(table: Table, rng: Random) -> Iterator[tuple[str, object]]:
    """Write a table with intrusions, and yield the text if it is read as another table."""
    grid, is_bare = _grid(table, rng)
    way = rng.choice([",", ";", "\t", " ", "markdown", "aligned"])
    if rng.random() < 0.4 and _shows_its_direction(grid, way):
        grid = [list(column) for column in zip(*grid, strict=True)]
    lines = _lines(grid, way, rng)
    for _ in range(rng.randrange(3)):
        text = _text(rng)
        if not (is_bare and _could_be_a_seat(text)):
            # A line under its heading would make a seat of a Markdown table's divider.
            within = 0 if way == "markdown" else rng.randint(0, len(lines))
            lines.insert(rng.choice([0, len(lines), within]), text)
    try:
        hands = read_one_table(lines).table.hands
    except AduqError:
        return
    if hands != table.hands:
        yield "\n".join(lines), hands
