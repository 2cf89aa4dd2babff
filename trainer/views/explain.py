"""A verdict in words. Every sentence is read from the trace."""

from collections.abc import Collection, Iterable

from trainer.engine.misprint import MISPRINT
from trainer.engine.showdown import STEPS, Cut, judge, step_number
from trainer.engine.tiles import QIU, Hand, Table, Tile
from trainer.quiz.questions import Ask, Question
from trainer.views.text import Line, Span, indent, prose
from trainer.words import Words


def seat_lines(words: Words, table: Table) -> list[Line]:
    return [
        prose(f"{words('table.seat', seat=seat)}: {hand or words('table.sits-out')}")
        for seat, hand in enumerate(table.seats, 1)
    ]


def seat_list(words: Words, seats: Collection[int]) -> str:
    return words("word.seats", n=len(seats), seats=words.listing(seats))


def step_names(words: Words) -> list[str]:
    return [f"{number} {words(f'step.{step}')}" for number, step in enumerate(STEPS, 1)]


def step_menu(words: Words) -> str:
    return f"{words('ask.steps')} {', '.join(step_names(words))}"


def arithmetic(words: Words, hand: Hand) -> str:
    form = "sum.small" if hand.total == hand.value else "sum.large"
    text = words(
        form, first=hand.first.pips, second=hand.second.pips, total=hand.total, value=hand.value
    )
    return (words("sum.qiu", sum=text) if hand.value == QIU else text) + "."


def arithmetic_and_value(words: Words, hand: Hand) -> str:
    return f"{arithmetic(words, hand)} {words('grade.value', value=hand.value)}"


def sums(words: Words, table: Table, seats: Iterable[int]) -> list[Line]:
    return [prose(words("sum.seat", seat=s, sum=arithmetic(words, table.hands[s]))) for s in seats]


def tile_at(step: str, hand: Hand) -> Tile | None:
    """The tile that a hand puts up at a tie-break."""
    match step:
        case "double" | "higher-double":
            return hand.doubles[0] if hand.doubles else None
        case "heaviest-tile" | "higher-end":
            return hand.heaviest
    return None


def step_sentence(words: Words, table: Table, cut: Cut) -> str:
    story = _story(words, table, cut)
    return words("explain.step", **_named(words, cut.step), story=story)


def _named(words: Words, step: str) -> dict[str, object]:
    return {"number": step_number(step), "name": words(f"step.{step}")}


def _story(words: Words, table: Table, cut: Cut) -> str:
    step, left, out = cut
    hands, leader = table.hands, table.hands[left[0]]
    decided = len(left) == 1

    def tiles(seats: Iterable[int], form: str = "explain.held") -> str:
        return words.listing(
            words(form, tile=tile_at(step, hands[s]), seat=s, pips=hands[s].heaviest.pips)
            for s in seats
        )

    def and_out(sentence: str) -> str:
        return (
            f"{sentence} {words('explain.out', seats=seat_list(words, out))}" if out else sentence
        )

    two = "-two" if len(left) == 2 else ""
    match step:
        case "value" if decided:
            runner_up = max(hands[seat].value for seat in out)
            return words("explain.value-won", seat=left[0], value=leader.value, next=runner_up)
        case "value":
            seats = seat_list(words, left)
            return and_out(words("explain.value-tied", seats=seats, value=leader.value))
        case "double" if not leader.doubles:
            return words(f"explain.no-doubles{two}")
        case "double" if not out:
            return words(f"explain.all-doubles{two}", tiles=tiles(left))
        case "double" if decided:
            tile, seats = leader.doubles[0], seat_list(words, out)
            return words("explain.one-double", seat=left[0], tile=tile, seats=seats, n=len(out))
        case "double":
            return words(
                "explain.some-doubles", tiles=tiles(left), seats=seat_list(words, out), n=len(out)
            )
        case "higher-double" if not leader.doubles:
            return words("explain.nothing-to-compare")
        case "higher-double":
            return words("explain.beats", best=tiles(left), rest=tiles(out))
        case "heaviest-tile" if decided:
            form = "explain.weighed"
            return words("explain.beats", best=tiles(left, form), rest=tiles(out, form))
        case "heaviest-tile":
            return and_out(
                words("explain.weight-tied", tiles=tiles(left), pips=leader.heaviest.pips)
            )
        case _:
            end = leader.heaviest.high
            return words("explain.end-won", best=tiles(left), rest=tiles(out), end=end)


def why_it_fell(words: Words, table: Table, seat: int) -> str:
    verdict = judge(table)
    step = verdict.fell_at(seat)
    assert step, "only a losing seat falls"
    mine, best = (
        hand.value if step == "value" else tile_at(step, hand)
        for hand in (table.hands[seat], table.hands[verdict.winner])
    )
    reason = words(f"fell.{step}", mine=mine, best=best)
    return words("grade.pick", seat=seat, number=step_number(step), reason=reason)


def steps(words: Words, table: Table) -> list[Line]:
    return [prose(step_sentence(words, table, cut)) for cut in judge(table).steps]


def conclusion(words: Words, table: Table) -> list[Line]:
    """The step that decided, with a note where the verdict goes beyond the written rules."""
    verdict = judge(table)
    last = verdict.steps[-1]
    finalists = [table.hands[seat] for seat in last.left + last.out]
    notes = {
        "note.house-rule": verdict.house_rule,
        "note.blank": last.step in ("double", "higher-double")
        and any(hand.doubles == (Tile(0, 0),) for hand in finalists),
        "note.two-doubles": last.step == "higher-double"
        and any(len(hand.doubles) == 2 for hand in finalists),
        "note.misprint": table is MISPRINT,
    }
    decides = words("explain.decides", **_named(words, last.step), seat=verdict.winner)
    return [
        [Span(decides, "strong")],
        *(prose(words(n), "note") for n, due in notes.items() if due),
    ]


def explanation(words: Words, table: Table, counted: Collection[int] = ()) -> list[Line]:
    """All of it, but for the sums of the seats that were `counted` just before."""
    lines = indent(sums(words, table, (seat for seat in table.hands if seat not in counted)))
    if table.contested:
        lines += indent(steps(words, table)) + conclusion(words, table)
    return lines


def answer_sentence(words: Words, question: Question) -> str:
    match question.ask:
        case Ask.WINNER:
            return words("grade.winner", seat=question.answer)
        case Ask.STEP:
            return words("grade.step", number=question.answer)
    return words("grade.value", value=question.answer)


def hint(words: Words, question: Question, nth: int) -> Line:
    """The hints go a step at a time. The last is the answer, and repeats."""
    table = question.table
    if question.ask is Ask.VALUE:
        one, other = question.hand
        hints = [
            words(
                "hint.count", first=one, first_pips=one.pips, second=other, second_pips=other.pips
            ),
            words("hint.total", total=question.hand.total),
        ]
    else:
        values = ("-" if value is None else str(value) for value in table.values)
        hints = [
            words("hint.values", values=", ".join(values)),
            *(step_sentence(words, table, cut) for cut in judge(table).steps),
        ]
    hints.append(answer_sentence(words, question))
    return prose(words("hint.line", hint=hints[min(nth, len(hints)) - 1]), "note")
