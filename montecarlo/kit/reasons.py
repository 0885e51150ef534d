"""Why one move is better than another."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Any, Literal

from ..core.messages import decimal, msg, per_cent
from .features import WINS_NOW

if TYPE_CHECKING:
    from .info import GameInfo


@dataclass(frozen=True)
class Contrast:
    """A feature in which two moves may differ."""

    name: str
    words: (
        str  # what the better move does, to follow "because". It may have blanks for its {own} value and the {other}.
    )
    worth: float  # of one more of it, in the game's score: `benchmarks/reasons.py` measures it
    write: Callable[[int], object] = int
    applies_to: Callable[[Any, int], bool] = lambda view, move: True  # its words are true only of such moves

    def clause(self, own: float, other: float) -> str:
        return msg(self.words, own=self.write(int(own)), other=self.write(int(other)))


@dataclass(frozen=True)
class Forecast(Contrast):
    """Something that playouts count, and no formula gives. Its name is no feature's."""

    _: KW_ONLY
    counters: Sequence[str]  # by name
    whose: Literal["own", "side", "next", "opponents"] = "next"
    until: Literal["reply", "turn", "deal"] = (
        "reply"  # the next player has moved, the turn's number changes, or the end
    )
    as_chance: bool = True  # in per cent; otherwise its mean
    last_resort: bool = False  # it comes close to restating the result
    source: str = ""  # for a blank of that name

    def written(self, value: float) -> str:
        return per_cent(value) if self.as_chance else decimal(value)

    def clause(self, own: float, other: float) -> str:
        return msg(self.words, own=self.written(own), other=self.written(other), source=msg(self.source))


@dataclass(frozen=True)
class Reasons:
    contrasts: Sequence[Contrast]
    _: KW_ONLY
    in_wins: bool = False  # their worths are in games won, since the score says little
    of_move: Callable[[Any, int], Iterable[str]] = lambda view, move: ()  # sentences that need no other move
    of_position: Callable[[Any], Iterable[str]] = lambda view: ()


WINS_AT_ONCE = Contrast(WINS_NOW, "it wins at once", 10**9)


def derived_reasons(info: "GameInfo") -> Reasons:
    """A score is the sum of its sources, so those account for any gap."""
    own = -1 if info.lowest_wins else 1
    theirs = -own / max(len(info.sides(info.default_players, info.house_rules())) - 1, 1)
    contrasts = [
        WINS_AT_ONCE,
        Contrast("points", "it gives you a score of {own} at once, rather than {other}", own),
        Contrast("rival_points", "it gives the others a score of {own} at once, rather than {other}", theirs),
    ]
    contrasts = [each for each in contrasts if each.name in info.features.columns(of_move=True)]
    for source in info.counters.sources.values():
        facts: Any = {"counters": [f"source {source.name}"], "until": "deal", "as_chance": False}
        facts["source"] = source.label or "the rest of the deal"
        contrasts += [
            Forecast(
                f"own {source.name}",
                "your score for {source} then averages {own}, rather than {other}",
                own,
                whose="side",
                **facts,
            ),
            Forecast(
                f"their {source.name}",
                "the others' score for {source} then averages {own} in all, rather than {other}",
                0 if info.for_money else theirs,
                whose="opponents",
                **facts,
            ),
        ]
    return Reasons(contrasts)
