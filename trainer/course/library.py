"""The bundled lessons and the learner's own."""

import os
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
        self.path, self.key, self.name = path, key, name

    @cached_property
    def lesson(self) -> Lesson:
        from trainer.course.loader import load_lesson  # Home needs only the titles.

        return load_lesson(self.path, self.key)._replace(name=self.name)

    @cached_property
    def title(self) -> Translations:
        if self.path.parent == BUNDLED:
            return dict(read_document(self.path)["title"])
        return self.lesson.title

    def was_stored_as(self, key: str) -> bool:
        """Whether a key is this lesson's from before its file was given another number."""
        old, own = Path(key), Path(self.key)
        renumbered = old.suffix and (old.parent, lesson_name(old)) == (own.parent, lesson_name(own))
        return bool(renumbered) and not os.path.lexists(self.path.with_name(old.name))


class Library:
    """Lessons, read when they are first wanted."""

    def __init__(self, own_folder: Path) -> None:
        self.own_folder = own_folder
        self._bundled = [Listing(p, lesson_name(p), lesson_name(p)) for p in toml_files(BUNDLED)]
        self.course = [listing for listing in self._bundled if listing.name != AT_A_GLANCE]
        (self.tips,) = (listing for listing in self._bundled if listing.name == AT_A_GLANCE)

    @cached_property
    def _own(self) -> dict[Path, Listing | FileError]:
        found: dict[Path, Listing | FileError] = {}
        names = {listing.name for listing in self.course}
        for path in toml_files(self.own_folder):
            name = escape_controls(path.name) if lesson_name(path) in names else lesson_name(path)
            listing = Listing(path, escape_controls(f"lessons/{path.name}"), name)
            try:
                check_name(path)
                if not is_rules(read_document(path)) and listing.lesson:
                    found[path] = listing
                    names.add(name)
            except FileError as error:
                found[path] = error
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
        for number, listing in enumerate(self.listings, 1):
            if escape_controls(wanted).casefold() in (listing.name.casefold(), str(number)):
                return listing
        for path, found in self._own.items():
            if isinstance(found, FileError) and wanted in (lesson_name(path), path.name):
                raise found
        path = user_path(wanted)
        if not os.path.lexists(path) and (titled := self._by_title(tidy(wanted))):
            return titled
        if path.suffix or path.name != wanted or os.path.lexists(path):
            key = escape_controls(str(path.absolute()))
            return Listing(path, key, str(path.absolute()))
        known = ", ".join(listing.name for listing in self.listings)
        raise AduqError("no-lesson", name=excerpt(wanted), known=known)

    def _by_title(self, typed: str) -> Listing | None:
        for listing in self.listings:
            names = {tidy(listing.name), *map(tidy, listing.title.values())}
            if listing in self._bundled:
                names |= spellings(f"lesson.{listing.name}")
            if typed in names:
                return listing
        return None
