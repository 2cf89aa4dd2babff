"""A live table, typed a digit at a time. Nothing here is an answer, and nothing is stored."""

from collections import defaultdict
from typing import TYPE_CHECKING

from trainer.errors import AduqError
from trainer.game.tiles import ENDS, MAX_SEATS, Hand, Table, Tile

if TYPE_CHECKING:  # Home need not wait for the table reader.
    from trainer.notation.seats import Seating

ENDS_PER_SEAT = 4
_SLOTS = MAX_SEATS * ENDS_PER_SEAT

Ends = list[int | None]


class LiveTable:
    """Four ends for each seat, and a cursor on the one that the next digit fills."""

    def __init__(self) -> None:
        self.names: dict[int, str] = {}  # These outlast a deal.
        self._ends: Ends = [None] * _SLOTS
        self.sitting_out: set[int] = set()
        self.cursor = 0
        self._cleared: tuple[Ends, set[int], int] | None = None

    def clear(self) -> None:
        if self.last_seat:
            self._cleared = self._ends, self.sitting_out, self.cursor
        self._ends, self.sitting_out, self.cursor = [None] * _SLOTS, set(), 0

    @property
    def can_bring_back(self) -> bool:
        return self._cleared is not None

    def bring_back(self) -> None:
        """Exchange the table for the one that was last cleared."""
        if not (cleared := self._cleared):
            raise AduqError("nothing-to-undo")
        self._cleared = None
        self.clear()
        self._ends, self.sitting_out, self.cursor = cleared

    @property
    def seat(self) -> int:
        """The one that the cursor is at."""
        return min(self.cursor // ENDS_PER_SEAT + 1, MAX_SEATS)

    @property
    def last_seat(self) -> int:
        """The highest that anything has been typed for, or 0."""
        typed = (s for s in range(1, MAX_SEATS + 1) if self.ends(s) != [None] * ENDS_PER_SEAT)
        return max([*typed, *self.sitting_out], default=0)

    def ends(self, seat: int) -> Ends:
        return self._ends[self._span(seat)]

    def tiles(self, seat: int) -> list[Tile | None]:
        """Return a seat's two tiles, with None for one that still lacks an end."""
        ends = self.ends(seat)
        pairs = zip(ends[::2], ends[1::2], strict=True)
        return [None if a is None or b is None else Tile(a, b) for a, b in pairs]

    @property
    def repeats(self) -> dict[Tile, list[int]]:
        """Each tile that lies on the table more than once, with its seats."""
        holders = defaultdict(list)
        for seat in range(1, MAX_SEATS + 1):
            for tile in filter(None, self.tiles(seat)):
                holders[tile].append(seat)
        return {tile: seats for tile, seats in holders.items() if len(seats) > 1}

    @property
    def table(self) -> Table | None:
        """The hands that are whole. None while there are none, or a tile is repeated."""
        if self.repeats:
            return None
        pairs = map(self.tiles, range(1, self.last_seat + 1))
        seats = tuple(Hand(one, other) if one and other else None for one, other in pairs)
        return Table(seats) if any(seats) else None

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
        """Put the cursor on another tile, to type over it."""
        start = self.cursor - self.cursor % 2 + 2 * (tiles + (tiles < 0 and self.cursor % 2))
        self.cursor = max(0, min(start, self.last_seat * ENDS_PER_SEAT))

    @property
    def first_to_name(self) -> int:
        """The seat at the cursor or, if that is past the hands, the first of them with no name."""
        unnamed = (seat for seat in range(1, self.last_seat + 1) if seat not in self.names)
        return next(unnamed, self.seat) if self.seat > self.last_seat else self.seat

    def name_seats(self, names: list[str]) -> None:
        """Name seats from `first_to_name` on. An empty name removes one."""
        named = self.names | dict(enumerate(names, self.first_to_name))
        self.names = {seat: name for seat, name in named.items() if name and seat <= MAX_SEATS}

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
        return slice((seat - 1) * ENDS_PER_SEAT, seat * ENDS_PER_SEAT)

    def _check_room(self) -> None:
        if self.cursor == _SLOTS:
            raise AduqError("table-full", most=MAX_SEATS)
