"""The tutor against simulated learners that share no code with it. `benchmarks` has the figures."""

from itertools import islice
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings

from tests.simulation.learners import Simulated, flawless, hands_of, new_app
from tests.simulation.rules_of_thumb import NAMED, PAIRS, RIGHT, SEVEN, UNLISTED, total, value
from tests.support import STANDARD, sample_tables, tables, text_of
from trainer import PRESETS, Dealer, parse_table
from trainer.learner.findings import advised_lessons, open_mistakes
from trainer.runs.items import Comparison, CorrectionPage, Deal
from trainer.runs.practice import Practice
from trainer.runs.quiz import Phase, Quiz
from trainer.store.facts import Status, Topic
from trainer.tutor.inference.catalogue import catalogue_for
from trainer.tutor.inference.parameters import PRACTICE_SCOPE
from trainer.tutor.inference.posterior import Posterior
from trainer.tutor.inference.tutor import Tutor
from trainer.tutor.mistakes.traps import traps
from trainer.tutor.mistakes.value_mistakes import VALUE_MISTAKES
from trainer.tutor.mistakes.wrong_rules import as_wrong_rule, named_rules
from trainer.tutor.observations import Observation
from trainer.views import summary


def practise(learner, deals=30, until=1, app=None):
    """Play until so many mistakes have been named. Return the mode and all that it showed."""
    mode = Practice(app or new_app(1), deals)
    items = []
    for item in learner.play(Quiz(mode)):
        items.append(item)
        if len(mode.coach.open_findings) >= until and isinstance(item, Deal):
            break
    return mode, items


def agreement(mode, judge):
    """The share of the real tables that either misjudges, on which they pick alike."""
    named = as_wrong_rule(mode.coach.open_mistakes, STANDARD)
    misjudged = 0
    agreed = 0
    for table in sample_tables():
        ours = list(named.picks(table))
        theirs = judge(hands_of(table))
        right = RIGHT(hands_of(table))
        if ours != right or theirs != right:
            misjudged += 1
            if ours == theirs:
                agreed += 1
    return agreed / misjudged


def said(quiz):
    return text_of(summary.outcome(quiz.app.tr, quiz))


@pytest.mark.parametrize("name", sorted(NAMED.keys() - {"stops-at-heaviest-tile"}))
def test_a_named_mistake_is_found_under_its_name(name):
    mode, _ = practise(flawless(NAMED[name]))
    (found,) = mode.coach.open_findings
    assert found.mistake.id == name
    assert not found.finding.sometimes
    assert mode.hands_dealt <= 70


@pytest.mark.parametrize("name", SEVEN)
def test_a_mistake_that_nobody_listed_is_found_and_any_near_miss_withdrawn(name):
    mode, _ = practise(flawless(SEVEN[name]), 40, until=2)
    assert len(mode.coach.open_findings) == 1
    assert agreement(mode, SEVEN[name]) >= 0.8


@pytest.mark.parametrize(
    "name", ["zero as ten, blank no double", "[6|6] first, lighter tiles compared"]
)
def test_two_mistakes_at_once_are_both_found(name):
    mode, _ = practise(flawless(PAIRS[name]), 90, until=2)
    assert len(mode.coach.open_findings) == 2
    assert agreement(mode, PAIRS[name]) >= 0.8


def test_a_waverer_is_told_sometimes_and_never_that_it_is_mended():
    learner = Simulated(Random(1), NAMED["total-breaks-ties"], slips=0, miscounts=0, steadiness=0.6)
    mode, _ = practise(learner, 50, until=9)
    assert [mode.app.tr(each.habit) for each in mode.coach.open_findings] == [
        "sometimes break ties by the larger total"
    ]
    assert not mode.coach.mended


@pytest.mark.parametrize("traits", [{}, {"miscounts": 0.1}, {"guesses": True}], ids=str)
def test_a_learner_with_no_wrong_rule_is_told_of_none(traits):
    mode, _ = practise(Simulated(Random(1), **traits))
    assert len(mode.deals) == 30
    assert mode.coach.open_findings == []


@pytest.mark.parametrize("seed", range(4))
def test_a_run_of_wrong_picks_names_nothing_if_the_values_are_guesses(seed):
    rng = Random(seed)
    table = parse_table("2|4 3|3")
    guesses = [Observation(table, STANDARD, {1: rng.choice([0, 4, 5, 7, 8])}) for _ in range(9)]
    assert not list(tutor_after(guesses + trapped("zero-counts-as-ten", 8)).suspects())


def test_a_miscounter_is_told_so_and_offered_the_lesson(app):
    quiz = Simulated(Random(2), slips=0, miscounts=0.2).finish(Practice(app, 30))
    assert "misses were miscounts" in said(quiz)
    assert quiz.ending.extra.command == ("learn", "at-a-glance")


