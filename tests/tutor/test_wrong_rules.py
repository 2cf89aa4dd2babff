from itertools import islice
from pathlib import Path
from random import Random

import pytest

from tests.simulation.learners import hands_of
from tests.simulation.rules_of_thumb import GENERATED, NAMED, RIGHT
from tests.support import STANDARD, sample_tables
from trainer import PRESETS, Dealer, Table, parse_hand, parse_table
from trainer.language.translator import LANGUAGES, Translator
from trainer.store import old_formats
from trainer.tutor.inference.catalogue import catalogue_for
from trainer.tutor.inference.parameters import PRACTICE_SCOPE
from trainer.tutor.mistakes.edits import KINDS
from trainer.tutor.mistakes.traps import traps
from trainer.tutor.mistakes.value_mistakes import VALUE_MISTAKES
from trainer.tutor.mistakes.wrong_rules import WrongRule, find_edit, named_rules


@pytest.mark.parametrize("name", NAMED)
def test_a_named_mistake_picks_as_one_that_was_written_apart(name):
    for table in (*sample_tables(), parse_table("0|3 0|4; 1|2 1|3")):
        assert list(named_rules(STANDARD)[name].picks(table)) == NAMED[name](hands_of(table))


def test_rules_written_apart_from_the_tutor_are_among_those_that_it_generates():
    sample = sample_tables()[::5]
    seen = [hands_of(table) for table in sample]
    rules = catalogue_for(STANDARD, PRACTICE_SCOPE, [], []).rules
    known = {tuple(rule.picks(table) for table in sample) for rule in rules}
    for kind, judges in GENERATED.items():
        some = judges if len(judges) < 60 else judges[::5]
        behaviours = [tuple(tuple(judge(hands)) for hands in seen) for judge in some]
        found = [behaviour for behaviour in behaviours if behaviour in known]
        assert len(found) >= 0.9 * len(some), kind


def test_no_two_rules_of_the_catalogue_rank_alike():
    rules = catalogue_for(STANDARD, PRACTICE_SCOPE, [], []).rules
    ranks = [tuple(rule.ranks) for rule in rules if not rule.depends_on_seats]
    assert len(set(ranks)) == len(ranks)
    assert len(ranks) > 800


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("preset", PRESETS)
def test_every_edit_has_words(preset, language):
    tr = Translator(language)
    for edit in (edit for make in KINDS.values() for edit in make(PRESETS[preset])):
        steps = [step for row in (*edit.before.values(), *edit.instead.values()) for step in row]
        for phrase in (edit.description, *(step.keeps for step in steps)):
            assert tr(phrase) != ""
            assert "None" not in tr(phrase)


def test_the_ids_under_which_findings_are_stored_do_not_change():
    ids = [edit.id for make in KINDS.values() for edit in make(STANDARD)]
    released = (Path(__file__).parents[1] / "fixtures" / "edit-ids.txt").read_text("utf-8")
    assert sorted(set(released.splitlines()) - set(ids)) == []
    assert old_formats.edit_id("replace(double.topic, double.reversed)") == "reverse double"
    assert "reverse double" in ids
    found = find_edit(STANDARD, "up value tile [6|6]")
    assert Translator()(found.description).startswith("let a hand with [6|6] win")


def test_named_mistakes_need_their_steps():
    assert "doubles-ignored" not in named_rules(PRESETS["no-doubles"])
    assert "stops-at-heaviest-tile" not in named_rules(PRESETS["written"])
    assert "heaviest-tile-among-doubles" not in named_rules(PRESETS["doubles-only"])


def test_a_double_that_is_not_counted_leaves_the_others_as_they_are():
    rule = named_rules(STANDARD)["blank-is-no-double"]
    assert rule.picks(parse_table("0|0 3|4; 0|1 1|5")) == (1,)  # By its heavier tile.
    assert rule.picks(parse_table("0|0 2|3; 0|6 4|5")) == (2,)
    assert rule.picks(parse_table("1|1 0|3; 0|6 4|5")) == (1,)


def test_edits_of_one_step_clash():
    def together(*names):
        return WrongRule(STANDARD, tuple(named_rules(STANDARD)[name].edits[0] for name in names))

    assert not together("zero-counts-as-ten", "highest-total-wins").is_coherent
    assert together("zero-counts-as-ten", "doubles-ignored").is_coherent


def test_a_tie_that_a_rule_leaves_is_a_guess_or_where_allowed_a_draw():
    table = parse_table("0|3 0|4; 1|2 1|3")
    assert named_rules(STANDARD)["stops-at-heaviest-tile"].picks(table) == (1, 2)
    assert WrongRule(PRESETS["written"]).picks(table) == (0,)


def test_traps_catch_their_rule_at_the_size_asked():
    for name, wrong in named_rules(STANDARD).items():
        for table in islice(traps(Dealer(Random(1)), wrong, 5), 3):
            assert NAMED[name](hands_of(table)) != RIGHT(hands_of(table))
            assert table.players == 5


@pytest.mark.parametrize(
    ("hand", "answer", "slip"),
    [
        ("3|4 2|4", 13, "gives-the-total"),
        ("5|5 5|6", 11, "takes-ten-once"),
        ("5|5 3|4", 1, "gives-the-tens-digit"),
        ("5|6 6|6", 5, "adds-the-digits"),
        ("1|4 0|2", 5, "counts-one-tile"),
        ("1|4 0|2", 8, "miscounts-by-one"),
        ("1|4 0|2", 6, "miscounts-by-one"),
    ],
)
def test_value_mistakes(hand, answer, slip):
    hand = parse_hand(hand)
    explaining = [each.id for each in VALUE_MISTAKES.values() if each.explains(hand, answer)]
    assert explaining == [slip]


def test_a_learners_trace_keeps_the_ids_of_the_true_steps():
    table = Table((parse_hand("0|4 0|5"), parse_hand("4|6 4|5")))
    named = named_rules(STANDARD)
    assert named["highest-total-wins"].verdict(table).decided_by == "value"
    assert [cut.step for cut in named["total-breaks-ties"].verdict(table).steps] == ["value", "own"]
