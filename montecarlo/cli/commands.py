"""The commands. Each loads what it needs when it runs, so that help is instant."""

import importlib
from typing import Any

import click

import montecarlo as mc

from ..core.errors import SaveError
from ..core.notices import notice
from ..core.text import command_line, fold
from ..core.version import VERSION
from . import options
from .game_options import WithPosition, WithTurnedCard
from .printing import print_csv, print_games, print_json, print_result, print_summary
from .stopping import FAILED, INTERRUPTED, leave_now

_common = options.together(options.setup, options.size, options.seed, options.interpret, options.output_format)
_run = options.together(options.unit, options.score, options.vary, options.machine, options.saving, options.document)


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(VERSION)
def commands() -> None:
    """Odds, strategy comparisons and printable reports for traditional card games.

    Start with `montecarlo games`. Wherever a GAME is taken, it may be a file of your own: FILE.py or FILE.py:NAME.
    """


def _document(given: dict[str, Any]) -> dict[str, Any]:
    """Takes out the options for a report, and checks them. Empty if none is wanted."""
    document = {name: given.pop(name, None) for name in ("output", "paper", "data", "title")}
    if not (document["output"] or document["data"]):
        if document["title"] is not None:
            raise mc.InputError("--title heads a report, so it goes with -o FILE.")
        return {}
    importlib.import_module("montecarlo.reports.render.destination").check_destination(**document)
    return document


def _deliver(results: list[Any], output_format: str, document: dict[str, Any], summary: str = "") -> None:
    """The report comes first, since a reader such as `head` ends the command by closing the pipe."""
    try:
        path = mc.report(results, **document) if document and not results[-1].partial else None
    finally:
        if summary:
            click.echo(summary)
        for number, result in enumerate(results, 1):
            if summary:
                click.echo(f"\nGame {number}")
            print_result(result, output_format, first=number == 1 or bool(summary))
    if path:
        notice(f"Wrote {path}")


def _answer(question: Any, game: str, *arguments: Any, output_format: str, **given: Any) -> int:
    """Asks a question, prints its result, and writes its report if one is wanted."""
    options.merge_rules(game, given)
    document = _document(given)
    try:
        result = question(game, *arguments, **given)
    except SaveError as error:
        print_result(error.result, output_format)
        raise
    _deliver([result], output_format, document)
    return INTERRUPTED if result.partial else 0


@commands.command()
@click.argument("game", required=False)
@options.output_format
def games(game: str | None, output_format: str) -> None:
    """List the games, or one game's house rules, events, strategies and features."""
    from ..api.games import describe, game_blocks, game_rows
    from ..core.spreadsheets import as_csv
    from ..games.catalog import find_game
    from ..text.layout import print_blocks

    found = None if game is None else find_game(game)
    if output_format == "json":
        print_json(describe(found))
    elif output_format == "csv":
        print_csv(as_csv(game_rows(found)))
    else:
        print_blocks(game_blocks(found))


@commands.command()
@click.argument("game")
@options.together(options.line_up, _common, options.rows, _run)
def simulate(game: str, **given: Any) -> int:
    """Estimate win rates, scores or payouts, and events."""
    return _answer(mc.simulate, game, **given)


@commands.command(cls=WithTurnedCard)
@click.argument("game")
@click.argument("events", nargs=-1, metavar="[EVENT|CONDITION]...")
@options.together(options.line_up, _common, options.fixed_cards)
@click.option("--given", multiple=True, metavar="CONDITION", help="Count only games in which it holds; repeatable.")
@click.option("--by", multiple=True, metavar="seat|turn|strategy|HOLDING", help="Split each event; repeatable.")
@click.option("--precision", metavar="0.0005|1%", help="Play until each chance is known to within this either way.")
@_run
def odds(game: str, events: tuple[str, ...], **given: Any) -> int:
    """Estimate how often things happen."""
    return _answer(mc.odds, game, *events, **given)


@commands.command()
@click.argument("game")
@click.argument("strategies", nargs=-1, metavar="A B [C]... | all")
@_common
@click.option("--margin", metavar="X", default="0.005", help="A gap in win rate that counts as equal. Default: 0.005.")
@click.option("--cap", metavar="N", help="The most games a pairing may take to reach a verdict.")
@click.option("--explain", is_flag=True, help="Find where two strategies choose differently, and who is right.")
@options.together(options.rows, _run)
def compare(game: str, strategies: tuple[str, ...], **given: Any) -> int:
    """Find which strategy is better, and by how much.

    Without --deals or --matches, it plays matches until the verdict is in. A side may be a partnership: A+B.
    """
    return _answer(mc.compare, game, *strategies, **given)


