"""Progress as one JSON document, to keep or to carry to another machine."""

import json
from contextlib import suppress
from pathlib import Path

from trainer.errors import AduqError
from trainer.files import lookalike, read_text, unknown_keys, whole_number
from trainer.progress.records import TABLES, Attempt, Record, Row, new_id
from trainer.words import excerpt

FORMAT = 1
MAX_MEBIBYTES = 256

_KEYS = {table: kind._fields for table, kind in TABLES.items()} | {
    "attempts": (*(key for key in Attempt._fields if key != "question"), "tiles", "ask", "seat")
}


def export_text(tables: dict[str, list[Row]]) -> str:
    """A record a line, so that exports can be read and compared."""
    lists = (
        f'"{table}": [\n' + ",\n".join(map(json.dumps, rows)) + "\n]"
        for table, rows in tables.items()
    )
    return f'{{"format": {FORMAT},\n' + ",\n".join(lists) + "}\n"


def write_export(path: Path, tables: dict[str, list[Row]]) -> None:
    """Write it whole or not at all, and over nothing that it does not itself hold."""
    draft = Path(f"{path}.{new_id()}.part")
    try:
        if path.exists() and not _superseded(path, tables):
            raise AduqError("not-overwritten", file=path)
        draft.write_text(export_text(tables), "utf-8")
        draft.replace(path.resolve())
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise AduqError("unwritable", file=path, reason=error.strerror) from None


def _superseded(path: Path, tables: dict[str, list[Row]]) -> bool:
    try:
        if not path.is_file():
            return False
        earlier = read_export(path) if path.stat().st_size else []
    except AduqError:
        return False
    return {r.id for r in earlier if isinstance(r, Attempt)} <= {
        r["id"] for r in tables["attempts"]
    }


def read_export(path: Path) -> list[Record]:
    try:
        return parse_export(read_text(path, MAX_MEBIBYTES))
    except AduqError as error:
        raise AduqError("in-file", file=path, cause=error) from None


def parse_export(text: str) -> list[Record]:
    """Every record of an export, or an error for the first that is unsound."""
    try:
        document = json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        code = lookalike(text[error.pos : error.pos + 3]) or (
            "json" if error.pos else "not-an-export"
        )
        raise AduqError(code, line=error.lineno, reason=error.msg) from None
    except AduqError:
        raise
    except (RecursionError, ValueError):  # Absurd nesting, or a number too long for int().
        raise AduqError("not-an-export") from None
    if not isinstance(document, dict) or "format" not in map(str.lower, document):
        raise AduqError("not-an-export")
    if whole_number("format", document.get("format", FORMAT), 1, 9999) > FORMAT:
        raise AduqError("newer-format", known=FORMAT)
    _check_keys(document, ("format", *TABLES))

    records: list[Record] = []
    for table, kind in TABLES.items():
        if not isinstance(document[table], list):
            raise AduqError("field", key=table)
        seen: dict[str, Record] = {}
        for number, row in enumerate(document[table], 1):
            try:
                _check_keys(row, _KEYS[table])
                record = kind.read(row)
                if seen.setdefault(record[0], record) != record:
                    raise AduqError("repeated-key", key=kind._fields[0])
            except AduqError as error:
                raise AduqError("in-record", table=table, number=number, cause=error) from None
        records += seen.values()
    return records


def _without_repeats(pairs: list[tuple[str, object]]) -> Row:
    row: Row = {}
    for key, value in pairs:
        if key in row and row[key] != value:
            raise AduqError("repeated-key", key=excerpt(key))
        row[key] = value
    return row


def _check_keys(row: object, keys: tuple[str, ...]) -> None:
    if not isinstance(row, dict):
        raise AduqError("not-an-export")
    for problem in unknown_keys(row, keys):
        raise problem
    for key in keys:
        if key not in row:
            raise AduqError("missing-key", key=key)
