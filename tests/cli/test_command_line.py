"""A command that is printed for Windows gives its words unchanged, in cmd and in PowerShell."""

import pytest

from trainer.command_line import for_windows


@pytest.mark.parametrize(
    "word",
    ["Tom&Jerry", "Ma'ruf", "Siti Nur", "a;b", "value,double", "(x)", "@Ani", "a|b>c^", "100%", ""],
)
def test_a_word_that_a_shell_would_cut_is_quoted(word):
    assert for_windows(["--profile", word]) == f'aduq --profile "{word}"'


def test_a_plain_word_or_path_is_not():
    words = ["progress", "import", r"C:\Users\Ani\progress-backup-1.db", "--profile", "Ani"]
    assert for_windows(words).split() == ["aduq", *words]


@pytest.mark.parametrize(
    ("word", "written"),
    [
        ("$HOME", "'$HOME'"),
        ("Ma`ruf", "'Ma`ruf'"),
        ('a"&b', """'a"&b'"""),
        ("a%PATH%b", "'a%PATH%b'"),
        ("C:\\a b\\", "'C:\\a b\\'"),
        ("Ma'ruf $ Ma\u2019ruf", "'Ma''ruf $ Ma\u2019\u2019ruf'"),
    ],
)
def test_a_word_that_is_safe_in_only_one_shell_is_written_for_powershell(word, written):
    assert for_windows(["--profile", word]) == f"aduq --profile {written} # for PowerShell"
