"""The options that every question shares, read and checked before any long work."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import replace

from ..core.errors import InputError
from ..core.text import as_list, as_typed, fold, listed, pick, shown, whole_number
from ..games.catalog import find_game
from ..kit.info import GameInfo
from ..kit.pilot import first_places
from ..kit.scores import read_scores
from ..kit.typed_position import check_copies
from ..players.protocol import Player, cost_of
from ..players.specs import default_name, find_player, seat
from ..simulation.setup import Setup
from .request import UNITS
from .rules_files import RulesGiven, typed_rules

MOST_GAMES = 10**12

Count = int | float | str | None
Vary = str | Sequence[str] | Mapping[str, Sequence[object]] | None


def read_seed(seed: Count) -> int:
    return secrets.randbelow(10**6) if seed is None else whole_number(seed, "The seed", 0, 2**63 - 1)


def read_unit(unit: object) -> str:
    return {fold(many): one for one, many in UNITS.items()}.get(fold(as_typed(unit))) or pick(unit, UNITS, "unit")


def read_size(deals: Count, matches: Count, unit: str | None, usual_unit: str) -> tuple[str, int | None]:
    """The unit, and how many if that was given."""
    given = {one: count for one, count in zip(UNITS, (deals, matches), strict=True) if count is not None}
    units = {*given, *([read_unit(unit)] if unit else [])}
    if len(units) > 1:
        raise InputError("Ask for deals or for matches, not both.")
    chosen = units.pop() if units else usual_unit
    return chosen, whole_number(given[chosen], f"The number of {UNITS[chosen]}", 1, MOST_GAMES) if given else None


def usual_size(setup: Setup) -> int:
    """A count that takes a few seconds."""
    game = setup.game
    deals = game.sizes.deals // cost_of(setup.lineup)
    per_match = setup.match_length or game.sizes.deals_per_match if setup.unit == "match" else 1
    return max(int(float(f"{deals / per_match:.1g}")), 10)


def read_setup(game: object, players: Count, rules: RulesGiven, unit: str, seed: Count = 0) -> Setup:
    """A set-up with nobody seated yet."""
    found = find_game(game)
    count = found.read_players(players)
    return Setup(found, count, found.read_rules(typed_rules(found, rules), count), unit, read_seed(seed))


def with_score(setup: Setup, score: object) -> Setup:
    """Starts its matches from a score, listed from side 0."""
    if score is None:
        return setup
    scores = read_scores(setup.game, setup.players, setup.rules, score)
    if setup.unit != "match":
        raise InputError("A score is that of a match, so ask for matches, not deals.")
    return replace(setup, scores=tuple(scores))


def usual_unit(score: object) -> str:
    return "deal" if score is None else "match"


def read_strategies(game: GameInfo, specs: object) -> list[Player]:
    given = as_list(specs) or [default_name(game)]
    keys = [spec if isinstance(spec, str) else id(spec) for spec in given]  # one named twice is one strategy
    found: dict[object, Player] = {}
    for key, spec in zip(keys, given, strict=True):
        player = found[key] = found.get(key) or find_player(game, spec)
        if player.alias and found.setdefault(player.alias, player) is not player:
            raise InputError(f"Two strategies are both called {player.alias}.")
    return [found[key] for key in keys]


def seated(setup: Setup, named: Sequence[Player]) -> Setup:
    return replace(setup, lineup=seat(setup.game, setup.players, setup.rules, named))


def with_hand(setup: Setup, hand: object, seat: Count, turned: Mapping[str, object]) -> Setup:
    """Fixes all or part of one seat's first hand, and the card turned up in a game that has one."""
    game, pack, options, pinned = setup.game, setup.game.pack, dict[str, object](), {}
    if hand is not None:
        place, cards = whole_number(seat or 0, "The seat", 0, setup.players - 1), pack.read(hand)
        positions = first_places(game, setup.players, setup.rules, game.layout.fields["_hand"].place(place))
        most = len(positions)
        if not 0 < len(cards) <= most:
            raise InputError(
                f"Seat {place} is first dealt {most} cards, so the hand takes 1 to {most}, not {len(cards)}."
            )
        pinned = dict(zip(positions, sorted(cards), strict=False))
        options = {"hand": pack.write(sorted(cards)), "seat": place}
    elif seat is not None:
        raise InputError("A seat says whose hand is fixed, so it goes with a hand.")
    for name, typed in turned.items():
        if typed is not None:
            if name != getattr(game.declared, "turned_card", ""):
                raise InputError(f"{game.title} has no option {name}.")
            if len(cards := pack.read(typed)) != 1:
                raise InputError(f"The {name} is one card, not {shown(typed)}.")
            position, *_ = first_places(game, setup.players, setup.rules, game.layout.fields["turned"].place(0))
            pinned[position], options[name] = cards[0], pack.write(cards)
    check_copies(game, setup.players, setup.rules, list(pinned.values()))
    return replace(setup, pinned=pinned, pin_options=options)


def refuse_run_options(options: Mapping[str, object]) -> None:
    if given := [name for name, value in options.items() if value is not None and value not in ((), [], {}, False)]:
        raise InputError(f"A record says how it was played, so it takes no {listed(given, 'or')}.")
