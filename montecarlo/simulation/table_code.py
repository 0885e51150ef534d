"""The play loop and the players, tailored to one table once its games have taken long enough to repay that."""

import ctypes
import threading
from collections.abc import Sequence

from ..jit.kernel import AT_ADDRESS
from ..jit.tailoring import Tailoring
from ..kit.info import GameInfo
from ..kit.state import Code, State
from ..players.protocol import Bot
from .setup import Setup

# Seconds of play at a table, after which it is tailored. That takes a second or two, and saves a tenth to a third.
PATIENCE, PATIENCE_UNCACHED = 1.0, 4.0
_ADDRESSES = ("step", "play_deal", "bare_step", "bare_play_deal")


class TableCode:
    """It plays just the same moves, so the clock may decide when it is used."""

    def __init__(self, tailoring: Tailoring) -> None:
        self._tailoring, self._seconds, self._claimed = tailoring, 0.0, threading.Lock()
        self.copies = self._copies(may_compile=False)  # by the address of what each stands in for

    def _copies(self, *, may_compile: bool) -> dict[int, int]:
        return dict(zip(self._tailoring.entries, self._tailoring.addresses(may_compile=may_compile), strict=False))

    def has_played(self, seconds: float) -> None:
        """One thread compiles, and the others play on meanwhile."""
        self._seconds += seconds
        is_due = self._seconds >= (PATIENCE if self._tailoring.is_cached else PATIENCE_UNCACHED)
        if is_due and not self.copies and self._claimed.acquire(blocking=False):
            self.copies = self._copies(may_compile=True)


_tables: dict[str, TableCode] = {}
_finding = threading.Lock()


def _offsets(game: GameInfo) -> dict[int, str]:
    rules = game.layout.fields["rules"]
    parts = [(State, 0, ""), (Code, vars(State)["code"].offset, ""), (rules.struct, rules.offset, "rules.")]
    return {
        start + getattr(part, name).offset: prefix + name for part, start, prefix in parts for name in part.settings()
    }


def _tailoring(loop: int, setup: Setup, state: State, bots: Sequence[Bot]) -> Tailoring:
    values = {name: getattr(state, name) for name in State.settings() if name != "detailed" or not state.detailed}
    values |= {name: getattr(state.code, name) for name in Code.settings() if name not in _ADDRESSES}
    values |= {f"rules.{name}": getattr(setup.rules, name) for name in setup.rules}
    tailorable = [bot for bot in bots if bot.callees is not None]
    strategies = sorted({bot.address for bot in tailorable}, key=lambda address: AT_ADDRESS[address].key)
    callees = {name: getattr(state.code, name) for name in _ADDRESSES}
    callees |= {name: address for bot in tailorable for name, address in (bot.callees or {}).items()}
    entries, inlined = [loop, *strategies], [state.code.bare_step]
    if len(tailorable) == len(bots) and len(strategies) == 1:
        entries, inlined, callees["strategy"] = [loop], [*inlined, *strategies], strategies[0]
    return Tailoring(entries, values, callees, inlined, _offsets(setup.game), ctypes.sizeof(State))


def table_code(loop: int, setup: Setup, state: State, bots: Sequence[Bot]) -> TableCode:
    """Line-ups of the same strategies share one, whatever their seats and parameters."""
    tailoring = _tailoring(loop, setup, state, bots)
    with _finding:
        if tailoring.key not in _tables:
            _tables[tailoring.key] = TableCode(tailoring)
        return _tables[tailoring.key]
