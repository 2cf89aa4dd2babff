"""From a lesson file to a `Lesson`, or to everything that is wrong with it."""

import re
import unicodedata
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any, TypeVar

from trainer.course.lesson import Lesson, Part, RandomDeals
from trainer.course.syntax import parse_toml
from trainer.engine.misprint import parse_table_or_misprint
from trainer.engine.notation import parse_table, parse_tile
from trainer.engine.showdown import STEPS, judge
from trainer.engine.tiles import MAX_SEATS, MAX_TOTAL, TILES, Table, Tile
from trainer.errors import AduqError
from trainer.files import one_of, read_text, unknown_keys, whole_number
from trainer.quiz.mistakes import WRONG_RULES
from trainer.quiz.mix import KINDS
from trainer.quiz.questions import GRADED, Ask, questions_about
from trainer.words import LANGUAGES, Translations, Words, harmless

T = TypeVar("T")

FORMAT = 1
MAX_MEBIBYTES = 1
MAX_PARTS = 1000
MAX_DEALS = 100
MAX_TITLE = 200

_TABLE_KEYS = ("say", "values", "winner", "decided_by", "as_documented")
_KEYS = {
    "ask": ("ask", "questions", "note", *_TABLE_KEYS),
    "show": ("show", *_TABLE_KEYS),
    "deal": ("deal", "questions", "say"),
    "say": ("say", "tiles"),
}
_ANY_KEY = dict.fromkeys(key for keys in _KEYS.values() for key in keys)
_TOTALS = range(1, MAX_TOTAL + 1)


class LessonError(AduqError):
    """Every problem of one file, a line each."""

    def __init__(self, path: Path, problems: list[AduqError]) -> None:
        super().__init__("in-file")
        self.problems = [AduqError("in-file", file=path, cause=problem) for problem in problems]

    def explain(self, words: Words) -> str:
        return "\n".join(problem.explain(words) for problem in self.problems)


class _Fields:
    """One TOML table being read. A bad field is noted, and the reading goes on."""

    def __init__(self, fields: Mapping[str, Any], known: Collection[str]) -> None:
        self.fields = fields
        self.problems = unknown_keys(fields, known)

    def get(self, key: str, read: Callable[[str, Any], T], default: T) -> T:
        try:
            return read(key, self.fields[key]) if key in self.fields else default
        except AduqError as problem:
            self.problems.append(problem)
            return default

    def number(self, key: str, low: int, high: int) -> int | None:
        return self.get(key, lambda key, value: whole_number(key, value, low, high), None)

    def note(self, code: str, **facts: object) -> None:
        self.problems.append(AduqError(code, **facts))


def lesson_name(path: Path) -> str:
    """`03-doubles.toml` is the lesson `doubles`."""
    return re.sub(r"^\d+[-_ ](?=.)", "", path.stem)


def load_lesson(path: Path, key: str) -> Lesson:
    """Read and check a lesson whose progress is to be stored under `key`."""
    try:
        document = parse_toml(read_text(path, MAX_MEBIBYTES))
    except AduqError as problem:
        raise LessonError(path, [problem]) from None
    top = _Fields(document, ("format", "title", "part"))
    if (top.number("format", 1, 9999) or FORMAT) > FORMAT:
        raise LessonError(path, [AduqError("newer-format", known=FORMAT)])
    for required in ("format", "title", "part"):
        if required not in map(str.lower, document):  # The wrong case is already reported.
            top.note(f"no-{required}")
    title: Translations = top.get("title", _title, {})
    listed: list[dict[str, Any]] = top.get("part", _part_list, [])
    parts = []
    for number, fields in enumerate(listed, 1):
        part, problems = _part(fields)
        parts.append(part)
        top.problems += [AduqError("in-part", part=number, cause=cause) for cause in problems]
    if top.problems:
        raise LessonError(path, top.problems)
    return Lesson(lesson_name(path), key, title, tuple(parts))


def _part_list(_: str, value: object) -> list[dict[str, Any]]:
    if not (isinstance(value, list) and value and all(isinstance(part, dict) for part in value)):
        raise AduqError("no-part")
    if len(value) > MAX_PARTS:
        raise AduqError("many-parts", most=MAX_PARTS)
    return value


