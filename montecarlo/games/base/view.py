"""What a strategy can see in every game."""

from typing import TYPE_CHECKING, Any, ClassVar

from ...jit.bits import LIMIT, within
from ...jit.bitset import BitSet
from ...jit.views import BaseView, indexed, view_class
from .description import Game
from .house_rules import HouseRules
from .state import MEMORY, Chair, CommonPublic


@view_class
class CommonView(BaseView):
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

    @indexed(MEMORY)
    def _memory(self, place: int) -> int:
        if not -LIMIT < self._chair.memory[place] < LIMIT:  # Python may have left a larger one
            raise OverflowError
        return self._chair.memory[place]

    def is_opponent(self, seat: int) -> bool:
        """Whether a seat plays against you."""
        return self._public.side_of(within(seat, self.players)) != self.side

    def __facts__(self) -> dict[str, object]:
        """The game's own lines of the printed view."""
        raise NotImplementedError

    def __house_rules__(self) -> HouseRules:
        public: Any = self._public
        rules: HouseRules = self._game.house_rules.from_stored(public.rules)
        return rules

    def __parts__(self) -> tuple[Game, CommonPublic, Any, Chair]:
        return self._game, self._public, self._own, self._chair

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            """Each game's view has more members."""

    def __move_name__(self, move: int) -> str:
        return self._game.moves[move]

    def __named_moves__(self, moves: int) -> dict[int, str]:
        return {move: self.__move_name__(move) for move in BitSet(moves)}

    def __repr__(self) -> str:
        facts = self.__facts__() | {"scores": " ".join(map(str, self.scores))}
        heading = f"{self._game.title}, seat {self.seat} of {self.players}, deal {self.deal} (seat {self.dealer} dealt)"
        return "\n".join([heading, *(f"  {name}: {fact}" for name, fact in facts.items() if fact not in ("", None))])
