"""Progress as one JSON document, to keep or to carry to another machine."""

import json
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

import msgspec

from trainer.errors import AduqError, FileError
from trainer.files.fields import check_format, unknown_keys
from trainer.files.text import MEBIBYTE, lookalike, read_text, write_text
from trainer.game.attempts import new_id
from trainer.language.translator import excerpt
from trainer.store import upgrade
from trainer.store.database import FORMAT
from trainer.store.facts import (
    FACTS,
    Answer,
    Fact,
    Place,
    Review,
    Row,
    Setting,
    count_answers,
    latest_places,
)
from trainer.store.profiles import DEFAULT, Profile
from trainer.store.salvage import salvage
from trainer.store.store import Store

MAX_MEBIBYTES = 256
_SQLITE_SIGNATURE = b"SQLite format 3\0"


class Transfer(NamedTuple):
    """What an export, a backup or a damaged database holds."""

    facts: list[Fact]
    profile: str | None = None  # Only an export names one.
    damaged: bool = False


def export_text(facts: Sequence[Fact], profile: str) -> str:
    """Write an export with a fact on each line, so that exports can be read and compared."""
    rows: dict[str, list[str]] = {table: [] for table in FACTS}
    for fact in facts:
        rows[fact.table].append(json.dumps(fact.row, separators=(",", ":")))
    lists = (f'"{table}": [\n' + ",\n".join(lines) + "\n]" for table, lines in rows.items())
    return f'{{"format": {FORMAT}, "profile": {json.dumps(profile)},\n' + ",\n".join(lists) + "}\n"


def write_export(path: Path, facts: Sequence[Fact], profile: Profile) -> None:
    """Write an export. It replaces only an earlier export, and only if nothing is lost by that."""

    def is_superseded(path: Path) -> bool:
        earlier = parse_export(read_text(path, MAX_MEBIBYTES), profile).facts
        return _contents(earlier) <= _contents(facts)

    write_text(path, export_text(facts, profile.name), may_replace=is_superseded)


def _contents(facts: Sequence[Fact]) -> set[str]:
    """Return the ids of the facts that no other takes the place of, and the lessons' names."""
    lasting = {fact.id for fact in facts if not isinstance(fact, Setting | Place | Review)}
    return lasting | latest_places(facts).keys()


def holds_progress(path: Path, profile: Profile) -> bool:
    """Whether a file is a database or an export, whatever it is called."""
    with suppress(AduqError):
        return _is_database(path) or bool(parse_export(read_text(path, MAX_MEBIBYTES), profile))
    return False


def take_in(store: Store, facts: Sequence[Fact]) -> list[Fact]:
    """Add what is new to a store, and return it. Choices made here and further places stay."""

    def as_newest(fact: Fact) -> Fact:
        return store.stamped(msgspec.structs.replace(fact, id=new_id()))

    ours = [fact for kind in FACTS.values() for fact in store.select(kind)]
    chosen, places = {fact.name for fact in ours if isinstance(fact, Setting)}, latest_places(ours)
    known = {fact.id for fact in ours}
    new = [
        fact
        for fact in facts
        if fact.id not in known
        and not (isinstance(fact, Setting) and fact.name in chosen)
        and not (isinstance(fact, Place) and fact.lesson in places)
    ]
    for lesson, theirs in latest_places(facts).items():
        place = places.get(lesson)
        if place and (theirs.done, theirs.part) > (place.done, place.part):
            new.append(as_newest(theirs))
    if count_answers(ours) and count_answers(new):  # Neither side's reviews saw all the answers.
        answers = (fact for fact in (*ours, *new) if isinstance(fact, Answer))
        reviews = upgrade.reviews_of(sorted(answers, key=lambda answer: answer.sequence))
        for _, of_skill in groupby(reviews, lambda review: review.subject):
            new += map(as_newest, list(of_skill)[-2:])  # A run today starts from the day before.
    store.merge(new)
    return new


