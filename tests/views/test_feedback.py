"""Over any tables, rules and answers, what the feedback says agrees with the referee."""

import re
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.simulation.learners import FakeClock, new_app
from tests.support import OneDeal, referee, rulesets, text_of
from tests.ui.frames import SIZES, look, shown
from trainer import PRESETS, Dealer, parse_table
from trainer.game.deal_spec import DealSpec
from trainer.game.questions import WinnerQuestion
from trainer.game.tiles import TILES
from trainer.game.what_if import smallest_change
from trainer.language.translator import LANGUAGES, Translator
from trainer.runs.corrections import remedy
from trainer.runs.drill import Drill
from trainer.runs.items import Deal
from trainer.runs.quiz import Phase, Quiz
from trainer.runs.sprint import Sprint
from trainer.tutor.mistakes.traps import traps
from trainer.tutor.mistakes.wrong_rules import named_rules
from trainer.ui.fullscreen.navigator import Navigator
from trainer.views import causes, feedback, last_deal, scenes
from trainer.views.canvas import Canvas

EN = Translator("en")
CANVAS = Canvas(EN, 200, 60)
BLAMES_A_VALUE = "It went wrong at a value"


def answered(deal, pick, values):
    """Give a pick, and these values or else the true ones."""
    mode = OneDeal(new_app(), deal.table)
    mode.deal = deal
    quiz = Quiz(mode)
    while quiz.phase is Phase.ASKING:
        question = quiz.question
        quiz.submit(
            pick
            if isinstance(question, WinnerQuestion)
            else values.get(question.seat, question.answer)
        )
    return deal


def picked(table, pick, values=None):
    deal = Deal.of_winner(parse_table(table), PRESETS["standard"], list(values or ()))
    return answered(deal, pick, values or {})


def test_the_first_hint_on_a_winner_gives_each_seats_value():
    question = WinnerQuestion(parse_table("2|4 3|3; -; 1|5 0|4"))
    assert "the values are 2, -, 0." in text_of([feedback.hint(EN, question, 1)])


@pytest.mark.parametrize(("pick", "is_said"), [(1, True), (2, False)])
def test_what_would_have_won_is_said_only_of_a_losing_seat_that_was_picked(pick, is_said):
    deal = picked("0|3 3|3; 4|5 5|5", pick)
    sentence, _ = feedback.explain(EN, deal).what_would_have_won(1)
    assert (sentence in text_of(feedback.working(EN, deal))) == is_said


@pytest.mark.parametrize(
    ("table", "goes_round"), [("24 33; 15 06; 00 01", True), ("24 33; 15 06", False)]
)
def test_the_quick_way_goes_round_a_table_only_if_it_has_several_rivals(table, goes_round):
    assert bool(feedback.quick_working(EN, picked(table, 1))) == goes_round


@pytest.mark.parametrize(
    ("pick", "values", "has_tip"),
    [(1, {}, True), (2, {}, False), (2, {1: 4}, False), (1, {1: 6}, False)],
)
def test_a_tip_on_the_verdict_follows_only_a_wrong_pick(pick, values, has_tip):
    deal = picked("0|1 1|3; 0|0 1|4", pick, values)  # The blank is a double, by our reading.
    (tip,) = feedback.explain(EN, deal).readings
    assert (EN(tip) in text_of(feedback.review(EN, deal))) == has_tip
    if deal.misses:
        (recalled,) = feedback.look_back(EN, [deal])
        assert (EN(tip) in map(EN, recalled.tips)) == has_tip


@st.composite
def unanswered_deals(draw):
    rules = draw(st.sampled_from(list(PRESETS.values())) | rulesets)
    dealer = Dealer(Random(draw(st.integers(0, 9999))), rules)
    table = dealer.deal_at_most(draw(st.integers(2, 8)), draw(st.sampled_from(rules.outcomes)))
    asked_first = draw(st.lists(st.sampled_from(list(table.hands)), max_size=1))
    return Deal.of_winner(table, rules, asked_first)


@st.composite
def answered_deals(draw):
    deal = draw(unanswered_deals())
    pick = draw(st.sampled_from(deal.questions[-1].options))
    values = {seat: draw(st.integers(0, 12)) for seat in deal.table.hands if draw(st.booleans())}
    return answered(deal, pick, values)


