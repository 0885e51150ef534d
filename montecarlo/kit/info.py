"""All that follows from a game's class: what it declares, its layout and view, and its settings at each table."""

import ctypes
import importlib
import importlib.util
import inspect
import math
import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from enum import StrEnum
from functools import cached_property
from types import FunctionType, ModuleType
from typing import Any

from ..core.errors import InputError
from ..core.text import as_list, as_typed, listed, pick, whole_number
from ..jit.bitset import NONE
from ..jit.compiler.references import Fingerprint
from ..jit.game_types import is_whole, require
from ..jit.kernel import like
from ..jit.layouts import LAYOUTS, Holds, Layout, Memory, Seen, Zone, generated
from . import derived_scenes
from .compiling import Members
from .counters import MAX_SEATS
from .declarations import Declaration, DeclaredFeature, DeclaredField, DeclaredHolding, Family, Marked, holding, owned
from .derived_features import declared_features, derived_features, watched_numbers
from .features import Features
from .fields import lay_out, rules_struct
from .game import Game
from .guards import game_error
from .house_rules import HouseRules, Rule
from .numbering import number_counters, number_moves
from .packs import Pack
from .pilot import Sizes, sizes_of
from .reasons import Reasons, derived_reasons
from .scenes import MoveWords, Scene
from .state import MAX_PACK, Agent, Code, Own, Public, State
from .states import code_of
from .story import check_line
from .variants import Changeable, Changes, Handmade, changes_in, redeclared
from .view import CommonView, DerivedView, points_at_once

_SHIPPED = "montecarlo.games."
_SETTINGS = (*(name for name in vars(Game) if not name.startswith("_")), *Public.declared, "next_dealer", "rules")
_LARGEST_FEATURE = 10_000
_LARGEST_HAND = 16
_RESTS_ON = {
    "features": Handmade.FEATURES,
    "reasons": Handmade.REASONS,
    "scene": Handmade.RULES_IN_BRIEF,
} | dict.fromkeys(("guess", "position", "scoresheet", "possible_cards", "is_open"), Handmade.INFERENCE)


class Aim(StrEnum):
    """What a player wants of a game."""

    WIN = "win"
    MONEY = "money"
    LOW_PENALTY = "penalty"  # where nearly everyone ties for the win
    NOT_LOSING = "not_losing"  # where all but one share it


# These are copied for each method that they serve, with its name in place of METHOD, and values of their own.
COUNTER = LEAST = MOST = 0
EVERY_DEAL = OF_DEALER = OF_OTHERS = False


def _note_holding(self: Any, are_dealt: bool) -> None:
    self.EARLIER(are_dealt)
    for seat in range(self.players if are_dealt and (EVERY_DEAL or self.deal_number < self._state.noted_deals) else 0):
        if OF_DEALER if seat == self.dealer else OF_OTHERS:
            value = self.METHOD(seat)
            require(is_whole(value) and LEAST <= value <= MOST, "a holding is outside its limits, at {}", value)
            self._note_holding(COUNTER, seat, int(value), EVERY_DEAL)


def _feature_of_move(self: Any, move: int) -> int:
    value = self.METHOD(move)
    require(
        is_whole(value) and abs(value) <= _LARGEST_FEATURE, "a feature is a whole number within 10,000, not {}", value
    )
    return int(value)


def _feature_of_situation(self: Any, move: int) -> int:
    value = self.METHOD()
    require(
        is_whole(value) and abs(value) <= _LARGEST_FEATURE, "a feature is a whole number within 10,000, not {}", value
    )
    return int(value)


def dealt_high(self: Any, seat: int) -> int:
    """A first hand's cards of the four highest ranks."""
    count = 0
    for card in self._hand[seat]:
        count += self.pack.rank_of(card) >= self._ranks - 4
    return min(count, MOST)


def dealt_longest(self: Any, seat: int) -> int:
    """The cards in a first hand's longest suit."""
    most = 0
    for card in self._hand[seat]:
        most = max(most, len(self._hand[seat] & self.pack.same_suit(card)))
    return min(most, MOST)


