"""Plays until every chance is known to a given precision."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ..core.text import as_typed, real_number
from ..stats.estimate import Estimate
from ..stats.intervals import next_look
from ..stats.planning import filled
from .answers import Precision
from .options import MOST_GAMES
from .studies import Runner, Study

_FIRST_LOOK = 1000
_PATIENCE = 2  # times the usual size, for an event or a condition that has never been seen


def read_precision(typed: object, cap: int | None, usual: int) -> Precision:
    reach = real_number(typed, "The precision", 1e-7, 0.5)
    return Precision(reach, as_typed(typed).strip().endswith("%"), cap or MOST_GAMES, cap or _PATIENCE * usual)


@dataclass(frozen=True)
class PrecisionGoal:
    precision: Precision
    study: Study[object]
    chances: list[Estimate]  # pending in the study

    def _shortfalls(self) -> Iterator[float]:
        """How many times too wide each interval is; infinite if there is nothing to go by."""
        for found in filled(self.chances, self.study.sums):
            allowed = self.precision.reach * (found.or_zero if self.precision.relative else found.defined)
            yield found.reach / allowed if allowed else math.inf

    def _still_needed(self) -> float:
        """Roughly how many games in all; no more than are played if the run may stop."""
        needs = (self.precision.cap_if_unseen if s == math.inf else self.study.n * s * s for s in self._shortfalls())
        return min(self.precision.cap, max(needs))

    def so_far(self) -> Precision:
        return replace(self.precision, reached=max(self._shortfalls()) <= 1)

    def play(self, runner: Runner) -> None:
        study, caps = self.study, (self.precision.cap, self.precision.cap_if_unseen)

        def is_look(n: int) -> bool:
            return n == self.precision.cap_if_unseen or n == next_look(n - 1, _FIRST_LOOK)

        while study.n < self.precision.cap and not (is_look(study.n) and self._still_needed() <= study.n):
            runner.expected = int(runner.played + (self._still_needed() - study.n) * len(study.job.setups))
            runner.play(study, min(stop for stop in (next_look(study.n, _FIRST_LOOK), *caps) if stop > study.n))
