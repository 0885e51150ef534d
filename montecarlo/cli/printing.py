"""Results on stdout."""

import json
from collections.abc import Iterable
from typing import Any

import click


def print_json(data: object) -> None:
    click.echo(json.dumps(data, allow_nan=False))


def print_csv(text: str) -> None:
    """In UTF-8 whatever the console's encoding, which might lack a name's letters."""
    click.echo(text.encode(errors="replace"), nl=False)


def print_result(result: Any, output_format: str, *, first: bool = True) -> None:
    from ..api.result import answer_set_of
    from ..text.layout import print_blocks
    from ..text.words import presentation_of

    if output_format == "json":
        print_json(result.to_dict())
    elif output_format == "csv":
        print_csv(result.to_csv() if first else result.to_csv().partition("\n")[2])
    else:
        print_blocks([*([""] if not first else []), *presentation_of(answer_set_of(result)).blocks()])


def print_summary(found: Any, output_format: str) -> None:
    """Of work that gives no estimates."""
    if output_format == "json":
        print_json(found.to_dict())
    elif output_format == "csv":
        print_csv(found.to_csv())
    else:
        click.echo(repr(found))


def print_games(games: Iterable[Any], output_format: str) -> None:
    """One at a time, so that a file of any length can be replayed."""
    from ..core.spreadsheets import as_csv

    for number, game in enumerate(games, 1):
        if output_format == "json":
            print_json(game.to_dict())
        elif output_format == "csv":
            rows: list[list[object]] = [["record", "figure", "subject", "value"]] if number == 1 else []
            rows += [[number, "over", "", int(game.over)], [number, "moves", "", len(game.choices)]]
            rows += [[number, "score", place, score] for place, score in enumerate(game.scores)]
            rows += [[number, "win", side, 1 / len(game.winners)] for side in game.winners]
            print_csv(as_csv(rows + [[number, "event", *item] for item in game.events.items()]))
        else:
            position = [] if game.over else ["The record stops here.", repr(game)]
            click.echo("\n".join(([""] if number > 1 else []) + game.story + position))
