"""A verdict in words. Every sentence is read from the trace, and worded by the steps themselves."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from trainer.game.questions import NOBODY
from trainer.game.rulesets import STANDARD, Ruleset
from trainer.game.showdown import Verdict, judge
from trainer.game.tiles import QIU, Hand, LoneTile, Table, Tile
from trainer.game.what_if import Change, smallest_change, strength
from trainer.language.translator import Phrase, Translator
from trainer.notation.documented import MISPRINT
from trainer.views.text import Line, Span, capitalised, columns, indent, prose


class Rung(NamedTuple):
    """One step of a showdown, or several in a row that had nothing to compare."""

    label: str
    story: str
    decides: bool


def seat_lines(
    tr: Translator, table: Table, only: Collection[int] = (), names: Mapping[int, str] | None = None
) -> list[Line]:
    """Write a line for each seat, or for `only` some, with any name at its end."""
    if isinstance(table, LoneTile):
        return [prose(tr("game.tile-line", tile=table.tile))]
    named = {seat: f" ({name})" for seat, name in (names or {}).items()}
    return [
        prose(f"{tr('game.seat', seat=seat)}: {hand or tr('game.sits-out')}{named.get(seat, '')}")
        for seat, hand in enumerate(table.seats, 1)
        if not only or seat in only
    ]


def step_names(tr: Translator, rules: Ruleset) -> list[str]:
    return [f"{number} {tr(step.name)}" for number, step in enumerate(rules.steps, 1)]


def addition(one: int, other: int) -> str:
    """Add two numbers and drop any tens, briefly enough to stand under a hand's cards."""
    total = one + other
    return f"{one} + {other} = {total}" + (f" -> {total % 10}" if total > 9 else "")


def short_sum(hand: Hand) -> str:
    return addition(hand.first.pips, hand.second.pips)


def arithmetic(
    tr: Translator, hand: Hand, example: str | None = None, *, names_qiu: bool = True
) -> str:
    """Return a hand's sum. One documented example shows the written rules' two ways."""
    first, second, total, value = hand.first.pips, hand.second.pips, hand.total, hand.value
    if example == "hand-4":
        tiles = " + ".join(f"[{tile.low}+{tile.high}]" for tile in hand)
        text = f"{tiles} = {first}+{second} = {total}"
        text = tr("game.sum.both-ways", sum=text, total=total, tens=total - value, value=value)
    else:
        form = "game.sum.small" if total == value else "game.sum.large"
        text = tr(form, first=first, second=second, total=total, value=value)
    return tr("game.sum.qiu", sum=text) if value == QIU and names_qiu else text


