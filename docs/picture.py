"""Draw docs/screen.svg from the real program on a terminal. Run `python -m docs.picture`."""

import sys
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

import pyte

from tests.simulation.rules_of_thumb import NAMED
from tests.simulation.screens import counted_back
from tests.simulation.terminal import Terminal

WIDE, TALL, MARGIN = 9, 18, 14
INK, PAPER = "d8dee9", "1b1f27"
DRILL = "drill --seed 7 --players 5 --decided-by higher-double --ask winner --lang en"

# Box characters are drawn as lines, since fonts leave gaps between them. Each has its arms.
_SINGLE = dict(zip("─│┌┐└┘├┤", ("lr", "ud", "rd", "ld", "ur", "ul", "udr", "udl"), strict=True))
_DOUBLE = dict(zip("═║╔╗╚╝╟╢", _SINGLE.values(), strict=True))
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
                bold = ' font-weight="bold"' * cell.bold + ' font-style="italic"' * cell.italics
                front.append(
                    f'<text x="{x}" y="{y + 5}" fill="#{ink}"{bold}>{escape(cell.data)}</text>'
                )
    width, height = screen.columns * WIDE + 2 * MARGIN, screen.lines * TALL + 2 * MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" '
        'font-size="15" text-anchor="middle" stroke-linecap="square">'
        f'<rect width="100%" height="100%" rx="8" fill="#{PAPER}"/>'
        f'<g shape-rendering="crispEdges">{"".join(behind)}</g>{"".join(front)}</svg>\n'
    )


def main() -> None:
    with TemporaryDirectory() as home:
        terminal = Terminal([sys.executable, "-m", "trainer", *DRILL.split()], {"ADUQ_HOME": home})
        hands = counted_back(terminal.wait("Which seat wins?"))
        terminal.press(str(NAMED["lower-double-wins"](hands)[0]), "Wrong.")
        Path(__file__).with_name("screen.svg").write_text(draw(terminal.screen), "utf-8")
        terminal.child.close(force=True)


if __name__ == "__main__":
    main()
