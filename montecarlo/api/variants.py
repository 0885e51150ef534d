"""The tables of a question: one, or several that differ in one thing."""

from collections.abc import Mapping
from dataclasses import replace

from ..analysis.options import Count, Vary, read_setup, read_strategies, with_score
from ..analysis.request import Naming, Varied
from ..analysis.rules_files import RulesGiven, typed_rules
from ..analysis.variants import Variant
from ..core.errors import InputError
from ..core.text import as_list, as_typed, assignment, pick
from ..games.catalog import find_game
from ..learning.table_players import all_at_table
from ..simulation.setup import Setup


def _read_vary(vary: Vary) -> tuple[str, list[object]]:
    if isinstance(vary, str):
        name, text = assignment(vary, "--vary")
        vary = {name: [value.strip() for value in text.split(",") if value.strip()]}
    if not isinstance(vary, Mapping) or len(vary) != 1 or not 2 <= len(as_list(*vary.values())) <= 32:
        raise InputError("Vary one thing over 2 to 32 values, as in players=2,4.")
    ((name, values),) = vary.items()
    return as_typed(name), as_list(values)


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
) -> tuple[list[Variant], Naming]:
    """One variant, unlabelled, if nothing is varied."""
    found = find_game(game)
    named, typed = read_strategies(found, specs), typed_rules(found, rules)

    def setup_with(count: Count = players, **changed: object) -> Setup:
        merged = {found.rule(rule).name: value for rule, value in typed.items()} | changed
        return with_score(replace(read_setup(found, count, merged, unit, seed), interpret=interpret), score)

    if vary is None:
        setup = setup_with()
        return [Variant(setup, all_at_table(setup, named))], Naming.of(named)
    name, values = _read_vary(vary)
    if "." in name:
        owner, _, parameter = name.rpartition(".")
        names = {key: player for player in named for key in (player.name.rpartition(":")[2], player.name)}
        chosen = names[pick(owner, names, "strategy at this table")]
        parameter = chosen.parameter(parameter)
        versions = [chosen.using(**{parameter: value}) for value in values]
        tables = [(setup_with(), [version if p is chosen else p for p in named]) for version in versions]
        varied = Varied(f"{owner}.{parameter}", [as_typed(version.settings[parameter]) for version in versions])
    elif (name := pick(name, ["players", *found.rules], "thing to vary")) == "players":
        tables = [(setup_with(as_typed(value)), named) for value in values]
        varied = Varied(name, [str(setup.players) for setup, _ in tables])
    else:
        tables = [(setup_with(players, **{name: value}), named) for value in values]
        varied = Varied(name, [as_typed(setup.rules[name]) for setup, _ in tables])
    labelled = zip(tables, varied.labels, strict=True)
    variants = [Variant(setup, all_at_table(setup, players), label) for (setup, players), label in labelled]
    return variants, Naming.of(variants[0].named, varied)
