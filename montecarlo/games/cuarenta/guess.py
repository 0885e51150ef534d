"""Guessing the hidden hands in Cuarenta."""

from ...jit.kernel import routine
from ..fishing.guess import guess as guess
from ..fishing.guess import race_doubt
from . import TARGET
from .rules import State


@routine
def doubt(state: State) -> int:
    return race_doubt(state, TARGET)
