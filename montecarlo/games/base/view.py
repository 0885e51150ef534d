"""What a strategy can see in every game."""

from collections.abc import Sequence
from typing import Any, ClassVar

from ...jit.bits import within
from ...jit.views import BaseView, indexed, view_class
from .description import Game
from .state import Chair, CommonPublic


@view_class
class CommonView(BaseView):
    __slots__ = ()
    _public: CommonPublic
    _own: Any
    _chair: Chair
    _game: ClassVar[Game]

    @property
    def seat(self) -> int:
        """Your seat, from 0."""
        return self._chair.seat

    @property
    def side(self) -> int:
        """Your side: your seat, or in a partnership 0 for even seats and 1 for odd."""
        return self._public.side_of(self._chair.seat)

    @property
    def players(self) -> int:
        """The number of players."""
        return self._public.players

    @property
    def sides(self) -> int:
        """The number of sides."""
        return self._public.sides

    @property
    def dealer(self) -> int:
        """The dealer's seat."""
        return self._public.dealer

    @property
    def next_seat(self) -> int:
        """The seat after yours."""
        return self._public.after(self._chair.seat)

    @property
    def previous_seat(self) -> int:
        """The seat before yours."""
        return self._public.before(self._chair.seat)

    @property
    def is_match(self) -> bool:
        """Whether a whole match is being played, not a single deal."""
        return self._public.is_match

    @property
    def deal(self) -> int:
        """The deal's number within the match, from 1."""
        return self._public.deal_number + 1

    @indexed("sides")
    def scores(self, side: int) -> int:
        """A side's score."""
        return self._public.side_score(side)

    @property
    def score(self) -> int:
        """Your side's score."""
        return self._public.side_score(self.side)

    def is_opponent(self, seat: int) -> bool:
        """Whether a seat plays against you."""
        return self._public.side_of(within(seat, self.players)) != self.side

    def __facts__(self) -> dict[str, object]:
        """The game's own lines of the printed view."""
        raise NotImplementedError

    def __rule_words__(self, name: str) -> Sequence[object]:
        rule = self._game.rule(name)
        return rule.choices if isinstance(rule.default, str) else ()

    def __move_name__(self, move: int) -> str:
        return self._game.moves[move]

    def __repr__(self) -> str:
        facts = self.__facts__() | {"scores": " ".join(map(str, self.scores))}
        heading = f"{self._game.title}, seat {self.seat} of {self.players}, deal {self.deal} (seat {self.dealer} dealt)"
        return "\n".join([heading, *(f"  {name}: {fact}" for name, fact in facts.items() if fact not in ("", None))])
