"""The application's shared state."""

import time
from collections.abc import Callable
from datetime import date, datetime
from pathlib import Path
from random import Random
from typing import NamedTuple

from trainer.course.library import Library, Listing
from trainer.game.attempts import new_id
from trainer.game.rulesets import STANDARD, Ruleset
from trainer.language.translator import LANGUAGES, Translator
from trainer.learner.findings import Finding, Status, Topic
from trainer.learner.path import Suggestion, next_step
from trainer.store.profiles import DEFAULT, Profile, new_profile_notice
from trainer.store.progress import Progress
from trainer.store.records import LessonProgress, Setting
from trainer.store.settings import LANGUAGE, RULES, TILES, rules_setting, saved_rules
from trainer.store.store import MemoryStore, Store
from trainer.tutor.record.learner import Learner


class Clock(NamedTuple):
    """The local time, for records, and a count of seconds that never jumps, for durations."""

    now: Callable[[], datetime] = lambda: datetime.now().astimezone()
    ticks: Callable[[], float] = time.monotonic


def new_seed(rng: Random) -> int:
    """Return a seed that is short enough to type again."""
    return rng.randrange(1_000_000)


class App:
    """Who is learning, in which language and under which rules.

    It keeps progress in memory until a profile is opened.
    """

    def __init__(self, home: Path, tr: Translator, clock: Clock, rng: Random) -> None:
        self.home, self.tr, self.clock, self.rng = home, tr, clock, rng
        self.library = Library(home / "lessons")
        self.profile = Profile(DEFAULT, home)
        self.store = MemoryStore()
        self.rules = STANDARD

    @property
    def progress(self) -> Progress:
        return self.store.progress

    @property
    def learner(self) -> Learner:
        return self.store.progress.learner

    @property
    def today(self) -> date:
        return self.clock.now().date()

    @property
    def next_step(self) -> Suggestion | None:
        """What home, every summary and `stats` all show as next. None means done for today."""
        return next_step(self.progress, self.library.course, self.rules, self.today)

    def arguments(self, suggestion: Suggestion) -> list[str]:
        """Return a suggestion's command, with the flags that keep it on this profile and rules."""
        arguments = list(suggestion.command)
        if self.rules != saved_rules(self.progress.settings) and arguments[0] != "rules":
            arguments += ["--rules", self.rules.argument]
        return (
            arguments if self.profile.is_default else [*arguments, "--profile", self.profile.name]
        )

    def conclude(
        self, topic: Topic, subject: str, status: Status, *, sometimes: bool = False
    ) -> Finding:
        """Store a finding about the learner, under the rules in use."""
        now, revision = self.clock.now(), self.progress.findings.next_revision
        finding = Finding(
            new_id(), now, self.rules.code, topic, subject, status, sometimes, revision
        )
        self.store.add(finding)
        return finding

    def open_profile(self, profile: Profile) -> None:
        """Take up a person's progress, and the rules that they saved."""
        self.close()
        unseen, self.profile, self.store = self.store.notices, profile, Store(profile)
        self.store.notices[:0] = unseen
        self.rules = saved_rules(self.progress.settings)
        if not profile.exists:
            self.store.notices.append(new_profile_notice(self.home, profile))

    def switch_profile(self, profile: Profile, usual_language: str) -> None:
        """Open a profile, in its own language if it has chosen one."""
        self.open_profile(profile)
        language = self.progress.settings.get(LANGUAGE, "")
        self.tr = Translator(language if language in LANGUAGES else usual_language)

    def close(self) -> None:
        self.store.close(self.today)

    def set_language(self, language: str) -> None:
        self.tr = Translator(language)
        self.store.add(Setting(LANGUAGE, language))

    @property
    def numerals(self) -> bool:
        """Whether tiles are shown as numerals, and not drawn with pips."""
        return self.progress.settings.get(TILES) == "numerals"

    def toggle_numerals(self) -> None:
        self.store.add(Setting(TILES, "pips" if self.numerals else "numerals"))

    def set_rules(self, rules: Ruleset) -> None:
        self.rules = rules
        self.store.add(Setting(RULES, rules_setting(rules)))

    def lesson_progress(self, listing: Listing) -> LessonProgress | None:
        """Return where a lesson was left, even if its file has since been given another number."""
        stored = self.progress.lessons
        earlier = [each for key, each in stored.items() if listing.was_stored_as(key)]
        found = stored.get(listing.key) or max(earlier, key=lambda each: each.part, default=None)
        return found and found._replace(done=found.done or any(each.done for each in earlier))

    @property
    def unfinished(self) -> list[Listing]:
        """The lessons of the course that are not yet done."""
        done = self.progress.lessons_done
        return [listing for listing in self.library.course if listing.key not in done]
