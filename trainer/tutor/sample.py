"""A fixed sample of real tables, which shows how much each account matters and which are alike."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import cycle, islice
from random import Random

from trainer.engine.dealing import Dealer
from trainer.engine.rulesets import Ruleset, duels
from trainer.engine.tiles import MAX_SEATS, Table
from trainer.tutor.odds import Mask
from trainer.tutor.tuning import CLAIMS, SEARCH


def is_rare(rules: Ruleset, outcome: str) -> bool:
    return next(islice(duels(rules, outcome), SEARCH.rare_duels, None), None) is None


@lru_cache(maxsize=2)
def real_tables(rules: Ruleset) -> list[Table]:
    """Some of each outcome that is not rare, at every size, and most of the first."""
    dealer = Dealer(Random(0), rules)
    common = [outcome for outcome in rules.outcomes if not is_rare(rules, outcome)]
    common += common[:1] * SEARCH.first_step_again
    sizes = islice(cycle(range(2, MAX_SEATS + 1)), SEARCH.real_tables)
    return [dealer.deal_at_most(players, outcome) for players in sizes for outcome in common]


def alike(erring: Sequence[Mask], rule: int, among: Mask) -> Mask:
    """The rules that err on nearly the same tables as one does, given who errs on each table."""
    mine = [mask for mask in erring if mask >> rule & 1]
    if not mine:
        return 1 << rule
    # `differing[n]` holds the rules that differ from it on more than `n` tables.
    differing = [0] * (int(len(mine) * (1 - CLAIMS.alike)) + 1)
    for mask in erring:
        differs = ~mask if mask >> rule & 1 else mask
        for n in reversed(range(len(differing))):
            differing[n] |= differs & (differing[n - 1] if n else -1)
    return among & ~differing[-1]
