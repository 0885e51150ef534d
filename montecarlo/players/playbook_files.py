"""A playbook's file: TOML, in which nothing runs."""

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..core.errors import InputError
from ..core.files import PathLike, as_path, check_replaceable
from ..core.notices import notice
from ..core.text import fold, pick, shown, truth
from ..core.toml_files import parse_toml, read_toml_text
from ..kit.info import GameInfo
from .made_for import MadeFor
from .steps import MOST_FIRST_STEPS, Step, find_column, read_when, sentence, why_never, with_compared_ranks

FORMAT = 2
MOST_STEPS, _LONGEST_WHY = 100, 120
_HINT = 'Start each step with [[step]], then write most = "FEATURE" or least = "FEATURE", with the quotes.'
_HEADING = """\
# Start with the legal moves. Each step whose `when` holds keeps those with the most, or the least, of a feature.
# Of what is left, any is played at random. `montecarlo games {spec}` lists the features.
format = {format}
game = "{game}"
"""
_SEAL = "# Found by `montecarlo playbook`, which replaces this file only if it is unedited: {}\n"


def _by_key(table: dict[str, Any], keys: Sequence[str]) -> dict[str, Any]:
    found = {pick(key, keys, "key"): value for key, value in table.items()}
    if len(found) < len(table):
        raise InputError("A key is given twice.")
    return found


def _with_cards_quoted(game: GameInfo, when: str) -> str:
    """From format 2, a number that is compared with a rank is the card of that number."""
    return with_compared_ranks(game, when, lambda word: f"'{word}'" if word.isdecimal() else word)


def _read_step(game: GameInfo, table: object, numbers_are_cards: bool) -> Step:
    if not isinstance(table, dict):
        raise InputError(_HINT)
    given = _by_key(table, ("when", "most", "least", "why", "first"))
    when, why, first = given.pop("when", ""), given.pop("why", ""), truth(given.pop("first", False), "`first`")
    if not isinstance(why, str) or len(why) > _LONGEST_WHY:
        raise InputError(f"`why` is a few words in quotes, of at most {_LONGEST_WHY} characters, not {shown(why)}.")
    if len(given) != 1:
        raise InputError("Give either `most` or `least`, with the name of a feature.")
    if not isinstance(when, str):
        raise InputError(f"`when` is a condition in quotes, not {shown(when)}.")
    when = _with_cards_quoted(game, when) if numbers_are_cards else when
    if when.strip() and (cause := why_never(game, read_when(game, when))):
        raise InputError(f"{shown(when)} can never hold: {cause}.")
    ((direction, feature),) = given.items()
    return Step(find_column(game, feature, of_move=True).name, direction == "most", when.strip(), why, first)


def _read_tables(game: GameInfo, entries: dict[str, Any]) -> list[object]:
    number = entries.get("format", 1)
    if isinstance(number, bool) or not isinstance(number, int) or number < 1:
        raise InputError(f"`format` is a whole number from 1, not {shown(number)}.")
    if number > FORMAT:
        raise InputError(f"It has format {shown(number)}, but this version reads up to {FORMAT}. Upgrade to open it.")
    given = _by_key(entries, ("format", "game", "step", "players", "rules"))
    if "game" not in given:
        raise InputError(f'It must name its game, as game = "{game.name}".')
    if fold(str(given["game"])) not in map(fold, game.lineage):
        raise InputError(f"It is a playbook for {shown(given['game'])}, not {game.name}.")
    tables = given.get("step", [])
    if not isinstance(tables, list):
        raise InputError(_HINT)
    if len(tables) > MOST_STEPS:
        raise InputError(f"A playbook has at most {MOST_STEPS} steps, not {len(tables):,}.")
    return tables


def _read_made_for(game: GameInfo, entries: dict[str, Any]) -> MadeFor | None:
    given = {fold(key): value for key, value in entries.items()}
    if not {"players", "rules"} & set(given):
        return None
    if not isinstance(rules := given.get("rules", {}), dict):
        raise InputError("`rules` are the house rules that it is for, as in rules = { NAME = 3 }.")
    players = game.read_players(given.get("players"))
    return MadeFor(players, game.read_rules(rules, players).changed())


def read_playbook(game: GameInfo, path: PathLike) -> tuple[tuple[Step, ...], MadeFor | None]:
    entries, steps, place = parse_toml(read_toml_text(path, "a playbook"), path, _HINT), list[Step](), ""
    try:
        tables, made_for = _read_tables(game, entries), _read_made_for(game, entries)
        for number, table in enumerate(tables, 1):
            place = f", step {number}"
            steps.append(step := _read_step(game, table, entries.get("format", 1) > 1))
            if _with_cards_quoted(game, step.when) != step.when:
                notice(f"{path}{place} counts ranks from 0, as format 1 does, so it says: {sentence(game, step)}")
            if step.first and sum(each.first for each in steps) > MOST_FIRST_STEPS:
                raise InputError(f"At most {MOST_FIRST_STEPS} steps can be marked as `first`.")
    except InputError as error:
        raise InputError(f"{path}{place}: {error}") from None
    return tuple(steps), made_for


def _seal(text: str) -> str:
    return _SEAL.format(hashlib.sha256(text.encode()).hexdigest()[:12])


def as_toml(game: GameInfo, steps: Sequence[Step], found_for: MadeFor | None = None) -> str:
    parts = [_HEADING.format(game=game.name, spec=game.spec or "GAME", format=FORMAT)]
    if found_for:
        rules = ", ".join(f"{name} = {json.dumps(value)}" for name, value in found_for.rules.items())
        parts[0] += f"players = {found_for.players}\n" + (f"rules = {{ {rules} }}\n" if rules else "")
    for step in steps:
        when = f"when = {json.dumps(step.when)}\n" if step.when else ""
        notes = (f"why = {json.dumps(step.why)}\n" if step.why else "") + ("first = true\n" if step.first else "")
        parts.append(f'[[step]]  # {sentence(game, step)}\n{when}{step.direction} = "{step.feature}"\n{notes}')
    text = "\n".join(parts)
    return _seal(text) + text if found_for else text


def check_playbook_target(game: GameInfo, table: MadeFor, path: PathLike, force: bool) -> Path:
    """A playbook replaces only one that was found for the same table, and has not been edited."""

    def objection(file: Path) -> str:
        _, theirs = read_playbook(game, file)
        first, *rest = read_toml_text(file, "a playbook").splitlines(keepends=True)
        if not theirs or first != _seal("".join(rest)):
            return "may have been written or edited by hand"
        if f'game = "{game.name}"\n' not in rest:
            return f"holds a playbook for the game that {game.title} is a variant of"
        return "" if theirs.is_at(table) else f"holds a playbook for {theirs}"

    if as_path(path).suffix.lower() != ".toml":
        raise InputError(f"A playbook's name ends in .toml, unlike {path}.")
    return check_replaceable(path, f"a {game.title} playbook", objection, force)
