"""Adding the progress in an export, a backup or a damaged database to a profile."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from msgspec import structs

from trainer.errors import AduqError, FileError
from trainer.files.text import MEBIBYTE
from trainer.game.attempts import new_id
from trainer.store.exports import MAX_MEBIBYTES, read_export
from trainer.store.facts import Answer, Fact, Place, Review, Setting, count_answers, latest_places
from trainer.store.past_reviews import reviews_of
from trainer.store.profile_store import ProfileStore
from trainer.store.profiles import Profile, folded, owner_of
from trainer.store.progress_bar import ProgressBar, no_bar
from trainer.store.salvage import salvage
from trainer.store.settings import LANGUAGE, RULES

_MAX_DATABASE_MEBIBYTES = 2 * MAX_MEBIBYTES
_SQLITE_SIGNATURE = b"SQLite format 3\0"
_REVIEWS_KEPT = 2  # For each skill.


class Source(NamedTuple):
    """What a file to import holds."""

    facts: list[Fact]
    profile: str | None  # Whose it is, if the file says so or lies in that profile's folder.
    is_damaged: bool = False

    def may_be_anothers(self, store: ProfileStore) -> bool:
        """Whether it is another profile's or, with no name, shares no answer with this one."""
        if self.profile is not None:
            return folded(self.profile) != folded(store.profile.name)
        our_ids = {answer_id for (answer_id,) in store.log.query("SELECT id FROM answers")}
        return our_ids.isdisjoint(fact.id for fact in self.facts)


def read_source(path: Path, profile: Profile, bar: ProgressBar = no_bar) -> Source:
    """Read an export or a database, to go into a profile."""
    try:
        if _is_database(path):
            return _read_database(path, profile, bar)
        export = read_export(path, profile, bar)
        return Source(export.facts, export.profile)
    except OSError as error:
        raise FileError(path, [AduqError("unreadable", reason=error.strerror)]) from None
    except AduqError as error:
        raise FileError(path, [error]) from None


def _read_database(path: Path, profile: Profile, bar: ProgressBar) -> Source:
    if path.stat().st_size > _MAX_DATABASE_MEBIBYTES * MEBIBYTE:
        raise AduqError("too-large", limit=_MAX_DATABASE_MEBIBYTES)
    facts, is_damaged = salvage(path, profile, bar)
    if not facts:
        raise AduqError("nothing-readable")
    return Source(facts, owner_of(path, profile.home), is_damaged)


def holds_progress(path: Path, profile: Profile) -> bool:
    """Whether a file is a database or an export, whatever it is called."""
    with suppress(AduqError):
        return _is_database(path) or bool(read_export(path, profile))
    return False


def _is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        start = file.read(len(_SQLITE_SIGNATURE))
    has_damaged_header = path.suffix == ".db" and b"{" not in start
    return start == _SQLITE_SIGNATURE or has_damaged_header


def import_facts(store: ProfileStore, theirs: Sequence[Fact]) -> list[Fact]:
    """Add what is new to a store, and return it.

    - A setting that was chosen here stays. So do the rules and the language of a profile that has
      answers, even if they were never chosen.
    - A lesson that both sides have begun resumes at the further place.
    - If both sides have answers, the review dates are worked out again from all of them.
    """
    ours = store.log.all_facts(store.bar)
    our_ids = {fact.id for fact in ours}
    our_places = latest_places(ours)
    fixed_settings = {fact.name for fact in ours if isinstance(fact, Setting)}
    if count_answers(ours):
        fixed_settings |= {RULES, LANGUAGE}

    def is_wanted(fact: Fact) -> bool:
        is_fixed_setting = isinstance(fact, Setting) and fact.name in fixed_settings
        is_lesson_begun_here = isinstance(fact, Place) and fact.lesson in our_places
        return not (fact.id in our_ids or is_fixed_setting or is_lesson_begun_here)

    new = [fact for fact in theirs if is_wanted(fact)]
    overriding: list[Fact] = [*_further_places(our_places, latest_places(theirs))]
    if count_answers(ours) and count_answers(new):
        overriding += _latest_reviews([*ours, *new])
    # To take the place of one of our facts, each must be a fact of its own, and the newest.
    new += [store.stamped(structs.replace(fact, id=new_id())) for fact in overriding]
    store.merge(new)
    return new


def _further_places(ours: dict[str, Place], theirs: dict[str, Place]) -> list[Place]:
    further = []
    for lesson, their_place in theirs.items():
        our_place = ours.get(lesson)
        if our_place and _how_far(their_place) > _how_far(our_place):
            further.append(their_place)
    return further


def _how_far(place: Place) -> tuple[bool, int]:
    """Return a key that puts places in order. A lesson that is done is further than any part.

    >>> _how_far(Place("tiles", part=0, done=True)) > _how_far(Place("tiles", part=3))
    True
    """
    return place.done, place.part


def _latest_reviews(facts: Sequence[Fact]) -> list[Review]:
    """Return each skill's last two reviews, as a run today starts from that of the day before."""
    answers = [fact for fact in facts if isinstance(fact, Answer)]
    answers.sort(key=lambda answer: answer.sequence)
    latest = []
    for _, of_one_skill in groupby(reviews_of(answers), lambda review: review.subject):
        latest += list(of_one_skill)[-_REVIEWS_KEPT:]
    return latest
