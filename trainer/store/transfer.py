"""Progress as one JSON document, to keep or to carry to another machine."""

import json
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from trainer.errors import AduqError, FileError
from trainer.files.fields import check_format, unknown_keys
from trainer.files.text import MEBIBYTE, lookalike, read_text, write_text
from trainer.language.translator import excerpt
from trainer.store.profiles import DEFAULT
from trainer.store.records import Record, Setting, key_of
from trainer.store.rows import TABLES, Row, columns_in, to_row, upgrade
from trainer.store.salvage import salvage

_SQLITE_SIGNATURE = b"SQLite format 3\0"
FORMAT = 2
MAX_MEBIBYTES = 256


class Transfer(NamedTuple):
    """What an export, a backup or a damaged database holds."""

    records: list[Record]
    profile: str | None = None  # Only an export names one.
    damaged: bool = False


def export_text(records: Sequence[Record], profile: str) -> str:
    """Write an export with a record on each line, so that exports can be read and compared."""
    rows: dict[str, list[str]] = {table: [] for table in TABLES}
    for table, row in map(to_row, records):
        rows[table].append(json.dumps(row))
    lists = (f'"{table}": [\n' + ",\n".join(lines) + "\n]" for table, lines in rows.items())
    return f'{{"format": {FORMAT}, "profile": {json.dumps(profile)},\n' + ",\n".join(lists) + "}\n"


def write_export(path: Path, records: Sequence[Record], profile: str) -> None:
    """Write an export. It replaces only an earlier export, and only if nothing is lost by that."""

    def is_superseded(path: Path) -> bool:
        earlier = parse_export(read_text(path, MAX_MEBIBYTES)).records
        keys = {key_of(record) for record in earlier if not isinstance(record, Setting)}
        return keys <= set(map(key_of, records))

    write_text(path, export_text(records, profile), may_replace=is_superseded)


def read_transfer(path: Path) -> Transfer:
    try:
        if not _is_database(path):
            return parse_export(read_text(path, MAX_MEBIBYTES))
        if path.stat().st_size > 2 * MAX_MEBIBYTES * MEBIBYTE:
            raise AduqError("too-large", limit=2 * MAX_MEBIBYTES)
        records, damaged = salvage(path)
        if not records:
            raise AduqError("nothing-readable")
        return Transfer(records, damaged=damaged)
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


def parse_export(text: str) -> Transfer:
    """Read every record of an export, or raise an error for the first that is invalid."""
    document = _parse_json(text)
    if not isinstance(document, dict) or "format" not in map(str.lower, document):
        raise AduqError("not-an-export")
    version = check_format(document, FORMAT)
    tables = columns_in(version)
    _check_keys(document, ["format", *tables] if version == 1 else ["format", "profile", *tables])
    profile = document.get("profile", DEFAULT)
    if not isinstance(profile, str):
        raise AduqError("field", key="profile")

    records: list[Record] = []
    for table, columns in tables.items():
        if not isinstance(document[table], list):
            raise AduqError("field", key=table)
        seen: dict[str, Record] = {}
        distinct = {json.dumps(row, sort_keys=True): row for row in document[table]}.values()
        rows = (_check_keys(row, columns) for row in distinct)
        try:
            for row in upgrade(table, rows) if version == 1 else rows:
                record = TABLES[table].read(row)
                if record[0] in seen:
                    raise AduqError("repeated-key", key=columns[0])
                seen[record[0]] = record
        except AduqError as error:
            raise AduqError("in-record", table=table, number=len(seen) + 1, cause=error) from None
        records += seen.values()
    return Transfer(records, profile)


def _parse_json(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        code = lookalike(text[error.pos : error.pos + 3])
        code = code or ("json" if error.pos else "not-an-export")
        raise AduqError(code, line=error.lineno, reason=error.msg) from None
    except AduqError:
        raise
    except (RecursionError, ValueError):  # Absurd nesting, or a number too long for int().
        raise AduqError("not-an-export") from None


def _without_repeats(pairs: list[tuple[str, object]]) -> Row:
    row: Row = {}
    for key, value in pairs:
        if key in row and row[key] != value:
            raise AduqError("repeated-key", key=excerpt(key))
        row[key] = value
    return row


def _check_keys(row: object, keys: Collection[str]) -> Row:
    if not isinstance(row, dict):
        raise AduqError("not-an-export")
    for problem in unknown_keys(row, keys):
        raise problem
    for key in keys:
        if key not in row:
            raise AduqError("missing-key", key=key)
    return row
