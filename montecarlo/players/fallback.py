"""The decisions at which a compiled strategy trips. Python makes them, in whatever loop or thread it is playing."""

import ctypes
import operator
from typing import Any

from ..core.notices import notice
from ..core.text import shown
from ..jit.bitset import BitSet
from ..jit.calls import RAISED
from ..jit.compiler.compiling import Callback
from ..jit.streams import Rng
from .protocol import AsPython

_WORTH_TELLING = 1000  # decisions


class Fallback:
    def __init__(self, name: str, view: Any, choose: AsPython) -> None:
        self.name = name
        self.error: BaseException | None = None  # the first that Python met
        self._view, self._choose, self.decisions = view, choose, 0
        self.callback = Callback(self._decide)

    def _decide(self, public: int, own: int, agent: int, legal: int) -> int:
        try:
            view = self._view(public, own, agent)
            moves = BitSet(legal, view.__move_name__)
            move: Any = self._choose(view, moves, Rng(view._agent.rng))
            if isinstance(move, bool) or operator.index(move) not in moves:
                raise ValueError(f"{shown(move)} is not a legal move")
            ctypes.memmove(agent, ctypes.byref(view._agent), ctypes.sizeof(view._agent))
            self._count()
        except BaseException as error:  # nothing can be raised through compiled code
            self.error = self.error or error
            return RAISED
        return operator.index(move)

    def _count(self) -> None:
        self.decisions += 1
        if self.decisions == _WORTH_TELLING:
            notice(f"{self.name} runs as Python at some decisions, which is slower (it may have very large numbers).")
