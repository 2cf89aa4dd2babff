"""What holds for one run of the program, whatever the command."""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from trainer.command_line import command_line
from trainer.errors import AduqError
from trainer.game.rulesets import Ruleset
from trainer.language.system import system_language
from trainer.language.translator import LANGUAGES, Translator
from trainer.store.profiles import (
    Profile,
    data_folder,
    find_profile,
    name_from_environment,
    new_profile_notice,
)
from trainer.store.settings import LANGUAGE, peek_settings, saved_rules
from trainer.ui.line.console import Console
from trainer.ui.progress_bar import TerminalBar


def _is_on(variable: str) -> bool:
    """Whether an environment variable is set, and not to something that means no."""
    return os.environ.get(variable, "").strip().lower() not in ("", "0", "no", "false", "off")


@dataclass
class Invocation:
    """The values of the flags that every command takes. They start from the environment."""

    home: Path = field(default_factory=data_folder)
    profile_name: str = field(default_factory=name_from_environment)
    language: str = ""
    rules_flag: Ruleset | None = None
    plain: bool = field(default_factory=lambda: _is_on("ADUQ_PLAIN"))
    ascii_only: bool = field(default_factory=lambda: _is_on("ADUQ_ASCII"))
    no_mouse: bool = field(default_factory=lambda: _is_on("ADUQ_NO_MOUSE"))

    @property
    def profile(self) -> Profile:
        return find_profile(self.home, self.profile_name)

    @cached_property
    def console(self) -> Console:
        return Console(ascii_only=self.ascii_only)

    @cached_property
    def _settings(self) -> dict[str, str]:
        with suppress(AduqError):  # A bad name is for the command to report, in some language.
            return peek_settings(self.profile.database)
        return {}

    @cached_property
    def tr(self) -> Translator:
        """The language of `--lang`, or else the profile's, the system's, or English."""
        language = self.language or self._settings.get(LANGUAGE, "")
        if language not in LANGUAGES:
            language = system_language()
        return Translator(language)

    @property
    def rules(self) -> Ruleset:
        """The rules of `--rules`, or else the profile's, or the standard ones."""
        return self.rules_flag or saved_rules(self._settings)

    @cached_property
    def progress_bar(self) -> TerminalBar:
        return TerminalBar(self.tr, plain=self.plain)

    def command(self, *arguments: str) -> str:
        """Write out a command that, when pasted, keeps to this run's profile and rules."""
        words = list(arguments)
        if self.rules_flag:
            words += ["--rules", self.rules_flag.argument]
        return command_line(*words, *self.profile.flags)

    def warn_of_new_profile(self) -> None:
        """Say that the profile is new. A command that opens the store need not, as that does."""
        if not self.profile.exists:
            self.console.warn(new_profile_notice(self.home, self.profile).explain(self.tr))
