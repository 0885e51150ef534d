"""The features of a game that brings none, from what its seats can see; and those that a game declares."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ..core.messages import msg
from ..jit.bitset import NONE
from ..jit.callbacks import FAILED, call_back, numbered
from ..jit.calls import attempt
from ..jit.game_types import whole_game
from ..jit.kernel import like, routine
from ..jit.layouts import PLACES_OF_A_ZONE, Field, Holds, Seen
from . import amounts
from .declarations import DeclaredFeature
from .feature_words import (
    HAND_SIZE,
    HIGH_OR_LOW,
    LONG_OR_SHORT,
    STOCK,
    WINNING,
    Amounting,
    Count,
    Flag,
    Phase,
    Preference,
)
from .features import COUNT, GLANCE, MOVE_SLOTS, NOTE_LENGTH, SITUATION_SLOTS, Feature, Features, clipped
from .guards import game_error
from .state import scratch_state, words_of_public
from .view import imagine, wins_at_once

if TYPE_CHECKING:
    from .info import GameInfo

_LARGEST = 500
_LATER = ("you", "next", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
# The functions below are copied for each field, with its name in place of FIELD, and values of their own for these.
PLACE = NUMBER = 0
TRY: Any = None


class Notes:
    card: int  # the move's, or NONE
    points: int
    rival_points: int
    taken: int
    cards_left: int
    plays_again: int
    wins: int
    changes: list[float]  # of each public number


@routine
def _note_outcome(view: Any, notes: Any, move: int) -> None:
    game, public, world = view._table, view._public, scratch_state()
    notes.card = game._cards_of_moves[64 * game._phase + move]
    notes.points = notes.rival_points = notes.taken = notes.plays_again = notes.wins = 0
    notes.cards_left = len(game._hand[view.seat])
    is_played = imagine(view, world, move, True)
    for place in range(len(game._watched_words) - 1):
        word = game._watched_words[place] + view.seat * game._watched_by_seat[place]
        change = words_of_public(world)[word] - words_of_public(public)[word]
        change = int(words_of_public(world)[word] == view.seat) if game._watched_seats[place] else change
        notes.changes[place] = max(-_LARGEST, min(change, _LARGEST)) if is_played else 0
    if not is_played:
        return
    after, total = whole_game(game, world), 0
    for side in range(view.sides):
        total += world.side_score(side) - public.side_score(side)
    notes.points = world.side_score(view.side) - public.side_score(view.side)
    notes.cards_left, notes.plays_again = len(after._hand[view.seat]), not world.over and world.turn == view.seat
    for place in range(game._places):
        if after._zone(place)._place % PLACES_OF_A_ZONE == view.seat:
            notes.taken += len(after._zone(place)) - max(len(game._zone(place)), game._zone_size(place))
    notes.taken -= notes.cards_left - len(game._hand[view.seat])
    notes.wins = world.over and wins_at_once(view, move)
    if (total or notes.points) and imagine(view, world, move, False):  # what turns on the hidden cards is left out
        other_points, other_total = world.side_score(view.side) - public.side_score(view.side), 0
        for side in range(view.sides):
            other_total += world.side_score(side) - public.side_score(side)
        notes.rival_points = (total - notes.points) * (total - notes.points == other_total - other_points)
        notes.points *= notes.points == other_points


def _consider(view: Any, notes: Any, move: int) -> None:
    _note_outcome(view, notes, move)


def _later(view: Any, item: int) -> int:
    return int(view._table.after(view.seat, item))


# The cards that a field holds, as the seat sees them.
def _table_wide(view: Any) -> Any:
    return view._table.FIELD


def _own(view: Any) -> Any:
    return view._table.FIELD[view.seat]


VALUE: Any = _own


def size(view: Any) -> int:
    """How many cards are in {}."""
    return len(VALUE(view))


def of_card(view: Any, item: int) -> int:
    """How many of each card are in {}."""
    return int(VALUE(view).count(view._table._card_numbers[item]))


def of_suit(view: Any, item: int) -> int:
    """How many of each suit are in {}."""
    return len(VALUE(view) & view._table.pack.suit(item))


def of_rank(view: Any, item: int) -> int:
    """How many of each rank are in {}."""
    return len(VALUE(view) & view._table.pack.rank(item))


def held_of_rank(view: Any, item: int) -> int:
    """How many of each rank you hold of {}."""
    return len(VALUE(view) & view._table.pack.rank(item) & view._table._hand[view.seat])


def sizes(view: Any, item: int) -> int:
    """How many cards each player has in {}."""
    return len(view._table.FIELD[_later(view, item)]) if item < view.players else 0


def number(view: Any) -> int:
    """The value of {}."""
    return clipped(VALUE(view), -_LARGEST, _LARGEST)


def numbers(view: Any, item: int) -> int:
    """Each player's {}."""
    return clipped(view._table.FIELD[_later(view, item)], -_LARGEST, _LARGEST) if item < view.players else 0