def test_with_no_rule_to_name_it_names_the_step_and_the_lesson(app):
    quiz = flawless(UNLISTED["8 and 9 are level"]).finish(Practice(app, 40))
    assert "were on this: Step 1, value." in said(quiz)
    assert not quiz.mode.coach.open_findings
    assert advised_lessons(app.log, STANDARD) == {"table"}


def test_a_mistake_is_shown_back_then_trapped_until_it_is_mended(app):
    learner = flawless(SEVEN["[6|6] beats any value"])
    learner.learns = True
    mode = Practice(app, 45)
    items = []
    for item in learner.play(Quiz(mode)):
        items.append(item)
        if mode.coach.mended:
            break
    proposal, rules, twins = (item for item in items if not isinstance(item, Deal))
    assert type(proposal) is Comparison
    assert type(rules) is CorrectionPage
    assert app.tr(rules.edit.description).startswith("let a hand with [6|6] win")
    for exhibit in proposal.exhibits:
        hand = exhibit.table.hands[exhibit.pick]
        assert (6, 6) in hand.tiles
        same_pick = [deal for deal in mode.deals if deal.pick == exhibit.pick]
        assert hand in [deal.table.hands[deal.pick] for deal in same_pick]
    one, other = (hands_of(exhibit.table) for exhibit in twins.exhibits)
    assert RIGHT(one) != RIGHT(other)
    later = items[items.index(twins) + 1 : -1]
    contested = [deal for deal in later if deal.table.contested]
    traps_passed = [
        deal for deal in contested if learner.judge(hands_of(deal.table)) != [deal.pick]
    ]
    assert len(traps_passed) == 6
    assert items[-1].notes[0].text.key == "tutor.mended"
    assert not open_mistakes(app.log, STANDARD)


@pytest.mark.parametrize("agreed", [True, False])
def test_the_learners_answer_to_a_proposal_is_remembered(app, agreed):
    learner = flawless(NAMED["highest-total-wins"])

    def pages():
        items = []
        for item in learner.play(Quiz(Practice(app, 14))):
            item.agreed = agreed
            if not isinstance(item, Deal):
                items.append(type(item))
        return items

    expected = [Comparison]
    if agreed:
        expected += [CorrectionPage, Comparison]
    assert pages() == expected
    assert pages() == []
    assert bool(open_mistakes(app.log, STANDARD)) == agreed


def test_a_mistake_that_this_learner_has_had_is_likelier():
    (edit,) = named_rules(STANDARD)["lower-double-wins"].edits
    _, fresh = catalogue_for(STANDARD, PRACTICE_SCOPE, [], []).hypotheses()
    _, familiar = catalogue_for(STANDARD, PRACTICE_SCOPE, [edit], []).hypotheses()
    (number,) = np.flatnonzero(familiar > fresh)
    assert catalogue_for(STANDARD, PRACTICE_SCOPE, [], []).rules[number].edits[0].id == edit.id


def trapped(name, count, *, right=False, seed=1):
    wrong = named_rules(STANDARD)[name]
    picks = RIGHT if right else NAMED[name]
    found = islice(traps(Dealer(Random(seed)), wrong, 2), count)
    return [Observation(table, STANDARD, {}, picks(hands_of(table))[0]) for table in found]


def tutor_after(observations):
    tutor = Tutor(STANDARD, [], [], Random(0), lambda _: True, teaching=True, scope=PRACTICE_SCOPE)
    tutor.observe_all(observations)
    return tutor


def test_it_takes_six_right_answers_in_a_row_to_mend():
    name = "zero-counts-as-ten"
    (edit,) = named_rules(STANDARD)[name].edits
    wrong = trapped(name, 8)
    right = trapped(name, 9, right=True, seed=2)
    assert [each.mistake.id for each in tutor_after(wrong).suspects()] == [name]
    assert not list(tutor_after(wrong[:1]).suspects())
    assert not tutor_after(wrong + right[:5]).is_mended(edit)
    assert not tutor_after(wrong + right[:4] + wrong[:1] + right[4:]).is_mended(edit)
    assert tutor_after(wrong + right[:6]).is_mended(edit)


@pytest.mark.parametrize(
    ("judge", "traps_taken", "verdict"), [(NAMED["zero-counts-as-ten"], 4, True), (RIGHT, 4, False)]
)
def test_only_random_traps_decide_a_trial(judge, traps_taken, verdict):
    (edit,) = named_rules(STANDARD)["zero-counts-as-ten"].edits
    tutor = tutor_after(trapped("zero-counts-as-ten", 12))
    for _ in range(traps_taken):
        assert tutor.trial(edit) is None
        table = tutor.trap(edit)
        tutor.observe(Observation(table, STANDARD, {}, judge(hands_of(table))[0]))
    assert tutor.trial(edit) is verdict


