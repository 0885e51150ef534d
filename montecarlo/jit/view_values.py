"""What a view hands to a strategy that runs as Python, where a plain tuple, array or number would hide a mistake."""

from typing import Any

import numpy as np

from ..core.text import shown


class Counts(tuple[int, ...]):
    """How many there are of each card, or for each seat. It is true if any count is."""

    def __contains__(self, item: object) -> bool:
        raise TypeError("`in` cannot be used here, since these are counts: test one, as in view.hand[rank] > 0")

    def __bool__(self) -> bool:
        return any(self)


def _place(index: Any) -> Any:
    """NumPy would take True for a mask."""
    return int(index) if isinstance(index, bool) else index


class Memory(np.ndarray):
    """Whole numbers. NumPy's own array would drop a fraction in silence."""

    def __getitem__(self, index: Any) -> Any:
        item = super().__getitem__(_place(index))
        return item.item() if isinstance(item, np.generic) else item

    def __setitem__(self, index: Any, value: Any) -> None:
        super().__setitem__(_place(index), self._checked(value))

    def fill(self, value: Any) -> None:
        super().fill(self._checked(value))

    def _checked(self, value: Any) -> Any:
        if self.dtype.kind == "i" and not isinstance(value, int) and np.any(np.mod(value, 1)):
            raise ValueError(f"view.memory holds whole numbers, not {shown(value)}: count in tenths or hundredths")
        return value
