"""Profiles: a folder of progress for each person. The default one is the data folder itself."""

import re
import unicodedata
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from trainer.errors import AduqError
from trainer.language.translator import escape_controls

DEFAULT = "default"
MAX_NAME = 40
_NAME_FILE = "name.txt"


class Profile(NamedTuple):
    name: str
    folder: Path

    @property
    def is_default(self) -> bool:
        return self.name == DEFAULT

    @property
    def exists(self) -> bool:
        return self.is_default or _name_in(self.folder) is not None

    def create(self) -> None:
        if not self.exists:
            self.folder.mkdir(parents=True, exist_ok=True)
            (self.folder / _NAME_FILE).write_text(self.name, "utf-8")


def folded(name: str) -> str:
    """The same for names that differ only in case, spacing or how accents are encoded."""
    return unicodedata.normalize("NFKC", " ".join(name.split()).casefold()).casefold()


def find_profile(home: Path, typed: str) -> Profile:
    """The profile of this name, which need not exist yet.

    Its folder is named with a few safe letters and a checksum, so no name can be a path.
    """
    name = unicodedata.normalize("NFC", " ".join(typed.split()))
    if not 0 < len(name) <= MAX_NAME or escape_controls(name) != name:
        raise AduqError("profile-name", most=MAX_NAME)
    if folded(name) == DEFAULT:
        return Profile(DEFAULT, home)
    letters = re.sub(r"[^a-z0-9]", "", folded(name))[:16]
    folder = home / "profiles" / f"{letters or 'profile'}-{crc32(folded(name).encode()):08x}"
    return Profile(_name_in(folder) or name, folder)


def list_profiles(home: Path) -> list[Profile]:
    """The default one, then the others by name."""
    others = []
    with suppress(OSError):
        for folder in (home / "profiles").iterdir():
            if name := _name_in(folder):
                others.append(Profile(name, folder))
    return [Profile(DEFAULT, home), *sorted(others, key=lambda profile: folded(profile.name))]


def new_profile_notice(home: Path, profile: Profile) -> AduqError:
    """So that a mistyped name does not look like lost progress."""
    return AduqError("new-profile", name=profile.name, known=[p.name for p in list_profiles(home)])


def _name_in(folder: Path) -> str | None:
    try:
        name = (folder / _NAME_FILE).read_text("utf-8-sig", errors="replace")
    except OSError:
        return None
    return escape_controls(name.strip()[:MAX_NAME]) or None