@commands.command(cls=WithPosition)
@click.argument("game")
@options.once("--hand", metavar="CARDS", help='Your cards, as "5 5 J K 2"; where suits matter, "2H KS" or "3o Kc".')
@click.option("--score", metavar="OURS-THEIRS", help="Your side's score, then the others' in playing order.")
@click.option("--record", metavar="FILE", help="Take the position from a game record instead.")
@click.option("--move", metavar="N", help="The record's move to advise on, from 1. Default: the next.")
@options.strategies("Who plays on, from your own seat. Default: champion.")
@options.together(_common, options.threads)
def advise(game: str, **given: Any) -> int:
    """Rank every legal move in a position.

    Without -s, champion plays on after each move, and an ending in which nothing is hidden is solved.
    """
    return _answer(mc.advise, game, **given)


@commands.command()
@click.argument("game")
@click.option("--seat", metavar="N", help="Yours. Default: 0, which plays first.")
@options.strategies("The others, from the seat after yours. Default: champion.")
@click.option("--coach", is_flag=True, help="Point out a costly move.")
@click.option("--save", metavar="FILE", help="Add the game's record to a file, for review and replay.")
@click.option("--unit", metavar="deal|match", help="Default: deal.")
@options.together(options.setup, options.score, options.seed, options.interpret, options.threads, options.force)
def play(game: str, **given: Any) -> None:
    """Play a deal or a match in the terminal."""
    options.merge_rules(game, given)
    mc.play(game, **given)


@commands.command()
@click.argument("file")
@click.option("--seat", metavar="N", help="Grade only this seat.")
@click.option("--effort", metavar="X", help="Scale the playouts: 4 takes four times as long, for half the noise.")
@options.together(options.own_game, options.seed, options.threads, options.document, options.output_format)
def review(file: str, game: str | None, output_format: str, **given: Any) -> int:
    """Grade every decision in a file of records, or a scoresheet."""
    from ..api.review import Reviews, review_records
    from ..table.records import GameFile

    document, games, reviews = _document(given), GameFile(file, game, narrate=False), Reviews()
    streams = output_format != "table" and not document
    for found in review_records(games, **given):
        if streams:
            print_result(found, output_format, first=not reviews)
        reviews.append(found)
    if not streams:
        _deliver(reviews, output_format, document, repr(reviews) if output_format == "table" and reviews[1:] else "")
    games.check()
    return INTERRUPTED if reviews[-1].partial else 0


@commands.command()
@click.argument("game")
@click.argument("strategy")
@click.option("--against", metavar="SPEC", help="The rival. Default: expert.")
@click.option("--only", multiple=True, metavar="NAME,...", help="Tune just these parameters.")
@click.option("--objective", metavar="win|score", default="win", help="What to improve. Default: win.")
@click.option("--generations", metavar="N", default="25", help="Default: 25.")
@options.together(_common, options.unit, options.machine, options.document)
def tune(game: str, strategy: str, **given: Any) -> int:
    """Search for better parameters.

    --deals or --matches is how many each candidate plays.
    """
    return _answer(mc.tune, game, strategy, **given)


@commands.command()
@click.argument("game")
@click.option("-o", "--output", "file", required=True, metavar="FILE.npz", help="Where to write the weights.")
@click.option("--against", metavar="SPEC", help="Learn a best response to this strategy, not by self-play.")
@click.option(
    "--start",
    metavar="FILE.npz|champion|scratch",
    help="What to go on from. Default: scratch; with --against, champion.",
)
@click.option("--effort", metavar="X", help="Scale the training: 1 takes about a minute on two cores.")
@click.option("--any-table", is_flag=True, help="Also train at other player counts and house rules.")
@options.together(options.setup, options.seed, options.threads, options.force, options.output_format)
def train(game: str, file: str, **given: Any) -> int:
    """Learn a player by self-play, or a best response."""
    return _answer(mc.train, game, file, **given)


@commands.command()
@click.argument("game")
@click.option("--steps", metavar="N", help="The most steps that it may have. Default: 8.")
@click.option(
    "--features",
    metavar="glance|count|work",
    default="count",
    help="The most that a step may ask of a player. Default: count, one remembered count.",
)
@click.option("-o", "--output", "file", metavar="FILE.toml", help="Where to write it, to be used as a strategy.")
@click.option("--effort", metavar="X", help="Scale the search: 1 takes about a minute on two cores.")
@options.together(options.setup, options.seed, options.threads, options.force, options.output_format)
def playbook(game: str, file: str | None, **given: Any) -> int:
    """Find a short strategy that a person can follow."""
    return _answer(mc.playbook, game, file, **given)


