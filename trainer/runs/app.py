"""The application's shared state."""

import time
from collections.abc import Callable
from datetime import date, datetime
from pathlib import Path
from random import Random
from typing import NamedTuple

from msgspec import structs

from trainer.command_line import command_line
from trainer.course.library import Library, Listing
from trainer.game.rulesets import STANDARD, Ruleset
from trainer.language.translator import LANGUAGES, Phrase, Translator
from trainer.learner import history, reviews
from trainer.learner.path import Suggestion, next_step, unplayed
from trainer.store.facts import Finding, Place, Setting, Status, Topic
from trainer.store.log import Log
from trainer.store.profile_store import ProfileStore
from trainer.store.profiles import DEFAULT, Profile, new_profile_notice
from trainer.store.progress_bar import ProgressBar, no_bar
from trainer.store.settings import LANGUAGE, RULES, TILES, rules_setting, saved_rules
from trainer.store.store import MemoryStore, Store


class Clock(NamedTuple):
    """The local time, for records, and a count of seconds that never jumps, for durations."""

    now: Callable[[], datetime] = lambda: datetime.now().astimezone()
    ticks: Callable[[], float] = time.monotonic


def new_seed(rng: Random) -> int:
    """Return a seed that is short enough to type again."""
    return rng.randrange(1_000_000)


class App:
    """Who is learning, in which language and under which rules.

    It keeps its facts in memory until a profile is opened.
    """

    def __init__(
        self, home: Path, tr: Translator, clock: Clock, rng: Random, bar: ProgressBar = no_bar
    ) -> None:
        self.home = home
        self.tr = tr
        self.clock = clock
        self.rng = rng
        self.bar = bar
        self.library = Library(home / "lessons")
        self.profile = Profile(DEFAULT, home)
        self.store: Store = MemoryStore()
        self.rules = STANDARD
        self.corrected: set[str] = set()  # The mistakes that have had their pages since opening.
        self.breaks = 0  # How often the learner has been taken away from what was on the screen.

    @property
    def log(self) -> Log:
        return self.store.log

    @property
    def today(self) -> date:
        return self.clock.now().date()

    @property
    def next_step(self) -> Suggestion | None:
        """What home, every summary and `stats` all show as next. None means done for today."""
        return next_step(self.log, self.library.course, self.rules, self.today)

    @property
    def next_review(self) -> Phrase | None:
        """The words that say when the next review is due, if any skill has been practised."""
        day = reviews.next_review(self.log, self.rules, self.today)
        return Phrase("menu.next-review", day=day) if day else None

    @property
    def done_for_today(self) -> Phrase:
        """What to say when there is no next step."""
        done = Phrase("menu.done")
        if review := self.next_review:
            return Phrase("menu.done-until", done=done, review=review)
        return done

    @property
    def settings(self) -> dict[str, str]:
        return history.settings(self.log)

    def arguments(self, suggestion: Suggestion) -> list[str]:
        """Return a suggestion's command, with the flags that keep it on this profile and rules."""
        arguments = list(suggestion.command)
        chooses_rules = arguments[0] == "rules"
        if self.rules != saved_rules(self.settings) and not chooses_rules:
            arguments += ["--rules", self.rules.argument]
        return [*arguments, *self.profile.flags]

    def command(self, suggestion: Suggestion) -> str:
        """Write out a suggestion's command, so that it can be pasted into a shell."""
        return command_line(*self.arguments(suggestion))

    def conclude(
        self, topic: Topic, subject: str, status: Status, *, sometimes: bool = False
    ) -> Finding:
        """Store a finding about the learner, under the rules in use."""
        finding = Finding(self.clock.now(), self.rules.code, topic, subject, status, sometimes)
        return self.store.add(finding)

    def open_profile(self, profile: Profile) -> None:
        """Take up a person's progress, and the rules that they saved."""
        self.close()
        not_yet_shown = self.store.notices.pending
        self.profile = profile
        self.store = ProfileStore(profile, self.bar)
        self.store.notices.pending[:0] = not_yet_shown
        self.rules = saved_rules(self.settings)
        self.corrected = set()
        if not profile.exists:
            self.store.notices.add(new_profile_notice(self.home, profile))

    def switch_profile(self, profile: Profile, usual_language: str) -> None:
        """Open a profile, in its own language if it has chosen one."""
        self.open_profile(profile)
        language = self.settings.get(LANGUAGE, "")
        self.tr = Translator(language if language in LANGUAGES else usual_language)

    def note_break(self) -> None:
        """Note a suspend or the like, so that the answer that follows it is not timed."""
        self.breaks += 1

    def close(self) -> None:
        self.store.close(self.today)

    def set_language(self, language: str) -> None:
        self.tr = Translator(language)
        self.store.add(Setting(LANGUAGE, language))

    @property
    def numerals(self) -> bool:
        """Whether tiles are shown as numerals, and not drawn with pips."""
        return self.settings.get(TILES) == "numerals"

    def toggle_numerals(self) -> None:
        self.store.add(Setting(TILES, "pips" if self.numerals else "numerals"))

    def set_rules(self, rules: Ruleset) -> None:
        self.rules = rules
        self.store.add(Setting(RULES, rules_setting(rules)))

    def place_in(self, listing: Listing) -> Place | None:
        """Return where a lesson was left, even if its file has since been given another number."""
        places = [
            play.place
            for play in history.plays(self.log)
            if listing.was_played(play.place.lesson, play.checksums)
        ]
        if not places:
            return None
        return structs.replace(places[-1], done=any(place.done for place in places))

    @property
    def unplayed(self) -> list[Listing]:
        """The lessons of the course that have not been played to their ends."""
        return unplayed(self.log, self.library.course)

    @property
    def unfinished(self) -> list[Listing]:
        """The lessons of the course that are not yet done."""
        done = history.lessons_done(self.log)
        return [listing for listing in self.library.course if listing.key not in done]
