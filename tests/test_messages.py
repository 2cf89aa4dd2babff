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
    topics = (path.stem for path in (LOCALES / language).glob("*.toml"))
    return {key: text for topic in topics for key, text in messages(language, topic).items()}


ENGLISH = catalogue("en")
SOURCE = "".join(path.read_text("utf-8") for path in (ROOT / "trainer").rglob("*.py"))


def placeholders(catalogue):
    """By key, leaving out singular forms, which a language may do without."""
    return {
        key: {name for _, name, _, _ in Formatter().parse(message) if name}
        for key, message in catalogue.items()
        if not (key.endswith("-1") and key[:-2] in catalogue)
    }


@pytest.mark.parametrize("language", sorted(LANGUAGES.keys() - {"en"}))
def test_no_message_or_placeholder_is_missing(language):
    assert placeholders(catalogue(language)) == placeholders(ENGLISH)


def test_every_key_in_the_source_has_a_message():
    topics = "game|quiz|menu|report|tutor|help|error"
    used = {*re.findall(rf'"((?:{topics})\.[\w.-]+)"', SOURCE)}
    codes = re.findall(r'(?:Aduq|Unusable)Error\(\s*"([\w-]+)"|\.note\(\s*"([\w-]+)"', SOURCE)
    used |= {f"error.{one or other}" for one, other in codes}
    used |= {f"menu.preset.{name}" for name in PRESETS}
    assert len(used) > 300
    assert used - ENGLISH.keys() == set()


@cache
def _strings_and_templates():
    """Every string in the source and, as patterns, every f-string that could make part of a key."""
    strings, templates = {*map(str, range(MAX_TOTAL + 1))}, set()
    strings |= {listing.name for listing in Library(ROOT / "nowhere").listings}
    for path in (ROOT / "trainer").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                strings |= {node.value, node.value.removeprefix("--")}  # Flags name their help.
            elif isinstance(node, ast.JoinedStr):
                parts = [getattr(part, "value", None) for part in node.values]
                texts = [part for part in parts if isinstance(part, str)]
                if re.fullmatch(r"[a-z.-]*[a-z][a-z.-]*", "".join(texts)):
                    templates.add(
                        "".join(re.escape(p) if isinstance(p, str) else "(.+)" for p in parts)
                    )
    return strings, [re.compile(template) for template in templates]


def can_be_built(key):
    """Whether the source has this text, or an f-string that makes it of texts that it has."""
    strings, templates = _strings_and_templates()
    matches = filter(None, (template.fullmatch(key) for template in templates))
    return key in strings or any(all(map(can_be_built, found.groups())) for found in matches)


def test_no_message_is_left_unused():
    assert [
        key for key in ENGLISH if not any(map(can_be_built, (key, key.removesuffix("-1"))))
    ] == []


def test_a_dead_message_would_be_noticed_in_every_table():
    assert not any(can_be_built(key.rpartition(".")[0] + ".planted") for key in ENGLISH)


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
