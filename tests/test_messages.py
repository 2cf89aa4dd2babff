import re
from string import Formatter

import pytest

from tests.support import ROOT
from trainer import PRESETS
from trainer.engine.steps import KNOWN_STEPS
from trainer.engine.tiles import HANDS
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


def test_no_message_is_left_unused():
    def is_used(key):
        *tables, name = key.removesuffix("-1").removesuffix("-in-tie").split(".")
        built = f'"{".".join(tables)}.{{' in SOURCE or len(tables) > 2 or tables[0] == "typed"
        return built or re.search(rf'[".]{name}(-like)?[\'"]', SOURCE)

    assert [key for key in ENGLISH if not is_used(key)] == []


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
        "cell",
        "level",
        "fell",
    ]
    if step.tile and not all(map(step.tile, HANDS)):
        needed += ["none", "lacks"]
    assert {step.phrase(message).key for message in needed} <= ENGLISH.keys()


def test_facts_stay_text():
    said = Translator()("error.no-seat", seat="{x} <b>\x1b[2J\u202e\n")
    assert said == r"There is no seat {x} <b>\x1b[2J\u202e\n at this table."


def test_facts_are_translated_too():
    phrase = Phrase("report.sprint.per-seat", times=[1.25, Phrase("game.a-draw")])
    assert Translator("id")(phrase) == "Detik per pemain: 1,2 dan seri."
