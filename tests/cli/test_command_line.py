"""A command that is printed for Windows gives its words unchanged, in cmd and in PowerShell."""

import pytest

from tests.support import aduq, stats
from trainer.command_line import for_windows


@pytest.mark.parametrize(
    "word", ["Tom&Jerry", "Ma'ruf", "Siti Nur", "a;b", "value,double", "(x)", "@Ani", "a|b>c^", ""]
)
def test_a_word_that_a_shell_would_cut_is_quoted(word):
    assert for_windows(["--profile", word]) == f'aduq --profile "{word}"'


def test_a_plain_word_or_path_is_not():
    words = ["progress", "import", r"C:\Users\Ani\progress-backup-1.db", "--profile", "Ani"]
    assert for_windows(words).split() == ["aduq", *words]


@pytest.mark.parametrize(
    ("word", "written"),
    [
        ("$HOME", '"$HOME"'),
        ("Ma`ruf", '"Ma`ruf"'),
        ('a"&b', '"a""&b"'),
        ("a%PATH%b", '"a"%"PATH"%"b"'),
        ("C:\\a$\\", '"C:\\a$\\\\"'),
        ("a\u201db", '"a\u201db"'),
    ],
)
def test_what_a_shell_would_expand_within_quotes_stays_text(word, written):
    assert for_windows(["--profile", word]) == f"aduq --% --profile {written}"


def test_the_sign_for_powershell_is_dropped_when_cmd_passes_it_on(home):
    aduq("--%", "drill", "--ask", "values", "--profile", "A$AP", typed="1\n")
    assert stats("--profile", "A$AP")["answers"] == 1
