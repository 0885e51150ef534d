"""Drafts playbooks: each new step goes wherever it saves the most regret."""

import itertools
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial

import numpy as np

from .regret import Draft, Sample

Drafts = tuple[Draft, ...]
_TEST_COST, _STEP_COST = 0.006, 0.004  # the share of the regret that one must save, to be worth a player's memory
_FIRST_TESTS = 3  # for each preference, how many are tried with a second


class Drafter:
    def __init__(self, sample: Sample, threads: Executor) -> None:
        self.sample, self._threads = sample, threads

    def cost(self, drafts: Drafts) -> float:
        """The regret, raised for the trouble of learning them."""
        return self.sample.regret(drafts) * (1 + sum(_STEP_COST + _TEST_COST * len(draft.tests) for draft in drafts))

    def _at(self, drafts: Drafts, regret: float, place: int) -> list[tuple[float, int, Draft]]:
        """For each preference, the most that it saves at that place, and with which tests."""
        savings = self.sample.savings(drafts, place)
        telling = savings.any(axis=1)
        savings, holds = savings[telling].astype(np.float32), self.sample.holds[telling]
        always = holds.shape[1] - 1
        charges = _TEST_COST * regret * (np.arange(always + 1) != always)
        firsts = np.argsort(charges - savings.T @ holds, axis=1, kind="stable")[:, :_FIRST_TESTS]
        pairs = np.stack(
            [(savings * holds[:, first]).T @ holds - charges - charges[first, None] for first in firsts.T], axis=1
        )
        found = []
        for preference, gains in enumerate(pairs):
            first, second = np.unravel_index(gains.argmax(), gains.shape)
            tests = tuple(sorted({int(firsts[preference, first]), int(second)} - {always}))
            found.append((float(gains.max()) - _STEP_COST * regret, place, Draft(preference, tests)))
        return found

    def longer(self, drafts: Drafts) -> list[Drafts]:
        """With one more step that is worth having, for each preference that has one. The best comes first."""
        at = partial(self._at, drafts, self.sample.regret(drafts))
        best: dict[int, Drafts] = {}
        found = itertools.chain.from_iterable(self._threads.map(at, range(len(drafts) + 1)))
        for gain, place, draft in sorted(found, key=lambda each: (-each[0], -each[1])):
            if gain > 0:
                best.setdefault(draft.preference, (*drafts[:place], draft, *drafts[place:]))
        return list(best.values())

    def filled(self, drafts: Drafts, length: int) -> Drafts:
        while len(drafts) < length and (longer := self.longer(drafts)):
            drafts = longer[0]
        return drafts

    def revised(self, drafts: Drafts) -> Drafts:
        """With each step chosen again, in the light of the others."""
        for draft in drafts:
            drafts = self.filled(without(drafts, [drafts.index(draft)]), len(drafts)) if draft in drafts else drafts
        return drafts

    def by_need(self, drafts: Drafts) -> list[int]:
        """Their places, such that the first few make a good shorter playbook."""
        dropped: list[int] = []
        while rest := [place for place in range(len(drafts)) if place not in dropped]:
            dropped.append(min(rest, key=lambda place: self.sample.regret(without(drafts, [*dropped, place]))))
        return dropped[::-1]

    def shaken(self, drafts: Drafts, length: int, dice: np.random.Generator) -> Drafts:
        """With a step or two replaced, the first by one of another kind."""
        places = dice.permutation(len(drafts))[: dice.integers(1, 3)].tolist()
        rest, dropped = without(drafts, places), {drafts[place].preference for place in places}
        others = [new for new in self.longer(rest) if not any(d.preference in dropped for d in set(new) - set(rest))]
        return self.filled(others[dice.integers(min(len(others), 3))] if others else rest, length)


def without(drafts: Drafts, places: Sequence[int]) -> Drafts:
    return tuple(draft for place, draft in enumerate(drafts) if place not in places)


def simpler(drafts: Drafts) -> Iterator[Drafts]:
    """With one step fewer, or one test."""
    for place, draft in enumerate(drafts):
        yield without(drafts, [place])
        for test in draft.tests:
            plainer = replace(draft, tests=tuple(other for other in draft.tests if other != test))
            yield (*drafts[:place], plainer, *drafts[place + 1 :])