def seat(view: Any) -> int:
    """How many places after you {} sits; -1 for nobody."""
    return -1 if VALUE(view) == NONE else int((VALUE(view) - view.seat) % view.players)


def card_rank(view: Any) -> int:
    """The rank of {}, from 0; -1 for no card."""
    return -1 if VALUE(view) == NONE else int(view._table.pack.rank_of(VALUE(view)))


def card_suit(view: Any) -> int:
    """The suit of {}, from 0; -1 for no card."""
    return -1 if VALUE(view) == NONE else int(view._table.pack.suit_of(VALUE(view)))


def players(view: Any) -> int:
    """How many are playing."""
    return int(view.players)


def position(view: Any) -> int:
    """How many places you sit after the seat that follows the dealer."""
    return int((view.seat - view.dealer - 1) % view.players)


def stock(view: Any) -> int:
    """How many cards are in the stock."""
    return int(view._public.stock)


def deals_played(view: Any) -> int:
    """How many deals of the match came before this one."""
    return min(view.deal - 1, 30)


def score(view: Any, item: int) -> int:
    """The score of each player's side."""
    side = view._public.side_of(_later(view, item))
    return clipped(view.scores[side], -_LARGEST, _LARGEST) if item < view.players else 0


def card(notes: Notes) -> int:
    """The number of its card; -1 if it has none."""
    return max(notes.card, -1)


def choice(notes: Notes, move: int) -> int:
    """The move's number, if it has no card; else -1."""
    return move if notes.card == NONE else -1


def rank(view: Any, notes: Notes) -> int:
    """Its card's rank, from 0 for the lowest."""
    return 0 if notes.card == NONE else int(view._table.pack.rank_of(notes.card))


def suit(view: Any, notes: Notes, item: int) -> int:
    """1 for its card's suit."""
    return int(notes.card != NONE and view._table.pack.suit_of(notes.card) == item)


def plays_card(notes: Notes) -> int:
    """1 if it is a card."""
    return notes.card != NONE


def is_move(view: Any, move: int) -> int:
    """1 for {}."""
    return int(
        move == NUMBER
        and (view._table._phase == PLACE or (PLACE == NONE and view._table._is_usual_phase[view._table._phase]))
    )


def among(view: Any, notes: Notes) -> int:
    """1 if its card is among {}."""
    return notes.card in VALUE(view)


def suit_in(view: Any, notes: Notes) -> int:
    """How many of its card's suit are in {}."""
    return 0 if notes.card == NONE else len(VALUE(view) & view._table.pack.same_suit(notes.card))


def higher_in(view: Any, notes: Notes) -> int:
    """How many higher cards of its suit are in {}."""
    return (
        0
        if notes.card == NONE
        else len((VALUE(view) & view._table.pack.same_suit(notes.card)).at_least(notes.card + 1))
    )


def lower_in(view: Any, notes: Notes) -> int:
    """How many lower cards of its suit are in {}."""
    if notes.card == NONE:
        return 0
    cards = VALUE(view) & view._table.pack.same_suit(notes.card)
    return len(cards) - len(cards.at_least(notes.card))


