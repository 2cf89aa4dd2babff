"""Draw the README's pictures from the real program on a terminal. Run `python -m docs.picture`."""

import re
import sys
import time
from html import escape
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pyte

from tests.simulation.learners import FakeClock, new_app
from tests.simulation.readers import Reader
from tests.simulation.rules_of_thumb import NAMED, RIGHT, TILES, value
from tests.simulation.screens import counted_back
from tests.simulation.terminal import Terminal
from trainer.runs.speed import Speed
from trainer.store.profiles import DEFAULT, Profile

WIDE, TALL, MARGIN = 9, 18, 14
RIGHT_ARROW = "\x1b[C"  # It goes on even straight after an answer, which Enter does not.
INK, PAPER = "d8dee9", "1b1f27"

# Box characters are drawn as lines, since fonts leave gaps between them. Each has its arms.
_KINDS = ("lr", "ud", "rd", "ld", "ur", "ul", "udr", "udl", "lrd")
_SINGLE = dict(zip("─│┌┐└┘├┤┬", _KINDS, strict=True))
_DOUBLE = dict(zip("═║╔╗╚╝╟╢╤", _KINDS, strict=True))
_ARMS = {"l": f"h-{WIDE / 2}", "r": f"h{WIDE / 2}", "u": f"v-{TALL / 2}", "d": f"v{TALL / 2}"}


def draw(screen: pyte.Screen) -> str:
    behind, front = [], []
    for row in range(screen.lines):
        for column in range(screen.columns):
            cell = screen.buffer[row][column]
            ink, paper = cell.fg.replace("default", INK), cell.bg.replace("default", PAPER)
            if cell.reverse:
                ink, paper = paper, ink
            left, top = MARGIN + column * WIDE, MARGIN + row * TALL
            x, y = left + WIDE / 2, top + TALL / 2
            if paper != PAPER:
                behind.append(f'<path d="M{left} {top}h{WIDE}v{TALL}h-{WIDE}z" fill="#{paper}"/>')
            if arms := (_SINGLE | _DOUBLE).get(cell.data):
                path = "".join(f"M{x} {y}{_ARMS[arm]}" for arm in arms)
                weight = 2.5 if cell.data in _DOUBLE else 1
                front.append(f'<path d="{path}" stroke="#{ink}" stroke-width="{weight}"/>')
            elif cell.data.strip():
                bold = ' font-weight="bold"' if cell.bold else ""
                italic = ' font-style="italic"' if cell.italics else ""
                style = f'fill="#{ink}"{bold}{italic}'
                front.append(f'<text x="{x}" y="{y + 5}" {style}>{escape(cell.data)}</text>')
    width, height = screen.columns * WIDE + 2 * MARGIN, screen.lines * TALL + 2 * MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" '
        'font-size="15" text-anchor="middle" stroke-linecap="square">'
        f'<rect width="100%" height="100%" rx="8" fill="#{PAPER}"/>'
        f'<g shape-rendering="crispEdges">{"".join(behind)}</g>{"".join(front)}</svg>\n'
    )


def answer(screen: str, mistake: str | None = None) -> str:
    """Return the key that a learner presses, who makes one named mistake or none."""
    hands, judge = counted_back(screen), NAMED[mistake] if mistake else RIGHT
    if asked := re.search(r"Value of seat (\d)\?", screen):
        return str(value(hands[int(asked[1])]))
    if "Value of the tile?" in screen:
        return str(screen.count("●") % 10)
    return str(judge(hands)[0]) if "Which seat wins?" in screen else RIGHT_ARROW


def read_tiles(home: Path, rounds: int) -> None:
    """Store some rounds of speed training, by a simulated reader who is learning the tiles."""
    clock, reader = FakeClock(), Reader(Random(1), TILES, learns=0.1)
    app = new_app(1, clock, home)
    app.open_profile(Profile(DEFAULT, home))
    for _ in range(rounds):
        reader.finish(Speed(app, "tiles"), clock)
    app.close()


def play(home: str, command: str, until: str, mistake: str | None = None) -> pyte.Screen:
    """Run a command until some text shows, and return its screen."""
    arguments = [sys.executable, "-m", "trainer", *command.split(), "--lang=en"]
    terminal = Terminal(arguments, {"ADUQ_HOME": home})
    screen = terminal.wait("Esc")
    while until not in screen:
        time.sleep(0.4 + 0.12 * screen.count("●") if "of the tile" in screen else 0.4)
        terminal.press(answer(screen, mistake))
        while rest_of_frame := terminal.read(0.2):
            terminal.draw(rest_of_frame)
        screen = terminal.text
    terminal.child.close(force=True)
    return terminal.screen


def main() -> None:
    folder, tie = Path(__file__).parent, "--players 2 --decided-by double --ask winner"
    for name, command, until, mistake, rounds in (
        ("deal", f"drill {tie} --seed 3", "Wrong.", "doubles-ignored", 0),
        ("tutor", "practice --seed 2", "picks fit this", "total-breaks-ties", 0),
        ("speed", "speed --level tiles --seed 1", "by round", None, 6),
    ):
        with TemporaryDirectory() as home:
            read_tiles(Path(home), rounds)
            (folder / f"{name}.svg").write_text(draw(play(home, command, until, mistake)), "utf-8")


if __name__ == "__main__":
    main()
