"""Ways to drive the program, and a referee that shares no code with it."""

import io
import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, redirect_stderr, redirect_stdout
from functools import cache
from pathlib import Path
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from hypothesis import strategies as st

from tests.simulation.learners import NOON
from trainer import PRESETS, Dealer, Hand, Ruleset, Table, parse_table
from trainer.__main__ import run
from trainer.game.attempts import Attempt, new_id
from trainer.game.questions import WinnerQuestion
from trainer.game.steps import KNOWN_STEPS
from trainer.game.tiles import TILES
from trainer.runs import follow_up
from trainer.runs.items import Deal
from trainer.runs.mode import Mode
from trainer.store.facts import Answer
from trainer.store.profile_store import ProfileStore
from trainer.store.profiles import DEFAULT, Profile
from trainer.views.text import plain

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "tests" / "fixtures"
COMMAND = [sys.executable, "-m", "trainer"]
STANDARD = PRESETS["standard"]
DOUBLE = "2|4 3|3; 1|5 0|6"

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals, limits or devices")

# The nine documented examples.
HANDS = [("0|0 0|4", 4, 4), ("1|4 0|2", 7, 7), ("4|4 0|2", 10, 0), ("5|5 5|6", 21, 1)]
TABLES = [
    (
        "0|4 4|5;3|6 2|3;0|5 3|3;1|5 0|3;0|2 5|6;1|6 2|6;6|6 1|3;0|0 0|6",
        [3, 4, 1, 9, 3, 5, 6, 6],
        4,
        "value",
    ),
    (
        "-;4|4 5|6;-;2|5 3|6;1|5 0|1;-;4|6 6|6;2|5 2|6",
        [None, 9, None, 6, 7, None, 2, 5],
        2,
        "value",
    ),
    ("2|4 3|3;1|5 0|6", [2, 2], 1, "double"),
    ("4|5 5|5;0|3 3|3", [9, 9], 1, "higher-double"),
    ("2|4 3|4;0|5 3|5", [3, 3], 2, "heaviest-tile"),
]


@cache
def _strengths(tiles):
    doubles = [a for a, b in tiles if a == b]
    weight, end = max((a + b, max(a, b)) for a, b in tiles)
    highest, other = max((max(tile), min(tile)) for tile in tiles)
    return {
        "value": sum(map(sum, tiles)) % 10,
        "double": bool(doubles),
        "higher-double": max(doubles, default=-1),
        "heaviest-tile": weight,
        "higher-end": end,
        "highest-end": highest,
        "other-end": other,
        "higher-total": sum(map(sum, tiles)),
        "lower-total": -sum(map(sum, tiles)),
    }


def referee(hands, steps=STANDARD.ids, values=None):
    """The winner and deciding step number of `{seat: [(a, b), (c, d)]}`. A draw is `0, 0`.

    Any `values`, by seat, stand in for the true ones.
    """
    strength = {}
    for seat, tiles in hands.items():
        measures = dict(_strengths(tuple(tiles)))
        measures["value"] = (values or {}).get(seat, measures["value"])
        strength[seat] = [measures[step] for step in steps]
    first, second, *_ = sorted(hands, key=strength.get, reverse=True)
    differs = [a != b for a, b in zip(strength[first], strength[second], strict=True)]
    return (first, differs.index(True) + 1) if any(differs) else (0, 0)


def seats_in(text):
    """The hands on a transcript's `Seat N:` lines."""
    found = re.findall(r"^(?:Seat|Pemain) (\d): \[(\d)\|(\d)\] \[(\d)\|(\d)\]", text, re.M)
    return {int(n): [(int(a), int(b)), (int(c), int(d))] for n, a, b, c, d in found}


def deals_in(text):
    return [seats_in(deal) for deal in re.split(r"^(?:Deal|Putaran) \d+", text, flags=re.M)[1:]]


def grades_in(text):
    return re.findall(r"^(Correct|Wrong)\.", text, re.M)


@st.composite
def tables(draw, min_players=2):
    players = draw(st.integers(min_players, 8))
    tiles = draw(st.permutations(TILES))
    seats = [Hand(*tiles[2 * n : 2 * n + 2]) for n in range(players)]
    return Table(draw(st.permutations(seats + [None] * draw(st.integers(0, 8 - players)))))


@cache
def sample_tables():
    """Many of each outcome at every size, and most of the first."""
    dealer, outcomes = Dealer(Random(0)), [*STANDARD.ids[:4], *["value"] * 3]
    return [dealer.deal(players, each) for players in [*range(2, 9)] * 12 for each in outcomes]


rulesets = st.lists(st.sampled_from(list(KNOWN_STEPS)), min_size=1, unique=True).map(Ruleset)


