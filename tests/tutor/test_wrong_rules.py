from collections import Counter
from itertools import combinations, islice
from random import Random

import pytest
from hypothesis import given, settings

from tests.simulation.learners import hands_of
from tests.simulation.rules_of_thumb import GENERATED, NAMED, RIGHT
from tests.support import STANDARD, sample_tables, tables
from trainer import PRESETS, Dealer, Table, parse_hand, parse_table
from trainer.engine.showdown import play
from trainer.engine.tiles import HANDS
from trainer.language.translator import LANGUAGES, Translator
from trainer.tutor.accounts import Accounts, Pick, accounts_for
from trainer.tutor.mistakes.slips import SLIPS, diagnose_slips
from trainer.tutor.mistakes.traps import traps
from trainer.tutor.mistakes.wrong_rules import edits_of, generate, named_rules, sound_rule
from trainer.tutor.odds import Odds, members
from trainer.tutor.reach import overlap, reach
from trainer.tutor.tuning import ACCOUNTS
from trainer.tutor.zones import Zones

DEALS_PER_MISTAKE = {
    "highest-total-wins": 3,
    "double-beats-value": 4,
    "zero-counts-as-ten": 6,
    "doubles-ignored": 36,
    "lower-double-wins": 55,
    "total-breaks-ties": 98,
    "heaviest-tile-among-doubles": 240,
    "blank-is-no-double": 246,
    "highest-end-before-weight": 310,
    "stops-at-heaviest-tile": 890,
    "two-doubles-beat-one": 960,
}


@pytest.fixture
def accounts():
    return accounts_for(sound_rule(STANDARD))


def test_each_named_mistake_shows_as_rarely_as_documented():
    true = STANDARD.ranks
    duels = [(a.index, b.index) for a, b in combinations(HANDS, 2) if not a.tiles & b.tiles]
    duels = [(a, b) if true[a] > true[b] else (b, a) for a, b in duels]
    for name, deals in DEALS_PER_MISTAKE.items():
        ranks = named_rules(STANDARD)[name].rules.ranks
        misses = sum((ranks[a] < ranks[b]) + (ranks[a] == ranks[b]) / 2 for a, b in duels)
        assert round(61_425 / misses) == deals, name


@settings(max_examples=30)
@given(tables())
def test_the_panel_agrees_with_playing_each_ruleset(table):
    panel = accounts_for(sound_rule(STANDARD)).panel
    winners = panel.winners(table.hands)
    for n, rules in enumerate(panel.rulesets):
        assert play(table.hands, rules).winners == tuple(s for s in winners if winners[s] >> n & 1)


def test_rules_written_apart_from_the_tutor_are_among_those_that_it_generates(accounts):
    sample = sample_tables()[::3]
    seen = [hands_of(table) for table in sample]
    known = {tuple(rule.picks(table) for table in sample) for rule in accounts.rules}
    known.add(tuple(tuple(RIGHT(hands)) for hands in seen))
    for kind, judges in (GENERATED | {"named": list(NAMED.values())}).items():
        some = judges if len(judges) < 60 else judges[::5]
        found = sum(tuple(tuple(judge(hands)) for hands in seen) in known for judge in some)
        assert found >= 0.9 * len(some), kind


def test_no_two_generated_rules_rank_alike_and_none_is_right(accounts):
    ranks = [tuple(rule.rules.ranks) for rule in accounts.rules if not rule.minds_seats]
    assert len({*ranks, tuple(STANDARD.ranks)}) == len(ranks) + 1 > 800
    assert [rule.edits[0].mistake for rule in accounts.rules[:12]] == list(named_rules(STANDARD))
    assert named_rules(STANDARD).keys() == NAMED.keys()


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("preset", PRESETS)
def test_every_edit_and_zone_has_words(preset, language):
    tr, rules = Translator(language), PRESETS[preset]
    for edit, prior in edits_of(rules):
        steps = [step for row in (*edit.before.values(), *edit.instead.values()) for step in row]
        for phrase in (edit.belief, *(step.keeps for step in steps)):
            assert "None" not in tr(phrase) != ""
        assert steps or edit.instead or edit.mistake  # A named one may not apply.
        assert prior > 0
    places = {tr(zone.where) for zone in Zones(rules).zones}
    assert len(places) > 400
    assert not any("None" in place for place in places)


