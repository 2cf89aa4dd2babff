"""Print each figure beside its target, and fail if one is missed."""

import sys
from collections.abc import Iterable, Sequence


class Report:
    def __init__(self) -> None:
        self.missed = 0

    def figure(self, name: str, shown: str, target: str = "", *, met: bool = True) -> None:
        verdict = f"{'ok' if met else 'MISSED'}: {target}" if target else ""
        print(f"{name:<56} {shown:<48} {verdict}".rstrip(), flush=True)
        self.missed += not met

    def share(
        self,
        name: str,
        outcomes: Iterable[object],
        *,
        least: float = 0,
        most: float = 1,
        note: str = "",
    ) -> None:
        """Print how many outcomes are true, and hold their share to any target."""
        counted = list(map(bool, outcomes))
        share = sum(counted) / len(counted)
        target = f">= {least:.0%}" if least else f"<= {most:.0%}" if most < 1 else ""
        shown = f"{sum(counted)} of {len(counted)}{note}"
        self.figure(name, shown, target, met=least <= share <= most)

    def finish(self) -> None:
        sys.exit(1 if self.missed else 0)


def p95(samples: Sequence[float]) -> float:
    return sorted(samples)[int(len(samples) * 0.95)]
