"""`advise`: every legal move, played out many times over guesses at the hidden cards."""

import itertools
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ..core.errors import InputError
from ..core.files import PathLike
from ..core.text import listed, whole_number
from ..engine import loop
from ..engine.record_files import read_records
from ..engine.setup import Opening, Setup
from ..engine.simulator import named_moves, new_state, view_of
from ..engine.stepping import Play
from ..engine.threads import interruptibly
from ..games.base.description import Aim
from ..games.base.typed_position import Situation
from ..games.catalog import find_game
from ..players.rollouts import can_guess
from ..runs.options import Count, RulesGiven, heading, read_seed, read_size, read_strategies, read_table, seated
from ..runs.outcomes import Outcomes
from ..runs.records import play_record
from ..runs.studies import Runner, Study
from ..stats.estimators import Figure, estimate
from ..stats.intervals import ALPHA, normal_quantile
from .replay import refuse_run_options
from .result import Advice

Recorded = PathLike | Mapping[str, Any] | Play
_NO_GAIN = {"value": 0.0, "low": 0.0, "high": 0.0}


def _typed_position(table: Setup, options: dict[str, object]) -> tuple[Setup, Any, Situation]:
    game = table.game
    if unknown := [name for name in options if name not in ("hand", "score", *game.advice_options)]:
        raise InputError(
            f"{game.title} has no {listed(unknown, 'or')}. Its options: hand, score, {', '.join(game.advice_options)}."
        )
    if "hand" not in options:
        raise InputError("Give your hand with --hand, or a game with --record.")
    for attempt in itertools.count():
        state, typed = new_state(table), Situation(game, table.players, table.rules, options, attempt)
        loop.reset(state, 0, 0)
        game.module("position").read(typed, state)
        if not state.legal():
            raise InputError("That position is impossible: it leaves you no legal move.")
        if can_guess(game, state):
            return replace(table, unit="match" if state.is_match else "deal"), state, typed
        if attempt + 1 == typed.readings:
            break
    raise InputError("That position is impossible: no deal of the unseen cards agrees with what the others have shown.")


def _only_record(record: Recorded) -> tuple[object, str]:
    """The record, and its place for messages."""
    if isinstance(record, Play | Mapping):
        return record.record() if isinstance(record, Play) else record, "The record"
    (line, found), *others = itertools.islice(read_records(record), 2)
    if others:
        raise InputError(f"{record} holds several records; advice takes a file with one.")
    return found, f"{record}, line {line}"


def _recorded_position(game: str, record: Recorded, move: Count) -> tuple[Setup, Any, Situation]:
    found, where = _only_record(record)
    before = None if move is None else whole_number(move, "The move's number", 1, 10**7) - 1
    play = play_record(found, where, narrate=False, stop_after=before)
    table, state = play._setup, play._state
    if table.game != find_game(game):
        raise InputError(f"{where}: this is a game of {table.game.title}, not {find_game(game).title}.")
    if play.turn is None or (before or 0) > len(play.choices):
        raise InputError(
            f"The record has no move to make after its {len(play.choices)}; pick an earlier one with --move."
        )
    if not can_guess(table.game, state):
        raise InputError("No guess at the hidden cards could be found for that position.")
    return table, state, Situation(table.game, table.players, table.rules, {})


def _objective(games: Outcomes, side: int) -> Figure:
    """What the moves are ranked by."""
    return {
        Aim.WIN: games.win_rate(side),
        Aim.MONEY: games.lead_figure(side),
        Aim.LOW_PENALTY: games.score_figure(games.side_score(side)),
        Aim.NOT_LOSING: Figure(games.win(side).happened, kind="share"),
    }[games.setup.aim]


def advise(
    game: str,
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
    move is played out.
    """
    options = {name: value for name, value in (position | {"hand": hand}).items() if value is not None}
    _, n = read_size(deals, matches, None, "deal")
    if record is not None:
        refuse_run_options(options | {"players": players, "rules": rules})
        table, state, typed = interruptibly(lambda: _recorded_position(game, record, move))
    elif move is not None:
        raise InputError("A move's number goes with a record.")
    else:
        unseated = read_table(game, players, rules, "deal")
        table, state, typed = interruptibly(lambda: _typed_position(unseated, options))
    found, me = table.game, state.turn
    lineup = seated(table, read_strategies(found, strategies)).lineup
    table = replace(
        table, seed=read_seed(seed), interpret=interpret, lineup=lineup[-me:] + lineup[:-me] if me else lineup
    )

    view = view_of(found, state, me)
    moves = named_moves(view, state.legal())
    setups = [replace(table, opening=Opening(bytes(state), number)) for number in moves]
    side, tables = me % len(table.sides), [Outcomes(setup, place) for place, setup in enumerate(setups)]
    figures = [
        {"win": t.win_rate(side), "score": t.lead_figure(side), "objective": _objective(t, side)} for t in tables
    ]
    study = Study(setups, [[{key: own[key] - other[key] for key in own} for other in figures] for own in figures])
    deals_each = found.default_deals // (5000 if any(s.searches for s in lineup) else 2) // max(len(moves), 4)
    size = n or max(int(float(f"{deals_each / (found.deals_per_match if state.is_match else 1):.1g}")), 10)
    partial = False
    with Runner(f"{found.title}: advise", threads) as runner:
        try:
            runner.play(study, size)
        except KeyboardInterrupt:
            if not study.n:
                raise
            partial = True

    # The best move is picked from these same games, so the intervals hold at once for every move, pair and figure.
    count, sums, aim = len(moves), study.sums, table.aim
    kinds = len({figure.top for figure in figures[0].values()})
    z = normal_quantile(ALPHA / (kinds * count * (count + 1) // 2))
    sign = -1 if aim == Aim.LOW_PENALTY else 1

    def merit(place: int) -> tuple[float, float]:
        return sign * estimate(figures[place]["objective"], sums)["value"], estimate(figures[place]["score"], sums)[
            "value"
        ]

    order, ranked = sorted(range(count), key=merit, reverse=True), []
    for place in order:
        number, name = list(moves.items())[place]
        gains = {
            key: dict(_NO_GAIN) if place == order[0] else estimate(gap, sums, z)
            for key, gap in study.tree[place][order[0]].items()
        }
        gap = gains["objective"]
        ranked.append(
            {
                "move": name,
                "win_rate": estimate(figures[place]["win"], sums, z),
                "score_gain": gains["score"],
                "win_gain": gains["win"],
                "close": gap["high"] is None or gap["low"] <= 0 <= gap["high"],
                "about": found.module("position").describe(view, number),
                "objective": estimate(figures[place]["objective"], sums, z),
                "objective_gain": gap,
            }
        )
    extra: dict[str, Any] = {
        "moves": ranked,
        "cards": typed.echo,
        "assumed": typed.assumed,
        "position": repr(view).splitlines(),
    }
    extra |= {"ranked_by": aim.value}
    return Advice(
        heading("advise", table, study.n, partial, [s.label for s in lineup]) | extra | {"timing": runner.timing()}
    )