def tiles_in(text):
    return {(int(low), int(high)) for low, high in re.findall(r"\[(\d)\|(\d)\]", text)}


def tiles_of(hands):
    return {tuple(tile) for hand in hands.values() for tile in hand}


def duel(deal, *seats):
    return {seat: deal.table.hands[seat] for seat in seats}


@settings(max_examples=300)
@given(answered_deals())
def test_a_value_is_blamed_just_when_the_given_values_lead_to_the_pick(deal):
    hands = deal.table.hands
    steps = deal.rules.ids
    given_values = {
        attempt.question.seat: attempt.answer for attempt in deal.attempts if attempt.question.seat
    }
    winner, _ = referee(hands, steps)
    by_their_values, _ = referee(hands, steps, given_values)
    cause = text_of(causes.cause_lines(EN, deal))
    if deal.pick == winner:
        assert not cause
        return

    assert (BLAMES_A_VALUE in cause) == (by_their_values == deal.pick)
    true_values = {seat: sum(map(sum, hands[seat])) % 10 for seat in given_values}
    wrong = {
        (str(seat), str(true_values[seat]), str(value))
        for seat, value in given_values.items()
        if value != true_values[seat]
    }
    named = set(re.findall(r"eat (\d) is worth (\d), not (\d+)", cause))
    assert named <= wrong
    assert len(named) == min(len(wrong), 3)  # One sentence has no room for more.
    if wrong:
        assert "values are right" not in cause

    if given_values and winner and deal.pick and BLAMES_A_VALUE not in cause:
        _, missed_step = referee(duel(deal, winner, deal.pick), steps)
        assert f"step {missed_step}" in cause
        if " tie" in cause:
            assert true_values[winner] == true_values[deal.pick]


@settings(max_examples=150)
@given(answered_deals())
def test_every_tile_in_the_feedback_is_on_the_table(deal):
    on_the_table = tiles_of(deal.table.hands)
    assert tiles_in(text_of(scenes.explained(CANVAS, deal))) <= on_the_table
    lines = text_of(feedback.review(EN, deal)).split("\n")
    about_this_table = [line for line in lines if "in place of" not in line]
    assert tiles_in("".join(about_this_table)) <= on_the_table


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", named_rules(PRESETS["standard"]))
def test_a_common_mistakes_advice_takes_its_example_from_the_table(name, language):
    wrong = named_rules(PRESETS["standard"])[name]
    tables = list(traps(Dealer(Random(0)), wrong, players=3))
    assert tables
    for table in tables:
        advice = Translator(language)(remedy(wrong.edits[0], table, wrong.truth))
        assert tiles_in(advice) <= tiles_of(table.hands)


@settings(max_examples=150)
@given(unanswered_deals(), st.data())
def test_one_changed_tile_makes_a_loser_win_and_keeps_the_tie_if_it_can(deal, data):
    hands = deal.table.hands
    steps = deal.rules.ids
    winner, _ = referee(hands, steps)
    seat = data.draw(st.sampled_from([seat for seat in hands if seat != winner]))
    spare = set(TILES) - tiles_of(hands)
    changed_tables = [
        hands | {holder: (kept, new)}
        for holder in hands
        for kept, new in product(hands[holder], spare)
    ]
    winning = []
    for changed in changed_tables:
        its_winner, _ = referee(changed, steps)
        if its_winner == seat:
            winning.append(changed)
    change = smallest_change(deal.table, deal.rules, seat)
    if not change:
        assert not winning
        return

    assert str(change.table) == str(deal.table).replace(str(change.old), str(change.new))
    new_winner, new_step = referee(change.table.hands, steps)
    assert new_winner == seat
    sentence, _ = feedback.explain(EN, deal).what_would_have_won(seat)
    assert f"at step {new_step}." in sentence
    if not winner:
        return

    def step_between_the_two(table):
        _, step = referee({seat: table[seat], winner: table[winner]}, steps)
        return step

    missed_step = step_between_the_two(hands)
    possible = set(map(step_between_the_two, winning))
    if missed_step in possible:
        assert step_between_the_two(change.table.hands) == missed_step
    elif missed_step > 1 and possible != {1}:
        assert step_between_the_two(change.table.hands) > 1


