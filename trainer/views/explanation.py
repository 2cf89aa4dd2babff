"""A verdict in words. Every sentence is read from the trace, and worded by the steps themselves."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from trainer.game.questions import NOBODY
from trainer.game.rulesets import STANDARD, Ruleset
from trainer.game.showdown import Verdict, judge
from trainer.game.steps import Step
from trainer.game.tiles import QIU, Hand, LoneTile, Table, Tile
from trainer.game.what_if import Change, smallest_change, strength
from trainer.language.translator import Phrase, Translator
from trainer.notation.stored import MISPRINT
from trainer.views.text import Line, Span, capitalised, columns, indent, prose

_BOTH_WAYS_EXAMPLE = "hand-4"  # The documented example that the written rules add up in two ways.


class Rung(NamedTuple):
    """One row of the ladder, which is the list of the steps that a showdown went through.

    It is one step, or several in a row that had nothing to compare.
    """

    label: str
    story: str  # What happened at the step.
    decides: bool


def seat_lines(
    tr: Translator, table: Table, only: Collection[int] = (), names: Mapping[int, str] | None = None
) -> list[Line]:
    """Write a line for each seat, or for `only` some, with any name at its end."""
    if isinstance(table, LoneTile):
        return [prose(tr("game.tile-line", tile=table.tile))]
    lines = []
    for seat, hand in enumerate(table.seats, 1):
        if only and seat not in only:
            continue
        tiles = str(hand) if hand else tr("game.sits-out")
        text = f"{tr('game.seat', seat=seat)}: {tiles}"
        if names and seat in names:
            text += f" ({names[seat]})"
        lines.append(prose(text))
    return lines


def tip_lines(tr: Translator, tips: Iterable[Phrase]) -> list[Line]:
    """Write each of some tips as a sentence, on a line of its own."""
    return [prose(capitalised(tr(tip)), "note") for tip in tips]


def step_names(tr: Translator, rules: Ruleset) -> list[str]:
    """Return each step's name after its number, such as `1 value`."""
    return [f"{number} {tr(step.name)}" for number, step in enumerate(rules.steps, 1)]


def addition(one: int, other: int) -> str:
    """Add two numbers and drop any tens, briefly enough to stand under a hand's cards.

    >>> addition(3, 4), addition(8, 9)
    ('3 + 4 = 7', '8 + 9 = 17 -> 7')
    """
    total = one + other
    text = f"{one} + {other} = {total}"
    if total >= 10:
        text += f" -> {total % 10}"
    return text


def short_sum(hand: Hand) -> str:
    return addition(hand.first.pips, hand.second.pips)


def arithmetic(
    tr: Translator, hand: Hand, example: str | None = None, *, names_qiu: bool = True
) -> str:
    """Return a hand's sum in words. `example` names the documented example that it is, if any.

    >>> arithmetic(Translator("en"), Hand(Tile(2, 6), Tile(4, 5)))
    '8 + 9 = 17, last digit 7'
    """
    first = hand.first.pips
    second = hand.second.pips
    total = hand.total
    value = hand.value
    if example == _BOTH_WAYS_EXAMPLE:
        tiles = " + ".join(f"[{tile.low}+{tile.high}]" for tile in hand)
        working = f"{tiles} = {first}+{second} = {total}"
        text = tr("game.sum.both-ways", sum=working, total=total, tens=total - value, value=value)
    else:
        key = "game.sum.small" if total == value else "game.sum.large"
        text = tr(key, first=first, second=second, total=total, value=value)
    if value == QIU and names_qiu:
        return tr("game.sum.qiu", sum=text)
    return text