def rank_in(view: Any, notes: Notes) -> int:
    """How many of its card's rank are in {}."""
    return 0 if notes.card == NONE else len(VALUE(view) & view._table.pack.same_rank(notes.card))


def suit_with(view: Any, notes: Notes, item: int) -> int:
    """How many of its card's suit each player has in {}, up to 4."""
    if notes.card == NONE or item >= view.players:
        return 0
    return min(len(view._table.FIELD[_later(view, item)] & view._table.pack.same_suit(notes.card)), 4)


def points(notes: Notes) -> int:
    """What it adds to your side's score at once."""
    return clipped(notes.points, -_LARGEST, _LARGEST)


def rival_points(notes: Notes) -> int:
    """What it adds to the other sides' scores at once."""
    return clipped(notes.rival_points, -_LARGEST, _LARGEST)


def takes(notes: Notes) -> int:
    """How many cards it adds to your zones, other than your hand."""
    return notes.taken


def cards_left(notes: Notes) -> int:
    """How many cards it leaves in your hand."""
    return notes.cards_left


def plays_again(notes: Notes) -> int:
    """1 if the next move is yours too."""
    return notes.plays_again


def wins_now(notes: Notes) -> int:
    """1 if it wins the game at once."""
    return notes.wins


def change(notes: Notes) -> int:
    """What it adds to {}; for a seat, 1 if that is then you."""
    return int(notes.changes[PLACE])


def _as_asked(view: Any, number: int, move: int) -> int:
    value = call_back(number, view._public, view._own, view._agent, move)
    return 0 if value == FAILED else int(value)


def _declared_of_move(view: Any, move: int) -> int:
    value = TRY((view._table, move))
    return int(value if value != FAILED else _as_asked(view, NUMBER, move))


def _declared_of_situation(view: Any) -> int:
    value = TRY((view._table, 0))
    return int(value if value != FAILED else _as_asked(view, NUMBER, 0))


def watched_numbers(fields: Sequence[Field]) -> list[Field]:
    """The public numbers whose change a move's features tell."""
    kinds = (Holds.NUMBER, Holds.FLAG, Holds.SEAT)
    return [f for f in fields if f.seen == Seen.BY_ALL and f.holds in kinds and not f.length][: NOTE_LENGTH - 1]


_POINTS = Preference(
    "score as much at once as you can",
    "score as little at once as you can",
    why=("Points in hand are sure.", "What you avoid now may never come back."),
    counted="scored at once",
)
_RIVAL_POINTS = Preference(
    "make the others score as much at once as you can",
    "let the others score as little at once as you can",
    why=("It is their loss.", "Their gain is your loss."),
    counted="scored by the others",
)
_TAKES = Preference(
    "take as many cards as you can",
    "take as few cards as you can",
    why=("Every card counts.", "The cards are better left."),
    counted="cards taken",
)
_PLAYS_AGAIN = Preference(
    "make a move after which you play again",
    "make a move after which another player is to play",
    why=("You keep control.", "They must then commit themselves."),
)
_COPIES = Preference(
    "play the rank of which you hold the most",
    "play the rank of which you hold the fewest",
    why=("You still have another.", "Your pairs stay together."),
)
_UNSEEN_COPIES = Preference(
    "play the rank that you have seen least of, counting your hand",
    "play the rank that you have seen most of, counting your hand",
    why=("You keep the ranks that the others lack.", "The others are least likely to have it."),
    counted="not yet seen",
)
_HIGHER_UNSEEN = Preference(
    "play the card that the most unseen cards of its suit outrank",
    "play the card that the fewest unseen cards of its suit outrank",
    why=("It is the likeliest to be beaten.", "It is the hardest to beat."),
    counted="higher cards not yet seen",
)
_LOWER_UNSEEN = Preference(
    "play the card that outranks the most unseen cards of its suit",
    "play the card that outranks the fewest unseen cards of its suit",
    why=("The others can most easily go under it.", "The others can hardly go under it."),
    counted="lower cards not yet seen",
)
_SUIT_UNSEEN = Preference(
    "play the suit that you have seen least of, counting your hand",
    "play the suit that you have seen most of, counting your hand",
    why=("The others are likeliest to have it.", "The others are least likely to have it."),
    counted="not yet seen",
)


