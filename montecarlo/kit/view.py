"""What a strategy can see in every game."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

from ..jit.bits import LIMIT, has, lowest, several, within
from ..jit.bitset import NONE, BitSet
from ..jit.calls import RAISED, attempt
from ..jit.cards import Cards
from ..jit.game_types import whole_game
from ..jit.kernel import kernel, routine
from ..jit.layouts import Holds, Seen
from ..jit.views import BaseView, indexed, view_class
from .state import MATCH_OVER, MEMORY, Agent, Own, Public, State, copy_known, make_quiet, scratch_state
from .turns import compiled_step

if TYPE_CHECKING:
    from .info import GameInfo

_try_step = attempt(compiled_step)
_LONGEST_MOVE = 32  # in decisions


@kernel
def _is_in_mid_move(view: Any, game: Any) -> bool:
    """Of a compound move, which goes on in a phase of its own."""
    return bool(game.turn == view.seat and not game._is_usual_phase[game._phase] and game.stock == view._public.stock)


@routine
def imagine(view: Any, world: State, move: int, upward: bool) -> bool:
    """Plays a move, and the rest of it if that is forced, in a world where the unseen cards lie in rising or falling
    order. False if that went wrong.
    """
    game, rest = whole_game(view._table, world), view._table._unplaced()
    make_quiet(world)
    copy_known(world, view._public, view._own, game._public_size, game._own_size, game._size)
    world.moves, world.shuffling, world.deck_end, world.swing = 0, 0, len(rest), 0
    world.cards.position = world.luck.position = upward
    place, step = (0, 1) if upward else (len(rest) - 1, -1)
    for card in rest:
        world.deck[place], place = card, place + step
    for number in range(game._places):
        zone, cards = game._zone(number), game.pack._from_word(0)
        if not has(zone._seen_by, view.seat):
            for _ in range(min(game._zone_size(number), world.deck_end - world.dealt)):
                cards += world.deck[world.dealt]
                world.dealt += 1
            zone._fill(cards)
    moves = _try_step((game, move)) if view.seat == world.turn else RAISED
    while moves > 0 and not several(moves) and _is_in_mid_move(view, game) and world.made < _LONGEST_MOVE:
        moves = _try_step((game, lowest(moves)))
    return moves != RAISED


@routine
def points_at_once(view: Any, move: int, side: int) -> int:
    """What a move scores for a side. It counts as nothing if it seems to depend on the hidden cards."""
    world, before = scratch_state(), view._public.side_score(side)
    points = world.side_score(side) - before if imagine(view, world, move, True) else 0
    agrees = points and imagine(view, world, move, False) and world.side_score(side) - before == points
    return points if agrees else 0


@routine
def wins_at_once(view: Any, move: int) -> bool:
    """Whether a move ends the game in its side's favour, before any card is drawn."""
    world = scratch_state()
    for upward in (True, False):
        if not imagine(view, world, move, upward) or world.stock != view._public.stock:
            return False
        if not (world.over == MATCH_OVER or (world.over and not world.is_match)) or world.winners != 1 << view.side:
            return False
    return True


