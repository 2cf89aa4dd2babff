"""Facts that the database could not take, kept in files beside it until it can.

A line of such a file is a JSON list: a table's name, a row and the format's number. Format 2 gave
no number, and appended to its files, so that a kill could leave half a line at the end.
"""

import json
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from trainer.errors import AduqError
from trainer.files.atomic import atomic_write, first_free
from trainer.game.attempts import new_id
from trainer.store import formats
from trainer.store.database import FORMAT, OLD_ANSWERS
from trainer.store.facts import Fact, TableRow
from trainer.store.notices import Notices
from trainer.store.profiles import Profile


class _Contents(NamedTuple):
    """What one waiting file holds."""

    rows: list[TableRow]
    version: int
    bad_lines: int


def write(facts: Iterable[Fact], profile: Profile) -> Path:
    """Write facts to a file of their own. That never changes, so any process may deliver it."""
    path = profile.folder / f"unsaved-{time.time_ns():020}-{new_id()}.jsonl"
    lines = [json.dumps([fact.table, fact.row, FORMAT]) + "\n" for fact in facts]
    with atomic_write(path, like=profile.database) as draft:
        draft.write_text("".join(lines), "utf-8")
    return path


def collect(profile: Profile, notices: Notices) -> tuple[list[Path], list[Fact]]:
    """Return the files that can go once their facts are saved, and those facts, the oldest first.

    Nothing that was not read is thrown away. A file from a newer release is left where it is, and
    one with a bad line is copied first.
    """
    paths: list[Path] = []
    facts: list[Fact] = []
    newer: list[Path] = []
    for path, contents in _files(profile):
        if contents.version > FORMAT:
            newer.append(path)
            continue
        problems: list[AduqError] = []
        now = time.time_ns() // 1000
        facts += formats.to_facts(
            contents.version, contents.rows, profile.home, problems.append, after=now
        )
        bad_lines = contents.bad_lines + len(problems)
        is_safe_to_delete = True
        if bad_lines:
            is_safe_to_delete = _keep_copy(path, bad_lines, notices)
        if is_safe_to_delete:
            paths.append(path)
    if newer:
        notices.add(AduqError("newer-waiting", n=len(newer), folder=profile.folder))
    return paths, facts


def old_answers(profile: Profile) -> list[TableRow]:
    """Return the waiting rows that are answers in an old format."""
    answers: list[TableRow] = []
    for _, contents in _files(profile):
        if contents.version < FORMAT:
            answers += [(table, row) for table, row in contents.rows if table == OLD_ANSWERS]
    return answers


def _keep_copy(path: Path, bad_lines: int, notices: Notices) -> bool:
    """Copy a file that could not be read in full, say so, and return whether that worked."""
    copy = first_free(lambda number: path.with_name(f"unreadable-answers-{number}.jsonl"))
    try:
        with atomic_write(copy, like=path) as draft:
            draft.write_bytes(path.read_bytes())
    except OSError:
        notices.add(AduqError("bad-waiting", n=bad_lines, file=path))
        return False
    notices.add(AduqError("bad-waiting", n=bad_lines, file=copy))
    return True


def _files(profile: Profile) -> Iterator[tuple[Path, _Contents]]:
    for path in sorted(profile.folder.glob("unsaved-*.jsonl")):
        data = b""
        with suppress(OSError):  # Another process may have just delivered it.
            data = path.read_bytes()
        if data:
            yield path, _parse(data)


def _parse(data: bytes) -> _Contents:
    r"""Read the lines of a waiting file. Its format is the highest that any line gives.

    >>> _parse(b'["places", {"lesson": "tiles"}, 3]\nnonsense\n')
    _Contents(rows=[('places', {'lesson': 'tiles'})], version=3, bad_lines=1)
    """
    rows: list[TableRow] = []
    version = formats.LAST_OLD_FORMAT
    bad_lines = []
    for line in data.splitlines(keepends=True):
        parsed = None
        with suppress(ValueError, RecursionError):
            parsed = json.loads(line)
        match parsed:
            case [*_, int(number)] | {"format": int(number)} if number > FORMAT:
                version = max(version, number)
            case [str(table), dict(row), int(number)]:
                rows.append((table, row))
                version = max(version, number)
            case [str(table), dict(row)]:
                rows.append((table, row))
            case _ if line.strip():
                bad_lines.append(line)
    if rows and version < FORMAT:  # Half a line at the end was never said to be saved.
        bad_lines = [line for line in bad_lines if line.endswith(b"\n")]
    return _Contents(rows, version, len(bad_lines))
