"""Guessing the hidden hands in Porrazo."""

from ...jit.kernel import routine
from ..fishing.guess import guess as guess
from ..fishing.guess import race_doubt
from .rules import State


@routine
def doubt(state: State) -> int:
    return race_doubt(state, state.rules.target)
