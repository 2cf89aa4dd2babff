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
    locale_name = _locale_name()
    is_c_locale = locale_name in ("C", "POSIX") or os.environ.get("LC_ALL", "").startswith("C.")
    if is_c_locale:
        return "en"
    if not locale_name and sys.platform == "win32":
        # Windows may spell the language out, as in `Indonesian_Indonesia`.
        windows_name, _encoding = locale.getlocale()
        locale_name = (windows_name or "").replace("Indonesian", "id")
    preferred = os.environ.get("LANGUAGE", "").split(":")
    for name in [*preferred, locale_name]:
        # A name such as `id_ID.UTF-8` starts with the code of its language.
        code = re.split(r"[-_.@]", name)[0].lower()
        if code in LANGUAGES:
            return code
    return "en"


def _locale_name() -> str:
    """Return the locale that the environment sets for messages, or else an empty text."""
    for variable in ("LC_ALL", "LC_MESSAGES", "LANG"):
        if name := os.environ.get(variable):
            return name
    return ""
