"""Reading text files as editors save them, and the fields inside them."""

import codecs
import re
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from trainer.errors import AduqError
from trainer.words import excerpt

MEBIBYTE = 1 << 20
_MOST_UNKNOWN_KEYS = 20  # More than that is some other kind of file.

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


def decode(data: bytes) -> str:
    """Decode Unicode in any of its forms. A legacy encoding would be a guess, so it is refused."""
    encoding = next((name for mark, name in _MARKS.items() if data.startswith(mark)), "utf-8")
    if encoding == "utf-8" and data[:4].count(0) == 2:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        text = data.decode(encoding)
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


def unknown_keys(fields: Mapping[str, Any], known: Collection[str]) -> list[AduqError]:
    """An error for each key that is not known, naming the one that was probably meant."""
    unknown = [key for key in fields if key not in known]
    return [_unknown(key, known) for key in unknown[:_MOST_UNKNOWN_KEYS]]


def _unknown(key: str, known: Collection[str]) -> AduqError:
    from difflib import get_close_matches

    for meant in get_close_matches(excerpt(key).strip().lower(), known, n=1):
        return AduqError("misspelt-key", key=excerpt(key), meant=meant)
    return AduqError("unknown-key", key=excerpt(key), known=", ".join(known))


def whole_number(key: str, value: object, low: int, high: int) -> int:
    """A number within bounds, also when it was written as `"3"` or `3.0`."""
    if isinstance(value, str) and len(value) < 20 and value.strip().isdecimal():
        value = int(value)
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if type(value) is not int or not low <= value <= high:
        raise AduqError("number", key=key, low=low, high=high)
    return value


def one_of(key: str, value: object, known: Collection[str]) -> str:
    """One of the known names, whatever its case and however its words are joined."""
    name = re.sub(r"[ _]", "-", value.strip().lower()) if isinstance(value, str) else ""
    if name not in known:
        raise AduqError("choice", key=key, known=", ".join(known))
    return name
