"""Ways to drive the program, and a referee that shares no code with it."""

import json
import os
import re
import subprocess
import sys
from datetime import datetime, timedelta, timezone
from pathlib import Path

from hypothesis import strategies as st

from trainer import Hand, Table, parse_table
from trainer.engine.tiles import TILES
from trainer.progress.records import Attempt, new_id
from trainer.quiz.questions import Ask, Question
from trainer.views.text import plain

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "tests" / "fixtures"
COMMAND = [sys.executable, "-m", "trainer"]
JAKARTA = timezone(timedelta(hours=7))
NOON = datetime(2026, 3, 2, 12, tzinfo=JAKARTA)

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


def referee(hands):
    """The winner and deciding step number of `{seat: [(a, b), (c, d)]}`."""

    def strength(tiles):
        doubles = [a for a, b in tiles if a == b]
        heaviest = max((a + b, max(a, b)) for a, b in tiles)
        return (sum(map(sum, tiles)) % 10, bool(doubles), max(doubles, default=-1), *heaviest)

    first, second, *_ = sorted(hands, key=lambda seat: strength(hands[seat]), reverse=True)
    pairs = zip(strength(hands[first]), strength(hands[second]), strict=True)
    return first, [a != b for a, b in pairs].index(True) + 1


def seats_in(text):
    """The hands on a transcript's `Seat N:` lines."""
    found = re.findall(r"^(?:Seat|Kursi) (\d): \[(\d)\|(\d)\] \[(\d)\|(\d)\]", text, re.M)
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


def text_of(lines):
    return "\n".join(plain(line).rstrip() for line in lines)


def attempt(table, ask=Ask.WINNER, answer=None, *, seat=0, at=NOON, hinted=False, retry=False):
    question = Question(parse_table(table) if isinstance(table, str) else table, ask, seat)
    answer = question.answer if answer is None else answer
    return Attempt(new_id(), at, "drill", question, answer, hinted, retry, 2000)


class FakeClock:
    def __init__(self):
        self.time, self.seconds = NOON, 0.0

    def now(self):
        return self.time

    def ticks(self):
        return self.seconds

    def wait(self, seconds):
        self.seconds += seconds
        self.time += timedelta(seconds=seconds)


def aduq(*arguments, typed="", status=0, **env):
    """Run the real command to its end."""
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | env,
        check=False,
    )
    assert "Traceback" not in done.stderr, done.stderr
    assert done.returncode == status, done.stderr
    return done


def stats():
    return json.loads(aduq("stats", "--json").stdout)


_PROMPT = re.compile(
    r"(?:Value of seat |Nilai kartu kursi )(?P<values>\d)\? "
    r"|(?P<winner>Which seat wins|Kursi mana yang menang)\? "
    r"|(?P<step>Which step decides|Langkah mana yang menentukan)\? "
    r"|(?P<look>Work out .* to see\.) "
    r"|(?P<rating>Had it .*)\? "
)


class Player:
    """Plays the real command through pipes, knowing only what it prints."""

    def __init__(self, *arguments, **popen):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        self.process = subprocess.Popen(
            [*COMMAND, *map(str, arguments)], bufsize=0, **pipes, **popen
        )
        self.raw = b""

    @property
    def text(self):
        return self.raw.decode(errors="replace")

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
            return referee(self.hands)[bool(found["step"])]
        return "y" if found["rating"] else ""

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
        rest, errors = self.process.communicate(timeout=20)
        self.raw += rest
        self.errors = errors.decode()
        return self.process.returncode