@commands.command()
@click.argument("subject", metavar="GAME|all|RUN.json")
@options.together(options.document, options.setup, options.line_up, options.vary)
@click.option("--include", multiple=True, metavar="SPEC", help="Add a strategy to the ladder; repeatable.")
@click.option("--sheet", is_flag=True, help="Only the one-page cheat sheet.")
@click.option("--back", is_flag=True, help="The cheat sheet with its back: the rules in brief, and worked examples.")
@options.language
@click.option("--effort", metavar="X", help="Scale every sample: 4 takes four times as long, for half the intervals.")
@options.together(options.size, options.seed, options.interpret, options.machine, options.output_format)
def report(subject: str, output_format: str, **given: Any) -> None:
    """Write a printable report: PDF, or one HTML file."""
    options.merge_rules(subject, given)
    path = mc.report(subject, **given)
    if output_format == "json":
        print_json({"report": str(path)})
    elif output_format == "csv":
        from ..core.spreadsheets import as_csv

        print_csv(as_csv([["report"], [str(path)]]))
    else:
        click.echo(f"Wrote {path}")


@commands.command(cls=WithTurnedCard)
@click.argument("source", metavar="FILE|GAME")
@click.option("--index", metavar="K", help="Which game of the run, from 0.")
@click.option("--duplicate", is_flag=True, help="The run was `compare A B`: give -s A -s B.")
@click.option("--save", metavar="FILE", help="Add the game's record to a file.")
@options.together(options.line_up, _common, options.unit, options.score, options.fixed_cards, options.force)
@options.own_game
@click.option("--threads", hidden=True, expose_value=False)  # so that a run's options can be repeated as they were
def replay(source: str, output_format: str, **given: Any) -> None:
    """Narrate the games in a file of records or a scoresheet, or one game of a run."""
    from ..analysis.options import refuse_run_options
    from ..api.replay import names_a_game
    from ..table.records import GameFile

    if not names_a_game(source, given["seed"]):
        game = given.pop("game")
        refuse_run_options(given)
        print_games(games := GameFile(source, game, narrate=output_format == "table"), output_format)
        games.check()
        return
    options.merge_rules(source, given)
    try:
        print_games([mc.replay(source, **given)], output_format)
    except (mc.GameError, mc.StrategyError) as error:
        click.echo("\n".join(error.story), err=output_format != "table")
        raise


@commands.command()
@click.argument("game", metavar="GAME|game")
@click.argument("file", metavar="FILE.toml|FILE.py")
@click.option("--variant", is_flag=True, help="Write a variant of the game, for house rules of your own.")
@options.force
def new(game: str, file: str, variant: bool, force: bool) -> None:
    """Write a playbook, or a strategy in Python, to start from. `new game FILE.py` writes a game."""
    spec = mc.new(game, file, variant=variant, force=force)
    words = ["check", spec] if variant or fold(game) == "game" else ["compare", game, spec, "greedy"]
    click.echo(f"Wrote {file}. Try: {command_line(['montecarlo', *words])}")


@commands.command()
@click.argument("game")
@click.option("--effort", metavar="X", help="Scale the number of games tried.")
@options.together(options.setup, options.seed, options.output_format)
def check(game: str, output_format: str, **given: Any) -> int:
    """Test that a game of your own is sound."""
    options.merge_rules(game, given)
    print_summary(found := mc.check(game, **given), output_format)
    return 0 if found.passed else FAILED


@commands.command()
@click.argument("game")
@click.option("-o", "--output", metavar="FILE.html", help="Where to write it. Default: GAME-drills.html.")
@click.option("--count", metavar="N", help="How many positions, up to 200. Default: 100.")
@click.option("--title", metavar="TEXT", help="The file's heading.")
@options.together(options.language, options.setup, options.seed, options.threads, options.output_format)
def drills(game: str, output_format: str, **given: Any) -> None:
    """Write positions to practise on, as one file for a phone."""
    options.merge_rules(game, given)
    print_summary(mc.drills(game, **given), output_format)


@commands.command()
@click.argument("games", nargs=-1, metavar="[FILE.py]...")
@click.option("--port", metavar="N", help="0 picks a free one. Default: 8640, if that is free.")
@click.option("--no-open", is_flag=True, help="Do not open a browser.")
@click.option("--lan", is_flag=True, help="Let a phone on the same network in, by a secret address.")
def serve(games: tuple[str, ...], port: str | None, no_open: bool, lan: bool) -> None:
    """Open a card table in the browser: play, review, advice, drills and numbers."""
    mc.serve(*games, port=port, open=not no_open, lan=lan)
    leave_now(0)
