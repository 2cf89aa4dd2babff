"""The learner's progress. It saves what it can, says when it cannot, and never stops a quiz."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from zlib import crc32

from trainer.errors import AduqError
from trainer.progress import database
from trainer.progress.folder import DATABASE
from trainer.progress.learner import MODEL, Learner
from trainer.progress.records import TABLES, Attempt, Place, Record, Result, Row, Setting

# The last three come from rows whose fields, text or column names are damaged.
_FAULTS = (sqlite3.Error, OSError, AduqError, UnicodeDecodeError, KeyError)
_TABLE_OF = {kind: table for table, kind in TABLES.items()}
_IN_ORDER = (
    "ORDER BY julianday(at), at, rowid"  # julianday heeds zones, but only to the millisecond.
)
_SEAL = 8


def _sealed(upto: int, state: str) -> str:
    """A snapshot behind its checksum, as SQLite does not notice a changed byte in a value."""
    return f"{crc32(f'{upto} {state}'.encode()):0{_SEAL}x}{state}"


class Store:
    """Records go to disk one commit each, and into the state that the program reads.

    Given no folder, it lives in memory.
    """

    def __init__(self, folder: Path | None) -> None:
        self.notices: list[AduqError] = []  # For an interface to show, and then remove.
        self._path = folder / DATABASE if folder else None
        self._unsaved: list[Record] = []
        self._fault: AduqError | None = None  # Why the file is not the one in use.
        self._db = sqlite3.connect(":memory:")  # Something to close, should opening fail.
        try:
            self._use(database.open_file(self._path) if self._path else database.open_empty())
            self._load()
        except _FAULTS as error:
            self._recover(error)

    @property
    def saving(self) -> bool:
        return not (self._fault or self._unsaved)

    @property
    def lessons_done(self) -> set[str]:
        return {place.lesson for place in self.places.values() if place.done}

    def best_sprint(self, seconds: int) -> int | None:
        sprints = (r for r in self.results if r.mode == "sprint" and r.seconds == seconds)
        return max((result.points for result in sprints), default=None)

    def add(self, record: Record) -> None:
        """Commit a record. One that cannot be written is tried again with later ones."""
        was_saving = self.saving
        self._unsaved.append(record)
        self._absorb(record)
        waiting = len(self._unsaved)
        if waiting > 16 and waiting.bit_count() > 1:
            return  # The fault is lasting, so try only each time the backlog doubles.
        try:
            self._flush()
        except _FAULTS as error:
            if database.is_damage(error) and not self._fault:
                self._recover(error)
                for unsaved in self._unsaved:
                    self._absorb(unsaved)
                with suppress(*_FAULTS):
                    self._flush()
            elif was_saving:
                self.notices.append(self._not_saving(error))

    def close(self) -> None:
        """Leave a snapshot, so that the next start has nothing to replay."""
        with suppress(*_FAULTS):
            self._flush()
            self._fold()
        self._db.close()

    def everything(self) -> dict[str, list[Row]]:
        """Every record, checked, by table."""
        with self._reporting(), self._db:
            self._db.execute("BEGIN")
            return {table: [record.row() for record in self._read(table)] for table in TABLES}

    def merge(self, records: Sequence[Record]) -> int:
        """Add the records that are new, all or none, and return how many answers they held."""
        self._require_file()
        with self._reporting():
            with self._db:
                added = self._insert((r for r in records if isinstance(r, Attempt)), "IGNORE")
                self._insert((r for r in records if isinstance(r, Result | Setting)), "IGNORE")
                places = self.places.copy()
                for place in (r for r in records if isinstance(r, Place)):
                    mine = places.get(place.lesson, place)
                    places[place.lesson] = max(mine, place, key=lambda p: (p.done, p.part))
                self._insert(places.values(), "REPLACE")
                if added:  # They may be older than answers already folded in.
                    self._db.execute("DELETE FROM snapshots")
            self._load()
        return added

    def reset(self) -> Path:
        """Clear all but the settings, and return the backup that was made first."""
        path = self._require_file()
        with self._reporting():
            with self._db:
                self._db.execute("BEGIN IMMEDIATE")  # No answer may slip in after the backup.
                backup = database.back_up(path)
                for table in ("attempts", "results", "places", "snapshots"):
                    self._db.execute(f"DELETE FROM {table}")
            self._load()
        return backup

    def _load(self) -> None:
        self.learner = self._fold()
        self.places: dict[str, Place] = {}
        self.results: list[Result] = []
        for record in (*self._read("places"), *self._read("results")):
            self._absorb(record)

    def _absorb(self, record: Record) -> None:
        match record:
            case Attempt():
                self.learner.observe(record)
            case Place():
                self.places[record.lesson] = record
            case Result():
                self.results.append(record)

    def _read(self, table: str) -> Iterator[Record]:
        order = _IN_ORDER if table in ("attempts", "results") else "ORDER BY 1"
        return map(TABLES[table].read, self._db.execute(f"SELECT * FROM {table} {order}"))

    def _insert(self, records: Iterable[Record], on_conflict: str) -> int:
        added = 0
        for record in records:
            row = record.row()
            added += self._db.execute(
                f"INSERT OR {on_conflict} INTO {_TABLE_OF[type(record)]} ({', '.join(row)}) "
                f"VALUES ({', '.join('?' * len(row))})",
                tuple(row.values()),
            ).rowcount
        return added

    def _flush(self) -> None:
        with self._db:
            self._insert(self._unsaved, "REPLACE")
        self._unsaved.clear()

    def _fold(self) -> Learner:
        """The snapshot, plus the attempts since: ours, a killed run's or another copy's."""
        learner, upto = Learner(), 0
        self._db.execute("BEGIN")
        try:
            for row in self._db.execute("SELECT * FROM snapshots WHERE model = ?", [MODEL]):
                state = str(row["learner"])[_SEAL:]
                if row["learner"] == _sealed(row["upto"], state):  # Else rebuild: it is a cache.
                    learner, upto = Learner.load(state), row["upto"]
            start = upto
            for row in self._db.execute(f"SELECT * FROM attempts WHERE n > ? {_IN_ORDER}", [start]):
                learner.observe(Attempt.read(row))
                upto = max(upto, row["n"])
            if upto > start:
                # SQLite refuses this if anyone has written since BEGIN, so it is never stale.
                with suppress(sqlite3.OperationalError), self._db:
                    snapshot = (MODEL, upto, _sealed(upto, learner.dump()))
                    self._db.execute("REPLACE INTO snapshots VALUES (?, ?, ?)", snapshot)
        finally:
            self._db.rollback()
        return learner

    def _use(self, db: sqlite3.Connection) -> None:
        self._db.close()
        self._db = db

    def _recover(self, error: Exception) -> None:
        """Start a new file in place of a damaged one; failing that, go on in memory."""
        assert self._path
        self._db.close()
        if database.is_damage(error):
            try:
                self.notices.append(AduqError("damaged", file=database.set_aside(self._path)))
                self._use(database.open_file(self._path))
                return self._load()
            except _FAULTS as second:
                error = second
        self._fault = self._not_saving(error)
        self.notices.append(self._fault)
        try:
            self._use(database.open_copy(self._path))
            self._load()
        except _FAULTS:
            self._use(database.open_empty())
            self._load()

    def _not_saving(self, error: Exception) -> AduqError:
        if isinstance(error, database.NewerDatabaseError):
            return error
        reason = error.strerror if isinstance(error, OSError) else error
        return AduqError("not-saving", file=self._path, reason=reason)

    def _require_file(self) -> Path:
        if self._fault or not self._path:
            raise AduqError("unchanged")
        return self._path

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        """Unlike a quiz, moving or clearing progress must stop at a fault."""
        if isinstance(self._fault, database.NewerDatabaseError):
            raise AduqError("unchanged")
        try:
            yield
        except _FAULTS as error:
            if database.is_damage(error) and not self._fault:
                self._recover(error)
            else:
                self.notices.append(self._not_saving(error))
            raise AduqError("unchanged") from None