@view_class
class CommonView(BaseView):
    layouts = (Public, Own, Agent)
    _public: Public
    _own: Own
    _agent: Agent
    _info: ClassVar["GameInfo"]

    @cached_property
    def _table(self) -> Any:
        """The game, as the seat sees it."""
        return self._info.seen_by(self._public, self._own, self._agent.seat)

    @cached_property
    def rules(self) -> Any:
        """The house rules."""
        return self._table.rules

    @property
    def _hand(self) -> Cards:
        hand: Cards = self._table._hand[self.seat]
        return hand

    @property
    def seat(self) -> int:
        """Your seat, from 0."""
        return self._agent.seat

    @property
    def side(self) -> int:
        """Your side: your seat, or in a partnership 0 for even seats and 1 for odd."""
        return self._public.side_of(self._agent.seat)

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
        return self._public.after(self._agent.seat)

    @property
    def previous_seat(self) -> int:
        """The seat before yours."""
        return self._public.before(self._agent.seat)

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
        if not -LIMIT < self._agent.memory[place] < LIMIT:  # Python may have left a larger one
            raise OverflowError
        return self._agent.memory[place]

    def is_opponent(self, seat: int) -> bool:
        """Whether a seat plays against you."""
        return self._public.side_of(within(seat, self.players)) != self.side

    def __getattr__(self, name: str) -> Any:
        """What it shares with its game."""
        if name not in self.shared:
            raise AttributeError(f"a view has no {name}")
        field = self._info.layout.fields.get(name)
        if field and field.seen == Seen.BY_OWNER:
            return self._table._memory.get(field, self._agent.seat)
        return getattr(self._table, name)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.shared]

    def __facts__(self) -> dict[str, object]:
        """The game's own lines of the printed view."""
        return dict(self.__fields__())

    def __fields__(self) -> Iterator[tuple[str, object]]:
        info = self._info
        for name, field in info.layout.fields.items():
            is_untold = field.holds != Holds.ZONE and getattr(info.declared_fields.get(name), "told", None) == ""
            if name not in self.shared or not field.first or is_untold:
                continue
            value, words = getattr(self, name), name.replace("_", " ")
            by_seat = field.stride and field.seen == Seen.BY_ALL
            items = [field_in_words(info, field, item) for item in (value if field.length or by_seat else [value])]
            if by_seat and field.holds in (Holds.ZONE, Holds.CARDS):
                yield from ((f"{words} of seat {seat}", item) for seat, item in enumerate(items) if item)
            elif any(items):
                yield words, (" | " if field.holds == Holds.CARDS else " ").join(item or "-" for item in items)

    def __parts__(self) -> tuple["GameInfo", Public, Own, Agent]:
        return self._info, self._public, self._own, self._agent

    def __move_name__(self, move: int) -> str:
        return self._info.numbered_moves[self._table._phase][move].name

    def __named_moves__(self, moves: int) -> dict[int, str]:
        return {move: self.__move_name__(move) for move in BitSet(moves)}

    def __repr__(self) -> str:
        facts = self.__facts__() | {"scores": " ".join(map(str, self.scores))}
        heading = f"{self._info.title}, seat {self.seat} of {self.players}, deal {self.deal} (seat {self.dealer} dealt)"
        return "\n".join([heading, *(f"  {name}: {fact}" for name, fact in facts.items() if fact not in ("", None))])


def field_in_words(info: "GameInfo", field: Any, value: Any) -> str:
    if isinstance(value, Cards):
        suits = {
            name: info.pack.suit(letter) for letter, name in info.pack.suits.items() if info.pack.suit(letter) <= value
        }
        is_suits = field.holds == Holds.CARDS and sum(map(len, suits.values())) == len(value)
        return ", ".join(suits) if is_suits else info.pack.write(value)
    if not isinstance(value, int | float | BitSet):
        return "(" + " ".join(field_in_words(info, field, item) or "-" for item in value) + ")"
    if field.holds in (Holds.CARD, Holds.SEAT) and isinstance(value, int):
        return "" if value == NONE else info.pack.names[value] if field.holds == Holds.CARD else f"seat {value}"
    if field.holds == Holds.WORD:
        return str(field.words[value])
    return ("yes" if value else "no") if field.holds == Holds.FLAG else str(value)


@view_class
class DerivedView(CommonView):
    """With every field of its game that a seat may see, and the game's own methods and constants."""

    @property
    def stock(self) -> int:
        """How many cards are in the stock."""
        return self._public.stock

    def gain(self, move: int) -> int:
        """What a move scores at once, less what it gives the other sides on average, signed so that more is better."""
        total = points_at_once(self, move, self.side) * self.sides
        for side in range(self.sides):
            total -= points_at_once(self, move, side)
        return -total if self._public.lowest_wins else total


@dataclass(frozen=True)
class Starter:
    """The strategy that `new` writes for a view."""

    body: str  # what follows its name
    imports: str = ""
