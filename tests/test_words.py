import re
import tomllib
from string import Formatter

import pytest

from tests.support import ROOT
from trainer import STEPS
from trainer.quiz.mistakes import MISTAKES
from trainer.quiz.questions import SKILLS
from trainer.session.plan import Mode
from trainer.words import LANGUAGES, Words, section


def catalogue(language):
    sections = tomllib.loads((ROOT / "trainer" / "locales" / f"{language}.toml").read_text("utf-8"))
    assert {name: section(language, name) for name in sections} == sections
    return {f"{name}.{key}": text for name in sections for key, text in sections[name].items()}


ENGLISH = catalogue("en")
SOURCE = "".join(path.read_text("utf-8") for path in (ROOT / "trainer").rglob("*.py"))


def placeholders(messages):
    """By key, leaving out singular forms, which a language may do without."""
    return {
        key: {name for _, name, _, _ in Formatter().parse(message) if name}
        for key, message in messages.items()
        if not key.endswith("-1")
    }


@pytest.mark.parametrize("language", LANGUAGES.keys() - {"en"})
def test_no_message_or_placeholder_is_missing(language):
    assert placeholders(catalogue(language)) == placeholders(ENGLISH)


def test_every_key_in_the_source_has_a_message():
    used = {*re.findall(r'words\(\s*"([\w.-]+)"', SOURCE)}
    used |= {f"error.{code}" for code in re.findall(r'(?:Error|\.note)\(\s*"([\w-]+)"', SOURCE)}
    used |= {f"{section}.{name}" for section in ("belief", "fits") for name in MISTAKES}
    used |= {f"{section}.{step}" for section in ("step", "fell") for step in STEPS}
    used |= {f"skill.{skill}" for skill in SKILLS} | {f"mode.{mode}" for mode in Mode}
    assert len(used) > 200
    assert used <= ENGLISH.keys()


def test_facts_stay_text():
    said = Words()("error.no-seat", seat="{x} <b>\x1b[2J\u202e\n")
    assert said == r"There is no seat {x} <b>\x1b[2J\u202e\n at this table."
