"""House rules as they are given: by name, or in a TOML file."""

import os
import tomllib
from collections.abc import Mapping
from typing import Any

from ..core.errors import InputError
from ..core.files import PathLike, read_text
from ..core.text import pick, shown
from ..games.base.description import Game

RulesGiven = Mapping[str, Any] | PathLike | None
_LARGEST_RULES_FILE = 64 << 10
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


def typed_rules(game: Game, rules: RulesGiven) -> Mapping[str, Any]:
    if isinstance(rules, str | os.PathLike):
        return read_rules_file(game, rules)
    if not isinstance(rules, Mapping | None):
        raise InputError(f"House rules must be names with values, not {shown(rules)}.")
    return rules or {}
