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
from trainer.learner.tally import totals
from trainer.store.facts import count_answers
from trainer.store.profiles import folded, list_profiles
from trainer.store.store import Store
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
        assert isinstance(app.log, Store)
        invocation.console.report(app.tr, app.log.notices)  # Before they have gone out of date.
        yield app.log


def _say(invocation: Invocation, key: str, **facts: object) -> None:
    invocation.console.say(prose(invocation.tr(f"report.{key}", **facts)))


@progress.command("export")
@click.argument("file", type=options.PATH)
@click.pass_obj
def export(invocation: Invocation, file: str) -> None:
    from trainer.store.transfer import export_text, write_export  # `stats` need not wait for it.

    with _store(invocation) as store:
        facts = store.facts()
    if file == "-":
        invocation.console.write(export_text(facts, store.profile.name))
    else:
        write_export(user_path(file), facts, store.profile)
        _say(invocation, "exported", n=count_answers(facts), file=file)


@progress.command("import")
@click.argument("file", type=options.PATH)
@click.pass_obj
def import_(invocation: Invocation, file: str) -> None:
    from trainer.store.transfer import read_transfer, take_in

    transfer = read_transfer(user_path(file), invocation.profile)
    with _store(invocation, existing=False) as store:
        ours, theirs = store.profile.name, transfer.profile
        if transfer.damaged:
            _say(invocation, "salvaged", n=count_answers(transfer.facts))
        if theirs and folded(theirs) != folded(ours) and totals(store).graded.of:
            _say(invocation, "other-profile", theirs=theirs, ours=ours)
            if attended() and not invocation.console.confirm(
                invocation.tr("report.confirm-import")
            ):
                _say(invocation, "kept")
                return
            _say(invocation, "backed-up", file=store.back_up())
        _say(invocation, "imported", n=count_answers(take_in(store, transfer.facts)))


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
