"""Start-up, memory and repaint, in turn with a minimal prompt_toolkit application. Linux only."""

import compileall
import re
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import trainer
from benchmarks.history import fill
from benchmarks.report import Report, p95
from benchmarks.terminal import Terminal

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


def whole_run(arguments: list[str], home: Path) -> float:
    start = time.perf_counter()
    subprocess.run(ADUQ + arguments, env=_settings(home), check=True, stdout=subprocess.DEVNULL)
    return 1000 * (time.perf_counter() - start)


def repaints(
    arguments: list[str], home: Path, key: Callable[[str], str]
) -> tuple[list[float], float]:
    """Milliseconds from each of 500 keys to the end of its frame, and peak memory after them."""
    terminal = Terminal(ADUQ + arguments, _settings(home))
    text = terminal.wait("Esc")
    times = []
    for _ in range(500):
        pressed = key(text)
        start = time.perf_counter()
        terminal.child.send(pressed)
        drawn, end = terminal.read(10), time.perf_counter()
        assert drawn, text
        while data := terminal.read(0.03):  # The frame ends with the last bytes before a silence.
            drawn, end = drawn + data, time.perf_counter()
        times.append(1000 * (end - start))
        terminal.draw(drawn)
        text = terminal.text
    return times, _peak_mebibytes(terminal)


def minimal_after_keys(home: Path) -> float:
    terminal = Terminal([sys.executable, "-c", MINIMAL], _settings(home))
    terminal.wait("Esc")
    for _ in range(500):
        terminal.child.send("3")
        terminal.read(0.005)
    return _peak_mebibytes(terminal)


def player(seed: int) -> Callable[[str], str]:
    """Keys that always do something. It guesses, so the long feedback on misses is drawn."""
    rng = Random(seed)

    def key(screen: str) -> str:
        if "Value of seat" in screen:
            return rng.choice("03456789")
        if "Which seat wins" in screen:
            return screen[screen.index(" answer  ") - 1]
        return rng.choice("12345") if "Which step decides" in screen else " "

    return key


def main(rounds: int = 41) -> None:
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
            ):
                elapsed, memory = first_frame(command, home)
                samples[name].append(elapsed)
                samples[f"{name} memory"].append(memory)
            samples["judge"].append(whole_run(["judge", "4|5 5|5", "-", "0|3 3|3"], empty))
            samples["empty stats"].append(whole_run(["stats"], empty))
            samples["full stats"].append(whole_run(["stats"], full))

        samples["minimal keys memory"].append(minimal_after_keys(empty))
        for name, arguments, home in (
            ("8 seats", ["drill", "--players", "8", "--count", "999", "--seed", "1"], empty),
            ("practice, 100,000 answers", ["practice", "--count", "999", "--seed", "1"], full),
        ):
            times, memory = repaints(arguments, home, player(1))
            samples[f"{name} memory"].append(memory)
            shown = f"p95 {p95(times):.1f} ms, median {median(times):.1f}, worst {max(times):.1f}"
            report.figure(f"key to repaint, {name}", shown, "p95 < 16 ms", met=p95(times) < 16)

    for name, ours, base, unit, most in (
        ("first frame", "empty", "minimal", "ms", 1.3),
        ("first frame, straight into 8 seats", "drill", "minimal", "ms", 1.3),
        ("peak memory at the first frame", "empty memory", "minimal memory", "MiB", 1.3),
        ("peak memory after 500 keys", "8 seats memory", "minimal keys memory", "MiB", 1.3),
        ("judge, against that first frame", "judge", "minimal", "ms", 0.7),
        ("first frame, 100,000 answers against none", "full", "empty", "ms", 1.1),
        ("stats, 100,000 answers against none", "full stats", "empty stats", "ms", 3),
    ):
        mine, theirs = median(samples[ours]), median(samples[base])
        # Taken within each round, as a machine's speed drifts between rounds.
        ratio = median(a / b for a, b in zip(samples[ours], samples[base], strict=True))
        shown = f"{ratio:.2f}x ({mine:.1f} {unit} against {theirs:.1f})"
        report.figure(name, shown, f"<= {most}x", met=ratio <= most)
    report.finish()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