class Explanation:
    """What there is to say of one table under some rules.

    A step's `number` counts from 1, as the learner sees it. Its `index` counts from 0.

    >>> from trainer import parse_table
    >>> table = parse_table("2|4 3|3; 1|5 0|6")
    >>> explanation = Explanation(Translator("en"), table, STANDARD)
    >>> explanation.headline()
    'Seat 1 wins, at step 2.'
    >>> explanation.why_pick_loses(2)
    'Your seat 2 holds no double.'
    """

    def __init__(
        self, tr: Translator, table: Table, rules: Ruleset, names: Mapping[int, str] | None = None
    ) -> None:
        self.tr = tr
        self.table = table
        self.rules = rules
        self.names = names or {}
        self.hands = table.hands

    @property
    def verdict(self) -> Verdict:
        return judge(self.table, self.rules)

    @property
    def _steps_played(self) -> int:
        """How many steps were played, which is also the number of the last."""
        return len(self.verdict.steps)

    @property
    def _last_step(self) -> Step:
        return self.rules.steps[self._steps_played - 1]

    def who(self, seats: Collection[int]) -> str:
        """Name some seats, as in `seat 3`, `seat 3 (North)` or `seats 3 and 5`."""
        named = [self._with_name(seat) for seat in seats]
        return self.tr("game.seats", n=len(seats), seats=named)

    def _with_name(self, seat: int) -> str:
        return f"{seat} ({self.names[seat]})" if seat in self.names else str(seat)

    @property
    def result(self) -> str:
        """Who wins or draws, as a sentence."""
        key = "game.they-draw" if self.verdict.is_draw else "game.it-wins"
        return capitalised(self.tr(key, who=self.who(self.verdict.winners)))

    def headline(self, *, with_reason: bool = False) -> str:
        """Say who wins, and at which step."""
        verdict = self.verdict
        if verdict.is_draw:
            return self.result
        who = self.who(verdict.winners)
        phrase = Phrase("game.wins-at", who=who, step=self._last_step_phrase)
        return self._sentence(phrase, with_reason)

    def deciding_step(self, *, with_reason: bool = False) -> str:
        """Say which step decides, by its number and its name."""
        name = self._last_step.name
        phrase = Phrase("game.step-decides", step=self._last_step_phrase, name=name)
        return self._sentence(phrase, with_reason)

    @property
    def _last_step_phrase(self) -> Phrase:
        step = Phrase("game.step-number", number=self._steps_played)
        if self.verdict.house_rule:
            return Phrase("game.by-house-rule", step=step)
        return step

    def _sentence(self, phrase: Phrase, with_reason: bool) -> str:
        """Make a sentence of a phrase. The reason is what happened at the last step."""
        text = capitalised(self.tr(phrase))
        if with_reason:
            return f"{text}: {self._story(self._steps_played - 1)}."
        return f"{text}."

    @property
    def conclusion(self) -> str:
        """The headline of an answer key, which also names the step."""
        who = self.who(self.verdict.winners)
        if self.verdict.is_draw:
            return self.tr("game.none-decides", who=who)
        name = self._last_step.name
        return self.tr("game.decides", number=self._steps_played, name=name, who=who)

    def why_pick_loses(self, pick: int) -> str:
        """Say why a wrong pick is not the answer."""
        if pick == NOBODY:
            return self.tr("game.no-draw")
        fell_at = self.verdict.fell_at(pick)
        if not fell_at:  # It is one of the seats that draw.
            return self.tr("game.only-level", seat=pick)
        number = self.rules.number(fell_at)
        step = self.rules.steps[number - 1]
        hand = self.hands[pick]
        wording = "lacks" if step.finds_no_tile(hand) else "fell"
        reason = step.phrase(wording, score=step.measure(hand))
        fell_before_the_end = number < self._steps_played
        key = "game.your-seat-earlier" if fell_before_the_end else "game.your-seat"
        return self.tr(key, seat=pick, reason=reason, number=number)

    def why_step_is_wrong(self, number: int) -> str:
        """Say why a step that was named does not decide."""
        if number > self._steps_played:
            return self.tr("game.too-late", number=number)
        still_in = self.verdict.steps[number - 1].left
        return self.tr("game.too-early", number=number, who=self.who(still_in))

    def holding(self, index: int, seat: int) -> Phrase:
        """Return what a seat has at a step, such as its value or its double."""
        return self.rules.steps[index].shown(self.hands[seat])

    def _story(self, index: int) -> str:
        """Say what happened at a step."""
        if len(self.verdict.steps[index].left) == 1:
            return self._story_of_win(index)
        return self._story_of_tie(index)

    def _story_of_win(self, index: int) -> str:
        """Say what beat what, at the step that decided."""
        tr = self.tr
        cut = self.verdict.steps[index]
        (winner,) = cut.left
        best = self.holding(index, winner)
        scores = dict(self.verdict.scores[index])
        losers = sorted(cut.out, key=lambda seat: scores[seat], reverse=True)
        beaten = [tr(self.holding(index, seat)) for seat in losers]
        compares_tiles = self.rules.steps[index].tile is not None
        if compares_tiles or len(losers) == 1:
            without_repeats = list(dict.fromkeys(beaten))
            return tr("game.beats", best=best, rest=without_repeats)
        return tr("game.beats-next", best=best, rest=beaten[0])

    def _story_of_tie(self, index: int) -> str:
        """Say who was still level after a step, and on what."""
        tr = self.tr
        step = self.rules.steps[index]
        cut = self.verdict.steps[index]
        tied_hand = self.hands[cut.left[0]]  # They all score the same, so any will do.
        if step.finds_no_tile(tied_hand):
            return tr(step.phrase("nobody"))
        are_already_named = index > 0 and not cut.out
        if not are_already_named:
            who = self.who(cut.left)
        elif len(cut.left) == 2:
            who = tr("game.both")
        else:
            who = tr("game.all")
        return tr(step.phrase("level", who=who, score=step.measure(tied_hand)))

    @property
    def rungs(self) -> list[Rung]:
        """The steps that were played. Neighbours with the same story share a rung, as in `2-3`."""
        rungs: list[Rung] = []
        first_index = 0  # Of the step that the latest rung begins with.
        for index, cut in enumerate(self.verdict.steps):
            story = self._story(index)
            if rungs and rungs[-1].story == story:
                name = self.tr(self.rules.steps[first_index].name)
                rungs[-1] = Rung(f"{first_index + 1}-{index + 1} {name}", story, decides=False)
            else:
                first_index = index
                label = step_names(self.tr, self.rules)[index]
                rungs.append(Rung(label, story, decides=len(cut.left) == 1))
        return rungs

    @property
    def deciding_tiles(self) -> set[Tile]:
        """The tiles that the last step compared. If it looks at whole hands, the winner's."""
        verdict = self.verdict
        tile_of = self._last_step.tile
        if tile_of is None:
            return {tile for seat in verdict.winners for tile in self.hands[seat]}
        compared = [tile_of(self.hands[seat]) for seat in verdict.finalists]
        return {tile for tile in compared if tile is not None}

    @property
    def readings(self) -> list[Phrase]:
        """Each of our readings of the written rules that the verdict rests on."""
        if not self.table.contested:
            return []
        # The winner is first, so that a reading's example is a hand that is on the screen.
        seats = (*self.verdict.winners, *self.verdict.finalists)
        return self._last_step.readings(self.hands[seat] for seat in seats)

    @property
    def misprints(self) -> list[Phrase]:
        return [Phrase("game.misprint")] if self.table is MISPRINT else []

    @property
    def departures(self) -> list[Phrase]:
        """Where the table or its verdict departs from the written rules."""
        departures = self.misprints
        if self.table.contested and self.verdict.house_rule:
            key = "game.house-rule" if self.rules == STANDARD else "game.other-house-rule"
            departures.append(Phrase(key))
        return departures

    def notes(self) -> list[Line]:
        """Say where the verdict goes beyond the written rules, with each reading marked as ours."""
        readings = [Phrase("game.our-reading", fact=fact) for fact in self.readings]
        return tip_lines(self.tr, [*readings, *self.departures])

    def sums(self, seats: Iterable[int]) -> list[Line]:
        """Add up each of some seats, on a line of its own."""
        lines = []
        for seat in seats:
            working = arithmetic(self.tr, self.hands[seat])
            lines.append(prose(self.tr("game.sum.seat", seat=self._with_name(seat), sum=working)))
        return lines

    def ladder(self, rungs: Iterable[Rung] | None = None) -> list[Line]:
        """Set out the steps in two columns: each one's label, and what happened there."""
        if rungs is None:
            rungs = self.rungs
        return columns([[[Span(rung.label, "faint")], prose(rung.story)] for rung in rungs])

    def answer_key(self) -> list[Line]:
        """Return the whole explanation: the conclusion, and under it the working."""
        sums = indent(self.sums(self.hands))
        if not self.table.contested:
            return sums
        return [[Span(self.conclusion, "strong")], *sums, *indent(self.ladder()), *self.notes()]

    def hand_strength(self) -> list[Line]:
        """Say how many rival hands a lone hand beats, and what beats it."""
        tr = self.tr
        (hand,) = self.hands.values()
        found = strength(hand, self.rules)
        key = "game.strength.with-draws" if found.draws else "game.strength.beats"
        beats = tr(key, beats=found.beats, of=found.of, draws=found.draws)

        ways = []
        for index, step in enumerate(self.rules.steps):
            if step.id in found.beaten_at:
                key = "game.strength.outright" if index == 0 else "game.strength.tied"
                ways.append(Phrase(key, n=found.beaten_at[step.id], better=step.phrase("better")))
        beaten = tr("game.strength.beaten-by", ways=ways) if ways else tr("game.strength.unbeaten")
        return [prose(beats, "strong"), prose(beaten)]

    def challenger(self, pick: int | None) -> int:
        """Return the seat to compare with the winner: a losing pick, or else the runner-up."""
        if pick and pick != self.verdict.winner:
            return pick
        losers = (seat for seat in self.hands if seat != self.verdict.winner)
        return max(losers, key=lambda seat: self.rules.ranks[self.hands[seat].index])

    def what_would_have_won(self, seat: int) -> tuple[str, Change | None]:
        """Say which one tile, if changed, would make a seat win. Return the change too."""
        change = smallest_change(self.table, self.rules, seat)
        if not change:
            return self.tr("game.no-change", seat=seat), None
        number = len(judge(change.table, self.rules).steps)
        key = "game.own-change" if change.seat == seat else "game.other-change"
        sentence = self.tr(
            key, seat=seat, old=change.old, new=change.new, holder=change.seat, number=number
        )
        return sentence, change
