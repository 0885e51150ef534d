"""The options that every question shares, read and checked before any long work."""

import os
import secrets
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from ..core.errors import InputError
from ..core.files import PathLike, read_text
from ..core.text import as_typed, assignment, fold, pick, shown, whole_number
from ..core.version import VERSION
from ..engine.setup import Setup
from ..games.base.description import Game, Rules
from ..games.base.typed_position import check_copies
from ..games.catalog import find_game
from ..players.function import Strategy
from ..players.specs import DEFAULT, as_list, find_strategy, seat

MOST_GAMES = 10**12
UNITS = {"deal": "deals", "match": "matches"}
_LARGEST_RULES_FILE = 64 << 10

Count = int | float | str | None
RulesGiven = Rules | PathLike | None
Vary = str | Mapping[str, Sequence[object]] | None
_PLAIN = str.maketrans("\u00a0\u201c\u201d\u2018\u2019", " \"\"''")  # as pasted from a page or a word processor


def read_rules_file(game: Game, path: PathLike) -> dict[str, Any]:
    """NAME = VALUE lines, at the top or under [rules] or the game's name."""
    rules: dict[str, Any] = {}
    try:
        for key, value in tomllib.loads(read_text(path, _LARGEST_RULES_FILE, "a rules file").translate(_PLAIN)).items():
            section = isinstance(value, dict) and pick(key, ["rules", game.name], "section")
            for name, typed in (value if section else {key: value}).items():
                rule = game.rule(name)
                if rule.name in rules:
                    raise InputError(f"{rule.name} is set twice.")
                rules[rule.name] = rule.read(typed)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f'{path} is not valid TOML: {error}. Write NAME = 3 or NAME = "word", one a line.') from None
    except InputError as error:
        raise InputError(str(error) if str(path) in str(error) else f"{path}: {error}") from None
    except ValueError:
        raise InputError(f"{path} has a number of thousands of digits.") from None
    return rules


def _typed_rules(game: Game, rules: RulesGiven) -> Rules:
    if isinstance(rules, str | os.PathLike):
        return read_rules_file(game, rules)
    if not isinstance(rules, Mapping | None):
        raise InputError(f"House rules must be names with values, not {shown(rules)}.")
    return rules or {}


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
    deals = game.default_deals // (5000 if any(strategy.searches for strategy in setup.lineup) else 1)
    per_match = setup.rules.get("length", game.deals_per_match) if setup.unit == "match" else 1
    return max(int(float(f"{deals / per_match:.1g}")), 10)


def read_table(game: object, players: Count, rules: RulesGiven, unit: str, seed: Count = 0) -> Setup:
    """A set-up with nobody seated yet."""
    found = find_game(game)
    count = found.read_players(players)
    return Setup(found, count, found.read_rules(_typed_rules(found, rules), count), unit, read_seed(seed))


def read_strategies(game: Game, specs: object) -> list[Strategy]:
    given = as_list(specs) or [DEFAULT]
    keys = [spec if isinstance(spec, str) else id(spec) for spec in given]  # one named twice is one strategy
    found = {key: find_strategy(game, spec) for key, spec in dict(zip(keys, given, strict=True)).items()}
    return [found[key] for key in keys]


def seated(setup: Setup, named: Sequence[Strategy]) -> Setup:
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


Variant = tuple[str, Setup, list[Strategy]]  # its label, its table and the strategies named


def read_variants(
    game: object, players: Count, rules: RulesGiven, unit: str, seed: int, specs: object, vary: Vary
) -> list[Variant]:
    """One variant, unlabelled, if nothing is varied."""
    found = find_game(game)
    named = read_strategies(found, specs)
    if vary is None:
        return [("", read_table(game, players, rules, unit, seed), named)]
    if isinstance(vary, str):
        name, text = assignment(vary, "--vary")
        vary = {name: [value.strip() for value in text.split(",") if value.strip()]}
    if not isinstance(vary, Mapping) or len(vary) != 1 or not 2 <= len(as_list(*vary.values())) <= 32:
        raise InputError("Vary one thing over 2 to 32 values, as in players=2,4.")
    ((name, values),) = vary.items()
    typed = {found.rule(rule).name: value for rule, value in _typed_rules(found, rules).items()}
    name, variants = as_typed(name), []
    for value in as_list(values):
        if "." in name:
            owner, _, parameter = name.rpartition(".")
            names = {key: s for s in named for key in (s.name.rpartition(":")[2], s.name)}
            chosen = names[pick(owner, names, "strategy at this table")]
            parameter = chosen.parameter(parameter)
            changed = [s.using(**{parameter: value}) if s is chosen else s for s in named]
            label = f"{owner}.{parameter}={as_typed(chosen.using(**{parameter: value}).settings[parameter])}"
            variants.append((label, read_table(game, players, typed, unit, seed), changed))
        elif (what := pick(name, ["players", *(rule.name for rule in found.rules)], "thing to vary")) == "players":
            setup = read_table(game, as_typed(value), typed, unit, seed)
            variants.append((f"players={setup.players}", setup, named))
        else:
            setup = read_table(game, players, typed | {what: value}, unit, seed)
            variants.append((f"{what}={as_typed(setup.rules[what])}", setup, named))
    return variants


def heading(kind: str, setup: Setup, n: int, partial: bool, strategies: Sequence[str] = ()) -> dict[str, Any]:
    """What every simulated result starts with."""
    return {
        "game": setup.game.name,
        "players": setup.players,
        "rules": dict(setup.rules),
        "unit": setup.unit,
        "n": n,
        "partial": partial,
        "seed": setup.seed,
        "strategies": list(strategies) or [strategy.label for strategy in setup.lineup],
        "version": VERSION,
        "kind": kind,
    }
