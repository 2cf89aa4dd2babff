"""`aduq rules --find`, answered by a referee that shares no code with it."""

import pytest

from tests.simulation.learners import hands_of
from tests.simulation.rules_of_thumb import NAMED
from tests.support import referee, sample_tables, text_of
from trainer import PRESETS
from trainer.runs.find_rules import FindRules
from trainer.runs.quiz import Phase, Quiz
from trainer.views import summary


def survey(app, choose, slip_at=None, take_back=False):
    quiz = Quiz(FindRules(app))
    while quiz.phase is Phase.ASKING:
        hands = hands_of(quiz.deal.table)
        if quiz.deal.number == slip_at:
            slip_at = None
            table = quiz.deal.table
            quiz.submit(next(seat for seat in hands if seat != choose(hands)))
            if take_back:
                quiz.take_back()
                assert quiz.deal.table == table
                assert quiz.phase is Phase.ASKING
        else:
            quiz.submit(choose(hands))
    return quiz.mode, text_of(summary.outcome(app.tr, quiz))


def by(steps):
    return lambda hands: referee(hands, steps)[0]


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_is_found(app, preset):
    mode, _ = survey(app, by(PRESETS[preset].ids))
    assert mode.found_rules == PRESETS[preset]
    assert app.log.query("SELECT * FROM answers") == []
    assert not app.home.exists()
    assert len(mode.deals) <= 10


@pytest.mark.parametrize("take_back", [False, True])
def test_a_slip_is_forgiven_or_taken_back(app, take_back):
    mode, said = survey(app, by(PRESETS["ends-first"].ids), slip_at=2, take_back=take_back)
    assert mode.found_rules == PRESETS["ends-first"]
    slip_stands = not take_back
    assert ("may have been an accident" in said) == slip_stands
    assert ("No. 2, " in said) == slip_stands


@pytest.mark.parametrize(
    "steps",
    [
        ["value", "heaviest-tile", "double", "higher-double", "higher-end"],
        ["value", "lower-total", "higher-double"],
        ["value", "double", "higher-total", "highest-end"],
    ],
    ids=" ".join,
)
def test_other_rules_are_found_and_written_to_a_file(app, steps):
    mode, _ = survey(app, by(steps))
    found = mode.found_rules
    for table in sample_tables():
        assert by(steps)(table.hands) == by(found.ids)(table.hands)
    written = (app.home / "our-table-1.toml").read_text("utf-8")
    assert f"steps = {list(found.ids)}".replace("'", '"') in written


@pytest.mark.parametrize("name", ["highest-total-wins", "double-beats-value", "lower-double-wins"])
def test_when_nothing_fits_it_shows_the_nearest_rules_and_what_disagrees(app, name):
    mode, said = survey(app, lambda hands: NAMED[name](hands)[0])
    assert "These come nearest" in said
    assert "In order: value" in said
    assert "you said seat" in said
    assert mode.found_rules
