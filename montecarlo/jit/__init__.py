"""All that touches Numba's internals."""

from . import card_types as card_types