def test_rules_that_behave_alike_pool_their_priors():
    priors = generate(sound_rule(STANDARD))
    first_priors = {id(edit): prior for edit, prior in edits_of(STANDARD)}
    single = {rule: prior for rule, prior in priors.items() if len(rule.edits) == 1}
    assert all(prior >= first_priors[id(rule.edits[0])] for rule, prior in single.items())
    assert any(prior > first_priors[id(rule.edits[0])] for rule, prior in single.items())


@pytest.mark.parametrize(
    "text", ["0|1 4|4; 4|6 4|5; 6|6 0|0; 1|2 1|3", "0|3 0|4; 1|2 1|3; 5|5 0|1"]
)
def test_each_account_spreads_a_whole_chance_over_the_answers(text):
    accounts, table = Accounts(sound_rule(STANDARD)), parse_table(text)
    forecast, totals = accounts.forecast(table.hands), Counter()
    everyone = accounts.all_rules | accounts.all_zones | accounts.careless | accounts.guessing
    for seat in table.hands:
        sound = 1 - ACCOUNTS.slip if seat in forecast.usual else ACCOUNTS.slip / (table.players - 1)
        ratios = dict.fromkeys(members(everyone), 1)
        for mask, ratio in accounts.likelihoods(Pick(table, seat), forecast):
            ratios |= dict.fromkeys(members(mask), ratio)
        totals.update({account: sound * ratio for account, ratio in ratios.items()})
    assert (accounts.all_rules + 1).bit_length() == len(accounts.rules) + 1
    assert all(total == pytest.approx(1, abs=0.061) for total in totals.values())
    exact = sum(forecast.sure.values()) & accounts.all_rules | accounts.careless | accounts.guessing
    assert all(totals[account] == pytest.approx(1) for account in members(exact))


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
    named = named_rules(STANDARD)
    (ten,), (total,) = named["zero-counts-as-ten"].edits, named["highest-total-wins"].edits
    assert named["highest-total-wins"].plus(ten) is named["highest-total-wins"].plus(total) is None
    assert named["doubles-ignored"].plus(ten).without(ten).rules == named["doubles-ignored"].rules


def test_a_tie_that_a_rule_leaves_is_a_guess_or_where_allowed_a_draw():
    table = parse_table("0|3 0|4; 1|2 1|3")
    assert named_rules(STANDARD)["stops-at-heaviest-tile"].picks(table) == (1, 2)
    assert sound_rule(PRESETS["written"]).picks(table) == (0,)


def test_traps_catch_their_rule_at_the_size_asked(accounts):
    dealer, right = Dealer(Random(1)), accounts.base
    seated = [rule for rule in accounts.rules if rule.minds_seats][:7]
    for wrong in (*named_rules(STANDARD).values(), *seated):
        found = list(islice(traps(dealer, wrong, right, 5), 3))
        assert found
        assert all(list(wrong.picks(table)) != RIGHT(hands_of(table)) for table in found)
        assert all(table.players >= 5 for table in found[:1])


def test_a_table_lies_in_the_zones_of_its_features():
    zones, tr = Zones(STANDARD), Translator()
    anywhere, lures = zones.exposure(parse_table("0|1 4|4; 4|6 4|5; 6|6 0|0").hands)

    def places(mask):
        return {tr(zones.zones[n].where) for n in members(mask)}

    assert {"the best hands tie", "it comes down to who holds a double"} <= places(anywhere)
    assert "the winner has a total of 9 and a tie gets as far as who holds a double" in places(
        anywhere
    )
    assert not any(word in " ".join(places(anywhere)) for word in ("three", "5 or more", "higher"))
    assert "a losing seat has two doubles" in places(lures[3])
    assert not any("loses a tie" in where or "has a double" in where for where in places(lures[3]))
    assert any("a total of 19 loses a tie" in where for where in places(lures[2]))


