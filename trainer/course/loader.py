"""Reading a lesson file into a `Lesson`, or into a list of everything that is wrong with it."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from trainer.course.documents import format_problems, read_document
from trainer.course.forms import FORMS
from trainer.course.lesson import Lesson, Part, RandomDeals, checksum_of, lesson_name
from trainer.course.rules_file import find_rules, read_steps
from trainer.course.texts import read_text_field, read_title
from trainer.errors import AduqError, FileError
from trainer.files.fields import (
    Fields,
    check_not_empty,
    closest,
    flag,
    one_of,
    strings,
    whole_number,
)
from trainer.game.ask import read_kinds
from trainer.game.deal_spec import DealSpec, read_decider
from trainer.game.questions import (
    GRADED,
    NOBODY,
    QuestionKind,
    ValueQuestion,
    questions_about,
)
from trainer.game.rulesets import DRAW, STANDARD, Ruleset
from trainer.game.showdown import judge
from trainer.game.steps import KNOWN_STEPS, find_step
from trainer.game.tiles import MAX_SEATS, MAX_TOTAL, QIU, TILES, Table, Tile
from trainer.language.spelling import means
from trainer.language.translator import Translations, excerpt
from trainer.notation.parse import parse_tile, read_seating
from trainer.notation.stored import table_or_misprint
from trainer.tutor.mistakes.wrong_rules import named_rules

FORMAT = 2
MAX_PARTS = 1000
MAX_DEALS = 100
MAX_RETRIES = 10

_TOP_KEYS = ("format", "title", "part", "rules", "steps_taught", "retries")
_TABLE_KEYS = ("say", "values", "winner", "decided_by", "as_documented")
_KEYS_BY_KIND = {
    "ask": ("ask", "questions", "note", "guided", *_TABLE_KEYS),
    "show": ("show", *_TABLE_KEYS),
    "twins": ("twins", "say", "note"),
    "deal": ("deal", "questions", "say", "guided"),
    "say": ("say", "tiles"),
}
"""The keys that each kind of part may have. A part's kind is the first of these that it has."""

# A dictionary drops the repeats, and keeps the order in which an error lists the keys.
_PART_KEYS = dict.fromkeys(key for keys in _KEYS_BY_KIND.values() for key in keys)
_DEAL_KEYS = ("count", "players", "decided_by", "trap", "totals")
_ALL_TOTALS = range(1, MAX_TOTAL + 1)


def load_lesson(path: Path, key: str) -> Lesson:
    """Read and check a lesson whose progress is to be stored under `key`."""
    document = read_document(path)
    top = Fields(document, _TOP_KEYS)
    top.problems += format_problems(path, document, FORMAT)
    top.require("title", "part")

    def read_rules(key: str, value: object) -> Ruleset:
        check_not_empty(key, value)
        if isinstance(value, str):
            return find_rules(value, path.parent)
        if not isinstance(value, list):
            raise AduqError("want-rules")
        return read_steps(key, value)

    title: Translations = top.get("title", read_title, {})
    listed: list[dict[str, Any]] = top.get("part", _read_part_list, [])
    # If the rules that were meant are not known, nothing that depends on them is checked.
    names_rules = any(closest(key, _TOP_KEYS) == "rules" for key in document)
    names_rules |= any("rules" in written for written in listed)
    rules = top.get("rules", read_rules, None if names_rules else STANDARD)
    step_count = len(rules.steps if rules else KNOWN_STEPS)
    steps_taught = top.number("steps_taught", 1, step_count) or step_count
    retries = top.number("retries", 0, MAX_RETRIES) or 0
    parts = []
    for number, written in enumerate(listed, 1):
        fields = _fields_of_part(written)
        parts.append(_read_part(fields, rules))
        for problem in fields.problems:
            top.note("in-part", part=number, cause=problem)
    if top.problems or not rules:
        raise FileError(path, top.problems)
    return Lesson(lesson_name(path), key, title, tuple(parts), rules, steps_taught, retries)


def _read_part_list(_: str, value: object) -> list[dict[str, Any]]:
    """Return the fields of each `[[part]]`, as they were written."""
    if isinstance(value, dict):
        raise AduqError("single-brackets")
    if not isinstance(value, list) or not value:
        raise AduqError("no-part")
    if not all(isinstance(part, dict) for part in value):
        raise AduqError("no-part")
    if len(value) > MAX_PARTS:
        raise AduqError("many-parts", most=MAX_PARTS)
    return value


def _fields_of_part(written: dict[str, Any]) -> Fields:
    """Return a part's fields, and note each key among them that belongs at the top of the file."""
    fields = Fields({key: written[key] for key in written if key not in _TOP_KEYS}, _PART_KEYS)
    for key in _TOP_KEYS:
        if key in written:
            fields.note("belongs-at-top", key=key)
    return fields