def text_of(lines):
    return "\n".join(plain(line).rstrip() for line in lines)


def attempt(table=DOUBLE, kind=WinnerQuestion, answer=None, *, seat=0, rules=STANDARD, **fields):
    question = kind(parse_table(table) if isinstance(table, str) else table, rules, seat)
    answer = question.answer if answer is None else answer
    made = Attempt(new_id(), NOON, "drill", question, answer, milliseconds=2000)
    return made._replace(**fields)


def answer(*question, **fields):
    """An attempt as the log holds it."""
    sequence = fields.pop("sequence", 0)
    return Answer.of(attempt(*question, **fields), sequence)


def open_store(folder):
    return ProfileStore(Profile(DEFAULT, folder))


def crash_mid_commit(path, change="DELETE FROM answers"):
    """Leave a database and its journal as a kill does, once changed pages have reached the file."""
    live = shutil.copyfile(path, f"{path}.live")
    with closing(sqlite3.connect(live, isolation_level=None)) as db:
        db.execute("PRAGMA cache_size = 1")
        db.execute("BEGIN")
        db.execute(change)
        db.execute("INSERT INTO hints (item) VALUES (zeroblob(200000))")
        shutil.copyfile(live, path)
        shutil.copyfile(f"{live}-journal", f"{path}-journal")
    Path(live).unlink()


def aduq(*arguments, typed="", status=0, **env):
    """Run a command to its end, in this process."""
    data = typed if isinstance(typed, bytes) else typed.encode()
    stdin = io.TextIOWrapper(io.BufferedReader(io.BytesIO(data)), "cp1252")
    with (
        patch.dict(os.environ, env),
        patch("sys.stdin", stdin),
        patch("signal.signal"),
        redirect_stdout(io.StringIO()) as out,
        redirect_stderr(io.StringIO()) as err,
    ):
        try:
            code = run(list(map(str, arguments)))
        except SystemExit as stop:
            code = stop.code
    assert code == status, err.getvalue()
    return SimpleNamespace(stdout=out.getvalue(), stderr=err.getvalue())


def stats(*flags, **env):
    return json.loads(aduq("stats", "--json", *flags, **env).stdout)


_PROMPT = re.compile(
    r"(?:Value of seat |Nilai kartu pemain )(?P<values>\d)\? "
    r"|(?P<winner>Which seat wins|Pemain mana yang menang)\? "
    r"|(?P<step>Which step decides|Langkah mana yang menentukan)\? "
    r"|(?P<look>Work out .* to see\.) "
    r"|(?P<rating>Had it .*)\? "
    r"|(?P<offer>Use these rules .*\(y/n\)) "
)


class Player:
    """Plays the real command through pipes, knowing only what it prints."""

    def __init__(self, *arguments, steps=STANDARD.ids, command=None, **popen):
        self.steps = steps
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        self.process = subprocess.Popen(
            [*(command or COMMAND), *map(str, arguments)], bufsize=0, **pipes, **popen
        )
        self.raw = b""

    @property
    def text(self):
        return self.raw.decode(errors="replace").replace("\r\n", "\n")

    def prompts(self):
        """Each prompt's kind, with the right answer to it."""
        while data := self.process.stdout.read(65536):
            self.raw += data
            if found := _PROMPT.fullmatch(self.text.rpartition("\n")[2]):
                self.hands = seats_in(re.split(r"\n(?:Deal|Putaran) \d", self.text)[-1])
                yield found.lastgroup, self._right(found)

    def _right(self, found):
        if found["values"]:
            return sum(map(sum, self.hands[int(found["values"])])) % 10
        if found["winner"] or found["step"]:
            return referee(self.hands, self.steps)[bool(found["step"])]
        return "y" if found["rating"] or found["offer"] else ""

    def say(self, answer):
        self.process.stdin.write(f"{answer}\n".encode())

    def play(self, choose=lambda kind, right: right):
        for kind, right in self.prompts():
            self.say(choose(kind, right))
        assert self.finish() == 0, self.errors
        return self.text

    def other_seat(self, seat):
        return next(other for other in self.hands if other != seat)

    def finish(self):
        rest, errors = self.process.communicate(timeout=120)
        self.raw += rest
        self.errors = errors.decode()
        return self.process.returncode


class OneDeal(Mode):
    """Asks one table as practice does: any values first, and more of them after a wrong pick."""

    name = "practice"

    def __init__(self, app, table, asked_first=(), rules=STANDARD):
        super().__init__(app)
        table = parse_table(table) if isinstance(table, str) else table
        self.deal = Deal.of_winner(table, rules, asked_first)

    def items(self):
        yield self.deal

    def answered(self, attempt):
        return follow_up.after_answer(self.deal, attempt)
