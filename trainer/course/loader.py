"""Reading a lesson file into a `Lesson`, or into a list of everything that is wrong with it."""

import json
from pathlib import Path
from typing import Any
from zlib import crc32

from trainer.course.documents import format_problems, read_document
from trainer.course.lesson import Lesson, Part, RandomDeals, lesson_name
from trainer.course.rules_file import find_rules, read_steps
from trainer.course.texts import read_text_field, read_title
from trainer.errors import AduqError, FileError
from trainer.files.fields import Fields, flag, one_of, strings, whole_number
from trainer.game.deal_spec import DealSpec, read_decider
from trainer.game.questions import GRADED, NOBODY, ValueQuestion, questions_about, read_kinds
from trainer.game.rulesets import STANDARD, Ruleset
from trainer.game.showdown import judge
from trainer.game.tiles import MAX_SEATS, MAX_TOTAL, TILES, Table, Tile
from trainer.language.spelling import means
from trainer.language.translator import Translations
from trainer.notation.documented import table_or_misprint
from trainer.notation.parse import parse_tile, read_seating
from trainer.tutor.mistakes.wrong_rules import named_rules

FORMAT = 2
MAX_PARTS = 1000
MAX_DEALS = 100
MAX_RETRIES = 10

_TOP_KEYS = ("format", "title", "part", "rules", "steps_taught", "retries")
_TABLE_KEYS = ("say", "values", "winner", "decided_by", "as_documented")
_KEYS = {
    "ask": ("ask", "questions", "note", "guided", *_TABLE_KEYS),
    "show": ("show", *_TABLE_KEYS),
    "twins": ("twins", "say", "note"),
    "deal": ("deal", "questions", "say", "guided"),
    "say": ("say", "tiles"),
}
_ANY_KEY = dict.fromkeys(key for keys in _KEYS.values() for key in keys)
_TOTALS = range(1, MAX_TOTAL + 1)


def load_lesson(path: Path, key: str) -> Lesson:
    """Read and check a lesson whose progress is to be stored under `key`."""
    document = read_document(path)
    top = Fields(document, _TOP_KEYS)
    top.problems += format_problems(path, document, FORMAT)
    top.require("title", "part")

    def chosen_rules(key: str, value: object) -> Ruleset:
        return find_rules(value, path.parent) if isinstance(value, str) else read_steps(key, value)

    title: Translations = top.get("title", read_title, {})
    rules = top.get("rules", chosen_rules, STANDARD)
    steps = top.number("steps_taught", 1, len(rules.steps)) or len(rules.steps)
    retries = top.number("retries", 0, MAX_RETRIES) or 0
    listed: list[dict[str, Any]] = top.get("part", _part_list, [])
    parts = []
    for number, fields in enumerate(listed, 1):
        part, problems = _part(fields, rules)
        parts.append(part)
        top.problems += [AduqError("in-part", part=number, cause=cause) for cause in problems]
    if top.problems:
        raise FileError(path, top.problems)
    return Lesson(lesson_name(path), key, title, tuple(parts), rules, steps, retries)


def _part_list(_: str, value: object) -> list[dict[str, Any]]:
    if isinstance(value, dict):
        raise AduqError("single-brackets")
    if not (isinstance(value, list) and value and all(isinstance(part, dict) for part in value)):
        raise AduqError("no-part")
    if len(value) > MAX_PARTS:
        raise AduqError("many-parts", most=MAX_PARTS)
    return value


def _part(fields: dict[str, Any], rules: Ruleset) -> tuple[Part, list[AduqError]]:
    read = Fields(fields, _ANY_KEY)
    kind = next((kind for kind in _KEYS if kind in fields), None)
    if kind:
        for key in fields:
            if key in _ANY_KEY and key not in _KEYS[kind]:
                read.note("misplaced-key", key=key, kind=kind)
    elif not read.problems:
        read.note("empty-part")

    documented = read.get("as_documented", flag, False)

    def table(key: str, value: object) -> Table | None:
        return (table_or_misprint if documented else Table)(
            read_seating(strings(key, value), in_lesson=True).seats
        )

    part = Part(
        checksum="",
        say=read.get("say", read_text_field, {}),
        tiles=read.get("tiles", _tiles, ()),
        show=read.get("show", table, None),
        twins=read.get("twins", _twins, ()),
        ask=(ask := read.get("ask", table, None)),
        names=read_seating(strings("ask", fields["ask"]), in_lesson=True).names if ask else {},
        deal=read.get("deal", lambda _, value: _deal(value, rules, read.problems), None),
        questions=read.get(
            "questions", lambda key, value: read_kinds(key, strings(key, value)), GRADED
        ),
        note=read.get("note", read_text_field, {}),
        guided=read.get("guided", flag, False),
        documented=documented,
    )
    if stated := part.ask or part.show:
        _check_answers(read, stated, rules)
    if part.ask and not questions_about(part.ask, rules, part.questions):
        read.note("lone-hand")
    if part.deal and part.deal.spec.players == 1 and ValueQuestion not in part.questions:
        read.note("lone-hand")
    return part._replace(checksum=_checksum(part)), read.problems


