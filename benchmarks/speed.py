"""Start-up, memory and repaint, in turn with a minimal prompt_toolkit application. Linux only."""

import compileall
import re
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from itertools import chain, cycle
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import trainer
from benchmarks.history import fill
from benchmarks.report import Report, p95
from tests.simulation.learners import true_step
from tests.simulation.rules_of_thumb import RIGHT, SEVEN, TILES, Judge, value
from tests.simulation.screens import counted_back
from tests.simulation.terminal import Terminal

ADUQ = [str(Path(sys.executable).with_name("aduq"))]
MINIMAL = """
from prompt_toolkit import Application
from prompt_toolkit.layout import FormattedTextControl, Layout, Window
Application(Layout(Window(FormattedTextControl("Esc"))), full_screen=True).run()
"""


def _settings(home: Path) -> dict[str, str]:
    """Not ADUQ_HOME, which would spare the program the search for its folder."""
    return {"XDG_DATA_HOME": str(home), "ADUQ_HOME": "", "LC_ALL": "C.UTF-8"}


def _peak_mebibytes(terminal: Terminal) -> float:
    status = Path(f"/proc/{terminal.child.pid}/status").read_text()
    terminal.child.close(force=True)
    return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024


def first_frame(command: list[str], home: Path) -> tuple[float, float]:
    """Milliseconds until the footer is drawn, and peak resident mebibytes by then."""
    terminal = Terminal(command, _settings(home))
    start = time.perf_counter()  # The spawn returns as the program is executed.
    while b"Esc" not in terminal.raw:
        assert terminal.read(10), terminal.raw
    elapsed = time.perf_counter() - start
    return 1000 * elapsed, _peak_mebibytes(terminal)


def whole_run(arguments: list[str], home: Path, typed: bytes = b"") -> float:
    """Return the milliseconds that a command takes."""
    start = time.perf_counter()
    subprocess.run(
        ADUQ + arguments, input=typed, env=_settings(home), check=True, stdout=subprocess.DEVNULL
    )
    return 1000 * (time.perf_counter() - start)


def scripted_drill(home: Path) -> float:
    return whole_run(["drill", "--count", "1000", "--seed", "1"], home, b"1\n2\n3\n4\n" * 6000)


def repaints(
    arguments: list[str], home: Path, key: Callable[[str], str], count: int = 300
) -> tuple[dict[bool, list[float]], float]:
    """Milliseconds from each key to the end of its frame, and peak memory after them all.

    The times are parted by whether the key brought a new deal.
    """
    terminal = Terminal(ADUQ + arguments, _settings(home))
    text = terminal.wait("Esc")
    times: dict[bool, list[float]] = {False: [], True: []}
    pressed = ""
    while sum(map(len, times.values())) < count and "Summary" not in text:
        previous, pressed = pressed, key(text)
        before = re.findall(r"Deal \d+|closer look", text)
        # A quiz drops a key for a screen that is too new to read, and holds back a quick repeat.
        if "Referee" not in text:
            time.sleep(1.1 if pressed == previous else 0.25)
        start = time.perf_counter()
        terminal.child.send(pressed)
        drawn, end = terminal.read(10), time.perf_counter()
        assert drawn, text
        while data := terminal.read(0.03):  # The frame ends with the last bytes before a silence.
            drawn, end = drawn + data, time.perf_counter()
        terminal.draw(drawn)
        text = terminal.text
        times[re.findall(r"Deal \d+|closer look", text) != before].append(1000 * (end - start))
    return times, _peak_mebibytes(terminal)


def minimal_after_keys(home: Path) -> float:
    terminal = Terminal([sys.executable, "-c", MINIMAL], _settings(home))
    terminal.wait("Esc")
    for _ in range(300):
        terminal.child.send("3")
        terminal.read(0.005)
    return _peak_mebibytes(terminal)


def player(seed: int, judge: Judge | None = None) -> Callable[[str], str]:
    """Keys that each do something at once.

    Without a judge it picks the last seat, so that the explanation of a miss is drawn.
    """
    rng, values, steps = Random(seed), cycle("03456789"), cycle("12345")

    def key(screen: str) -> str:
        if asked := re.search(r"Value of seat (\d)", screen):
            hand = counted_back(screen).get(int(asked[1])) if judge else None
            answer = str(value(hand)) if hand else next(values)
            waits = answer in "12" and "Speed" not in screen  # These could begin a total.
            return answer + "\r" * waits
        if "Which step decides" in screen:
            return str(true_step(counted_back(screen))) if judge else next(steps)
        if "Value of the tile" in screen:
            return str(screen.count("●") % 10)
        if "Which seat wins" not in screen:
            return "\x1b[C"  # The right arrow goes on even straight after a right answer.
        last_seat = screen[screen.index(" answer  ") - 1]
        return str(rng.choice(judge(counted_back(screen)))) if judge else last_seat

    return key