def _part(fields: dict[str, Any]) -> tuple[Part, list[AduqError]]:
    read = _Fields(fields, _ANY_KEY)
    kind = next((kind for kind in _KEYS if kind in fields), None)
    if kind:
        for key in fields:
            if key in _ANY_KEY and key not in _KEYS[kind]:
                read.note("misplaced-key", key=key, kind=kind)
    elif not read.problems:
        read.note("empty-part")

    parse = parse_table_or_misprint if read.get("as_documented", _flag, False) else parse_table

    def table(key: str, value: object) -> Table | None:
        return parse(value if isinstance(value, str) else _strings(key, value))

    part = Part(
        say=read.get("say", _text, {}),
        tiles=read.get("tiles", _tiles, ()),
        show=read.get("show", table, None),
        ask=read.get("ask", table, None),
        deal=read.get("deal", lambda _, value: _deal(value, read.problems), None),
        questions=read.get("questions", _questions, GRADED),
        note=read.get("note", _text, {}),
    )
    if stated := part.ask or part.show:
        _check_answers(read, stated)
    if part.ask and not questions_about(part.ask, part.questions):
        read.note("lone-hand")
    if part.deal and part.deal.players == 1 and Ask.VALUE not in part.questions:
        read.note("lone-hand")
    return part, read.problems


def _check_answers(read: _Fields, table: Table) -> None:
    """Compare the answers that the author states with the engine's."""
    values = [hand.value for hand in table.hands.values()]
    if read.get("values", _values, values) != values:
        read.note("disputed", key="values", answer=values)
    winner = read.number("winner", 1, MAX_SEATS)
    step = read.get("decided_by", lambda key, value: one_of(key, value, STEPS), None)
    if (winner or step) and not table.contested:
        read.note("lone-hand")
        return
    if winner and winner != judge(table).winner:
        read.note("disputed", key="winner", answer=judge(table).winner)
    if step and step != judge(table).decided_by:
        read.note("disputed", key="decided_by", answer=f'"{judge(table).decided_by}"')


def _deal(fields: object, problems: list[AduqError]) -> RandomDeals | None:
    if not isinstance(fields, dict):
        raise AduqError("want-deal")
    read = _Fields(fields, ("count", "players", "decided_by", "trap", "totals"))
    deal = RandomDeals(
        deals=read.number("count", 1, MAX_DEALS) or 1,
        players=read.number("players", 1, MAX_SEATS),
        steps=read.get("decided_by", _steps, STEPS),
        trap=read.get("trap", lambda key, value: one_of(key, value, WRONG_RULES), None),
        totals=read.get("totals", _totals, _TOTALS),
    )
    if deal.players == 1 and fields.keys() & {"decided_by", "trap"}:
        read.note("lone-hand")
    if deal.players != 1 and "totals" in fields:
        read.note("totals-need-one-player")
    if fields.keys() >= {"decided_by", "trap"}:
        read.note("misplaced-key", key="decided_by", kind="trap")
    problems += read.problems
    return deal


def _text(key: str, value: object) -> Translations:
    texts: dict[str, Any] = value if isinstance(value, dict) else {"en": value}
    for problem in unknown_keys(texts, LANGUAGES):
        raise problem
    if not texts or not all(isinstance(text, str) and text.strip() for text in texts.values()):
        raise AduqError("want-text", key=key)
    return {language: _reflow(text) for language, text in texts.items()}


def _reflow(text: str) -> str:
    """Join the lines of each paragraph, but keep each item of a list on its own."""
    paragraphs = []
    for paragraph in re.split(r"\n\s*\n", unicodedata.normalize("NFC", text).strip()):
        items = re.split(r"\n(?=[ \t]*(?:[-*]|\d+\.) )", paragraph)
        paragraphs.append("\n".join(harmless(" ".join(item.split())) for item in items))
    return "\n\n".join(paragraphs)


def _title(key: str, value: object) -> Translations:
    title = {language: " ".join(text.split()) for language, text in _text(key, value).items()}
    if max(map(len, title.values())) > MAX_TITLE:
        raise AduqError("long-title", most=MAX_TITLE)
    return title


def _flag(key: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise AduqError("choice", key=key, known="true, false")
    return value


def _strings(key: str, value: object) -> list[str]:
    items = [value] if isinstance(value, str) else value
    if not (isinstance(items, list) and items and all(isinstance(item, str) for item in items)):
        raise AduqError("want-strings", key=key)
    return items


def _tiles(key: str, value: object) -> tuple[Tile, ...]:
    texts = _strings(key, value)
    if len(texts) > len(TILES):
        raise AduqError("many-tiles", most=len(TILES))
    return tuple(map(parse_tile, texts))


def _questions(key: str, value: object) -> tuple[Ask, ...]:
    return tuple(Ask(one_of(key, name, GRADED)) for name in _strings(key, value))


def _steps(key: str, value: object) -> tuple[str | None, ...]:
    return tuple(step for name in _strings(key, value) for step in KINDS[one_of(key, name, KINDS)])


def _values(key: str, value: object) -> list[int]:
    items = value if isinstance(value, list) else [value]
    return [whole_number(key, item, 0, 9) for item in items if item != "-"]


def _totals(key: str, value: object) -> range:
    if isinstance(value, list) and len(value) == 2:
        low, high = (whole_number(key, end, 0, MAX_TOTAL) for end in value)
        if max(low, 1) <= high:
            return range(low, high + 1)
    raise AduqError("want-totals")
