"""`aduq stats` and `aduq progress`: showing, moving and clearing what is stored."""

import json
from collections.abc import Iterator
from contextlib import contextmanager

import click

from trainer.cli import options
from trainer.cli.invocation import Invocation
from trainer.cli.options import RefusalError
from trainer.cli.parser import Command, Group
from trainer.cli.running import open_app, uses_full_screen
from trainer.errors import AduqError
from trainer.files.text import user_path
from trainer.learner import history
from trainer.store.facts import count_answers, latest_settings
from trainer.store.profile_store import ProfileStore
from trainer.store.profiles import list_profiles
from trainer.store.settings import saved_rules
from trainer.ui.streams import attended, terminal_width
from trainer.views.stats import stats_in_words, stats_page
from trainer.views.stats_json import stats_json
from trainer.views.text import prose


@click.command(cls=Command)
@options.as_json
@click.pass_obj
def stats(invocation: Invocation, as_json: bool) -> None:
    with open_app(invocation) as app:
        if as_json:
            invocation.console.write(json.dumps(stats_json(app)) + "\n")
        elif not app.profile.exists:
            return  # There is only the notice that says so.
        elif not uses_full_screen(invocation):
            invocation.console.say(*stats_in_words(app))
        else:
            invocation.console.draw(stats_page(app, terminal_width(), with_command=True))


@click.group(cls=Group, invoke_without_command=True)
@click.pass_context
def progress(context: click.Context) -> None:
    if not context.invoked_subcommand:
        raise RefusalError(AduqError("needs-command", known=", ".join(progress.commands)))


@contextmanager
def _store(invocation: Invocation, *, existing: bool = True) -> Iterator[ProfileStore]:
    """Open the profile's store. With `existing`, a name that no profile has is refused."""
    if existing and not invocation.profile.exists:
        known = [profile.name for profile in list_profiles(invocation.home)]
        raise AduqError("no-profile", name=invocation.profile.name, known=known)
    with open_app(invocation) as app:
        assert isinstance(app.store, ProfileStore)
        # What opening it has shown is said now, before it has gone out of date.
        invocation.console.report(app.tr, app.store.notices.pending)
        yield app.store


def _say(invocation: Invocation, key: str, **facts: object) -> None:
    invocation.console.say(prose(invocation.tr(f"report.{key}", **facts)))


@progress.command("export")
@click.argument("file", type=options.PATH)
@click.pass_obj
def export(invocation: Invocation, file: str) -> None:
    from trainer.store.exports import export_text, write_export  # `stats` need not wait for it.

    with _store(invocation) as store:
        facts = store.facts()
    if file == "-":
        invocation.console.write(export_text(facts, store.profile.name, store.bar))
    else:
        write_export(user_path(file), facts, store.profile, store.bar)
        _say(invocation, "exported", n=count_answers(facts), file=file)


@progress.command("import")
@click.argument("file", type=options.PATH)
@click.pass_obj
def import_(invocation: Invocation, file: str) -> None:
    from trainer.store.importing import import_facts, read_source

    source = read_source(user_path(file), invocation.profile, invocation.progress_bar)
    with _store(invocation, existing=False) as store:
        if source.is_damaged:
            _say(invocation, "salvaged", n=count_answers(source.facts))
        may_mix_two_people = store.log.has_answers and source.may_be_anothers(store)
        if may_mix_two_people:
            if not _agrees_to_mix(invocation, source.profile):
                _say(invocation, "kept")
                return
            _say(invocation, "backed-up", file=store.back_up())
        new_facts = import_facts(store, source.facts)
        _say(invocation, "imported", n=count_answers(new_facts))
        our_rules = saved_rules(history.settings(store.log))
        their_rules = saved_rules(latest_settings(source.facts))
        if their_rules != our_rules:
            _say(invocation, "rules-kept", theirs=their_rules.name, ours=our_rules.name)


def _agrees_to_mix(invocation: Invocation, their_name: str | None) -> bool:
    """Warn that two profiles' answers will be mixed and, if a person is there, ask."""
    key = "other-profile" if their_name else "unknown-profile"
    _say(invocation, key, theirs=their_name, ours=invocation.profile.name)
    if not attended():
        return True
    return invocation.console.confirm(invocation.tr("report.confirm-import"))


@progress.command()
@click.option("--yes", is_flag=True)
@click.pass_obj
def reset(invocation: Invocation, yes: bool) -> None:
    with _store(invocation) as store:
        key = "report.confirm-reset" if store.profile.is_default else "report.confirm-reset-of"
        if yes or invocation.console.confirm(invocation.tr(key, name=store.profile.name)):
            _say(invocation, "reset", file=store.reset())
        else:
            _say(invocation, "kept")