def _read_part(fields: Fields, rules: Ruleset | None) -> Part:
    """Read one `[[part]]`. Whatever is wrong with it is noted in `fields.problems`."""
    _check_keys_suit_kind(fields)
    documented = fields.get("as_documented", _read_flag, False)

    def read_table(key: str, value: object) -> Table | None:
        seats = read_seating(strings(key, value), in_lesson=True).seats
        if documented:
            return table_or_misprint(seats)
        return Table(seats)

    def read_deal(_: str, value: object) -> RandomDeals | None:
        return _read_deal(value, rules, fields.problems)

    # The author is told of problems in the order in which the fields are read here.
    say: Translations = fields.get("say", read_text_field, {})
    tiles: tuple[Tile, ...] = fields.get("tiles", _read_tiles, ())
    show = fields.get("show", read_table, None)
    twins: tuple[Table, ...] = fields.get("twins", _read_twins, ())
    ask = fields.get("ask", read_table, None)
    names: Mapping[int, str] = {}
    if ask:
        names = read_seating(strings("ask", fields.fields["ask"]), in_lesson=True).names
    part = Part(
        checksum="",
        say=say,
        tiles=tiles,
        show=show,
        twins=twins,
        ask=ask,
        names=names,
        deal=fields.get("deal", read_deal, None),
        questions=fields.get("questions", _read_questions, GRADED),
        note=fields.get("note", read_text_field, {}),
        guided=fields.get("guided", _read_flag, False),
        documented=documented,
    )

    table = part.ask or part.show
    if table:
        _check_answers(fields, table, rules)
    _check_there_is_a_question(fields, part, rules or STANDARD)
    return part._replace(checksum=_checksum(part))


def _check_keys_suit_kind(fields: Fields) -> None:
    """Note a part that is of no kind, and each key that belongs to another kind of part."""
    written = fields.fields
    kind = next((kind for kind in _KEYS_BY_KIND if kind in written), None)
    if kind is None:
        # A misspelt key is already noted, and is the likely reason why there is no kind.
        if not fields.problems:
            fields.note("empty-part")
        return
    for key in written:
        if key in _PART_KEYS and key not in _KEYS_BY_KIND[kind]:
            code = "two-kinds" if key in _KEYS_BY_KIND else "misplaced-key"
            fields.note(code, key=key, kind=kind)


def _check_there_is_a_question(fields: Fields, part: Part, rules: Ruleset) -> None:
    """Note a part that has a lone hand and does not ask its value, which is all that it has."""
    if part.ask and not questions_about(part.ask, rules, part.questions):
        fields.note("lone-hand")
    deals_lone_hands = part.deal is not None and part.deal.spec.players == 1
    if deals_lone_hands and ValueQuestion not in part.questions:
        fields.note("lone-hand")


def _checksum(part: Part) -> str:
    """Return a checksum of what a part shows, which is the same however the file is saved.

    Progress is stored under it, so what goes into it must not change.
    """
    tables = [str(table) for table in (part.show, part.ask, *part.twins) if table]
    deal = None
    if part.deal:
        spec, trap, totals = part.deal
        deal = [spec.deals, spec.players, spec.decided_by, trap, min(totals), max(totals)]
    return checksum_of([part.say, tables, deal])


def _check_answers(fields: Fields, table: Table, rules: Ruleset | None) -> None:
    """Compare the answers that the author states with the engine's."""
    values = [hand.value for hand in table.hands.values()]
    stated_values = fields.get("values", _read_values, values)
    if stated_values != values:
        fields.note("wrong-values", answer=str(values))

    stated_winner = fields.get("winner", _read_winner, None)
    stated_outcome = fields.get("decided_by", partial(_read_outcome, rules or STANDARD), None)
    if stated_winner is None and stated_outcome is None:
        return
    if not table.contested:
        fields.note("lone-hand")
        return
    if not rules:
        return

    verdict = judge(table, rules)
    winner = verdict.winner or NOBODY
    if stated_winner is not None and stated_winner != winner:
        fields.note("wrong-winner", answer='"draw"' if verdict.is_draw else winner)
    if stated_outcome is not None and stated_outcome != verdict.outcome:
        fields.note("wrong-outcome", answer=verdict.outcome)


