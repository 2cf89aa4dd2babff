"""The data folder, which holds the default profile's progress, and a folder for each other one."""

import os
import re
import sys
import unicodedata
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from trainer.errors import AduqError
from trainer.files.atomic import atomic_write, first_free
from trainer.files.text import user_path
from trainer.language.translator import escape_controls

DEFAULT = "default"
MAX_NAME = 40
_APPLICATION, _DATABASE, _NAME_FILE = "aduq-trainer", "progress.db", "name.txt"


def data_folder() -> Path:
    """Return the folder that platformdirs gives, unless progress lies where it once gave."""
    if home := os.environ.get("ADUQ_HOME"):
        return user_path(home).absolute()
    from platformdirs import user_data_path

    usual = user_data_path(_APPLICATION, appauthor=False)
    others: list[Path] = []
    if sys.platform == "darwin":  # Some releases honour XDG_DATA_HOME there, and some do not.
        bases = ("~/Library/Application Support", os.environ.get("XDG_DATA_HOME"))
        others = [user_path(base).absolute() / _APPLICATION for base in bases if base]
    return next((folder for folder in (usual, *others) if _in_use(folder)), usual)


def _in_use(folder: Path) -> bool:
    return any(os.path.lexists(folder / name) for name in (_DATABASE, "profiles", "lessons"))


class Profile(NamedTuple):
    """One person's name, and the folder of their progress."""

    name: str
    folder: Path

    @property
    def database(self) -> Path:
        return self.folder / _DATABASE

    @property
    def home(self) -> Path:
        """The data folder."""
        return self.folder if self.is_default else self.folder.parent.parent

    @property
    def is_default(self) -> bool:
        return self.name == DEFAULT

    @property
    def flags(self) -> list[str]:
        """What a command needs, to act on this profile when it is pasted into the same shell."""
        if self.is_default and folded(name_from_environment()) == DEFAULT:
            return []
        return ["--profile", self.name]

    @property
    def exists(self) -> bool:
        return self.is_default or _name_in(self.folder) is not None

    def create(self) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        if not self.exists:
            self._write_name()

    def _write_name(self) -> None:
        with atomic_write(self.folder / _NAME_FILE) as draft:
            draft.write_text(self.name, "utf-8")

    def rename(self, home: Path, typed: str) -> "Profile":
        """Move the progress to the folder of another name, and return the renamed profile."""
        renamed = Profile(clean_name(typed), find_profile(home, typed).folder)
        if renamed.folder != self.folder and os.path.lexists(renamed.folder):
            raise AduqError("profile-taken", name=renamed.name)
        self.folder.rename(renamed.folder)
        renamed._write_name()
        return renamed

    def remove(self, home: Path) -> Path:
        """Move the whole folder among the backups, and return where it now is."""
        (home / "backups").mkdir(exist_ok=True)
        place = first_free(lambda n: home / "backups" / f"removed-{self.folder.name}-{n}")
        return self.folder.rename(place)


def name_from_environment() -> str:
    """Return the name of the profile that a command uses when it has no `--profile`."""
    return os.environ.get("ADUQ_PROFILE", "").strip() or DEFAULT


def owner_of(path: Path, home: Path) -> str | None:
    """Return the name of the profile in whose folder, or among whose backups, a file lies."""
    folder = path.absolute().parent
    if folder.name == "backups":
        folder = folder.parent
    is_data_folder = os.path.realpath(folder) == os.path.realpath(home)
    return DEFAULT if is_data_folder else _name_in(folder)


def clean_name(typed: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(typed.split()))
    if not 0 < len(name) <= MAX_NAME or escape_controls(name) != name:
        raise AduqError("profile-name", most=MAX_NAME)
    return name


def folded(name: str) -> str:
    """Return a form of a name that ignores case, spacing and how accents are encoded."""
    return unicodedata.normalize("NFKC", " ".join(name.split()).casefold()).casefold()


def find_profile(home: Path, typed: str) -> Profile:
    """Return the profile of this name, which need not exist yet.

    Its folder is named with a few safe letters and a checksum, so no name can be a path.
    """
    name = clean_name(typed)
    if folded(name) == DEFAULT:
        return Profile(DEFAULT, home)
    letters = re.sub(r"[^a-z0-9]", "", folded(name))[:16]
    folder = home / "profiles" / f"{letters or 'profile'}-{crc32(folded(name).encode()):08x}"
    return Profile(_name_in(folder) or name, folder)


def list_profiles(home: Path) -> list[Profile]:
    """Return the default profile, and then the others by name."""
    others = []
    with suppress(OSError):
        for folder in (home / "profiles").iterdir():
            if name := _name_in(folder):
                others.append(Profile(name, folder))
    return [Profile(DEFAULT, home), *sorted(others, key=lambda profile: folded(profile.name))]


def new_profile_notice(home: Path, profile: Profile) -> AduqError:
    """Say that a profile is new, so that a mistyped name does not look like lost progress."""
    return AduqError("new-profile", name=profile.name, known=[p.name for p in list_profiles(home)])


def _name_in(folder: Path) -> str | None:
    try:
        name = (folder / _NAME_FILE).read_text("utf-8-sig", errors="replace")
    except OSError:
        return None
    return escape_controls(name.strip()[:MAX_NAME]) or None