def test_a_wrong_value_puts_a_wrong_pick_down_to_a_miscount():
    table = parse_table("2|4 3|3; 1|5 0|6")
    counted_rightly = tutor_after([Observation(table, STANDARD, {1: 2, 2: 2}, pick=2)])
    miscounted = tutor_after([Observation(table, STANDARD, {1: 2, 2: 3}, pick=2)])
    assert miscounted.knows_rules > 2 * counted_rightly.knows_rules


@pytest.mark.parametrize("mistake", VALUE_MISTAKES.values(), ids=VALUE_MISTAKES)
def test_a_value_mistake_is_named_and_mended_by_the_same_means(mistake):
    rng = Random(1)
    hands = rng.choices(mistake.traps, k=22)

    def answered(hand, answer):
        return Observation(parse_table(str(hand)), STANDARD, {1: answer})

    made = [answered(hand, rng.choice(sorted(mistake.answers(hand)))) for hand in hands[:16]]
    right = [answered(hand, hand.value) for hand in hands[16:]]
    assert tutor_after(made).trial(mistake) is None  # None of them was drawn as a trap.
    assert [each.mistake for each in tutor_after(made).suspects()] == [mistake]
    assert not tutor_after(made + right[:5]).is_mended(mistake)
    assert tutor_after(made + right[:6]).is_mended(mistake)


def test_a_value_mistake_gets_its_page_in_practice(app):
    learner = flawless()
    learner.values = lambda hand: total(hand) // 10 or value(hand)
    mode, items = practise(learner, app=app)
    assert "keep the first digit" in app.tr(items[-2].notes[0].text)
    assert [each.mistake.id for each in mode.coach.open_findings] == ["gives-the-tens-digit"]


@pytest.mark.parametrize("preset", ["standard", "doubles-only"])
@settings(max_examples=15)
@given(table=tables())
def test_the_forecast_agrees_with_playing_each_rule_and_adds_up(preset, table):
    catalogue = catalogue_for(PRESETS[preset], PRACTICE_SCOPE, [], [])
    hypotheses, prior = catalogue.hypotheses()
    forecast = hypotheses.forecast(table)
    for number, rule in enumerate(catalogue.rules):
        winners = rule.verdict(table).winners
        expected = (0,) if len(winners) > 1 and rule.truth.can_draw else winners
        assert tuple(np.flatnonzero(forecast.meant[:, number])) == expected
    assert forecast.meant.sum(axis=0) == pytest.approx(1)
    assert forecast.unchanged + forecast.miscounted.sum(axis=0) == pytest.approx(1)
    assert Posterior(prior).information([forecast])[0] > 0


def test_deals_are_mostly_small_and_seldom_go_to_step_5(app):
    deals = [
        deal for deal in flawless().finish(Practice(app, 30)).mode.deals if deal.table.contested
    ]
    assert sum(deal.table.players <= 4 for deal in deals) >= 0.8 * len(deals)
    assert sum(deal.verdict.house_rule for deal in deals) < 0.2 * len(deals)
    assert not any(attempt.replay for deal in deals for attempt in deal.verdict_attempts)


def test_a_wrong_pick_is_followed_by_the_two_values(app):
    quiz = Quiz(Practice(app, 9, seed=1))
    while not (quiz.question.kind == "winner" and len(quiz.deal.questions) == 1):
        next(flawless().play(quiz))
        quiz.advance()
    deal = quiz.deal
    pick = next(seat for seat in deal.verdict.steps[0].left if seat != deal.verdict.winner)
    quiz.submit(pick)
    asked = []
    while quiz.phase is Phase.ASKING:
        asked.append(quiz.question.seat)
        quiz.submit(quiz.question.answer)
    assert asked == [deal.verdict.winner, pick]
    assert deal.cause == deal.verdict.fell_at(pick) != "value"


def test_an_open_mistake_is_blamed_only_for_the_pick_that_it_gives(app):
    app.conclude(Topic.RULE, "highest-total-wins", Status.CONFIRMED)
    coach = Practice(app).coach
    table = parse_table("0|4 2|3; 6|6 5|6; 0|1 0|2")  # The totals are 9, 23 and 3.
    assert coach.remark(table, 2).key == "tutor.fits.highest-total-wins"
    assert coach.remark(table, 3) is None


def test_a_trap_for_a_wrong_rule_asks_only_for_the_winner(app):
    deal = Practice(app).coach.trap([named_rules(STANDARD)["doubles-ignored"].edits[0]])
    assert [question.kind for question in deal.questions] == ["winner"]


def test_a_mistake_that_is_made_again_is_no_longer_called_mended(app):
    learner = flawless(NAMED["highest-total-wins"])
    learner.learns = True
    quiz = Quiz(Practice(app, 40))
    for _ in learner.play(quiz):
        if quiz.mode.coach.mended:
            learner.learns = False
            learner.corrected = False
    assert not learner.learns
    assert "Fixed" not in said(quiz)
    assert "Still to fix" in said(quiz)