def _read_deal(written: object, rules: Ruleset | None, problems: list[AduqError]) -> RandomDeals:
    """Read a part's `deal = { ... }`, and add whatever is wrong with its fields to `problems`."""
    if not isinstance(written, dict):
        raise AduqError("want-deal")

    def read_deciders(key: str, value: object) -> tuple[str, ...]:
        deciders = tuple(read_decider(key, name) for name in strings(key, value))
        if rules:
            DealSpec(decided_by=deciders).outcomes(rules)  # It refuses one that cannot happen.
        return deciders

    def read_trap(key: str, value: object) -> str:
        traps = named_rules(rules or STANDARD)
        if not traps:
            raise AduqError("no-traps")
        return one_of(key, value, traps)

    fields = Fields(written, _DEAL_KEYS)
    spec = DealSpec(
        deals=fields.number("count", 1, MAX_DEALS) or 1,
        players=fields.number("players", 1, MAX_SEATS),
        decided_by=fields.get("decided_by", read_deciders, ()),
    )
    trap = fields.get("trap", read_trap, None)
    totals = fields.get("totals", _read_totals, _ALL_TOTALS)

    deals_lone_hands = spec.players == 1
    names_outcome = "decided_by" in written
    names_trap = "trap" in written
    if deals_lone_hands and (names_outcome or names_trap):
        fields.note("lone-hand")
    if "totals" in written and not deals_lone_hands:
        fields.note("totals-need-one-player")
    if names_outcome and names_trap:
        fields.note("trap-and-outcome")
    problems.extend(fields.problems)
    return RandomDeals(spec, trap, totals)


@contextmanager
def _refused_as(code: str, **facts: object) -> Iterator[None]:
    """Say what a whole field must be, in place of what is wrong with one piece of it."""
    try:
        yield
    except AduqError:
        raise AduqError(code, **facts) from None


def _read_flag(key: str, value: object) -> bool:
    """Read `true` or `false`. Anything else, such as `"true"`, is quoted beside the right form."""
    text = excerpt(f"{key} = {json.dumps(value, default=str, ensure_ascii=False)}")
    with _refused_as("miswritten", text=text, advice=FORMS[key]):
        return flag(key, value)


def _read_questions(key: str, value: object) -> tuple[QuestionKind, ...]:
    return read_kinds(key, strings(key, value))


def _read_outcome(rules: Ruleset, key: str, value: object) -> str | None:
    """Read the step that decides one table, or that it is a draw."""
    step = find_step(str(value))
    if step:
        return step.id
    if means(str(value), DRAW):
        return DRAW
    raise AduqError("choice", key=key, known=", ".join(rules.outcomes))


def _read_tiles(key: str, value: object) -> tuple[Tile, ...]:
    texts = strings(key, value)
    if len(texts) > len(TILES):
        raise AduqError("many-tiles", most=len(TILES))
    return tuple(map(parse_tile, texts))


def _read_twins(key: str, value: object) -> tuple[Table, ...]:
    """Read two tables to compare, which both have one hand or both have two."""
    if not isinstance(value, list) or len(value) != 2:
        raise AduqError("want-twins")
    with _refused_as("want-twins"):
        written = [strings(key, seats) for seats in value]
    first, second = (read_seating(seats, in_lesson=True).table for seats in written)
    if first.players != second.players or first.players not in (1, 2):
        raise AduqError("want-twins")
    return first, second


def _read_winner(key: str, value: object) -> int | None:
    """Read a seat's number, or `NOBODY` for a draw, which is written as 0 or as a word."""
    is_zero = value in (NOBODY, "0")
    says_draw = isinstance(value, str) and means(value, "draw")
    if is_zero or says_draw:
        return NOBODY
    with _refused_as("want-stated-winner", most=MAX_SEATS):
        return whole_number(key, value, 1, MAX_SEATS)


def _read_values(key: str, value: object) -> list[int]:
    """Read the values of the hands in play. A seat that sits out may be written as a dash.

    >>> _read_values("values", [9, "-", "3"])
    [9, 3]
    """
    items = value if isinstance(value, list) else [value]
    with _refused_as("want-stated-values"):
        return [whole_number(key, item, 0, QIU) for item in items if item != "-"]


def _read_totals(key: str, value: object) -> range:
    """Read the lowest and the highest total that a lone hand may have.

    >>> list(_read_totals("totals", [20, 23]))
    [20, 21, 22, 23]
    """
    if not isinstance(value, list) or len(value) != 2:
        raise AduqError("want-totals", most=MAX_TOTAL)
    with _refused_as("want-totals", most=MAX_TOTAL):
        low, high = (whole_number(key, end, 0, MAX_TOTAL) for end in value)
    # No hand has a total of 0, as a set has only one [0|0].
    if low > high or high == 0:
        raise AduqError("want-totals", most=MAX_TOTAL)
    return range(low, high + 1)
