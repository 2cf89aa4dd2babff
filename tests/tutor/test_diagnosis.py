"""The tutor against simulated learners that share no code with it. `benchmarks` has the figures."""

from random import Random

import pytest

from benchmarks.subjects import subject
from tests.simulation.learners import Simulated, hands_of, new_app
from tests.simulation.rules_of_thumb import NAMED, PAIRS, RIGHT, SEVEN, UNLISTED, before, has_double
from tests.support import STANDARD, perfect, referee, sample_tables
from trainer import PRESETS, Dealer, Ruleset, judge
from trainer.session.items import Comparison, CorrectionPage, Deal
from trainer.session.modes.find_rules import FindRules
from trainer.session.modes.practice import Practice
from trainer.session.quiz import Phase, Quiz
from trainer.tutor.accounts import Pick
from trainer.tutor.diagnosis import diagnose
from trainer.tutor.finder import Finder
from trainer.tutor.mistakes.traps import traps
from trainer.tutor.mistakes.wrong_rules import named_rules, sound_rule


def practise(judge, deals=20, until=1, **traits):
    """Play until so many edits are believed. Return the mode and all that it showed."""
    mode, items = Practice(new_app(1), deals), []
    for item in Simulated(Random(1), judge, **{"slips": 0} | traits).play(Quiz(mode)):
        items.append(item)
        if len(mode.diagnosis.belief.edits) >= until and isinstance(item, Deal):
            break
    return mode, items


def agreement(belief, judge):
    """The share of the real tables that either misjudges, on which they pick alike."""
    picks = [
        (list(belief.picks(t)), judge(hands_of(t)), RIGHT(hands_of(t))) for t in sample_tables()
    ]
    erring = [(ours, theirs) for ours, theirs, right in picks if not ours == theirs == right]
    return sum(ours == theirs for ours, theirs in erring) / len(erring) if erring else 1


@pytest.mark.parametrize("name", NAMED)
def test_a_named_mistake_is_found_under_its_id(name):
    mode, _ = practise(NAMED[name], 14, last_step=4 if name.startswith("stops") else 5)
    assert [edit.mistake for edit in mode.diagnosis.belief.edits] == [name]


@pytest.mark.parametrize("name", SEVEN)
def test_a_mistake_that_nobody_listed_is_found(name):
    belief = practise(SEVEN[name], 30)[0].diagnosis.belief
    assert belief.edits
    assert agreement(belief, SEVEN[name]) >= 0.8


@pytest.mark.parametrize(
    "name", ["highest total, doubles ignored", "[6|6] first, lighter tiles compared"]
)
def test_two_mistakes_at_once_are_both_found(name):
    belief = practise(PAIRS[name], 45, until=2)[0].diagnosis.belief
    assert len(belief.edits) == 2
    assert agreement(belief, PAIRS[name]) >= 0.8


@pytest.mark.parametrize(
    "traits", [{"slips": 0.05}, {"miscounts": 1 / 30}, {"guesses": True}], ids=str
)
def test_a_learner_with_no_wrong_rule_is_not_accused(traits):
    mode, items = practise(RIGHT, **traits)
    assert len(mode.deals) == 20
    assert not any(isinstance(item, CorrectionPage) for item in items)


def test_a_suspect_is_tested_outside_the_zone_that_holds_all_its_evidence():
    mode, items = practise(UNLISTED["a tie of three goes to the first seat"], 12)
    assert any(len(deal.verdict.steps[0].left) == 2 for deal in mode.deals[:6])
    assert not any(isinstance(item, CorrectionPage) for item in items)


@pytest.mark.parametrize(("step", "claimed"), [(1, True), (4, False)])
def test_guessing_among_tied_seats_is_claimed_sooner_if_the_step_named_agrees(step, claimed):
    dealer, picks = Dealer(Random(1)), []
    for _ in range(4):
        table = dealer.deal(8, "heaviest-tile")
        losers = judge(table).steps[-1].out
        picks.append(Pick(table, losers[len(picks) % len(losers)], step))
    assert bool(diagnose(STANDARD, picks).belief.edits) == claimed


@pytest.mark.parametrize("seed", [61, 92, 125, 127])
def test_a_guessers_lucky_run_is_no_belief(seed):
    app = new_app(seed)
    for _ in subject("guesses", seed).play(Quiz(Practice(app, 14))):
        assert not app.learner.diagnosis(STANDARD).belief.edits
        assert not app.learner.slips().held


def test_when_no_rule_fits_it_says_where_the_misses_fall():
    mode, items = practise(UNLISTED["a five wins a tie"], 25, until=3)
    page = next(item for item in items if isinstance(item, Comparison))
    assert page.notes[0].text.key == "tutor.weak-spot"
    for exhibit in page.exhibits:
        assert exhibit.pick != RIGHT(hands_of(exhibit.table))[0]
    assert len(page.exhibits) == 2
    assert "No one rule is known" in mode.app.tr(page.notes[0].text)


