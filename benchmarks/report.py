"""Print each figure beside its target, and fail if one is missed."""

import sys
from collections.abc import Sequence


class Report:
    def __init__(self) -> None:
        self.missed = 0

    def figure(self, name: str, shown: str, target: str = "", *, met: bool = True) -> None:
        verdict = f"{'ok' if met else 'MISSED'}: {target}" if target else ""
        print(f"{name:<44} {shown:<52} {verdict}".rstrip(), flush=True)
        self.missed += not met

    def finish(self) -> None:
        sys.exit(1 if self.missed else 0)


def p95(samples: Sequence[float]) -> float:
    return sorted(samples)[int(len(samples) * 0.95)]
