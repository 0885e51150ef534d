"""House rules as they are given: by name, or in a TOML file."""

import os
from collections.abc import Mapping
from typing import Any

from ..core.errors import InputError
from ..core.files import PathLike
from ..core.text import pick, shown
from ..core.toml_files import read_toml
from ..kit.info import GameInfo

RulesGiven = Mapping[str, Any] | PathLike | None


def read_rules_file(game: GameInfo, path: PathLike) -> dict[str, Any]:
    """NAME = VALUE lines, at the top or under [rules] or the game's name."""
    rules: dict[str, Any] = {}
    entries = read_toml(path, "a rules file", 'Write NAME = 3 or NAME = "word", one a line.')
    try:
        for key, value in entries.items():
            section = isinstance(value, dict) and pick(key, ["rules", game.name], "section")
            for name, typed in (value if section else {key: value}).items():
                rule = game.rule(name)
                if rule.name in rules:
                    raise InputError(f"{rule.name} is set twice.")
                rules[rule.name] = rule.read(typed)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return rules


def typed_rules(game: GameInfo, rules: RulesGiven) -> Mapping[str, Any]:
    if isinstance(rules, str | os.PathLike):
        return read_rules_file(game, rules)
    if not isinstance(rules, Mapping | None):
        raise InputError(f"House rules must be names with values, not {shown(rules)}.")
    return rules or {}
