"""`advise`: what to play in a typed or recorded position."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ..analysis.answers import Answer, AnswerSet
from ..analysis.options import Count, read_seed, read_setup, read_size, refuse_run_options
from ..analysis.request import Naming, Request
from ..analysis.rules_files import RulesGiven
from ..analysis.studies import Runner
from ..core.errors import InputError
from ..core.files import PathLike
from ..core.notices import notice
from ..core.progress import ProgressBar
from ..core.text import as_list, listed, whole_number
from ..games.catalog import Named, find_game
from ..kit.info import GameInfo
from ..kit.typed_position import AlreadyWonError
from ..kit.variants import Handmade
from ..simulation.positions import Position, read_position
from ..simulation.setup import Setup
from ..simulation.threads import interruptibly
from ..table.citing import Guide
from ..table.evaluation import AdviceFigures, evaluate_position, usual_playouts, with_players
from ..table.play import Play, position_of
from ..table.reasoning import explained
from ..table.records import play_record, read_games
from ..text.tidy import wide_row
from .result import Result

if TYPE_CHECKING:
    import pandas as pd

Recorded = PathLike | Mapping[str, Any] | Play


class Advice(Result[AdviceFigures, None]):
    @property
    def moves(self) -> pd.DataFrame:
        """Best first."""
        return self._frame([], lambda answer: map(wide_row, answer.figures.moves))

    @property
    def solved(self) -> bool:
        """Whether the ranking is exact."""
        return self._answer_set.first.figures.solved

    @property
    def payout(self) -> pd.DataFrame:
        """Of a Cuajo hand that is complete: cents for each way of winning."""
        return self._frame(["way"], lambda answer: (wide_row(way) | way.items for way in answer.figures.payout or ()))

    @property
    def best(self) -> str:
        if self._answer_set.first.figures.payout:
            raise InputError("That hand is complete, so it has a `payout` and no best move.")
        return self._answer_set.first.figures.moves[0].move


def _check_options(game: GameInfo, options: Mapping[str, object]) -> None:
    if not (typed := game.supplied("position")):
        raise InputError(
            f"A position of {game.title} cannot be typed. Give a game with --record, as `play --save` writes."
        )
    known = ("hand", "score", *typed.OPTIONS)
    if unknown := [name for name in options if name not in known]:
        raise InputError(f"{game.title} has no {listed(unknown, 'or')}. Its options: {', '.join(known)}.")
    if "hand" not in options:
        raise InputError("Give your hand with --hand, or a game with --record.")


def _last_record(record: Recorded) -> tuple[object, str]:
    """The record, and its place for messages."""
    if isinstance(record, Play | Mapping):
        return record.record() if isinstance(record, Play) else record, "The record"
    if not (games := list(read_games(record))):
        raise InputError(f"{record} holds no game record.")
    if games[1:]:
        notice(f"{record} holds {len(games):,} games. This is about the last.")
    where, found = games[-1]
    return found, where


def _recorded_position(game: GameInfo, record: Recorded, move: Count) -> Position:
    found, where = _last_record(record)
    before = None if move is None else whole_number(move, "The move's number", 1, 10**7) - 1
    play = play_record(found, where, game, narrate=False, stop_after=before)
    position = position_of(play)
    if position.setup.game != game:
        raise InputError(f"{where}: this is a game of {position.setup.game.title}, not {game.title}.")
    if play.turn is None or (before or 0) > len(play.choices):
        raise InputError(
            f"The record has no move to make after its {len(play.choices)}; pick an earlier one with --move."
        )
    if not position.can_be_guessed():
        raise InputError("No guess at the hidden cards could be found for that position.")
    return position


def _payout(setup: Setup, won: AlreadyWonError) -> Advice:
    remarks = list(setup.game.reasons.of_position(won.view))
    figures = AdviceFigures([], won.echo, [], repr(won.view).splitlines(), setup.aim, True, remarks, won.payouts)
    return Advice(AnswerSet([Answer(Request.of("advise", setup, Naming.of([])), 0, False, figures)]))


def advise(
    game: Named,
    hand: object = None,
    *,
    record: Recorded | None = None,
    move: Count = None,
    players: Count = None,
    rules: RulesGiven = None,
    strategies: object = None,
    deals: Count = None,
    matches: Count = None,
    seed: Count = None,
    threads: Count = None,
    interpret: bool = False,
    **position: object,
) -> Advice:
    """Ranks every legal move of a position, typed as `hand`, `score` and the game's other options, or recorded.

    A `record` is a file, a dict or a `Play`, and the position is the one before its `move` (from 1), or where it stops.
    `strategies` play on after the move, starting with your own seat, and `deals` or `matches` is how many times each
    move is played out. By default `champion` plays on, and an ending in which nothing is hidden is solved.
    A complete Cuajo hand gets its `payout` instead.
    """
    options = {name: value for name, value in (position | {"hand": hand}).items() if value is not None}
    (_, n), found = read_size(deals, matches, None, "deal"), find_game(game)
    cards: dict[str, str] = {}
    assumed: list[str] = []
    if record is not None:
        refuse_run_options(options | {"players": players, "rules": rules})
        unseated = interruptibly(lambda: _recorded_position(found, record, move))
    elif move is not None:
        raise InputError("A move's number goes with a record.")
    else:
        blank = read_setup(found, players, rules, "deal")
        _check_options(found, options)
        try:
            unseated, typed = interruptibly(lambda: read_position(blank, options))
        except AlreadyWonError as won:
            if not found.keeps(Handmade.PAYOUTS):
                raise InputError(str(won)) from None
            return _payout(blank, won)
        cards, assumed = typed.echo, typed.assumed

    asked, forced = with_players(
        replace(unseated, setup=replace(unseated.setup, interpret=interpret)), strategies, read_seed(seed)
    )
    guide = Guide.nearest(asked.setup) if found.is_shipped or not as_list(strategies) else None
    with Runner(ProgressBar(f"{found.title}: advise"), threads) as runner:
        evaluation = evaluate_position(asked, n or usual_playouts(asked), runner, forced)
        evaluation = explained(asked, evaluation, runner, guide)
    told, remarks = repr(asked.view()).splitlines(), list(found.reasons.of_position(asked.view()))
    figures = AdviceFigures(evaluation.moves, cards, assumed, told, asked.setup.aim, evaluation.solved, remarks)
    lineup = asked.setup.lineup[asked.seat :] + asked.setup.lineup[: asked.seat]
    request = Request.of("advise", asked.setup, Naming.of(lineup), [player.label for player in lineup])
    return Advice(AnswerSet([Answer(request, evaluation.n, evaluation.partial, figures)], timing=runner.timing()))
