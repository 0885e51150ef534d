"""The tables of a question: one, or one for each combination of the things that are varied."""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from ..analysis.options import Count, Vary, read_setup, read_strategies, with_score
from ..analysis.request import Naming, Portrait, Varied, combinations
from ..analysis.rules_files import RulesGiven, typed_rules
from ..analysis.variants import Variant
from ..core.errors import InputError
from ..core.text import as_list, as_typed, assignment, pick
from ..games.catalog import find_game
from ..kit.info import GameInfo
from ..learning.table_players import all_at_table
from ..players.protocol import Player, distinct_labels

_MOST_VALUES, _MOST_VARIANTS = 32, 64


@dataclass(frozen=True)
class _Axis:
    """A house rule, "players", or a parameter of `player`."""

    name: str
    values: Sequence[object]
    player: Player | None = None
    owner: str = ""  # what the player was called

    @property
    def varied(self) -> Varied:
        return Varied(f"{self.owner}.{self.name}" if self.player else self.name, list(map(as_typed, self.values)))


def _typed_axes(vary: Vary) -> Iterator[tuple[str, list[object]]]:
    for given in as_list(vary):
        if isinstance(given, Mapping):
            yield from ((as_typed(name), as_list(values)) for name, values in given.items())
        else:
            name, text = assignment(as_typed(given), "--vary")
            yield name, [value.strip() for value in text.split(",") if value.strip()]


def _read_axis(game: GameInfo, named: Sequence[Player], name: str, values: Sequence[object]) -> _Axis:
    if not 2 <= len(values) <= _MOST_VALUES:
        raise InputError(f"Vary each thing over 2 to {_MOST_VALUES} values, as in players=2,4.")
    if "." in name:
        owner, _, parameter = name.rpartition(".")
        names = {key: p for p in named for key in (p.name.rpartition(":")[2], p.name) if not p.alias}
        names |= {player.alias: player for player in named if player.alias}
        chosen = names[pick(owner, names, "strategy at this table")]
        parameter = chosen.parameter(parameter)
        return _Axis(parameter, [chosen.using(**{parameter: v}).settings[parameter] for v in values], chosen, owner)
    name = pick(name, ["players", *game.rules], "thing to vary")
    return _Axis(name, list(map(game.read_players if name == "players" else game.rules[name].read, values)))


def _read_axes(game: GameInfo, named: Sequence[Player], vary: Vary, most: int) -> list[_Axis]:
    axes = [_read_axis(game, named, name, values) for name, values in _typed_axes(vary)]
    for first, second in itertools.combinations(axes, 2):
        if (first.name, first.player) == (second.name, second.player):
            raise InputError(f"{first.varied.name} is varied twice. Give all its values at once.")
    if (count := math.prod(len(axis.values) for axis in axes)) > most:
        raise InputError(f"That makes {count:,} variants, and the limit here is {most}.")
    return axes


def _portraits(variants: Sequence[Variant]) -> dict[str, Portrait]:
    """Of the first variant's players."""
    game, named = variants[0].setup.game, variants[0].named
    players = list(dict.fromkeys([*named, *(part for player in named for part in player.parts)]))
    return {label: Portrait.of(game, p) for label, p in zip(distinct_labels(players), players, strict=True)}


def read_variants(
    game: object,
    players: Count,
    rules: RulesGiven,
    unit: str,
    seed: int,
    specs: object,
    vary: Vary,
    interpret: bool,
    score: object = None,
    most: int = _MOST_VARIANTS,
) -> tuple[list[Variant], Naming]:
    """One variant, unlabelled, if nothing is varied."""
    found = find_game(game)
    named = read_strategies(found, specs)
    typed = {found.rule(rule).name: value for rule, value in typed_rules(found, rules).items()}
    axes = _read_axes(found, named, vary, most)
    varied = [axis.varied for axis in axes]

    def variant(values: Sequence[object], label: str) -> Variant:
        def settings(player: Player | None) -> dict[str, object]:
            return {axis.name: value for axis, value in zip(axes, values, strict=True) if axis.player is player}

        changed = settings(None)
        count = as_typed(changed.pop("players")) if "players" in changed else players
        setup = replace(read_setup(found, count, typed | changed, unit, seed), interpret=interpret)
        versions = {player: player.using(**settings(player)) for player in named if settings(player)}
        return Variant(with_score(setup, score), [versions.get(player, player) for player in named], label)

    checked = list(map(variant, itertools.product(*(axis.values for axis in axes)), combinations(varied)))
    variants = [replace(each, named=all_at_table(each.setup, list(each.named))) for each in checked]
    return variants, replace(Naming.of(checked[0].named), varied=varied or None, portraits=_portraits(variants))
