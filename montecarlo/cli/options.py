"""Options that several commands share. Values stay text here; the library reads them, as it does for Python."""

from collections.abc import Callable
from typing import Any

import click

from ..core.errors import InputError
from ..core.text import assignment

Decorator = Callable[[Any], Any]


def together(*decorators: Decorator) -> Decorator:
    def apply(command: Any) -> Any:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def _only_one(_: click.Context, option: click.Parameter, values: tuple[str, ...]) -> str | None:
    if len(values) > 1:
        raise InputError(f"{option.opts[0]} is given {len(values)} times. Give it once, with all that it should say.")
    return values[0] if values else None


def once(name: str, **settings: Any) -> Decorator:
    """An option that refuses to be repeated, since a second would drop what the first said."""
    return click.option(name, multiple=True, callback=_only_one, **settings)


def strategies(about: str) -> Decorator:
    return click.option("-s", "--strategy", "strategies", multiple=True, metavar="SPEC", help=about)


setup = together(
    click.option("-p", "--players", metavar="N", help="Default: the game's own."),
    click.option("-r", "--rule", multiple=True, metavar="NAME=VALUE", help="A house rule; repeatable."),
    click.option("--rules", multiple=True, metavar="FILE.toml", help="House rules from a file; -r wins."),
)
line_up = strategies(
    "Who plays, in seat order: NAME[,PARAMETER=VALUE], FILE.toml, FILE.npz or FILE.py:NAME. "
    "NAME=SPEC gives it a short name. Default: expert, or else champion."
)
size = together(
    click.option("--deals", metavar="N", help="How many deals, as 1000000, 1e6 or 1M."),
    click.option("--matches", metavar="N", help="How many matches."),
)
unit = click.option("--unit", metavar="deal|match", help="What to play, where no number is given.")
seed = click.option("--seed", metavar="N", help="Without it one is drawn, and shown.")
interpret = click.option("--interpret", is_flag=True, help="Run your strategies and game as Python, for print and pdb.")
threads = click.option("--threads", metavar="N", help="Default: every core. Results never depend on it.")
machine = together(threads, click.option("--scheduler", metavar="ADDRESS", help="Play on a Dask cluster."))
output_format = click.option(
    "--format", "output_format", type=click.Choice(["table", "json", "csv"], case_sensitive=False), default="table"
)
own_game = click.option("--game", metavar="FILE.py", help="The game of your own that the records are of.")
vary = click.option(
    "--vary",
    multiple=True,
    metavar="NAME=A,B,...",
    help="Side by side: a house rule, players, or STRATEGY.PARAMETER. Repeat it for every combination.",
)
rows = together(
    click.option("--rows", metavar="FILE", help="Write a row for each game to a .csv or .parquet file."),
    click.option(
        "--row-details",
        multiple=True,
        metavar="cards,turns,sources,deals",
        help="Add the first hands, each event's turn, or the score by source; or give a row for each deal.",
    ),
    click.option("--decisions", metavar="FILE", help="Write a row for each legal move, with its features."),
)
score = once("--score", metavar="A-B", help="Start matches from this score, listed from side 0.")
language = click.option("--lang", metavar="en|es|id|fi", help="English, or the game's own language.")
force = click.option("--force", is_flag=True, help="Replace a file that would otherwise be kept.")
saving = together(
    click.option("--save", metavar="RUN.json", help="Save the run as it goes."),
    click.option("--resume", metavar="RUN.json", help="Finish or extend a saved run."),
    force,
)
document = together(
    click.option("-o", "--output", metavar="FILE", help="Write a report: FILE.pdf or FILE.html."),
    click.option("--title", metavar="TEXT", help="The report's heading."),
    click.option("--paper", metavar="a4|letter", default="a4", help="The PDF's page size. Default: a4."),
    click.option("--data", metavar="DIR", help="Also save the report's tables as CSV, and charts as SVG and PNG."),
)
fixed_cards = together(
    once("--hand", metavar="CARDS", help="Fix all or part of one seat's first hand."),
    click.option("--seat", metavar="N", help="Whose hand is fixed (default: 0), or grouped by."),
)


def merge_rules(game: str, options: dict[str, Any]) -> None:
    """Folds -r and --rules into the one argument that the library takes."""
    typed, files, options["rules"] = options.pop("rule"), options["rules"], None
    if not typed and not files:
        return
    from ..analysis.rules_files import read_rules_file
    from ..games.catalog import find_game

    if game.casefold() == "all":
        raise InputError("House rules belong to one game, so they cannot go with all.")
    found = find_game(game)
    rules = {name: value for file in files for name, value in read_rules_file(found, file).items()}
    pairs = (assignment(text, "A house rule") for text in typed)
    options["rules"] = rules | {found.rule(name).name: value for name, value in pairs}
