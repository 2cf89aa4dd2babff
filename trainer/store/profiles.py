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
_LETTERS_IN_FOLDER_NAME = 16
_APPLICATION = "aduq-trainer"
_DATABASE = "progress.db"
_NAME_FILE = "name.txt"


def data_folder() -> Path:
    """Return the data folder.

    That is `ADUQ_HOME`, or else the folder that platformdirs gives. But if that one is not in use,
    and one that another release of platformdirs would give is, it is the one in use.
    """
    if home := os.environ.get("ADUQ_HOME"):
        return user_path(home).absolute()
    from platformdirs import user_data_path

    usual = user_data_path(_APPLICATION, appauthor=False)
    candidates = [usual]
    if sys.platform == "darwin":  # Some releases honour XDG_DATA_HOME there, and some do not.
        bases = ("~/Library/Application Support", os.environ.get("XDG_DATA_HOME"))
        candidates += [user_path(base).absolute() / _APPLICATION for base in bases if base]
    for folder in candidates:
        if _in_use(folder):
            return folder
    return usual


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
        """The data folder. Any profile but the default one is in `profiles/` within it."""
        if self.is_default:
            return self.folder
        return self.folder.parent.parent

    @property
    def is_default(self) -> bool:
        return self.name == DEFAULT

    @property
    def flags(self) -> list[str]:
        """What a command needs, to act on this profile when it is pasted into the same shell."""
        shell_uses_default = folded(name_from_environment()) == DEFAULT
        if self.is_default and shell_uses_default:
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
        must_move = renamed.folder != self.folder  # A change of case alone keeps the folder.
        if must_move and os.path.lexists(renamed.folder):
            raise AduqError("profile-taken", name=renamed.name)
        self.folder.rename(renamed.folder)
        renamed._write_name()
        return renamed

    def remove(self, home: Path) -> Path:
        """Move the whole folder among the backups, and return where it now is."""
        backups = home / "backups"
        backups.mkdir(exist_ok=True)
        place = first_free(lambda number: backups / f"removed-{self.folder.name}-{number}")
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
    """Return a name as it is kept. Refuse one that is empty, too long or has control characters.

    >>> clean_name("  Siti   Nur ")
    'Siti Nur'
    """
    name = unicodedata.normalize("NFC", " ".join(typed.split()))
    has_controls = escape_controls(name) != name
    if not name or len(name) > MAX_NAME or has_controls:
        raise AduqError("profile-name", most=MAX_NAME)
    return name


def folded(name: str) -> str:
    """Return a form of a name that ignores case, spacing and how accents are encoded.

    >>> folded(" SITI  Nur")
    'siti nur'
    """
    lower_case = " ".join(name.split()).casefold()
    # Normalising can bring capitals back, as when it spells out the sign for a trade mark.
    return unicodedata.normalize("NFKC", lower_case).casefold()


def find_profile(home: Path, typed: str) -> Profile:
    """Return the profile of this name, which need not exist yet."""
    name = clean_name(typed)
    if folded(name) == DEFAULT:
        return Profile(DEFAULT, home)
    folder = home / "profiles" / _folder_name(name)
    # A profile that exists keeps its own spelling, however its name was typed.
    return Profile(_name_in(folder) or name, folder)


def _folder_name(name: str) -> str:
    """Name a profile's folder with a few safe letters and a checksum, so no name can be a path.

    >>> _folder_name("Siti Nur")
    'sitinur-537ace70'
    """
    folded_name = folded(name)
    letters = re.sub(r"[^a-z0-9]", "", folded_name)[:_LETTERS_IN_FOLDER_NAME]
    if not letters:
        letters = "profile"
    checksum = crc32(folded_name.encode())
    return f"{letters}-{checksum:08x}"


def list_profiles(home: Path) -> list[Profile]:
    """Return the default profile, and then the others by name."""
    others = []
    with suppress(OSError):
        for folder in (home / "profiles").iterdir():
            if name := _name_in(folder):
                others.append(Profile(name, folder))
    others.sort(key=lambda profile: folded(profile.name))
    return [Profile(DEFAULT, home), *others]


def new_profile_notice(home: Path, profile: Profile) -> AduqError:
    """Say that a profile is new, so that a mistyped name does not look like lost progress."""
    known = [existing.name for existing in list_profiles(home)]
    return AduqError("new-profile", name=profile.name, known=known)


def _name_in(folder: Path) -> str | None:
    """Return the name that a profile's folder holds, or None if it is not a profile's folder."""
    try:
        text = (folder / _NAME_FILE).read_text("utf-8-sig", errors="replace")
    except OSError:
        return None
    name = text.strip()[:MAX_NAME]
    if not name:
        return None
    return escape_controls(name)  # The file may have been edited by hand.
