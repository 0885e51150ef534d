"""The page's own words, and its results in a player's language."""

from collections.abc import Mapping
from typing import Any

from ..core.messages import ENGLISH, Language, Message, decimal, joined, msg
from ..kit.info import GameInfo
from ..stats.estimate import Estimate
from ..text.formats import digits_for
from ..text.languages import language_code, language_for, languages_of


def nearest_language(game: GameInfo, wanted: str) -> Language:
    return language_for(game, wanted) if language_code(wanted) in languages_of(game) else ENGLISH


def said(data: Any, language: Language) -> Any:
    """As JSON, with every message in that language."""
    if isinstance(data, Message):
        return language(data)
    if isinstance(data, Mapping):
        return {key: said(value, language) for key, value in data.items()}
    return [said(each, language) for each in data] if isinstance(data, list | tuple) else data


def with_interval(found: Estimate, scale: float = 1, *, per_cent: bool = False) -> str:
    """As in 3.1 (2.3 to 3.9)."""
    scale = 100 if per_cent else scale
    value, low, high = (
        decimal(each * scale, digits_for(found, scale)) for each in (found.value, found.low, found.high)
    )
    value = msg("{n}%", n=value) if per_cent else value
    if not found.bounded:
        return msg("too few to tell")
    return joined([value, msg("({low} to {high})", low=low, high=high) if found.reach else ""])
