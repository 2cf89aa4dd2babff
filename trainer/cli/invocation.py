"""What holds for one run of the program, whatever the command."""

import os
import sys
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise, takewhile

from trainer.engine.rulesets import Ruleset
from trainer.language.system import system_language
from trainer.language.translator import LANGUAGES, Translator
from trainer.storage.folder import data_folder
from trainer.storage.profiles import DEFAULT, Profile, find_profile, new_profile_notice
from trainer.storage.settings import LANGUAGE, peek_settings, saved_rules
from trainer.ui.streams import write


class Invocation:
    """`--lang` and `--profile` are read ahead of parsing, as help and errors need them too."""

    def __init__(self, arguments: Sequence[str]) -> None:
        flags = takewhile(lambda argument: argument != "--", arguments)
        tokens = [t for a in flags for t in (a.split("=", 1) if a.startswith("--") else [a])]
        self._given = dict(pairwise(tokens))
        self.home = data_folder()
        self.plain = False
        self.rules_flag: Ruleset | None = None

    @cached_property
    def profile(self) -> Profile:
        name = self._given.get("--profile", os.environ.get("ADUQ_PROFILE", "").strip() or DEFAULT)
        return find_profile(self.home, name)

    @cached_property
    def _settings(self) -> dict[str, str]:
        try:
            return peek_settings(self.profile.folder)
        except ValueError:  # A bad name is for the command to report, in some language.
            return {}

    @cached_property
    def tr(self) -> Translator:
        """`--lang`, then the profile's choice, then the system's, then English."""
        language = self._given.get("--lang", "").lower() or self._settings.get(LANGUAGE, "")
        return Translator(language if language in LANGUAGES else system_language())

    @property
    def rules(self) -> Ruleset:
        """`--rules`, then the profile's choice, then the standard ones."""
        return self.rules_flag or saved_rules(self._settings)

    def warn_of_new_profile(self) -> None:
        """For a command that opens no store, which would otherwise say it."""
        if not self.profile.exists:
            write(sys.stderr, new_profile_notice(self.home, self.profile).explain(self.tr) + "\n")