def dealer(seed: int) -> Callable[[str], str]:
    """Types shuffled tables of eight into the referee."""
    rng = Random(seed)
    tables = ("".join(f"{a}{b}" for a, b in rng.sample(TILES, 16)) + "\r" for _ in range(999))
    keys = chain.from_iterable(tables)
    return lambda _: next(keys)


def report_times(report: Report, name: str, times: list[float], most: int) -> None:
    shown = f"p95 {p95(times):.1f} ms, median {median(times):.1f}, worst {max(times):.0f}"
    report.figure(f"{name} ({len(times)})", shown, f"p95 < {most} ms", met=p95(times) < most)


def main(rounds: int = 21) -> None:
    compileall.compile_dir(Path(trainer.__file__).parent, quiet=1)
    report = Report()
    with TemporaryDirectory() as folder:
        empty, full = Path(folder, "empty"), Path(folder, "full")
        fill(full / "aduq-trainer", 100_000)
        samples: dict[str, list[float]] = defaultdict(list)
        for _ in range(rounds):
            for name, command, home in (
                ("minimal", [sys.executable, "-c", MINIMAL], empty),
                ("empty", ADUQ, empty),
                ("full", ADUQ, full),
                ("drill", [*ADUQ, "drill", "--players", "8"], empty),
                ("practice", [*ADUQ, "practice"], empty),
            ):
                elapsed, memory = first_frame(command, home)
                samples[name].append(elapsed)
                samples[f"{name} memory"].append(memory)
            samples["judge"].append(whole_run(["judge", "4|5 5|5", "-", "0|3 3|3"], empty))
            samples["empty stats"].append(whole_run(["stats"], empty))
            samples["full stats"].append(whole_run(["stats"], full))

        samples["minimal keys memory"].append(minimal_after_keys(empty))
        eight = ["drill", "--players", "8", "--count", "999", "--seed", "1"]
        times, memory = repaints(eight, empty, player(1))
        samples["8 seats memory"].append(memory)
        report_times(report, "key to repaint, 8 seats", times[False] + times[True], 16)
        times, _ = repaints(["referee"], empty, dealer(1))
        report_times(report, "key to repaint, referee", times[False], 16)
        for level in ("tiles", "hands", "8"):
            round_ = ["speed", "--level", level, "--count", "999", "--seed", "1"]
            times, _ = repaints(round_, full, player(1, RIGHT), count=150)
            report_times(report, f"speed, {level}, 100,000 answers", times[True], 16)
        twenty, odd = ["practice", "--count", "20"], ["--rules", "higher-double,double"]
        for name, command, judges, shared_home in (
            ("practice, 100,000 answers", twenty, [RIGHT] * 2, full),
            ("practice, wrong rules", twenty, list(SEVEN.values()), None),
            ("practice, odd rules", [*twenty, *odd], [RIGHT] * 4, None),
            ("exam", ["exam"], [RIGHT] * 4, None),
        ):
            runs = [
                repaints(
                    [*command, f"--seed={n}"],
                    shared_home or Path(folder, f"{name} {n}"),
                    player(n, judge),
                )[0]
                for n, judge in enumerate(judges)
            ]
            deals, others = ([t for run in runs for t in run[new]] for new in (True, False))
            report_times(report, f"key to a new deal, {name}", deals, 50)
            report_times(report, f"other keys, {name}", others, 16)
        seconds = scripted_drill(Path(folder, "scripted")) / 1000
        report.figure(
            "a scripted drill of 1,000 deals", f"{seconds:.1f} s", "< 8 s", met=seconds < 8
        )

    for name, ours, base, unit, most in (
        ("first frame", "empty", "minimal", "ms", 1.35),
        ("first frame, straight into 8 seats", "drill", "minimal", "ms", 1.7),
        ("first frame of practice", "practice", "minimal", "ms", 3),
        ("peak memory of practice", "practice memory", "minimal memory", "MiB", 2.5),
        ("peak memory at the first frame", "empty memory", "minimal memory", "MiB", 1.3),
        ("peak memory after 300 keys", "8 seats memory", "minimal keys memory", "MiB", 1.3),
        ("judge, against that first frame", "judge", "minimal", "ms", 0.7),
        ("first frame, 100,000 answers against none", "full", "empty", "ms", 1.15),
        ("stats, 100,000 answers against none", "full stats", "empty stats", "ms", 1.5),
    ):
        mine, theirs = median(samples[ours]), median(samples[base])
        # Taken within each round, as a machine's speed drifts between rounds.
        ratio = median(a / b for a, b in zip(samples[ours], samples[base], strict=True))
        shown = f"{ratio:.2f}x ({mine:.1f} {unit} against {theirs:.1f})"
        report.figure(name, shown, f"<= {most}x", met=ratio <= most)
    report.finish()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