class Explanation:
    """What there is to say of one table under some rules."""

    def __init__(
        self, tr: Translator, table: Table, rules: Ruleset, names: Mapping[int, str] | None = None
    ) -> None:
        self.tr, self.table, self.rules, self.names = tr, table, rules, names or {}
        self.hands = table.hands

    @property
    def verdict(self) -> Verdict:
        return judge(self.table, self.rules)

    def who(self, seats: Collection[int]) -> str:
        """`seat 3`, `seat 3 (North)` or `seats 3 and 5`."""
        return self.tr("game.seats", n=len(seats), seats=list(map(self._named, seats)))

    def _named(self, seat: int) -> str:
        return f"{seat} ({self.names[seat]})" if seat in self.names else str(seat)

    @property
    def result(self) -> str:
        """Who wins or draws, as a sentence."""
        key = "game.they-draw" if self.verdict.is_draw else "game.it-wins"
        return capitalised(self.tr(key, who=self.who(self.verdict.winners)))

    def headline(self, *, with_reason: bool = False) -> str:
        """Who wins, and at which step."""
        verdict = self.verdict
        if verdict.is_draw:
            return self.result
        who = self.who(verdict.winners)
        return self._sentence(Phrase("game.wins-at", who=who, step=self._step), with_reason)

    def deciding_step(self, *, with_reason: bool = False) -> str:
        name = self.rules.steps[len(self.verdict.steps) - 1].name
        return self._sentence(Phrase("game.step-decides", step=self._step, name=name), with_reason)

    @property
    def _step(self) -> Phrase:
        step = Phrase("game.step-number", number=len(self.verdict.steps))
        return Phrase("game.by-house-rule", step=step) if self.verdict.house_rule else step

    def _sentence(self, phrase: Phrase, with_reason: bool) -> str:
        text = capitalised(self.tr(phrase))
        return f"{text}: {self._story(len(self.verdict.steps) - 1)}." if with_reason else f"{text}."

    @property
    def conclusion(self) -> str:
        """The headline of an answer key, which also names the step."""
        verdict = self.verdict
        if verdict.is_draw:
            return self.tr("game.none-decides", who=self.who(verdict.winners))
        number = len(verdict.steps)
        name = self.rules.steps[number - 1].name
        return self.tr("game.decides", number=number, name=name, who=self.who(verdict.winners))

    def lack(self, pick: int) -> str:
        """Say why a wrong pick loses."""
        verdict = self.verdict
        if pick == NOBODY:
            return self.tr("game.no-draw")
        if not (fell_at := verdict.fell_at(pick)):
            return self.tr("game.only-level", seat=pick)
        place = self.rules.number(fell_at) - 1
        step = self.rules.steps[place]
        lacks = step.tile and not step.tile(self.hands[pick])
        reason = step.phrase("lacks" if lacks else "fell", score=step.measure(self.hands[pick]))
        earlier = place + 1 < len(verdict.steps)
        key = "game.your-seat-earlier" if earlier else "game.your-seat"
        return self.tr(key, seat=pick, reason=reason, number=place + 1)

    def wrong_step(self, number: int) -> str:
        """Say why a step that was named does not decide."""
        cuts = self.verdict.steps
        if number > len(cuts):
            return self.tr("game.too-late", number=number)
        return self.tr("game.too-early", number=number, who=self.who(cuts[number - 1].left))

    def shown(self, place: int, seat: int) -> Phrase:
        """Return what a seat has at a step, such as its value or its double."""
        step, hand = self.rules.steps[place], self.hands[seat]
        score, tile = step.measure(hand), step.tile(hand) if step.tile else None
        return step.phrase("none" if step.tile and not tile else "shown", tile=tile, score=score)

    def _story(self, place: int) -> str:
        tr, step = self.tr, self.rules.steps[place]
        (_, left, out), scores = self.verdict.steps[place], dict(self.verdict.scores[place])
        best = self.shown(place, left[0])
        if len(left) == 1:
            beaten = sorted(out, key=scores.__getitem__, reverse=True)
            rest = dict.fromkeys(tr(self.shown(place, seat)) for seat in beaten)
            if step.tile or len(out) == 1:
                return tr("game.beats", best=best, rest=list(rest))
            return tr("game.beats-next", best=best, rest=next(iter(rest)))
        if step.tile and not step.tile(self.hands[left[0]]):
            return tr(step.phrase("nobody"))
        same = "game.both" if len(left) == 2 else "game.all"
        who = self.who(left) if out or not place else tr(same)
        return tr(step.phrase("level", who=who, score=step.measure(self.hands[left[0]])))

    @property
    def rungs(self) -> list[Rung]:
        verdict, rungs, first = self.verdict, list[Rung](), 0
        for place in range(len(verdict.steps)):
            story = self._story(place)
            if rungs and rungs[-1].story == story:
                label = f"{first + 1}-{place + 1} {self.tr(self.rules.steps[first].name)}"
                rungs[-1] = Rung(label, story, False)
            else:
                first, decides = place, len(verdict.steps[place].left) == 1
                rungs.append(Rung(step_names(self.tr, self.rules)[place], story, decides))
        return rungs

    @property
    def deciding_tiles(self) -> set[Tile]:
        """The tiles that the last step compared. If it looks at whole hands, the winner's."""
        verdict = self.verdict
        if pick := self.rules.steps[len(verdict.steps) - 1].tile:
            return set(filter(None, (pick(self.hands[seat]) for seat in verdict.finalists)))
        return {tile for seat in verdict.winners for tile in self.hands[seat]}

    def notes(self, *, marked: bool = True) -> list[Line]:
        """Say where the verdict goes beyond the written rules. A quiz marks no readings."""
        notes = [Phrase("game.misprint")] if self.table is MISPRINT else []
        if self.table.contested:
            verdict = self.verdict
            step = self.rules.steps[len(verdict.steps) - 1]
            seats = (*verdict.winners, *verdict.finalists)  # The winner is always drawn.
            facts = step.readings(self.hands[seat] for seat in seats)
            notes += [Phrase("game.our-reading", fact=fact) for fact in facts] if marked else facts
            if verdict.house_rule:
                notes.append(
                    Phrase("game.house-rule" if self.rules == STANDARD else "game.other-house-rule")
                )
        return [prose(capitalised(self.tr(note)), "note") for note in notes]

    def sums(self, seats: Iterable[int]) -> list[Line]:
        tr, hands = self.tr, self.hands
        sums = ((seat, arithmetic(tr, hands[seat])) for seat in seats)
        return [prose(tr("game.sum.seat", seat=self._named(seat), sum=text)) for seat, text in sums]

    def ladder(self, rungs: Iterable[Rung] | None = None) -> list[Line]:
        chosen = self.rungs if rungs is None else rungs
        return columns([[[Span(rung.label, "faint")], prose(rung.story)] for rung in chosen])

    def answer_key(self) -> list[Line]:
        """Return the whole explanation: the conclusion, and under it the working."""
        sums = indent(self.sums(self.hands))
        if not self.table.contested:
            return sums
        return [[Span(self.conclusion, "strong")], *sums, *indent(self.ladder()), *self.notes()]

    def hand_strength(self) -> list[Line]:
        """Say how many rival hands a lone hand beats."""
        (hand,) = self.hands.values()
        tr, found = self.tr, strength(hand, self.rules)
        key = "game.strength.with-draws" if found.draws else "game.strength.beats"
        lines = [prose(tr(key, beats=found.beats, of=found.of, draws=found.draws), "strong")]
        ways = [
            Phrase(
                "game.strength.tied" if place else "game.strength.outright",
                n=found.beaten_at[step.id],
                better=step.phrase("better"),
            )
            for place, step in enumerate(self.rules.steps)
            if step.id in found.beaten_at
        ]
        beaten = tr("game.strength.beaten-by", ways=ways) if ways else tr("game.strength.unbeaten")
        return [*lines, prose(beaten)]

    def challenger(self, pick: int | None) -> int:
        """Return the seat to compare with the winner: a losing pick, or else the runner-up."""
        if pick and pick != self.verdict.winner:
            return pick
        losers = (seat for seat in self.hands if seat != self.verdict.winner)
        return max(losers, key=lambda seat: self.rules.ranks[self.hands[seat].index])

    def what_would_have_won(self, seat: int) -> tuple[str, Change | None]:
        if not (change := smallest_change(self.table, self.rules, seat)):
            return self.tr("game.no-change", seat=seat), None
        step = len(judge(change.table, self.rules).steps)
        key = "game.own-change" if change.seat == seat else "game.other-change"
        facts = {"old": change.old, "new": change.new, "holder": change.seat, "number": step}
        return self.tr(key, seat=seat, **facts), change
