"""Text files, read as editors save them and written whole or not at all."""

import os
import re
from collections.abc import Callable
from pathlib import Path

from trainer.errors import AduqError
from trainer.files.atomic import atomic_write

MEBIBYTE = 1 << 20
_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_MOST_BYTES_PER_CHARACTER = 4

_STORE_FILES = r"progress\.db(-journal|-wal|-shm)?|progress-.*\.db|(unsaved|unreadable)-.*\.jsonl"
"""The names of the files that hold a learner's progress. No text is ever written to one."""


def read_text(path: Path, mebibytes: int) -> str:
    """Return a file's text, with plain newlines. A file of more than `mebibytes` is refused."""
    limit = mebibytes * MEBIBYTE
    try:
        if path.is_dir():
            raise AduqError("folder")
        if path.stat().st_size > limit:
            raise AduqError("too-large", limit=mebibytes)
        # Reading past the limit shows whether there is more.
        data = _read_start(path, mebibytes + 1)
    except FileNotFoundError:
        raise AduqError("no-file") from None
    except OSError as error:
        raise AduqError("unreadable", reason=error.strerror) from None
    if len(data) > limit:  # A pipe has no size until it is read.
        raise AduqError("too-large", limit=mebibytes)
    return decode(data)


def _read_start(path: Path, mebibytes: int) -> bytes:
    """Return the first mebibytes of a file, or all of it if it is shorter."""
    pieces = []
    with path.open("rb") as file:
        # It is read in pieces, as one read would reserve memory for the whole limit.
        for _ in range(mebibytes):
            piece = file.read(MEBIBYTE)
            if not piece:
                break
            pieces.append(piece)
    return b"".join(pieces)


def encoding_of(data: bytes) -> str:
    """Return the encoding of a text: a form of Unicode, or else the one that Excel saves in."""
    import chardet  # It is slow to import, and most runs read no file of the user's.

    found = chardet.detect(data, include_encodings=_ENCODINGS)["encoding"]
    # Only 200,000 bytes are looked at, so what seems to be ASCII may have other characters later.
    if not found or found == "ascii":
        return "utf-8"
    return found


def decode(data: bytes) -> str:
    r"""Return the text in some bytes, with plain newlines, or say why they hold none.

    >>> decode("one\r\ntwo".encode("utf-16"))
    'one\ntwo'
    """
    try:
        text = data.decode(encoding_of(data))
    except UnicodeDecodeError as error:
        if b"\0" in data:
            raise AduqError("binary") from None
        lines_before = data.count(b"\n", 0, error.start)
        raise AduqError("encoding", line=lines_before + 1) from None
    if "\0" in text:
        raise AduqError("binary")
    text = text.lstrip("\ufeff")  # A byte-order mark.
    return text.replace("\r\n", "\n").replace("\r", "\n")


def lookalike(text: str) -> str | None:
    """Return the error code for any character that a word processor or a paste left in a text."""
    signs = {
        "curly-quotes": r"[\u2018\u2019\u201c-\u201e]",
        "odd-space": r"[\u00a0\u2000-\u200b\u202f\u3000\ufeff]",
        "code-fence": r"^\s*```",
    }
    for code, sign in signs.items():
        if re.search(sign, text):
            return code
    return None


def write_text(
    path: Path, text: str, may_replace: Callable[[Path], bool] = lambda _: False
) -> None:
    """Write UTF-8 atomically. A file with other content is kept, unless `may_replace` agrees."""
    try:
        if path.exists() and not path.is_file():  # A device or a pipe cannot be replaced.
            path.write_text(text, "utf-8")
            return
        if not _may_write(path, text, may_replace):
            raise AduqError("not-overwritten", file=path)
        with atomic_write(path) as draft:
            draft.write_text(text, "utf-8")
    except OSError as error:
        raise AduqError("unwritable", file=path, reason=error.strerror) from None


def _may_write(path: Path, text: str, may_replace: Callable[[Path], bool]) -> bool:
    """Whether writing a text to a path would destroy nothing that should be kept."""
    link_target = Path(os.path.realpath(path))
    for name in (path.name, link_target.name):
        if re.fullmatch(_STORE_FILES, name, re.IGNORECASE):
            return False
    if not path.exists() or path.stat().st_size == 0:
        return True
    # A file that is larger than this cannot hold the same text.
    mebibytes = 1 + _MOST_BYTES_PER_CHARACTER * len(text) // MEBIBYTE
    try:
        return may_replace(path) or read_text(path, mebibytes) == text
    except AduqError:
        return False


def user_path(text: str) -> Path:
    """Read a path as it was typed, with any `~`, which not every shell expands."""
    return Path(os.path.expanduser(text))  # noqa: PTH111 (Path's own raises on an unknown user)
