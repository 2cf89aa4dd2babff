"""Time and memory at a large size and at ten times that, up to the stated limits. Linux only."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.report import Report

Job = tuple[list[str], str]  # Arguments, and standard input.

_PART = '[[part]]\nsay = "{text}"\nask = ["4|5 5|5", "-", "0|3 3|3"]\n'
_PAGE = 4096  # Bytes.
_TABLE = "4|5 5|5; -; 0|3 3|3\n"


def lesson(folder: Path, parts: int) -> Job:
    path = folder / "long.toml"
    path.write_text('format = 1\ntitle = "Long"\n' + _PART.format(text="word " * 190) * parts)
    return ["learn", str(path)], "9\n9\n1\n3\n" * parts


def quiz(mode: str, _: Path, deals: int) -> Job:
    return [mode, "--count", str(deals), "--seed", "1"], "1\n2\n3\n4\n" * 6 * deals


def _run(folder: Path, *arguments: str) -> None:
    """Prepare a job in another process, whose memory the measured one then cannot inherit."""
    env = os.environ | {"ADUQ_HOME": str(folder), "PYTHONPATH": str(Path.cwd())}
    command = [sys.executable, *arguments]
    subprocess.run(command, cwd=folder, env=env, check=True, stdout=subprocess.DEVNULL)


def _fill(folder: Path, answers: int) -> None:
    code = "import sys, pathlib, benchmarks.history as h; h.fill(pathlib.Path(), int(sys.argv[1]))"
    _run(folder, "-c", code, str(answers))


def export(folder: Path, answers: int) -> Job:
    _fill(folder, answers)
    return ["progress", "export", str(folder / "export.json")], ""


def import_(folder: Path, answers: int) -> Job:
    source = folder / "source"
    source.mkdir()
    _fill(source, answers)
    _run(source, "-m", "trainer", "progress", "export", "export.json")
    return ["progress", "import", str(source / "export.json")], ""


def repair(folder: Path, answers: int) -> Job:
    """Overwrite one page among the answers. A drill then finds it, and repairs the file."""
    _fill(folder, answers)
    with (folder / "progress.db").open("r+b") as file:
        file.seek(answers // 30 * _PAGE)
        file.write(b"\xff" * _PAGE)
    return ["drill", "--count", "1"], "1\n"


JOBS: dict[str, tuple[int, Callable[[Path, int], Job]]] = {
    "a lesson, parts": (100, lesson),
    "a drill, deals": (1000, partial(quiz, "drill")),
    "practice, deals": (200, partial(quiz, "practice")),
    "an HTML sheet, deals": (1000, lambda _, n: (["sheet", "--format=html", f"--count={n}"], "")),
    "judge, lines": (10_000, lambda _, n: (["judge", "--json"], _TABLE * n)),
    "judge, characters a line": (900, lambda _, n: (["judge"], f"12 34{' ,' * (n // 2)}\n" * 500)),
    "an export, answers": (10_000, export),
    "an import, answers": (10_000, import_),
    "a repair, answers": (10_000, repair),
}


def measure(job: Callable[[Path, int], Job], size: int) -> tuple[float, float]:
    """Seconds and peak mebibytes."""
    with TemporaryDirectory() as name:
        arguments, typed = job(Path(name), size)
        Path(name, "typed").write_text(typed)
        with Path(name, "typed").open() as stdin:
            start = time.perf_counter()
            process = subprocess.Popen(
                [sys.executable, "-m", "trainer", *arguments],
                stdin=stdin,
                stdout=subprocess.DEVNULL,
                env=os.environ | {"ADUQ_HOME": name},
            )
            _, status, usage = os.wait4(process.pid, 0)
        assert status == 0, arguments
        return time.perf_counter() - start, usage.ru_maxrss / 1024


def main() -> None:
    report = Report()
    for name, (size, job) in JOBS.items():
        (seconds, memory), (more_seconds, more_memory) = measure(job, size), measure(job, 10 * size)
        shown = (
            f"{seconds:.1f} s, {memory:.0f} MiB; then {more_seconds:.1f} s, {more_memory:.0f} MiB"
        )
        growth = max(more_seconds / seconds, more_memory / memory)
        report.figure(f"{name}: {size}; then {10 * size}", shown, "<= 12x", met=growth <= 12)
    report.finish()


if __name__ == "__main__":
    main()