def dealt_alike(self: Any, seat: int) -> int:
    """The most cards of one rank in a first hand."""
    most = 0
    for card in self._hand[seat]:
        most = max(most, len(self._hand[seat] & self.pack.same_rank(card)))
    return min(most, MOST)


def _field_reader(name: str) -> property:
    return property(lambda game: game._memory.get(game._memory.layout.fields[name]))


def _is_whole_game(declared: Any) -> bool:
    return all(getattr(declared, name, None) not in (None, vars(Game)[name]) for name in ("deal", "legal", "play"))


def name_of(declared: type[Game]) -> str:
    return str(vars(declared).get("name") or re.sub(r"(?<=[a-z\d])(?=[A-Z])", "_", declared.__name__).lower())


class GameInfo:
    """Two are equal if their games have the same code. `spec` is how a command names the game."""

    def __init__(self, declared: type[Game], spec: str = "", neighbours: Mapping[str, object] | None = None) -> None:
        self.declared, self._spec = declared, spec
        self.neighbours = neighbours or {}  # all that its file defines
        self.is_shipped = declared.__module__.startswith(_SHIPPED)
        self.name = name_of(declared)
        self.pack: Pack = declared.pack
        self.lowest_wins, self.for_money = bool(declared.lowest_wins), bool(declared.for_money)
        usual_unit = "cents" if self.for_money else "penalty points" if self.lowest_wins else "points"
        self.score_unit = declared.score_unit or usual_unit
        self.players = self._player_counts()
        self.default_players: int = declared.players or min(self.players, key=lambda count: abs(count - 4))
        self.rules = self._house_rules()
        self.declarations = self._declarations()
        self.declared_fields = {
            name: each for name, each in self.declarations.items() if isinstance(each, DeclaredField)
        }
        self.counters, self._numbers = number_counters(self.declarations, is_shipped=self.is_shipped)
        self._families = {name: each for name, each in self.declarations.items() if isinstance(each, Family)}
        phases = [word for word in getattr(self.declared_fields.get("phase"), "first", ()) if isinstance(word, str)]
        cards = Family(self.pack.move_names(declared.card_move), True, "", False, "")
        self.numbered_moves = number_moves(cards, self._families, phases)
        self.key = declared.__name__ if self.is_shipped else f"Game{self._code[1][:20]}"

    # What it declares

    @property
    def _own_classes(self) -> list[Any]:
        """From the first base on."""
        return [each for each in reversed(self.declared.__mro__) if each not in (Game, object)]

    def _player_counts(self) -> list[int]:
        usual = self.declared.players
        if not isinstance(usual, int):
            raise InputError("players is the usual number. Give them all as in player_counts = range(3, 6).")
        counts: list[Any] = as_list(self.declared.player_counts) or [usual or 4]
        if not all(isinstance(count, int) and 2 <= count <= MAX_SEATS for count in counts):
            raise InputError(f"A game is for 2 to {MAX_SEATS} players.")
        if usual not in (0, *counts):
            raise InputError("players must be one of player_counts.")
        return sorted(counts)

    def _house_rules(self) -> dict[str, Rule]:
        rules: dict[str, Rule] = {}
        for owner in self._own_classes:
            for name, value in vars(vars(owner).get("Rules", object)).items():
                if name in rules:
                    rules[name] = redeclared(rules[name], value, is_fixed=bool(self.base and name in self.base.rules))
                elif isinstance(value, Rule):
                    rules[name] = replace(value, name=name)
                elif not name.startswith("__"):
                    raise InputError(f"In class Rules, {name} must be declared with rule(...).")
        if taken := [name for name in rules if hasattr(HouseRules, name) or name in ("players", "score")]:
            raise InputError(f"A house rule cannot be called {taken[0]}.")
        return rules

    def _declarations(self) -> dict[str, Any]:
        members = {name: member for owner in self._own_classes for name, member in vars(owner).items()}
        for name, member in members.items():
            if isinstance(member, Rule):
                raise InputError(f"The house rule {name} belongs in an inner class, `class Rules:`.")
            if isinstance(member, Declaration | Marked) and (name in _SETTINGS or name.startswith("_")):
                raise InputError(f"The name {name} is the kit's own. Choose another.")
            if told := getattr(member, "told", None):
                check_line(told, blanks=("seat", "cards" if isinstance(member, DeclaredField) else "move"))
        if missing := [name for name in ("deal", "legal", "play") if name not in members]:
            raise InputError(
                f"{self.declared.__name__} needs the method{'s' if len(missing) > 1 else ''} {listed(missing)}."
            )
        found = {name: member for name, member in members.items() if isinstance(member, Declaration | Marked)}
        for name, each in found.items():
            is_inherited = self._shipped_ancestor and not self.is_shipped and hasattr(self._shipped_ancestor, name)
            if is_inherited and isinstance(each, DeclaredHolding) and each.most > 1:  # its hands may be larger
                found[name] = replace(each, most=max(each.most, _LARGEST_HAND))
        fields = (each for each in found.values() if isinstance(each, DeclaredField))
        if not any(each.seen == Seen.BY_OWNER and each.first[:1] == (Zone,) for each in fields):
            found["no_hand"] = owned(Zone)
        elif not any(isinstance(each, DeclaredHolding) for each in found.values()):
            for function, most in ((dealt_longest if self.pack.suits else dealt_alike, 13), (dealt_high, 16)):
                found[function.__name__] = holding(0, most)(like(function, function.__name__, {}, MOST=most))
        return found

    @cached_property
    def _code(self) -> tuple[set[FunctionType | ModuleType | type], str]:
        """The author's code that the game uses, and a digest of it."""
        walk = Fingerprint(self.title, self.declared.__module__, "self.chance, or the shuffle")
        members = [
            {name: value for name, value in vars(owner).items() if name != "Rules" and not name.startswith("__")}
            for owner in self._own_classes
            if not owner.__module__.startswith("montecarlo.")
        ]
        bases = [owner.__qualname__ for owner in self._own_classes]
        digest = walk.digest([self.name, bases, members, self.rules])
        return walk.users_code() | {self.declared}, digest

    @property
    def authors_code(self) -> set[FunctionType | ModuleType | type]:
        """What must travel with it to a cluster."""
        return set() if self.is_shipped else self._code[0]

    @property
    def title(self) -> str:
        return self.name.replace("_", " ").title()

    @property
    def spec(self) -> str:
        """Empty if no command can name it."""
        return self.name if self.is_shipped else self._spec

    @property
    def lineage(self) -> list[str]:
        """Its name, and those of the games that it is a variant of."""
        return [name_of(owner) for owner in self._own_classes]

    @property
    def paragraphs(self) -> list[str]:
        usual = f"A variant of {self.parent.__name__}." if self.parent else f"{self.title}, a card game."
        text = inspect.cleandoc(vars(self.declared).get("__doc__") or usual)
        return [" ".join(paragraph.split()) for paragraph in text.split("\n\n")]

    @property
    def about(self) -> str:
        return self.paragraphs[0]

    @cached_property
    def moves(self) -> list[str]:
        """A name for each number: that of the phase with the most moves, or else of the first that has one."""
        names: dict[int, str] = {}
        for moves in sorted(self.numbered_moves, key=len, reverse=True):
            names = {number: move.name for number, move in moves.items()} | names
        return [names.get(number, "") for number in range(max(names) + 1)]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, GameInfo) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)

    def __reduce__(self) -> tuple[Any, ...]:
        return GameInfo, (self.declared, self._spec)

    # What it inherits, and what a shipped game has written by hand

    @property
    def parent(self) -> type[Game] | None:
        """The whole game that it is a variant of."""
        return next((each for each in self.declared.__mro__[1:-2] if _is_whole_game(each)), None)

    @property
    def _shipped_ancestor(self) -> type[Game] | None:
        shipped = (each for each in self.declared.__mro__ if each.__module__.startswith(_SHIPPED))
        return next(filter(_is_whole_game, shipped), None)

    @cached_property
    def base(self) -> "GameInfo | None":
        """The shipped game that it is, or is a variant of with the same cards and moves."""
        if self.is_shipped or not (ancestor := self._shipped_ancestor):
            return self if self.is_shipped else None
        names = (name for name in dir(self.declared) if isinstance(getattr(self.declared, name), Family))
        is_alike = all(getattr(self.declared, name) is getattr(ancestor, name, None) for name in ("pack", *names))
        return GameInfo(ancestor) if is_alike else None

    def _module(self, name: str) -> Any:
        module = f"{_SHIPPED}{self.base.name}.{name}" if self.base else ""
        return importlib.import_module(module) if module and importlib.util.find_spec(module) else None

    @property
    def changeable(self) -> Changeable:
        """The numbers and named rules that a variant of its base may change."""
        changeable: Changeable = self._module("variants").CHANGEABLE if self.base else {}
        return changeable

    @cached_property
    def changes(self) -> Changes:
        if not self.base:
            return Changes(Handmade.ALL, plays_alike=False)
        return Changes() if self.is_shipped else changes_in(self.declared, self.base.declared, self.changeable)

    def keeps(self, handmade: Handmade) -> bool:
        """Whether its base has this, and it still holds."""
        return not self.changes.outdated & handmade

    def supplied(self, name: str) -> Any:
        """A module beside its base's rules. None if there is none, or if it may no longer hold."""
        return self._module(name) if name not in _RESTS_ON or self.keeps(_RESTS_ON[name]) else None

    def trusts(self, method: str) -> bool:
        """Whether it has a method that restates its rules. An inherited one may be out of date."""
        still_holds = self.is_shipped or (method in _RESTS_ON and self.keeps(_RESTS_ON[method]))
        return method in vars(self.declared) or (still_holds and hasattr(self.declared, method))

    # Its compiled form

    @cached_property
    def words(self) -> dict[str, Sequence[Any]]:
        fields = {name: each.first for name, each in self.declared_fields.items() if isinstance(each.first[0], str)}
        return fields | {f"rules.{name}": r.choices for name, r in self.rules.items() if isinstance(r.default, str)}

    @cached_property
    def _members(self) -> Members:
        return Members(self._runtime, self.key, self.words, checked=not self.is_shipped)

    @cached_property
    def layout(self) -> Layout:
        rules, seats = rules_struct(self.key, self.rules), max(self.players)
        layout = lay_out(self.key, self.pack, seats, rules, self.declared_fields, lambda name: self._members(name))
        return LAYOUTS.setdefault(self.key, layout)

    def _constants(self) -> dict[str, Any]:
        layout, by_phase = self.layout, self.numbered_moves
        firsts = {id(move.family): move.first for moves in by_phase for move in moves.values()}
        cards = (
            number - moves[number].first if number in moves and moves[number].family.of_cards else NONE
            for moves in by_phase
            for number in range(64)
        )
        watched = watched_numbers([layout.fields[name] for name in self.declared_fields])
        return {
            **{name: firsts.get(id(family), NONE) for name, family in self._families.items()},
            **self._numbers,
            "_phase": 0,
            "_moves_by_phase": tuple(sum(1 << number for number in moves) for moves in by_phase),
            "_is_usual_phase": tuple(not next(iter(moves.values())).family.phase for moves in by_phase),
            "_cards_of_moves": tuple(cards),
            "_card_numbers": tuple(self.pack.names),
            "_ranks": len(self.pack.ranks),
            "_words": self.pack.words,
            "_places": len(layout.places),
            "_remembers": not self.is_shipped,
            "_infers": self.keeps(Handmade.INFERENCE),
            "_public_size": layout.public_size,
            "_own_size": layout.own_size,
            "_size": layout.size,
            "_watched_words": (*(field.offset // 8 for field in watched), 0),
            "_watched_by_seat": (*(field.stride // 8 for field in watched), 0),
            "_watched_seats": (*(field.holds == Holds.SEAT for field in watched), False),
        }

    def _marked_methods(self) -> dict[str, Any]:
        methods: dict[str, Any] = {"_note_hands": Game._note_hands}
        for name, marked in self.declarations.items():
            if isinstance(marked, DeclaredFeature):
                template = _feature_of_move if marked.function.__code__.co_argcount > 1 else _feature_of_situation
                methods |= {name: marked.function, f"_feature_{name}": like(template, name, {"METHOD": name})}
            elif isinstance(marked, DeclaredHolding):
                counted = self.counters.holdings[name]
                values = {"COUNTER": counted.counter, "LEAST": counted.least, "MOST": counted.most}
                values |= {"EVERY_DEAL": counted.every_deal, "OF_DEALER": counted.whose != "others"}
                values |= {"OF_OTHERS": counted.whose != "dealer"}
                methods |= {name: marked.function, f"_before_{name}": methods["_note_hands"]}
                methods["_note_hands"] = like(
                    _note_holding, name, {"METHOD": name, "EARLIER": f"_before_{name}"}, **values
                )
        return methods

    @cached_property
    def _runtime(self) -> type[Game]:
        """The class with each declaration replaced by what it stands for."""
        fields = {name: _field_reader(name) for name in self.layout.fields if name not in ("players", "rules")}
        members = self._constants() | self._marked_methods() | fields | {"_info": self}
        return type(self.declared.__name__, (self.declared,), members)

    def _instance(self, **facts: object) -> Any:
        game = object.__new__(self._runtime)
        vars(game).update(facts)
        return game

    def _on(self, memory: Memory) -> Any:
        rules = HouseRules.from_stored(self.rules, memory.get(self.layout.fields["rules"]))
        public: Any = memory.public
        facts = {"_public": Public.from_address(ctypes.addressof(public)), "_is_seen": memory.own is not None}
        return self._instance(_memory=memory, players=public.players, rules=rules, **facts)

    def playing(self, state: State) -> Any:
        """The game on a state, to be played as Python."""
        game = self._on(Memory(self.layout, state))
        vars(game)["_state"] = state
        return game

    def seen_by(self, public: Public, own: Own, seat: int) -> Any:
        return self._on(Memory(self.layout, public, own, seat))

    def code(self, *, interpret: bool = False) -> Code:
        return code_of(self, interpret=interpret)

    @cached_property
    def view(self) -> type[CommonView]:
        own = self.supplied("view")
        base: type[CommonView] = own.View if own else DerivedView
        classes = [each for each in self._own_classes if not (own and each.__module__.startswith(_SHIPPED))]
        names = {
            name
            for each in classes
            for name in vars(each)
            if not name.startswith("_") and name not in (*_SETTINGS, "Rules")
        }
        names |= {
            name for name, field in self.layout.fields.items() if field.is_size and name == field.name and not own
        }
        names -= {name for name, field in self.layout.fields.items() if field.seen == Seen.BY_NOBODY}
        names = {name for name in names if not hasattr(base, name)} | {"rules"} | (set() if own else {"pack", "unseen"})
        members = {"layout_key": self.layout.key, "shared": frozenset(names), "words": self.words, "_info": self}
        view: type[CommonView] = generated(f"{self.key}View", (base,), members, lambda made: made)
        return view

    def view_of(self, state: State, seat: int) -> CommonView:
        start = ctypes.addressof(state)
        own = start + self.layout.public_size + seat * self.layout.own_size
        return self.view(start, own, start + State.agents.offset + seat * ctypes.sizeof(Agent))  # type: ignore[attr-defined]

    @cached_property
    def features(self) -> Features:
        if not (own := self.supplied("features")):
            return derived_features(self)
        return replace(own.FEATURES, declared=[*own.FEATURES.declared, *declared_features(self)])

    @cached_property
    def reasons(self) -> Reasons:
        own = self.supplied("reasons")
        return own.REASONS if own else derived_reasons(self)

    def scene(self, view: CommonView) -> Scene:
        scene: Scene = (self.supplied("scene") or derived_scenes).scene(view)
        return scene

    def move_words(self, view: CommonView, move: int) -> MoveWords:
        words: MoveWords = (self.supplied("scene") or derived_scenes).move_words(view, move)
        return words

    def describe_move(self, view: CommonView, move: int) -> str:
        if self.keeps(Handmade.REASONS):
            return str(self._module("position").describe(view, move))
        points = points_at_once(view, move, view.side)
        return f"{'costs' if self.lowest_wins else 'scores'} {points}" if points else ""

    @property
    def sizes(self) -> Sizes:
        return sizes_of(self)

    # Its settings at a table

    def setting(self, name: str, players: int, rules: HouseRules, *arguments: object) -> Any:
        member = inspect.getattr_static(self.declared, name)
        function = member.fget if isinstance(member, property) else member
        if not isinstance(function, FunctionType):
            return member
        try:
            return function(self._instance(players=players, rules=rules), *arguments)
        except Exception as error:
            raise game_error(error, function) from None

    def deck(self, players: int, rules: HouseRules) -> list[int]:
        deck = list(self.setting("deck", players, rules))
        if not all(isinstance(card, int) and card in self.pack.names for card in deck) or not 0 < len(deck) <= MAX_PACK:
            raise InputError(f"{self.title}: its deck is 1 to {MAX_PACK} cards of its pack.")
        if max(Counter(deck).values()) > self.pack.copies:
            raise InputError(f"{self.title}: its deck has more of a card than the pack's copies={self.pack.copies}.")
        return deck

    def sides(self, players: int, rules: HouseRules) -> list[list[int]]:
        count = 2 if self.setting("partners", players, rules) else players
        return [list(range(side, players, count)) for side in range(count)]

    def match_length(self, players: int, rules: HouseRules) -> int | None:
        """In deals, where the rules fix it."""
        deals, target = (self.setting(name, players, rules) for name in ("deals", "target"))
        return None if target else int(deals or 1)

    def aim(self, players: int, rules: HouseRules, unit: str) -> Aim:
        aim = Aim(pick(self.setting("aim", players, rules), ("win", "penalty", "not_losing"), "aim"))
        is_long_match = unit == "match" and self.match_length(players, rules) != 1
        return Aim.MONEY if self.for_money else Aim.WIN if aim == Aim.LOW_PENALTY and is_long_match else aim

    def plays_for_penalty(self, players: int, rules: HouseRules) -> bool:
        return self.aim(players, rules, "match") == Aim.LOW_PENALTY

    def limit(self, name: str, players: int, rules: HouseRules, *arguments: object) -> float:
        """What its `most_score` or `most_moves` gives."""
        return float(self.setting(name, players, rules, *arguments)) if self.trusts(name) else math.inf

    def exact_chances(self, holding: str, players: int, rules: HouseRules) -> Any:
        """None if they are not known."""
        exact: Callable[[Any], Any] | None = self.declarations[holding].exact
        is_sound = self.trusts(holding) or self.keeps(Handmade.EXACT_ODDS)
        return exact(self._instance(players=players, rules=rules)) if exact and is_sound else None

    # Reading a table

    @property
    def player_counts(self) -> str:
        counts = self.players
        is_span = len(counts) > 2 and counts == list(range(counts[0], counts[-1] + 1))
        return f"{counts[0]} to {counts[-1]}" if is_span else listed(counts, "or")

    def read_players(self, typed: object) -> int:
        if typed is None:
            return self.default_players
        with suppress(InputError):
            if (players := whole_number(typed, "players", 0, 99)) in self.players:
                return players
        raise InputError(f"{self.title} is for {self.player_counts} players, not {as_typed(typed)[:40]}.")

    def rule(self, name: object) -> Rule:
        return self.rules[pick(name, self.rules, f"{self.title} house rule")]

    def house_rules(self, changed: Mapping[str, Any] | None = None) -> HouseRules:
        return HouseRules(self.rules, changed)

    def conflict(self, players: int, rules: HouseRules) -> str:
        is_odd = players % 2 and self.setting("partners", players, rules)
        return str(
            self.setting("conflict", players, rules) or ("partners need an even number of players" if is_odd else "")
        )

    def read_rules(self, typed: Mapping[str, object] | None, players: int) -> HouseRules:
        named = ((self.rule(name), value) for name, value in (typed or {}).items())
        rules = self.house_rules({rule.name: rule.read(value) for rule, value in named})
        if reason := self.conflict(players, rules):
            raise InputError(f"{self.title}: {reason}.")
        return rules
