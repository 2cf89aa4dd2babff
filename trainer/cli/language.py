"""Which language to speak."""

import locale
import os
import re
import sys
from collections.abc import Sequence
from itertools import pairwise

from trainer.progress.folder import data_folder, saved_language
from trainer.words import LANGUAGES, Words


def choose_words(arguments: Sequence[str]) -> Words:
    """`--lang`, then the saved choice, then the locale, then English.

    The flag is looked for ahead of parsing, since help and usage errors need it too.
    """
    tokens = [token for argument in arguments for token in argument.split("=", 1)]
    asked = [value.lower() for flag, value in pairwise(tokens) if flag == "--lang"]
    language = asked[-1] if asked else saved_language(data_folder())
    return Words(next(code for code in (language, _locale(), "en") if code and code in LANGUAGES))


def _locale() -> str:
    name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if not name and sys.platform == "win32":
        name = (locale.getlocale()[0] or "").replace("Indonesian", "id")
    return re.split(r"[-_.@]", name)[0].lower()
