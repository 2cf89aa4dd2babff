import ast
import re
from functools import cache
from string import Formatter

import pytest

from tests.support import ROOT
from trainer import PRESETS
from trainer.course.library import Library
from trainer.game.steps import KNOWN_STEPS
from trainer.game.tiles import HANDS, MAX_TOTAL
from trainer.language.translator import LANGUAGES, LOCALES, Phrase, Translator, messages


def catalogue(language):
    """Return every message of a language, by its key."""
    found = {}
    for path in (LOCALES / language).glob("*.toml"):
        found.update(messages(language, topic=path.stem))
    return found


ENGLISH = catalogue("en")
SOURCE = "".join(path.read_text("utf-8") for path in (ROOT / "trainer").rglob("*.py"))


def placeholders(catalogue):
    """Return each message's placeholders. Singular forms are optional, so they are skipped."""
    found = {}
    for key, message in catalogue.items():
        is_singular = key.endswith("-1") and key.removesuffix("-1") in catalogue
        if not is_singular:
            found[key] = {name for _, name, _, _ in Formatter().parse(message) if name}
    return found


@pytest.mark.parametrize("language", sorted(LANGUAGES.keys() - {"en"}))
def test_no_message_or_placeholder_is_missing(language):
    assert placeholders(catalogue(language)) == placeholders(ENGLISH)


def test_every_key_in_the_source_has_a_message():
    topics = "game|quiz|menu|report|tutor|help|error"
    used = {*re.findall(rf'"((?:{topics})\.[\w.-]+)"', SOURCE)}
    raised = re.findall(r'(?:Aduq|Unusable)Error\(\s*"([\w-]+)"', SOURCE)
    noted = re.findall(r'\.note\(\s*"([\w-]+)"', SOURCE)
    used |= {f"error.{code}" for code in raised + noted}
    used |= {f"menu.preset.{name}" for name in PRESETS}
    assert len(used) > 300
    assert used - ENGLISH.keys() == set()


def _key_template(f_string):
    """Return a pattern for what an f-string makes, or None if that cannot be part of a key."""
    fixed_text = ""
    template = ""
    for piece in f_string.values:
        if isinstance(piece, ast.Constant):
            fixed_text += piece.value
            template += re.escape(piece.value)
        else:
            template += "(.+)"
    if not re.fullmatch(r"[a-z.-]*[a-z][a-z.-]*", fixed_text):
        return None
    return template


@cache
def _strings_and_templates():
    """Every string in the source and, as patterns, every f-string that could make part of a key."""
    # Numbers and the names of lessons go into keys too, without being strings in the source.
    strings = {str(number) for number in range(MAX_TOTAL + 1)}
    strings |= {listing.name for listing in Library(ROOT / "nowhere").listings}
    templates = set()
    for path in (ROOT / "trainer").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                strings |= {node.value, node.value.removeprefix("--")}  # Flags name their help.
            elif isinstance(node, ast.JoinedStr):
                template = _key_template(node)
                if template:
                    templates.add(template)
    return strings, [re.compile(template) for template in templates]


def can_be_built(key):
    """Whether the source has this text, or an f-string that makes it of texts that it has."""
    strings, templates = _strings_and_templates()
    if key in strings:
        return True
    for template in templates:
        found = template.fullmatch(key)
        if found and all(can_be_built(piece) for piece in found.groups()):
            return True
    return False


def test_no_message_is_left_unused():
    unused = []
    for key in ENGLISH:
        plural_key = key.removesuffix("-1")
        if not can_be_built(key) and not can_be_built(plural_key):
            unused.append(key)
    assert unused == []


def test_a_dead_message_would_be_noticed_in_every_table():
    for key in ENGLISH:
        table, _, _ = key.rpartition(".")
        assert not can_be_built(f"{table}.planted")


@pytest.mark.parametrize("step", KNOWN_STEPS.values(), ids=KNOWN_STEPS)
def test_a_step_brings_all_its_wording(step):
    needed = [
        "name",
        "topic",
        "rule",
        "keeps",
        "reversed",
        "better",
        "shown",
        "level",
        "fell",
        "decider",
        "won",
    ]
    if step.tile and not all(map(step.tile, HANDS)):
        needed += ["none", "lacks"]
    assert {step.phrase(message).key for message in needed} <= ENGLISH.keys()


def test_facts_stay_text():
    said = Translator()("error.no-seat", seat="{x} <b>\x1b[2J\u202e\n")
    assert said == r"There is no seat {x} <b>\x1b[2J\u202e\n at this table."


def test_facts_are_translated_too():
    phrase = Phrase("report.exam.misses-at", skills=[1.25, Phrase("game.a-draw")])
    assert Translator("id")(phrase) == "Kesalahanmu terjadi di sini: 1,2 dan seri."


def test_no_indonesian_sentence_ends_in_a_count_with_no_noun():
    for topic in ("error", "menu", "quiz", "report"):
        for key, text in messages("id", topic).items():
            assert not re.search(r"\{(n|most)\}(\.|$)", text), key


def lesson_texts(language):
    for listing in Library(ROOT / "nowhere").listings:
        for part in listing.lesson.parts:
            yield part.say.get(language, "")
            yield part.note.get(language, "")


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", r"\bmend(ed)?\b|\bsettles?\b|\bslips?\b|\bput right\b|\bstill level\b"),
        ("en", r"\bPart (the|several)\b|\bto part\b|\b(sit|sat) (the exam|this seed)\b"),
        ("en", r"\bequal tiles\b"),  # No two tiles of a set are equal.
        ("id", r"\bnilaimu\b"),  # It reads as "your grade".
        ("id", r"\bmemenangkan (?!pemain)"),  # With a thing as its object, it is to win that.
    ],
)
def test_the_screen_uses_everyday_words(language, words):
    texts = [*catalogue(language).values(), *lesson_texts(language)]
    assert [text for text in texts if re.search(words, text, re.IGNORECASE)] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_first_question_says_when_a_total_is_the_value(language):
    first_lesson = Library(ROOT / "nowhere").course[0].lesson
    question = next(part for part in first_lesson.parts if part.ask)
    assert "10" in question.say[language]