def test_odds_follow_bayes_rule():
    odds = Odds.from_weights([4, 2, 1, 1]).times([(0b0110, 4), (0b1000, 0.5)])
    assert [odds.chance(1 << n) for n in range(4)] == pytest.approx(
        [w / 16.5 for w in (4, 8, 4, 0.5)]
    )
    assert (list(odds.ranked(0b1011)), odds.at_least(0.2)) == ([1, 0, 3], 0b0111)
    assert odds.rough(0b1011, doublings=2).chance(0b0010) == pytest.approx(2 / 3)


def test_no_account_sinks_beyond_recovery():
    odds = Odds.from_weights([1, 1]).times([(0b01, 1e-30)]).times([(0b01, 2**27)])
    assert odds.chance(0b01) > 0.5


def test_reach_and_overlap_agree_with_shuffled_tables():
    dealer, named = Dealer(Random(1)), named_rules(STANDARD)
    shuffled = [dealer.deal(2 + n % 7) for n in range(3000)]
    one, other = named["doubles-ignored"], named["total-breaks-ties"]
    ones, others = (
        {table for table in shuffled if rule.picks(table) != sound_rule(STANDARD).picks(table)}
        for rule in (one, other)
    )
    assert reach(STANDARD, one.rules) == pytest.approx(len(ones) / 3000, rel=0.15)
    both = len(ones & others) / len(ones | others)
    assert overlap(STANDARD, one.rules, other.rules) == pytest.approx(both, abs=0.08)
    assert reach(STANDARD, STANDARD) == overlap(STANDARD, STANDARD, STANDARD) == 0


def test_only_generated_rules_of_little_reach_are_obscure(accounts):
    obscure = [accounts.rules[n] for n in members(accounts.obscure)]
    assert 50 < len(obscure) < 150
    assert not any(rule.minds_seats for rule in obscure)
    assert not accounts.obscure & (1 << len(NAMED)) - 1
    assert max(reach(STANDARD, rule.rules) for rule in obscure) < 0.002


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
def test_value_slips(hand, answer, slip):
    assert [each.id for each in SLIPS if each.explains(parse_hand(hand), answer)] == [slip]


@pytest.mark.parametrize("slip", SLIPS, ids=lambda slip: slip.id)
def test_a_slip_is_held_after_several_and_cleared_by_three_right_answers(slip):
    rng = Random(1)
    hands = rng.sample(slip.traps, 13)
    made = [(hand, rng.choice(sorted(slip.values(hand)))) for hand in hands[:10]]
    right = [(hand, hand.value) for hand in hands[10:]]
    assert diagnose_slips(made[:2]) == ([], [], slip)
    assert diagnose_slips([*made[:1], *right * 3]).suspect is None
    assert (
        diagnose_slips(made + right[:2]).held
        == diagnose_slips(made + right[:2] + made[:1] + right[2:]).held
        == [slip]
    )
    assert diagnose_slips(made + right)[:2] == ([], [slip])


def test_neither_guesses_nor_a_rare_miscount_are_a_slip():
    rng = Random(1)
    for _ in range(30):
        hands = rng.sample(HANDS, 60)
        assert not diagnose_slips((hand, rng.randrange(10)) for hand in hands).held
        assert not diagnose_slips((h, (h.value + (rng.random() < 0.04)) % 10) for h in hands).held


def test_a_believers_trace_keeps_the_ids_of_the_true_steps():
    table = Table((parse_hand("0|4 0|5"), parse_hand("4|6 4|5")))
    named = named_rules(STANDARD)
    assert named["highest-total-wins"].verdict(table).decided_by == "value"
    assert [cut.step for cut in named["total-breaks-ties"].verdict(table).steps] == ["value", "own"]