@settings(max_examples=100)
@given(unanswered_deals(), st.sampled_from(list(LANGUAGES)), st.sampled_from([38, 58, 78, 110]))
def test_the_last_deal_is_told_whole_by_the_winners_tiles(deal, language, cells):
    tr = Translator(language)
    hands = deal.table.hands
    winner, step = referee(hands, deal.rules.ids)
    answered(deal, winner, {})
    text = " ".join(text_of(last_deal.banner(Canvas(tr, cells, 20), deal, rows=1)).split())
    assert text.startswith("✓ " + tr("quiz.last.right", story=""))
    assert text.endswith(".")
    assert not re.search(r"(seat|pemain) \d", text, re.IGNORECASE)
    if winner:
        assert tiles_in(text) <= tiles_of({winner: hands[winner]})
        if cells >= 78:
            assert str(hands[winner]) in text
        step_name = tr(deal.rules.steps[step - 1].name)
        last_word = step_name.split()[-1]
        stem = step_name[:4]
        assert last_word in text or stem in text


@pytest.mark.parametrize(("preset", "language"), list(product(PRESETS, LANGUAGES)))
def test_at_80_columns_the_last_deal_has_room_for_the_winner_at_every_step(preset, language):
    rules = PRESETS[preset]
    for step in rules.ids:
        deal = Deal.of_winner(Dealer(Random(0), rules).deal(2, step), rules, [])
        answered(deal, deal.verdict.winner, {})
        (line,) = last_deal.banner(Canvas(Translator(language), 78, 20), deal, rows=1)
        assert str(deal.table.hands[deal.verdict.winner]) in text_of([line])


@pytest.mark.parametrize(
    ("table", "line"),
    [
        ("1|3 5|5; 0|2 1|1", "[1|3] [5|5] won a tie on value 4, as [5|5] is the higher double."),
        ("1|3 4|5; 0|1 0|0", "[1|3] [4|5] won, as it was worth 3, the highest value."),
        ("0|3 0|4; 1|2 1|3", "[0|3] [0|4] won, with the higher end (house rule)."),
        ("3|4 1|2", "[3|4] [1|2] is 10, so it is worth 0."),
    ],
)
def test_the_line_on_the_last_deal(table, line):
    table = parse_table(table)
    deal = Deal.of_winner(table, PRESETS["standard"], [] if table.contested else [1])
    banner = last_deal.banner(Canvas(EN, 78, 20), answered(deal, 1, {}), rows=1)
    assert text_of(banner) == f"✓ Last deal: {line}"


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("is_sprint", [False, True])
def test_the_line_is_never_cut_and_leaves_the_question_in_sight(size, language, is_sprint):
    clock = FakeClock()
    app = new_app(clock=clock)
    app.tr = Translator(language)
    mode = Sprint(app, 600) if is_sprint else Drill(app, DealSpec(20), (WinnerQuestion,))
    navigator = Navigator(app, mode)
    navigator.size = size
    quiz = navigator.quiz
    quiz.advance()  # Past the sprint's opening.
    for number in range(1, 20):
        is_right = not is_sprint or number % 4 != 0
        question = quiz.question
        look(navigator, clock, 2)
        pick = next(seat for seat in question.options if question.accepts(seat) == is_right)
        navigator.press(str(pick))
        text = " ".join(shown(navigator, size).split())
        mark = "✓" if is_right else "✗"
        story = r"[^│┌●]*?(won|menang)[^│┌●]*?\."
        assert re.search(f"{mark} {app.tr('quiz.last.right', story=story)}", text), text
        assert app.tr(quiz.question.prompt) in text


def test_a_miscount_that_does_not_explain_the_pick_is_corrected_and_the_step_named():
    deal = Deal.of_winner(parse_table("2|4 3|3; 1|5 0|6"), PRESETS["standard"])
    assert text_of(causes.cause_lines(EN, answered(deal, pick=2, values={1: 5}))) == (
        "Seat 1 is worth 2, not 5, but that does not explain your pick. "
        "The values tie, so go to step 2: a double, if any has one."
    )
