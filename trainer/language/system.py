"""The language that the system asks for."""

import locale
import os
import re
import sys

from trainer.language.translator import LANGUAGES


def system_language() -> str:
    """As gettext has it: the first that we speak of `LANGUAGE`'s list, or else the locale's."""
    names = os.environ.get("LANGUAGE", "").split(":")
    names.append(next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), ""))
    if not names[-1] and sys.platform == "win32":
        names.append((locale.getlocale()[0] or "").replace("Indonesian", "id"))
    codes = (re.split(r"[-_.@]", name)[0].lower() for name in names)
    return next((code for code in codes if code in LANGUAGES), "en")