def read_transfer(path: Path, profile: Profile) -> Transfer:
    """Read an export or a database, to go into a profile."""
    try:
        if not _is_database(path):
            return parse_export(read_text(path, MAX_MEBIBYTES), profile)
        if path.stat().st_size > 2 * MAX_MEBIBYTES * MEBIBYTE:
            raise AduqError("too-large", limit=2 * MAX_MEBIBYTES)
        facts, damaged = salvage(path, profile)
        if not facts:
            raise AduqError("nothing-readable")
        return Transfer(facts, damaged=damaged)
    except OSError as error:
        raise FileError(path, [AduqError("unreadable", reason=error.strerror)]) from None
    except AduqError as error:
        raise FileError(path, [error]) from None


def _is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        start = file.read(len(_SQLITE_SIGNATURE))
    return start == _SQLITE_SIGNATURE or (path.suffix == ".db" and b"{" not in start)


def parse_export(text: str, profile: Profile) -> Transfer:
    """Read every fact of an export, or raise an error for the first that is invalid."""
    _check_syntax(text)
    # The rows are decoded one at a time, as all at once would take many times the file's size.
    document = _decode(text, dict[str, msgspec.Raw], AduqError("not-an-export"))
    if "format" not in map(str.lower, document):
        raise AduqError("not-an-export")
    number = _decode(document.get("format", str(FORMAT)), Any, AduqError("not-an-export"))
    version = check_format({"format": number}, FORMAT)
    _check_keys(document, upgrade.keys_of_export(version))
    name = DEFAULT
    if "profile" in document:
        name = _decode(document["profile"], str, AduqError("field", key="profile"))

    def rows() -> Iterator[tuple[int, str, Row]]:
        for table, columns in upgrade.columns_in(version).items():
            listed = _decode(document[table], list[msgspec.Raw], AduqError("field", key=table))
            first: dict[str, msgspec.Raw] = {}  # By key.
            for number, raw in enumerate(listed, 1):
                try:
                    row = _decode(raw, dict[str, Any], AduqError("not-an-export"))
                    _check_keys(row, columns)
                    key = "id" if "id" in row else columns[0]
                    if (earlier := first.setdefault(str(row[key]), raw)) is raw:
                        yield version, table, row
                    elif msgspec.json.decode(earlier) != row:
                        raise AduqError("repeated-key", key=key)
                except AduqError as error:
                    _refuse(AduqError("in-record", table=table, number=number, cause=error))

    return Transfer(upgrade.to_facts(rows(), profile.home, _refuse), name)


def _refuse(error: AduqError) -> NoReturn:
    raise error from None


def _decode(text: str | msgspec.Raw, kind: object, otherwise: AduqError) -> Any:
    try:
        return msgspec.json.decode(text, type=kind)
    except msgspec.DecodeError:
        raise otherwise from None


def _check_syntax(text: str) -> None:
    """Refuse bad JSON with its line, and a key that is given twice. msgspec would say neither."""

    def without_repeats(pairs: list[tuple[str, object]]) -> object:
        row = dict(pairs)
        for key, value in pairs if len(row) < len(pairs) else ():
            if row[key] != value:
                raise AduqError("repeated-key", key=excerpt(key))
        return row.get("id", row)  # That is enough to tell two lists of rows apart.

    try:
        json.loads(text, object_pairs_hook=without_repeats)
    except json.JSONDecodeError as error:
        code = lookalike(text[error.pos : error.pos + 3])
        code = code or ("json" if error.pos else "not-an-export")
        raise AduqError(code, line=error.lineno, reason=error.msg) from None
    except AduqError:
        raise
    except (RecursionError, ValueError):  # Absurd nesting, or a number too long for int().
        raise AduqError("not-an-export") from None


def _check_keys(row: Row, keys: Collection[str]) -> None:
    if row.keys() == set(keys):
        return
    for problem in unknown_keys(row, keys):
        raise problem
    raise AduqError("missing-key", key=next(key for key in keys if key not in row))
