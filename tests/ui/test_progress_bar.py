"""Long work shows how far it has got, in a way that suits the terminal."""

import os
import re
import sys

import pytest

from trainer.language.translator import Phrase, Translator
from trainer.ui.progress_bar import TerminalBar

termios = pytest.importorskip("termios", reason="needs a POSIX pseudo-terminal")


def written(monkeypatch, columns, *, plain=False, term="xterm"):
    """Each line or redrawing that reaches a terminal while a file is read twice."""
    monkeypatch.setenv("TERM", term)
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, columns))
    text = ""
    with os.fdopen(theirs, "w") as stderr, os.fdopen(ours, "rb", buffering=0) as screen:
        monkeypatch.setattr(sys, "stderr", stderr)
        os.set_blocking(ours, False)
        bar = TerminalBar(Translator("en"), plain=plain)
        for _ in range(2):
            with bar(range(5000), 5000, Phrase("report.bar.reading")) as rows:
                for _ in rows:
                    text += (screen.read(4096) or b"").decode()
        print("END", file=stderr, flush=True)
        while "END" not in text:
            text += (screen.read(4096) or b"").decode()
    return re.findall(r"[^\r\n]+", re.sub(r"\x1b\[\?25[hl]", "", text.partition("END")[0]))


@pytest.mark.parametrize("columns", [32, 50, 120])
def test_the_bar_fits_the_window(monkeypatch, columns):
    lines = written(monkeypatch, columns)
    assert lines[-1].endswith("#]  100%")
    assert max(map(len, lines)) < columns


@pytest.mark.parametrize(
    ("columns", "how"), [(80, {"plain": True}), (80, {"term": "dumb"}), (24, {})]
)
def test_in_line_mode_or_with_no_room_it_is_said_once(monkeypatch, columns, how):
    assert written(monkeypatch, columns, **how) == ["Reading progress..."]
