"""The bundled course and the learner's own lessons."""

import os
from functools import cached_property
from pathlib import Path

from trainer.course.lesson import Lesson
from trainer.course.loader import LessonError, lesson_name, load_lesson
from trainer.errors import AduqError
from trainer.words import excerpt, harmless

_PACKAGE = Path(__file__).parent.parent
BUNDLED = _PACKAGE / "lessons" if (_PACKAGE / "lessons").is_dir() else _PACKAGE.parent / "lessons"

TAUGHT_IN = {
    "small-totals": "tiles",
    "totals-from-10": "value",
    "totals-from-20": "value",
    "value": "table",
    "crowded-tables": "table",
    "double": "doubles",
    "higher-double": "higher-double",
    "heaviest-tile": "heaviest-tile",
    "higher-end": "house-rule",
}
"""The lesson to reread for each skill."""


def lesson_files(folder: Path) -> list[Path]:
    """A folder's lessons in order, without the hidden copies that editors leave."""
    try:
        paths = sorted(folder.iterdir())
    except OSError:
        return []
    return [path for path in paths if path.suffix.lower() == ".toml" and path.name[0] not in ".~"]


class Library:
    """Lessons, read when they are first wanted."""

    def __init__(self, own_folder: Path) -> None:
        self._own_folder = own_folder

    @cached_property
    def course(self) -> list[Lesson]:
        return [load_lesson(path, lesson_name(path)) for path in lesson_files(BUNDLED)]

    @cached_property
    def _own(self) -> dict[Path, Lesson | LessonError]:
        found: dict[Path, Lesson | LessonError] = {}
        names = {lesson.name for lesson in self.course}
        for path in lesson_files(self._own_folder):
            try:
                lesson = load_lesson(path, harmless(f"lessons/{path.name}"))
            except LessonError as error:
                found[path] = error
            else:
                found[path] = lesson._replace(name=path.name) if lesson.name in names else lesson
                names.add(lesson.name)
        return found

    @property
    def lessons(self) -> list[Lesson]:
        return self.course + [found for found in self._own.values() if isinstance(found, Lesson)]

    @property
    def broken(self) -> list[Path]:
        """The learner's files that could not be read."""
        return [path for path, found in self._own.items() if isinstance(found, LessonError)]

    def find(self, wanted: str) -> Lesson:
        """A lesson by its name, its number in the list, or its path."""
        for number, lesson in enumerate(self.lessons, 1):
            if wanted.casefold() in (lesson.name.casefold(), str(number)):
                return lesson
        for path, found in self._own.items():
            if isinstance(found, LessonError) and wanted in (lesson_name(path), path.name):
                raise found
        path = Path(wanted)
        if path.suffix or path.name != wanted or os.path.lexists(path):
            return load_lesson(path, harmless(str(path.absolute())))
        known = ", ".join(lesson.name for lesson in self.lessons)
        raise AduqError("no-lesson", name=excerpt(wanted), known=known)
