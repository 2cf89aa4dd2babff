"""Progress as one JSON document, to keep or to carry to another machine.

An export is an object with its `format`, its `profile` and a list for each table of `facts.py`:

    {"format": 3, "profile": "default",
    "settings": [
    {"name":"language","value":"id","id":"9f2c41d07be3a655","sequence":1798541900566337}
    ],
    "places": [
    ],
    ...
"""

import json
import re
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

import msgspec

from trainer.errors import AduqError
from trainer.files.fields import check_format, unknown_keys
from trainer.files.text import lookalike, read_text, write_text
from trainer.language.translator import Phrase, excerpt
from trainer.store import formats
from trainer.store.database import FORMAT
from trainer.store.facts import FACTS, Fact, Place, Review, Row, Setting, TableRow, latest_places
from trainer.store.profiles import DEFAULT, Profile
from trainer.store.progress_bar import ProgressBar, no_bar

MAX_MEBIBYTES = 256

_STRING_OR_NON_NUMBER = re.compile(r'"(?:\\.|[^"\\])*"|(?P<word>NaN|-?Infinity)')
_COMMENT_MARKS = ("//", "/*", "#")


class Export(NamedTuple):
    """The facts of an export, and the name of the profile that they came from."""

    facts: list[Fact]
    profile: str


def export_text(facts: Sequence[Fact], profile: str, bar: ProgressBar = no_bar) -> str:
    """Write an export with a fact on each line, so that exports can be read and compared."""
    rows: dict[str, list[str]] = {table: [] for table in FACTS}
    with bar(facts, len(facts), Phrase("report.bar.writing")) as tracked:
        for fact in tracked:
            rows[fact.table].append(json.dumps(fact.row, separators=(",", ":")))
    members = [f'"format": {FORMAT}, "profile": {json.dumps(profile)}']
    for table, lines in rows.items():
        body = ",\n".join(lines)
        members.append(f'"{table}": [\n{body}\n]')
    return "{" + ",\n".join(members) + "}\n"


def write_export(path: Path, facts: Sequence[Fact], profile: Profile, bar: ProgressBar) -> None:
    """Write an export. It replaces only an earlier export, and only if nothing is lost by that."""

    def is_superseded(path: Path) -> bool:
        earlier = read_export(path, profile, bar)
        return _contents(earlier.facts) <= _contents(facts)

    write_text(path, export_text(facts, profile.name, bar), may_replace=is_superseded)


def _contents(facts: Sequence[Fact]) -> set[str]:
    """Return the ids of the facts that no other takes the place of, and the lessons' names."""
    lasting = {fact.id for fact in facts if not isinstance(fact, Setting | Place | Review)}
    return lasting | latest_places(facts).keys()


def read_export(path: Path, profile: Profile, bar: ProgressBar = no_bar) -> Export:
    return parse_export(read_text(path, MAX_MEBIBYTES), profile, bar)


def parse_export(text: str, profile: Profile, bar: ProgressBar = no_bar) -> Export:
    """Read every fact of an export, or raise an error for the first that is invalid."""
    _check_syntax(text)
    # The rows are decoded one at a time, as all at once would take many times the file's size.
    document = _decode(text, dict[str, msgspec.Raw], AduqError("not-an-export"))
    version = _version_of(document)
    fields = formats.fields_in(version)
    header = ["format"] if version == 1 else ["format", "profile"]
    _check_keys(document, [*header, *fields])
    name = DEFAULT
    if "profile" in document:
        name = _decode(document["profile"], str, AduqError("field", key="profile"))
    lists = {
        table: _decode(document[table], list[msgspec.Raw], AduqError("field", key=table))
        for table in fields
    }
    rows = (row for table in fields for row in _rows_of(table, lists[table], fields[table]))
    total = sum(map(len, lists.values()))
    with bar(rows, total, Phrase("report.bar.reading")) as tracked:
        return Export(formats.to_facts(version, tracked, profile.home, _refuse), name)


