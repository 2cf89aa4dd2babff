"""A live table, typed a digit at a time. Nothing here is an answer, and nothing is stored."""

from collections import defaultdict
from typing import TYPE_CHECKING, NamedTuple

from trainer.errors import AduqError
from trainer.game.tiles import ENDS, MAX_SEATS, Hand, Table, Tile

if TYPE_CHECKING:  # Home need not wait for the table reader.
    from trainer.notation.seats import Seating

ENDS_PER_TILE = 2
ENDS_PER_SEAT = 4
_ENDS_AT_A_FULL_TABLE = MAX_SEATS * ENDS_PER_SEAT

Ends = list[int | None]
"""The pips of some ends, with None for one that has not been typed."""


class _ClearedTable(NamedTuple):
    """What it takes to bring back a table that was cleared."""

    ends: Ends
    sitting_out: set[int]
    cursor: int


class LiveTable:
    """Four ends for each seat, and a cursor on the one that the next digit fills.

    The cursor counts ends from 0, so seat 1 has 0 to 3, and seat 2 has 4 to 7.

    >>> live = LiveTable()
    >>> for pips in (2, 4, 3, 3, 1):
    ...     live.type_end(pips)
    >>> live.cursor, live.seat, live.ends(2)
    (5, 2, [1, None, None, None])
    >>> print(live.table.hands[1])
    [2|4] [3|3]
    """

    def __init__(self) -> None:
        self.names: dict[int, str] = {}  # These outlast a deal.
        self._ends: Ends = [None] * _ENDS_AT_A_FULL_TABLE
        self.sitting_out: set[int] = set()
        self.cursor = 0
        self._cleared: _ClearedTable | None = None

    def clear(self) -> None:
        """Empty the table. If anything was typed, keep it to be brought back."""
        if self.last_seat:
            self._cleared = _ClearedTable(self._ends, self.sitting_out, self.cursor)
        self._ends = [None] * _ENDS_AT_A_FULL_TABLE
        self.sitting_out = set()
        self.cursor = 0

    @property
    def can_bring_back(self) -> bool:
        return self._cleared is not None

    def bring_back(self) -> None:
        """Exchange the table for the one that was last cleared."""
        cleared = self._cleared
        if cleared is None:
            raise AduqError("nothing-to-undo")
        self._cleared = None
        self.clear()  # This keeps the present table, so that it can be brought back in turn.
        self._ends = cleared.ends
        self.sitting_out = cleared.sitting_out
        self.cursor = cleared.cursor

    @property
    def seat(self) -> int:
        """The seat that the cursor is at."""
        return min(self.cursor // ENDS_PER_SEAT + 1, MAX_SEATS)

    @property
    def is_past_last_end(self) -> bool:
        """Whether the cursor has passed the last end that a table can have."""
        return self.cursor == _ENDS_AT_A_FULL_TABLE

    @property
    def last_seat(self) -> int:
        """The highest seat that anything has been typed for, or 0."""
        for seat in range(MAX_SEATS, 0, -1):
            has_an_end = any(end is not None for end in self.ends(seat))
            if has_an_end or seat in self.sitting_out:
                return seat
        return 0

    def ends(self, seat: int) -> Ends:
        return self._ends[self._span(seat)]

    def tiles(self, seat: int) -> list[Tile | None]:
        """Return a seat's two tiles, with None for one that still lacks an end."""
        ends = self.ends(seat)
        pairs = (ends[:ENDS_PER_TILE], ends[ENDS_PER_TILE:])
        return [
            None if top is None or bottom is None else Tile(top, bottom) for top, bottom in pairs
        ]

    @property
    def repeats(self) -> dict[Tile, list[int]]:
        """Each tile that lies on the table more than once, with its seats."""
        holders = defaultdict(list)
        for seat in range(1, MAX_SEATS + 1):
            for tile in self.tiles(seat):
                if tile is not None:
                    holders[tile].append(seat)
        return {tile: seats for tile, seats in holders.items() if len(seats) > 1}

    @property
    def table(self) -> Table | None:
        """The hands that are whole. None while there are none, or a tile is repeated."""
        if self.repeats:
            return None
        seats = []
        for seat in range(1, self.last_seat + 1):
            first, second = self.tiles(seat)
            seats.append(Hand(first, second) if first and second else None)
        return Table(tuple(seats)) if any(seats) else None

    def type_end(self, pips: int) -> None:
        if pips not in ENDS:
            raise AduqError("no-such-end", pips=pips)
        self._check_room()
        self.sitting_out.discard(self.seat)
        self._ends[self.cursor] = pips
        self.cursor += 1

    def type_dash(self) -> None:
        """Let a seat sit out. Within a hand, a dash only separates two ends, as in `2-4`."""
        if self.cursor % ENDS_PER_SEAT == 0:
            self.sit_out()

    def end_seat(self) -> None:
        """Take a separator between seats, which is refused in the middle of a hand."""
        if self.cursor % ENDS_PER_SEAT:
            raise AduqError("seat-unfinished", seat=self.seat)

    def sit_out(self) -> None:
        self._check_room()
        self._ends[self._span(self.seat)] = [None] * ENDS_PER_SEAT
        self.sitting_out.add(self.seat)
        self.cursor = self.seat * ENDS_PER_SEAT

    def erase(self) -> None:
        """Take back the end before the cursor, or a seat's sitting out."""
        if not self.cursor:
            return
        self.cursor -= 1
        self._ends[self.cursor] = None
        if self.seat in self.sitting_out:
            self.sitting_out.remove(self.seat)
            self.cursor = self._span(self.seat).start

    def move(self, tiles: int) -> None:
        """Move the cursor on by so many tiles, or back if negative, to type over one.

        From the middle of a tile, the first move back is to the start of that tile.

        >>> live = LiveTable()
        >>> for pips in (2, 4, 3):
        ...     live.type_end(pips)
        >>> live.move(-1)
        >>> live.cursor
        2
        """
        target_tile = self.cursor // ENDS_PER_TILE + tiles
        is_mid_tile = self.cursor % ENDS_PER_TILE != 0
        if is_mid_tile and tiles < 0:
            target_tile += 1
        furthest = self.last_seat * ENDS_PER_SEAT
        self.cursor = max(0, min(target_tile * ENDS_PER_TILE, furthest))

    @property
    def first_to_name(self) -> int:
        """The seat at the cursor or, if that is past the hands, the first of them with no name."""
        if self.seat <= self.last_seat:
            return self.seat
        unnamed = (seat for seat in range(1, self.last_seat + 1) if seat not in self.names)
        return next(unnamed, self.seat)

    def name_seats(self, names: list[str]) -> None:
        """Name seats from `first_to_name` on. An empty name removes one."""
        new_names = dict(enumerate(names, self.first_to_name))
        merged = self.names | new_names
        self.names = {seat: name for seat, name in merged.items() if name and seat <= MAX_SEATS}

    def lay(self, seating: "Seating") -> None:
        """Start afresh from a table that was pasted."""
        self.clear()
        self.names |= seating.names
        for hand in seating.seats:
            if hand:
                for pips in (*hand.first, *hand.second):
                    self.type_end(pips)
            else:
                self.sit_out()

    def _span(self, seat: int) -> slice:
        """Return where a seat's ends are among all the ends."""
        return slice((seat - 1) * ENDS_PER_SEAT, seat * ENDS_PER_SEAT)

    def _check_room(self) -> None:
        if self.is_past_last_end:
            raise AduqError("table-full", most=MAX_SEATS)
