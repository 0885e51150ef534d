"""Numbers of things, as a player says them."""

from collections.abc import Callable

from ..core.messages import counted, joined, msg, one_of

Noun = Callable[[int], str]


def cards(count: int) -> str:
    return counted("{n} card", "{n} cards", count)


def players(count: int) -> str:
    return counted("{n} player", "{n} players", count)


def points(count: int) -> str:
    return counted("{n} point", "{n} points", count)


def span(least: object, most: object = None) -> str:
    """As a chart's heading."""
    if most is None:
        return msg("{least} or more", least=least)
    if isinstance(least, int) and most == least + 1:
        return one_of([least, most])
    return joined([least]) if least == most else msg("{least} to {most}", least=least, most=most)
