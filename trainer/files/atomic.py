"""The one way that files are written: whole, or not at all."""

import os
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

_OWNER_ONLY = 0o600
_USUAL_PERMISSIONS = 0o666  # The umask narrows these, as for any new file.


@contextmanager
def atomic_write(path: Path, *, like: Path | None = None, replace: bool = True) -> Iterator[Path]:
    """Give an empty draft to fill, then flush it to the disk and move it into place.

    A symbolic link at `path` stays, and its target is written. The file gets the permissions of
    `like` if that is given, and otherwise keeps its own. Without `replace`, a file that another
    process has made in the meantime is left as it is.
    """
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".aduq-{os.urandom(8).hex()}.part")
    permissions = _permissions(like or target)
    if like and permissions is None:
        # The file to imitate may have been private.
        permissions = _OWNER_ONLY
    draft.touch(permissions or _USUAL_PERMISSIONS, exist_ok=False)
    try:
        if permissions:
            # The umask may have taken some of them away from the new draft.
            with suppress(OSError):  # Some file systems have no permissions.
                draft.chmod(permissions)
        yield draft
        _flush(draft, os.O_RDWR)
        if not replace:
            # Unlike a rename, a link never overwrites a file.
            with suppress(OSError):  # It exists, or the file system has no hard links.
                os.link(draft, target)
        if replace or not target.exists():
            draft.replace(target)
        with suppress(OSError):  # Windows cannot flush a folder.
            _flush(target.parent, os.O_RDONLY)
    finally:
        draft.unlink(missing_ok=True)


def first_free(numbered: Callable[[int], Path]) -> Path:
    """Return the first of some numbered paths, from 1, that holds nothing, not even a link."""
    paths = map(numbered, count(1))
    return next(path for path in paths if not os.path.lexists(path))


def _permissions(path: Path) -> int | None:
    """Return a file's permissions, with leave for its owner to write, or None if it has none."""
    try:
        return stat.S_IMODE(path.stat().st_mode) | stat.S_IWUSR
    except OSError:
        return None


def _flush(path: Path, access: int) -> None:
    """Wait until a file or a folder has reached the disk."""
    descriptor = os.open(path, access)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
