"""Text files, read as editors save them and written whole or not at all."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path

from trainer.errors import AduqError
from trainer.files.atomic import atomic_write

MEBIBYTE = 1 << 20
_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_RESERVED = r"progress\.db(-journal|-wal|-shm)?|progress-.*\.db|(unsaved|unreadable)-.*\.jsonl"


def read_text(path: Path, mebibytes: int) -> str:
    """Return a file's text, with plain newlines. A file of more than `mebibytes` is refused."""
    limit = mebibytes * MEBIBYTE
    try:
        if path.is_dir():
            raise AduqError("folder")
        if path.stat().st_size > limit:
            raise AduqError("too-large", limit=mebibytes)
        with path.open("rb") as file:
            # In pieces, as one read would reserve memory for the whole limit.
            data = b"".join(islice(iter(partial(file.read, MEBIBYTE), b""), mebibytes + 1))
    except FileNotFoundError:
        raise AduqError("no-file") from None
    except OSError as error:
        raise AduqError("unreadable", reason=error.strerror) from None
    if len(data) > limit:  # A pipe has no size until it is read.
        raise AduqError("too-large", limit=mebibytes)
    return decode(data)


def encoding_of(data: bytes) -> str:
    """Return the encoding of a text: a form of Unicode, or else the one that Excel saves in."""
    import chardet  # It is slow to import, and most runs read no file of the user's.

    found = chardet.detect(data, include_encodings=_ENCODINGS)["encoding"]
    return found if found and found != "ascii" else "utf-8"


def decode(data: bytes) -> str:
    """Return the text in some bytes, with plain newlines, or say why they hold none."""
    try:
        text = data.decode(encoding_of(data))
    except UnicodeDecodeError as error:
        if b"\0" in data:
            raise AduqError("binary") from None
        raise AduqError("encoding", line=data.count(b"\n", 0, error.start) + 1) from None
    if "\0" in text:
        raise AduqError("binary")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def lookalike(text: str) -> str | None:
    """Return the error code for any character that a word processor or a paste left in a text."""
    signs = {
        "curly-quotes": r"[\u2018\u2019\u201c-\u201e]",
        "odd-space": r"[\u00a0\u2000-\u200b\u202f\u3000\ufeff]",
        "code-fence": r"^\s*```",
    }
    return next((code for code, sign in signs.items() if re.search(sign, text)), None)


def write_text(
    path: Path, text: str, may_replace: Callable[[Path], bool] = lambda _: False
) -> None:
    """Write UTF-8 atomically. A file with other content is kept, unless `may_replace` agrees."""
    try:
        if path.exists() and not path.is_file():  # A device or a pipe cannot be replaced.
            path.write_text(text, "utf-8")
            return
        if not _is_free(path, text, may_replace):
            raise AduqError("not-overwritten", file=path)
        with atomic_write(path) as draft:
            draft.write_text(text, "utf-8")
    except OSError as error:
        raise AduqError("unwritable", file=path, reason=error.strerror) from None


def _is_free(path: Path, text: str, may_replace: Callable[[Path], bool]) -> bool:
    names = path.name, Path(os.path.realpath(path)).name
    if any(re.fullmatch(_RESERVED, name, re.IGNORECASE) for name in names):
        return False
    if not path.exists() or not path.stat().st_size:
        return True
    with suppress(AduqError):
        return may_replace(path) or read_text(path, 1 + 4 * len(text) // MEBIBYTE) == text
    return False


def user_path(text: str) -> Path:
    """Read a path as it was typed, with any `~`, which not every shell expands."""
    return Path(os.path.expanduser(text))  # noqa: PTH111 (Path's own raises on an unknown user)