class _Deriver:
    def __init__(self, info: "GameInfo") -> None:
        self._info, self._pack, self._layout = info, info.pack, info.layout
        self._fields = [self._layout.fields[name] for name in info.declared_fields]
        self._seats, self._suits = _LATER[: self._layout.seats], list(info.pack.suits.values())
        self.features = Features(Notes, for_each_move=[_consider])

    def _add(
        self, template: Callable[..., int], name: str = "", field: Any = None, words: Any = None, **facts: Any
    ) -> None:
        values = {key: facts.pop(key) for key in ("PLACE", "NUMBER") if key in facts}
        attribute, about = (field, f"the {field} cards") if isinstance(field, str) else (getattr(field, "name", ""), "")
        reader = like(_own if getattr(field, "stride", 0) else _table_wide, "value", {"FIELD": attribute})
        function = like(template, name or template.__name__, {"FIELD": attribute}, VALUE=reader, **values)
        function.__doc__ = function.__doc__.format(facts.pop("about", about) or f"`{attribute}`")
        of_move = bool({"move", "notes"} & set(function.__code__.co_varnames[: function.__code__.co_argcount]))
        taken = {column for each in self.features.declared for column in each.columns}
        effort = COUNT if field == "unseen" else GLANCE
        feature = Feature(function, of_move, effort, facts.get("items", ()), facts.get("levels", 0), False, words)
        room = (MOVE_SLOTS if of_move else SITUATION_SLOTS) - 1 - len(self.features.inputs(of_move=of_move))
        if not taken & set(feature.columns):
            self.features.declared.append(replace(feature, derived=len(feature.inputs) > room))

    def derive(self) -> None:
        hand, pack = self._layout.fields["_hand"], self._pack
        cards = list(pack.names.values())
        self._add(wins_now, words=WINNING)
        self._add(points, words=_POINTS)
        self._add(rival_points, words=_RIVAL_POINTS)
        self._add(takes, words=_TAKES)
        self._add(rank, words=HIGH_OR_LOW)
        self._add(card, levels=max(pack.names) + 1)
        self._add(cards_left)
        self._add(plays_again, words=_PLAYS_AGAIN)
        self._other_moves()
        for each in (players, position, deals_played):
            self._add(each)
        self._add(stock, words=STOCK)
        self._add(score, items=self._seats)
        self._add(size, "cards", hand, HAND_SIZE, about="your hand")
        self._add(of_card, "held", hand, items=cards, about="your hand")
        self._add(of_card, "unseen", "unseen", items=cards)
        self._add(rank_in, "copies", hand, _COPIES, about="your hand")
        self._add(rank_in, "unseen_copies", "unseen", _UNSEEN_COPIES)
        self._add(higher_in, "higher_unseen", "unseen", _HIGHER_UNSEEN, levels=1)
        self._add(lower_in, "lower_unseen", "unseen", _LOWER_UNSEEN, levels=1)
        self._add(higher_in, "higher_held", hand, levels=1, about="your hand")
        self._add(lower_in, "lower_held", hand, levels=1, about="your hand")
        if pack.suits:
            self._add(suit, items=self._suits)
            self._add(suit_in, "suit_length", hand, LONG_OR_SHORT, levels=3, about="your hand")
            self._add(suit_in, "suit_unseen", "unseen", _SUIT_UNSEEN, levels=1)
            self._add(of_suit, "held", hand, items=self._suits, about="your hand")
            self._add(of_suit, "unseen", "unseen", items=self._suits)
        for place, field in enumerate(watched_numbers(self._fields)):
            self._add(change, f"{field.name}_change", field, PLACE=place)
        sizes_of_zones = [field for name, field in self._layout.fields.items() if field.is_size and name == field.name]
        for field in [*sizes_of_zones, *self._fields]:
            if field.seen != Seen.BY_NOBODY and not field.length and field is not hand:
                (self._of_cards if field.holds in (Holds.ZONE, Holds.CARDS) else self._of_value)(field)

    def _other_moves(self) -> None:
        others = [
            (phase, number, move)
            for phase, moves in enumerate(self._info.numbered_moves)
            for number, move in moves.items()
            if not move.family.of_cards
        ]
        if others:
            self._add(plays_card, words=Preference("play a card", "make a move that is not a card"))
            self._add(choice)
        for phase, number, move in others:
            name = "is_" + "_".join("".join(c if c.isalnum() else " " for c in move.name.lower()).split())
            words = Preference(msg("choose “{move}”", move=move.name), msg("do not choose “{move}”", move=move.name))
            self._add(
                is_move,
                name,
                None,
                words,
                PLACE=phase if move.family.phase else NONE,
                NUMBER=number,
                about=f'"{move.name}"',
            )

    def _of_cards(self, field: Field) -> None:
        name, words = field.name, field.name.replace("_", " ")
        if field.stride and field.seen == Seen.BY_ALL:
            self._add(sizes, f"{name}_size", field, items=self._seats)
            self._add(suit_with, f"suit_in_{name}", field, items=self._seats)
            return
        how_many = Count(f"the {words} has {{amount}}", amounts.cards, f"the {words} is empty")
        self._add(size, f"{name}_size", field, how_many if field.holds == Holds.ZONE else None)
        if field.holds == Holds.CARDS:
            self._add(
                among,
                f"in_{name}",
                field,
                Preference(f"play one of the {words} cards", f"do not play one of the {words} cards"),
            )
            self._add(held_of_rank, f"{name}_held", field, items=self._pack.ranks)
        else:
            for template in (higher_in, lower_in, rank_in):
                self._add(template, f"{template.__name__}_{name}", field)
            self._add(of_rank, name, field, items=self._pack.ranks)
        if self._suits:
            self._add(of_suit, name, field, items=self._suits)

    def _of_value(self, field: Field) -> None:
        declared = self._info.declared_fields.get(field.name)
        about = declared.about if declared else ""
        if field.holds in (Holds.MOVES, Holds.STRUCT):
            return
        if field.stride and field.seen == Seen.BY_ALL:
            self._add(numbers, field.name, field, items=self._seats)
        elif field.holds == Holds.SEAT:
            self._add(seat, field.name, field, levels=len(self._seats))
        elif field.holds == Holds.CARD:
            self._add(card_rank, f"{field.name}_rank", field)
            self._add(card_suit, f"{field.name}_suit", field, levels=len(self._suits))
        elif field.holds == Holds.WORD:
            self._add(number, field.name, field, Phase(words=field.words, groups=True), levels=len(field.words))
        elif field.holds == Holds.FLAG:
            self._add(number, field.name, field, Flag(about, f"it is not so that {about}") if about else None)
        else:
            self._add(number, field.name, field, Amounting(subject=about) if about else None)


def _as_python(info: "GameInfo", name: str, declared: DeclaredFeature) -> Callable[[int, int, int, int], int]:
    def value(public: int, own: int, agent: int, move: int) -> int:
        try:
            return int(getattr(info.view(public, own, agent)._table, f"_feature_{name}")(move))
        except Exception as error:
            raise game_error(error, declared.function) from None

    return value


def declared_features(info: "GameInfo") -> Iterator[Feature]:
    for name, declared in info.declarations.items():
        if isinstance(declared, DeclaredFeature):
            of_move = declared.function.__code__.co_argcount > 1
            values: dict[str, Any] = {"TRY": attempt(info.layout.member(f"_feature_{name}"), FAILED)}
            values["NUMBER"] = numbered(f"{info.key} {name}", _as_python(info, name, declared))
            function = like(_declared_of_move if of_move else _declared_of_situation, name, {}, **values)
            function.__doc__ = declared.about
            yield Feature(function, of_move, declared.effort, (), 0, False, declared.words)


def derived_features(info: "GameInfo") -> Features:
    deriver = _Deriver(info)
    deriver.features.declared += declared_features(info)
    deriver.derive()
    return deriver.features
