"""`aduq stats` and `aduq progress`: showing, moving and clearing what is stored."""

import json
from collections.abc import Iterator
from contextlib import contextmanager

import click

from trainer.cli import options
from trainer.cli.invocation import Invocation
from trainer.cli.options import RefusalError
from trainer.cli.parser import Command, Group
from trainer.cli.running import open_app
from trainer.errors import AduqError
from trainer.files.text import user_path
from trainer.store.profiles import folded, list_profiles
from trainer.store.records import count_answers
from trainer.store.store import Store
from trainer.store.transfer import export_text, read_transfer, write_export
from trainer.tutor.mistakes.known import as_wrong_rule, look_up
from trainer.tutor.mistakes.wrong_rules import WrongRule
from trainer.ui.streams import attended, page_width
from trainer.views.stats import stats_json, stats_page
from trainer.views.text import prose


@click.command(cls=Command)
@options.as_json
@click.pass_obj
def stats(invocation: Invocation, as_json: bool) -> None:
    with open_app(invocation) as app:
        if as_json:
            invocation.console.write(json.dumps(stats_json(app)) + "\n")
        elif app.profile.exists:  # Otherwise there is only the notice that says so.
            invocation.console.say(*stats_page(app, page_width()))


def learners_rules(invocation: Invocation) -> WrongRule:
    """Return the rules as the tutor has found the learner to play them."""
    with open_app(invocation) as app:
        return as_wrong_rule(
            look_up(app.progress.findings.mistakes(app.rules), app.rules), app.rules
        )


@click.group(cls=Group, invoke_without_command=True)
@click.pass_context
def progress(context: click.Context) -> None:
    if not context.invoked_subcommand:
        raise RefusalError(AduqError("needs-command", known=", ".join(progress.commands)))


@contextmanager
def _store(invocation: Invocation, *, existing: bool = True) -> Iterator[Store]:
    if existing and not invocation.profile.exists:
        known = [profile.name for profile in list_profiles(invocation.home)]
        raise AduqError("no-profile", name=invocation.profile.name, known=known)
    with open_app(invocation) as app:
        assert isinstance(app.store, Store)
        yield app.store


def _say(invocation: Invocation, key: str, **facts: object) -> None:
    invocation.console.say(prose(invocation.tr(f"report.{key}", **facts)))


@progress.command("export")
@click.argument("file", type=options.PATH)
@click.pass_obj
def export(invocation: Invocation, file: str) -> None:
    with _store(invocation) as store:
        records, name = store.records(), store.profile.name
    if file == "-":
        invocation.console.write(export_text(records, name))
    else:
        write_export(user_path(file), records, name)
        _say(invocation, "exported", n=count_answers(records), file=file)


@progress.command("import")
@click.argument("file", type=options.PATH)
@click.pass_obj
def import_(invocation: Invocation, file: str) -> None:
    transfer = read_transfer(user_path(file))
    with _store(invocation, existing=False) as store:
        ours, theirs = store.profile.name, transfer.profile
        if transfer.damaged:
            _say(invocation, "salvaged", n=count_answers(transfer.records))
        if theirs and folded(theirs) != folded(ours) and store.progress.learner.answers:
            _say(invocation, "other-profile", theirs=theirs, ours=ours)
            if attended() and not invocation.console.confirm(
                invocation.tr("report.confirm-import")
            ):
                _say(invocation, "kept")
                return
            _say(invocation, "backed-up", file=store.back_up())
        _say(invocation, "imported", n=store.merge(transfer.records))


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
