"""Text files, read as editors save them and written whole or not at all."""

import codecs
import os
import re
from contextlib import suppress
from pathlib import Path

from trainer.errors import AduqError

MEBIBYTE = 1 << 20

_MARKS = {  # UTF-32 comes first, as its little-endian mark starts with UTF-16's.
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def read_text(path: Path, mebibytes: int) -> str:
    """A file's text with plain newlines. It may be up to `mebibytes` long."""
    limit = mebibytes * MEBIBYTE
    try:
        if path.is_dir():
            raise AduqError("folder")
        if path.stat().st_size > limit:
            raise AduqError("too-large", limit=mebibytes)
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise AduqError("no-file") from None
    except OSError as error:
        raise AduqError("unreadable", reason=error.strerror) from None
    if len(data) > limit:  # A pipe has no size until it is read.
        raise AduqError("too-large", limit=mebibytes)
    return decode(data)


def encoding_of(data: bytes) -> str:
    """The form of Unicode that a text's first four bytes show."""
    for mark, name in _MARKS.items():
        if data.startswith(mark):
            return name
    if data[:4].count(0) == 2:
        return "utf-16-be" if data[0] == 0 else "utf-16-le"
    return "utf-8"


def decode(data: bytes) -> str:
    """Decode Unicode in any of its forms. A legacy encoding would be a guess, so it is refused."""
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
    """The error code for what a word processor or a paste left where a parser stopped."""
    signs = {
        "curly-quotes": r"[\u2018\u2019\u201c-\u201e]",
        "odd-space": r"[\u00a0\u2000-\u200b\u202f\u3000\ufeff]",
        "code-fence": r"^\s*```",
    }
    return next((code for code, sign in signs.items() if re.search(sign, text)), None)


def write_text(path: Path, text: str) -> None:
    """Write UTF-8. A failure leaves whatever was there before."""
    draft = Path(f"{path}.{os.getpid()}.part")
    try:
        if path.exists() and not path.is_file():  # A device or a pipe cannot be replaced.
            path.write_text(text, "utf-8")
            return
        draft.write_text(text, "utf-8")
        draft.replace(path.resolve())
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise AduqError("unwritable", file=path, reason=error.strerror) from None


def user_path(text: str) -> Path:
    """A path as it was typed. Not every shell expands `~`."""
    return Path(os.path.expanduser(text))  # noqa: PTH111 (Path's own raises on an unknown user)
