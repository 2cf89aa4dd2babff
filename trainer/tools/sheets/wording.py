"""What a worksheet says, in any format."""

from trainer.game.questions import QuestionKind, StepQuestion, ValueQuestion, WinnerQuestion
from trainer.game.rulesets import STANDARD, Ruleset
from trainer.game.showdown import judge
from trainer.language.translator import Phrase, Translator
from trainer.tools.sheets.worksheet import Problem, Worksheet
from trainer.views.explanation import Explanation, step_names
from trainer.views.text import Line, indent, paragraphs, prose


def title(tr: Translator, sheet: Worksheet) -> str:
    name = tr("report.sheet.title")
    return f"{name}: {tr.pick(sheet.title)}" if sheet.title else name


def instructions(tr: Translator, sheet: Worksheet) -> list[Line]:
    """Return the lines at the top of a sheet, which speak only of what it asks."""
    tasks = {task(tr, problem, "write") for problem in sheet.problems}
    lines = [prose(tasks.pop() if len(tasks) == 1 else tr("report.sheet.fill-in"))]
    own_problems = [problem for problem in sheet.problems if problem.rules == sheet.rules]
    if sheet.rules != STANDARD and own_problems:
        lines.append(prose(rules_in_use(tr, sheet.rules)))
    blanks = {kind for problem in own_problems for kind in problem.blanks}
    return lines + _how_to_answer(tr, sheet.rules, blanks, sheet.steps_offered)


def task(tr: Translator, problem: Problem, verb: str) -> str:
    """Say in a sentence what is asked about a deal. `verb` is "write" or "work-out"."""
    things = [Phrase(f"report.sheet.ask.{kind.kind}") for kind in problem.blanks]
    seats = problem.seats_to_count
    if seats and not problem.table.contested:
        things[0] = Phrase("report.sheet.ask.lone-value")
    elif seats and len(seats) < problem.table.players:
        things[0] = Phrase("report.sheet.ask.some-values", n=len(seats), seats=seats)
    return tr(f"report.sheet.{verb}", things=things)


def rules_in_use(tr: Translator, rules: Ruleset) -> str:
    return tr("game.page.in-use", name=rules.name)


def _how_to_answer(
    tr: Translator, rules: Ruleset, blanks: set[QuestionKind], steps_offered: int | None = None
) -> list[Line]:
    lines = []
    if rules.can_draw and blanks - {ValueQuestion}:
        lines.append(prose(tr("report.sheet.draw")))
    if StepQuestion in blanks:
        steps = ", ".join(step_names(tr, rules)[:steps_offered])
        lines.append(prose(tr("quiz.options.step", options=steps)))
    return lines


def before_deal(tr: Translator, sheet: Worksheet, problem: Problem) -> list[Line]:
    """Return what stands before a deal on paper: a lesson's words, or the deal's own rules."""
    lines = say(tr, problem) if problem.opens_part else []
    if problem.rules != sheet.rules:
        lines.append(prose(tr("report.sheet.own-rules", name=problem.rules.name)))
        lines += _how_to_answer(tr, problem.rules, set(problem.blanks))
    return lines


def say(tr: Translator, problem: Problem) -> list[Line]:
    return paragraphs(tr.pick(problem.part.say)) if problem.part else []


def blank_label(tr: Translator, kind: QuestionKind) -> str:
    return tr(f"report.sheet.blank.{kind.kind}")


def short_answer(tr: Translator, problem: Problem) -> str:
    """Return just what belongs in a deal's blanks.

    >>> from trainer import parse_table
    >>> from trainer.game.questions import GRADED
    >>> short_answer(Translator(), Problem(parse_table("2|4 3|3; 1|5 0|6"), STANDARD, GRADED))
    'values 2, 2; winner seat 1; step 2'
    """
    table = problem.table
    blanks = problem.blanks
    answers = []
    if seats := problem.seats_to_count:
        values = ", ".join(str(table.hands[seat].value) for seat in seats)
        answers.append(tr("report.sheet.filled.values", n=len(seats), values=values))
    if blanks == [ValueQuestion]:
        return answers[0]
    verdict = judge(table, problem.rules)
    if verdict.is_draw:
        answers.append(tr("report.sheet.filled.draw"))
    if verdict.winner and WinnerQuestion in blanks:
        answers.append(tr("report.sheet.filled.winner", seat=verdict.winner))
    if verdict.winner and StepQuestion in blanks:
        answers.append(tr("report.sheet.filled.step", number=len(verdict.steps)))
    return "; ".join(answers)


def answer_heading(tr: Translator, number: int, problem: Problem) -> str:
    return tr("report.sheet.answer", number=number, answer=short_answer(tr, problem))


def working(tr: Translator, problem: Problem) -> list[Line]:
    """Return the rest of a deal's answer: how it is worked out, and any note of a lesson's."""
    explanation = Explanation(tr, problem.table, problem.rules, problem.names)
    if problem.blanks == [ValueQuestion]:
        lines = indent(explanation.sums(problem.seats_to_count))
    else:
        lines = explanation.answer_key()
    if problem.part:
        lines += paragraphs(tr.pick(problem.part.note))
    return lines
