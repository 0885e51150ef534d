"""The options that every question shares, read and checked before any long work."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import replace

from ..core.errors import InputError
from ..core.text import as_list, as_typed, fold, pick, shown, whole_number
from ..engine.setup import Setup
from ..games.base.description import Game
from ..games.base.scores import read_scores
from ..games.base.typed_position import check_copies
from ..games.catalog import find_game
from ..players.protocol import Player, cost_of
from ..players.specs import DEFAULT, find_player, seat
from .request import UNITS
from .rules_files import RulesGiven, typed_rules

MOST_GAMES = 10**12

Count = int | float | str | None
Vary = str | Mapping[str, Sequence[object]] | None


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
    deals = game.default_deals // cost_of(setup.lineup)
    per_match = game.match_length(setup.rules) or game.deals_per_match if setup.unit == "match" else 1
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
    scores = read_scores(setup.game, setup.rules, len(setup.sides), score)
    if setup.unit != "match":
        raise InputError("A score is that of a match, so ask for matches, not deals.")
    return replace(setup, scores=tuple(scores))


def usual_unit(score: object) -> str:
    return "deal" if score is None else "match"


def read_strategies(game: Game, specs: object) -> list[Player]:
    given = as_list(specs) or [DEFAULT]
    keys = [spec if isinstance(spec, str) else id(spec) for spec in given]  # one named twice is one strategy
    found = {key: find_player(game, spec) for key, spec in dict(zip(keys, given, strict=True)).items()}
    return [found[key] for key in keys]


def seated(setup: Setup, named: Sequence[Player]) -> Setup:
    return replace(setup, lineup=seat(setup.game, setup.players, setup.rules, named))


def with_hand(setup: Setup, hand: object, seat: Count, turned: Mapping[str, object]) -> Setup:
    """Fixes all or part of one seat's first hand, and the card turned up in a game that has one."""
    game, pack, options, pinned = setup.game, setup.game.pack, dict[str, object](), {}
    if hand is not None:
        place, cards = whole_number(seat or 0, "The seat", 0, setup.players - 1), pack.read(hand)
        most = game.hand_size + game.dealer_extra * (place == setup.players - 1)
        if not 0 < len(cards) <= most:
            raise InputError(
                f"Seat {place} is first dealt {most} cards, so the hand takes 1 to {most}, not {len(cards)}."
            )
        pinned = dict(enumerate(sorted(cards), place * game.hand_size))
        options = {"hand": pack.write(sorted(cards)), "seat": place}
    elif seat is not None:
        raise InputError("A seat says whose hand is fixed, so it goes with a hand.")
    for name, typed in turned.items():
        if typed is not None:
            if name != game.turned_card:
                raise InputError(f"{game.title} has no option {name}.")
            if len(cards := pack.read(typed)) != 1:
                raise InputError(f"The {name} is one card, not {shown(typed)}.")
            pinned[setup.players * game.hand_size + game.dealer_extra], options[name] = cards[0], pack.write(cards)
    check_copies(game, setup.rules, list(pinned.values()))
    return replace(setup, pinned=pinned, pin_options=options)