def _version_of(document: dict[str, msgspec.Raw]) -> int:
    if "format" not in map(str.lower, document):
        raise AduqError("not-an-export")
    if "format" not in document:
        return FORMAT  # The key is in the wrong case, which the check of keys will say.
    number = _decode(document["format"], Any, AduqError("not-an-export"))
    return check_format({"format": number}, FORMAT)


def _rows_of(table: str, raw_rows: list[msgspec.Raw], fields: list[str]) -> Iterator[TableRow]:
    """Yield the rows of one list. A row may stand twice, but no key for two different rows."""
    key = "id" if "id" in fields else fields[0]
    seen: dict[str, msgspec.Raw] = {}
    for number, raw in enumerate(raw_rows, 1):
        try:
            row = _decode(raw, dict[str, Any], AduqError("not-a-record"))
            _check_keys(row, fields)
            earlier = seen.setdefault(str(row[key]), raw)
            if earlier is raw:
                yield table, row
            elif msgspec.json.decode(earlier) != row:
                raise AduqError("repeated-key", key=key)
        except AduqError as error:
            _refuse(AduqError("in-record", table=table, number=number, cause=error))


def _refuse(error: AduqError) -> NoReturn:
    raise error from None


def _decode(text: str | msgspec.Raw, kind: object, if_other_kind: AduqError) -> Any:
    """Decode JSON that Python's own parser has accepted, which allows a little more."""
    try:
        return msgspec.json.decode(text, type=kind)
    except msgspec.DecodeError as error:
        reason = str(error)
    if reason.startswith("Expected"):
        raise if_other_kind
    raise AduqError("json-value", reason=reason)


def _check_syntax(text: str) -> None:
    """Refuse bad JSON with its line, and a key that is given twice. msgspec would say neither."""

    def refuse_non_number(word: str) -> NoReturn:
        # Strings are matched as well, so that a "NaN" inside one is passed over.
        found = next(match for match in _STRING_OR_NON_NUMBER.finditer(text) if match["word"])
        raise AduqError("not-a-number", word=word, line=_line_at(text, found.start()))

    try:
        json.loads(text, object_pairs_hook=_without_repeats, parse_constant=refuse_non_number)
    except json.JSONDecodeError as error:
        raise _syntax_error(text, error) from None
    except AduqError:
        raise
    except ValueError:  # A number too long for int().
        found = re.search(r"\d{100}", text)
        line = _line_at(text, found.start()) if found else 1
        raise AduqError("long-number", line=line) from None
    except RecursionError:
        raise AduqError("not-an-export") from None


def _line_at(text: str, position: int) -> int:
    """Return the number of the line that a character is on, counting from 1."""
    return text.count("\n", 0, position) + 1


def _without_repeats(pairs: list[tuple[str, object]]) -> object:
    """Refuse a JSON object that gives one key two different values."""
    row = dict(pairs)
    if len(row) < len(pairs):
        for key, value in pairs:
            if row[key] != value:
                raise AduqError("repeated-key", key=excerpt(key))
    return row.get("id", row)  # That is enough to tell two lists of rows apart, and is small.


def _syntax_error(text: str, error: json.JSONDecodeError) -> AduqError:
    at_fault = text[error.pos : error.pos + 3]
    if code := lookalike(at_fault):
        return AduqError(code, line=error.lineno)
    if error.pos == 0 and '"format"' not in text:
        return AduqError("not-an-export")
    if at_fault.startswith(_COMMENT_MARKS):
        return AduqError("json-comment", line=error.lineno)
    return AduqError("json", line=error.lineno, reason=error.msg)


def _check_keys(row: Row, keys: Collection[str]) -> None:
    if row.keys() == set(keys):
        return
    if problems := unknown_keys(row, keys):
        raise problems[0]
    raise AduqError("missing-key", key=next(key for key in keys if key not in row))