def _checksum(part: Part) -> str:
    """Return a checksum of what a part shows, which is the same however the file is saved."""
    order = part.deal
    deal = order and [*order.spec, order.trap, order.totals[0], order.totals[-1]]
    tables = [str(table) for table in (part.show, part.ask, *part.twins) if table]
    return f"{crc32(json.dumps([part.say, tables, deal], sort_keys=True).encode()):08x}"


def _check_answers(read: Fields, table: Table, rules: Ruleset) -> None:
    """Compare the answers that the author states with the engine's."""
    values = [hand.value for hand in table.hands.values()]
    if read.get("values", _values, values) != values:
        read.note("disputed", key="values", answer=str(values))
    winner = read.get("winner", _winner, None)
    outcome = read.get("decided_by", lambda key, value: read_decider(key, str(value)), None)
    if winner is None and outcome is None:
        return
    if not table.contested:
        read.note("lone-hand")
        return
    verdict = judge(table, rules)
    if winner not in (None, verdict.winner or NOBODY):
        read.note("disputed", key="winner", answer=verdict.winner or '"draw"')
    if outcome not in (None, verdict.outcome):
        read.note("disputed", key="decided_by", answer=f'"{verdict.outcome}"')


def _deal(fields: object, rules: Ruleset, problems: list[AduqError]) -> RandomDeals | None:
    if not isinstance(fields, dict):
        raise AduqError("want-deal")

    def deciders(key: str, value: object) -> tuple[str, ...]:
        named = tuple(read_decider(key, name) for name in strings(key, value))
        DealSpec(decided_by=named).outcomes(rules)
        return named

    def trap(key: str, value: object) -> str:
        if not named_rules(rules):
            raise AduqError("no-traps")
        return one_of(key, value, named_rules(rules))

    read = Fields(fields, ("count", "players", "decided_by", "trap", "totals"))
    spec = DealSpec(
        deals=read.number("count", 1, MAX_DEALS) or 1,
        players=read.number("players", 1, MAX_SEATS),
        decided_by=read.get("decided_by", deciders, ()),
    )
    deal = RandomDeals(spec, read.get("trap", trap, None), read.get("totals", _totals, _TOTALS))
    if spec.players == 1 and fields.keys() & {"decided_by", "trap"}:
        read.note("lone-hand")
    if spec.players != 1 and "totals" in fields:
        read.note("totals-need-one-player")
    if fields.keys() >= {"decided_by", "trap"}:
        read.note("misplaced-key", key="decided_by", kind="trap")
    problems += read.problems
    return deal


def _tiles(key: str, value: object) -> tuple[Tile, ...]:
    texts = strings(key, value)
    if len(texts) > len(TILES):
        raise AduqError("many-tiles", most=len(TILES))
    return tuple(map(parse_tile, texts))


def _twins(key: str, value: object) -> tuple[Table, ...]:
    if not isinstance(value, list) or len(value) != 2:
        raise AduqError("want-twins")
    tables = tuple(read_seating(strings(key, each), in_lesson=True).table for each in value)
    if {table.players for table in tables} not in ({1}, {2}):
        raise AduqError("want-twins")
    return tables


def _winner(key: str, value: object) -> int | None:
    draw = value in (NOBODY, "0") or (isinstance(value, str) and means(value, "draw"))
    return NOBODY if draw else whole_number(key, value, 1, MAX_SEATS)


def _values(key: str, value: object) -> list[int]:
    items = value if isinstance(value, list) else [value]
    return [whole_number(key, item, 0, 9) for item in items if item != "-"]


def _totals(key: str, value: object) -> range:
    if isinstance(value, list) and len(value) == 2:
        low, high = (whole_number(key, end, 0, MAX_TOTAL) for end in value)
        if max(low, 1) <= high:
            return range(low, high + 1)
    raise AduqError("want-totals")
