"""The bundled lessons and the learner's own."""

import os
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from trainer.course.bundled import AT_A_GLANCE, BUNDLED
from trainer.course.documents import check_name, is_rules, read_document, toml_files
from trainer.course.lesson import Lesson, lesson_name
from trainer.errors import AduqError, FileError
from trainer.files.text import user_path
from trainer.language.spelling import spellings, tidy
from trainer.language.translator import Translations, escape_controls, excerpt


class Listing:
    """A lesson as the list has it. A bundled one is checked only when it is opened."""

    def __init__(self, path: Path, key: str, name: str) -> None:
        self.path = path
        self.key = key  # What its progress is stored under.
        self.name = name  # What `aduq learn` calls it.

    @cached_property
    def lesson(self) -> Lesson:
        from trainer.course.loader import load_lesson  # Home needs only the titles.

        return load_lesson(self.path, self.key)._replace(name=self.name)

    @cached_property
    def title(self) -> Translations:
        if self.path.parent == BUNDLED:
            return dict(read_document(self.path)["title"])
        return self.lesson.title

    def was_played(self, key: str, checksums: set[str]) -> bool:
        """Whether it is the lesson that was played under a key, and that left some checksums.

        Files such as `01-quiz.toml` and `02-quiz.toml` may be two lessons, or one that was
        renumbered. So a file that has all the checksums is the one that was played, whatever its
        number. If none has, the file of that key was edited since, unless it shares nothing.
        """
        if self.path.parent == BUNDLED or not self._has_name_of(key):
            return key == self.key
        unchanged = [
            listing.path.name
            for listing in self._namesakes
            if checksums.issubset(listing.lesson.checksums)
        ]
        played = Path(key).name
        if unchanged and played not in unchanged:
            return self.path.name in unchanged
        # One checksum is too little to tell another lesson from an edit.
        is_another = len(checksums) > 1 and checksums.isdisjoint(self.lesson.checksums)
        return key == self.key and not is_another

    def _has_name_of(self, key: str) -> bool:
        """Whether a key is of a file in this folder that has this name, with any number."""
        theirs = Path(key)
        own = Path(self.key)
        is_file = bool(theirs.suffix)  # The key of a bundled lesson names no file.
        return is_file and theirs.parent == own.parent and lesson_name(theirs) == lesson_name(own)

    @cached_property
    def _namesakes(self) -> list["Listing"]:
        """The lessons of its folder that have its name and can be read, itself included."""
        found = []
        for path in toml_files(self.path.parent):
            if lesson_name(path) == lesson_name(self.path):
                listing = self if path == self.path else Listing(path, key="", name="")
                with suppress(FileError):
                    _ = listing.lesson  # Loading it raises if it is broken.
                    found.append(listing)
        return found


class Library:
    """Lessons, read when they are first wanted."""

    def __init__(self, own_folder: Path) -> None:
        self.own_folder = own_folder
        self.bundled = [
            Listing(path, key=lesson_name(path), name=lesson_name(path))
            for path in toml_files(BUNDLED)
        ]
        self.course = [listing for listing in self.bundled if listing.name != AT_A_GLANCE]
        (self.tips,) = (listing for listing in self.bundled if listing.name == AT_A_GLANCE)

    @cached_property
    def _own(self) -> dict[Path, Listing | FileError]:
        """Each of the learner's lesson files, with its listing or the reason why it has none."""
        found: dict[Path, Listing | FileError] = {}
        names_taken = {listing.name for listing in self.course}
        for path in toml_files(self.own_folder):
            name = lesson_name(path)
            if name in names_taken:
                name = escape_controls(path.name)
            listing = Listing(path, escape_controls(f"lessons/{path.name}"), name)
            try:
                check_name(path)
                if is_rules(read_document(path)):
                    continue
                _ = listing.lesson  # Loading it raises if it is broken.
            except FileError as error:
                found[path] = error
            else:
                found[path] = listing
                names_taken.add(name)
        return found

    @property
    def listings(self) -> list[Listing]:
        """Every lesson. The optional one is last, so that it moves no number of the learner's."""
        own = [found for found in self._own.values() if isinstance(found, Listing)]
        return [*self.course, *own, self.tips]

    @property
    def broken(self) -> list[Path]:
        """The learner's files that could not be read."""
        return [path for path, found in self._own.items() if isinstance(found, FileError)]

    def find(self, wanted: str) -> Listing:
        """Find a lesson by its name, its number in the list, its path, or its title."""
        listing = self._by_name_or_number(wanted)
        if listing:
            return listing
        self._raise_if_broken(wanted)

        path = user_path(wanted)
        file_exists = os.path.lexists(path)
        if not file_exists:
            listing = self._by_title(tidy(wanted))
            if listing:
                return listing

        # A path to no file is still returned, so that opening it says what is wrong with it.
        looks_like_a_path = bool(path.suffix) or path.name != wanted
        if file_exists or looks_like_a_path:
            full_path = str(path.absolute())
            return Listing(path, key=escape_controls(full_path), name=full_path)

        known = ", ".join(listing.name for listing in self.listings)
        raise AduqError("no-lesson", name=excerpt(wanted), known=known)

    def _by_name_or_number(self, wanted: str) -> Listing | None:
        typed = escape_controls(wanted).casefold()
        for number, listing in enumerate(self.listings, 1):
            if typed in (listing.name.casefold(), str(number)):
                return listing
        return None

    def _raise_if_broken(self, wanted: str) -> None:
        """Raise the problems of the learner's file of this name, if it could not be read."""
        for path, found in self._own.items():
            if isinstance(found, FileError) and wanted in (lesson_name(path), path.name):
                raise found

    def _by_title(self, typed: str) -> Listing | None:
        """Find a lesson by a tidied title or name, in any language."""
        for listing in self.listings:
            names = {tidy(listing.name), *map(tidy, listing.title.values())}
            if listing in self.bundled:
                names |= spellings(f"lesson.{listing.name}")
            if typed in names:
                return listing
        return None
