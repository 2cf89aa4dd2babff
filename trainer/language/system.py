"""The language that the system asks for."""

import locale
import os
import re
import sys

from trainer.language.translator import LANGUAGES


def system_language() -> str:
    """Return the first language that we speak of `LANGUAGE`'s list, or else the locale's.

    As in gettext, the C locale means English, whatever `LANGUAGE` says.
    """
    name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if name in ("C", "POSIX") or os.environ.get("LC_ALL", "").startswith("C."):
        return "en"
    if not name and sys.platform == "win32":
        name = (locale.getlocale()[0] or "").replace("Indonesian", "id")
    names = [*os.environ.get("LANGUAGE", "").split(":"), name]
    codes = (re.split(r"[-_.@]", name)[0].lower() for name in names)
    return next((code for code in codes if code in LANGUAGES), "en")