def test_a_belief_is_shown_back_then_trapped_until_it_is_gone():
    learner, mode = (
        Simulated(Random(1), SEVEN["[6|6] beats any value"], slips=0),
        Practice(new_app(1), 25),
    )
    items = []
    for item in learner.play(Quiz(mode)):
        items.append(item)
        if isinstance(item, CorrectionPage):
            at, learner.judge = len(items), RIGHT
        elif mode.mended:
            break
    quoted, twins, *deals = items[at:]
    assert mode.app.tr(items[at - 1].edit.belief).startswith("let a hand with [6|6] win")
    for exhibit in quoted.exhibits:
        hand = exhibit.table.hands[exhibit.pick]
        assert (6, 6) in hand.tiles
        assert any(d.pick == exhibit.pick and d.table.hands[d.pick] == hand for d in mode.deals)
    one, other = (hands_of(exhibit.table) for exhibit in twins.exhibits)
    assert RIGHT(one) != RIGHT(other)
    assert len({t for h in one.values() for t in h} - {t for h in other.values() for t in h}) == 1
    assert len(deals) <= 6
    assert deals[-1].notes[0].text.key == "tutor.mended"
    assert not mode.diagnosis.belief.edits


def trapped(name, count, seed=1):
    wrong = named_rules(STANDARD)[name]
    tables = zip(
        range(count), traps(Dealer(Random(seed)), wrong, sound_rule(STANDARD), 6), strict=False
    )
    return [Pick(table, wrong.picks(table)[0]) for _, table in tables]


def put_right(picks):
    return [Pick(pick.table, RIGHT(hands_of(pick.table))[0]) for pick in picks]


def held(picks):
    return [edit.mistake for edit in diagnose(STANDARD, picks).belief.edits]


def test_a_rule_is_claimed_only_after_it_has_foretold_misses():
    picks = trapped("zero-counts-as-ten", 6)
    assert [held(picks[:count]) for count in (1, 2, 6)] == [[], [], ["zero-counts-as-ten"]]


def test_three_right_answers_in_a_row_clear_a_belief_and_a_relapse_is_found_again():
    wrong, right = (
        trapped("zero-counts-as-ten", 16),
        put_right(trapped("zero-counts-as-ten", 4, seed=2)),
    )
    assert held(wrong[:6] + right[:2] + wrong[6:7] + right[2:]) == ["zero-counts-as-ten"]
    cleared = diagnose(STANDARD, wrong[:6] + right[:3])
    assert (cleared.belief.edits, [edit.mistake for edit in cleared.cleared]) == (
        (),
        ["zero-counts-as-ten"],
    )
    assert cleared.weak_spot is None
    relapsed = diagnose(STANDARD, wrong[:6] + right[:3] + wrong[6:])
    assert (len(relapsed.belief.edits), relapsed.cleared) == (1, [])


def test_a_rule_that_is_right_only_half_the_time_is_not_claimed():
    wrong, right = (
        trapped("double-beats-value", 12),
        put_right(trapped("double-beats-value", 12, seed=2)),
    )
    mixed = [pick for pair in zip(right, wrong, strict=True) for pick in pair]
    assert "double-beats-value" in held(wrong[:8])
    assert "double-beats-value" not in held(mixed) + held(wrong[:8] + mixed)


def test_a_remark_on_a_miss_names_only_a_belief_that_is_held():
    mode, _ = practise(before(0, has_double), 12, until=3)
    remarked = [deal.number for deal in mode.deals if deal.remarks]
    assert 3 < min(remarked) < 9
    for deal in mode.deals:
        assert all(
            remark.key == "tutor.fits.double-beats-value" for remark in deal.remarks.values()
        )


def test_a_wrong_step_after_the_right_winner_gets_no_remark(app):
    learner = perfect()
    learner.last_step = 1
    mode = learner.finish(Practice(app, 6)).mode
    assert mode.missed_deals
    assert not any(deal.remarks for deal in mode.deals)


def survey(app, choose):
    quiz = Quiz(FindRules(app))
    while quiz.phase is Phase.ASKING:
        quiz.submit(choose(hands_of(quiz.deal.table)))
    return quiz.mode


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_is_found_within_six_deals(app, preset):
    mode = survey(app, lambda hands: referee(hands, PRESETS[preset].ids)[0])
    assert (mode.found, mode.file, app.learner.answers) == (PRESETS[preset], None, 0)
    assert len(mode.deals) <= 6


def test_other_rules_are_found_and_written_to_a_file(app):
    ours = Ruleset(["value", "heaviest-tile", "double", "higher-double", "higher-end"])
    mode = survey(app, lambda hands: referee(hands, ours.ids)[0])
    assert all(
        referee(t.hands, ours.ids)[0] == referee(t.hands, mode.found.ids)[0]
        for t in sample_tables()
    )
    assert f"steps = {list(mode.found.ids)}".replace("'", '"') in mode.file.read_text("utf-8")


@pytest.mark.parametrize("name", ["highest-total-wins", "double-beats-value", "lower-double-wins"])
def test_it_says_so_when_no_rules_fit(app, name):
    assert survey(app, lambda hands: NAMED[name](hands)[0]).found is None


@pytest.mark.parametrize("seed", range(8))
def test_finding_rules_first_checks_that_neither_a_double_nor_the_total_beats_a_value(seed):
    table = Finder(Random(seed)).next_table()
    best, hands = table.hands[judge(table).winner], table.hands.values()
    assert judge(table).decided_by == "value"
    assert not best.doubles
    assert any(hand.doubles for hand in hands)
    assert best in sorted(hands, key=lambda hand: hand.total)[1:-1]
