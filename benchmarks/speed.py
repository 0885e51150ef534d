"""Speed, start-up and memory, and the same games in OpenSpiel: make bench, or python benchmarks/speed.py [PART ...]"""

import argparse
import itertools
import os
import platform
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

import peers
from whole_commands import cost_of

import montecarlo as mc
from montecarlo.games.catalog import game_names
from montecarlo.players.rollouts import DECISIONS, PLAYOUTS
from montecarlo.simulation import table_code
from montecarlo.simulation.threads import usable_cores

SECONDS, REPEATS, PAIRS = 0.7, 3, 5
TRAINING_EFFORT = 0.4
EXAMPLES = Path(__file__).parents[1] / "examples" / "games"
_SEEDS = itertools.count(1)  # Cuajo remembers the hands that it has met, so a repeated seed would flatter it
Rows = Iterator[Sequence[object]]  # the header first


@mc.strategy("kurko")
def highest(view: Any, moves: mc.Moves, rng: mc.Rng) -> int:
    """A user's copy of greedy."""
    return max(moves)


@dataclass(frozen=True)
class Rate:
    deals: float  # a second
    moves: float


@cache
def timer(game: str, strategy: object, threads: int = 1, interpret: bool = False) -> Callable[[], Rate]:
    """Times a run of `simulate` with every tally on, sized to take about `SECONDS`."""

    def timed(deals: int) -> Rate:
        started = time.perf_counter()
        run = mc.simulate(
            game, strategies=strategy, deals=deals, threads=threads, interpret=interpret, seed=next(_SEEDS)
        )
        speed = deals / (time.perf_counter() - started)
        return Rate(speed, speed * run.to_dict()["length"]["moves"]["value"])

    deals = 100
    timed(deals)  # compiles
    while (speed := timed(deals).deals) * SECONDS > 4 * deals:
        deals *= 4
    return lambda: timed(int(speed * SECONDS))


@cache
def rate(game: str, strategy: object, interpret: bool = False) -> Rate:
    runs = (timer(game, strategy, interpret=interpret)() for _ in range(REPEATS))
    return sorted(runs, key=lambda run: run.deals)[REPEATS // 2]


def ratio(one: Callable[[], Rate], other: Callable[[], Rate]) -> float:
    """In moves a second. The runs alternate, so that both meet the same load."""
    return statistics.median(one().moves / other().moves for _ in range(PAIRS))


def _millions(value: float) -> str:
    return f"{value / 1e6:.{1 if value >= 1e7 else 2 if value >= 1e5 else 3}f} M"


def games() -> Rows:
    """One core: deals a second, and moves a second"""
    yield "Game", "`random`", "`greedy`", "`expert`", "`expert` / `greedy`, in moves"
    for game in game_names():
        rates = [rate(game, strategy) for strategy in ("random", "greedy", "expert")]
        cells = (f"{_millions(found.deals)}, {_millions(found.moves)}" for found in rates)
        yield game, *cells, f"{ratio(timer(game, 'expert'), timer(game, 'greedy')):.2f}"


def learned() -> Rows:
    """One core: `champion` and `playbook` in every seat"""
    yield "Game", "`champion`, moves a second", "`playbook`, deals a second", "`playbook` / `expert`, in deals"
    for game in game_names():
        playbook, expert = timer(game, "playbook"), timer(game, "expert")
        share = statistics.median(playbook().deals / expert().deals for _ in range(PAIRS))
        yield game, _millions(rate(game, "champion").moves), _millions(rate(game, "playbook").deals), f"{share:.2f}"


def _open_spiel(name: str) -> Rate:
    return Rate(0, peers.moves_a_second(name, SECONDS))


def open_spiel() -> Rows:
    """One core: the same game at random, in moves a second"""
    yield "Game", "montecarlo", f"OpenSpiel {version('open_spiel')}", "Times as fast"
    for name in peers.SAME_TABLE:
        game = str(EXAMPLES / f"{name}.py")
        times = ratio(timer(game, "random"), partial(_open_spiel, name))
        yield name, _millions(rate(game, "random").moves), _millions(_open_spiel(name).moves), f"{times:.0f}"


def users() -> Rows:
    """One core: a user's `max(moves)` in Kurko"""
    yield "Strategy", "Deals a second", "Against `greedy`"
    for name, interpret in (("compiled", False), ("as Python", True)):
        share = ratio(timer("kurko", highest, interpret=interpret), timer("kurko", "greedy"))
        yield name, _millions(rate("kurko", highest, interpret).deals), f"{share:.2g}"


def search() -> Rows:
    """One core: `search` in every seat, over matches"""
    yield "Game", "Playouts a second", "Milliseconds a decision"
    for game in game_names():
        options: dict[str, Any] = {"strategies": "search", "seed": 1}
        mc.simulate(game, deals=1, **options)
        count, decisions, playouts = 0, 0, 0
        while decisions < 600:
            played = mc.replay(game, unit="match", index=count, **options)
            memories = [played.view(seat).memory for seat in range(played.view().players)]
            decisions += sum(memory[DECISIONS] for memory in memories)
            playouts += sum(memory[PLAYOUTS] for memory in memories)
            count += 1
        seconds = mc.simulate(game, matches=count, threads=1, **options).to_dict()["timing"]["seconds"]
        yield game, _millions(playouts / seconds), f"{1000 * seconds / decisions:.1f}"


def _training_seconds(game: str, threads: int) -> float:
    started = time.perf_counter()
    mc.train(game, effort=TRAINING_EFFORT, threads=threads, seed=1)
    return time.perf_counter() - started


def threads() -> Rows:
    """Speed with more threads, against one"""
    counts = sorted({min(2**power, usable_cores()) for power in range(1, 8)})
    yield "Game", *(f"`{work}`, {count} threads" for work in ("greedy", "train") for count in counts)
    for game in game_names():
        playing = [ratio(timer(game, "greedy", count), timer(game, "greedy")) for count in counts]
        mc.train(game, effort=TRAINING_EFFORT / 100)  # compiles
        alone = _training_seconds(game, 1)
        training = [alone / _training_seconds(game, count) for count in counts]
        yield game, *(f"{times:.2f}" for times in playing + training)


def start() -> Rows:
    """Seconds for a whole command: `simulate GAME --deals 1000`"""
    yield "Command", "Empty cache", "Warm"
    yield "`--help`", "", f"{statistics.median(cost_of('--help').seconds for _ in range(REPEATS)):.2f}"
    for game in game_names():
        with tempfile.TemporaryDirectory() as folder:
            line = f"simulate {game} --deals 1000"
            cold, *warm = (cost_of(line, MONTECARLO_CACHE_DIR=folder).seconds for _ in range(1 + REPEATS))
        yield game, f"{cold:.1f}", f"{statistics.median(warm):.2f}"


def memory() -> Rows:
    """Peak memory and time of `simulate`, on every core"""
    yield "Run", "Megabytes", "Seconds"
    for line in (
        *(f"kurko -s greedy --deals {deals}" for deals in ("10M", "100M")),
        *(game for game in game_names()),
    ):
        cost_of(f"simulate {line} --deals 10")  # compiling takes more
        cost = cost_of(f"simulate {line}")
        yield f"`{line}`", f"{cost.megabytes:.0f}" if cost.megabytes else "n/a", f"{cost.seconds:.1f}"


PARTS: dict[str, Callable[[], Rows]] = {
    f.__name__: f for f in (games, learned, open_spiel, users, search, threads, start, memory)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of: {', '.join(PARTS)}")
    chosen = parser.parse_args().parts or list(PARTS)
    if unknown := set(chosen) - set(PARTS):
        parser.error(f"unknown part: {', '.join(unknown)}")
    table_code.PATIENCE = table_code.PATIENCE_UNCACHED = 0  # rates are those of a long run
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"montecarlo {mc.__version__}, Python {platform.python_version()}, Numba {version('numba')}; {machine}")
    for part in (PARTS[name] for name in chosen):
        print(f"\n{part.__doc__}\n")
        for number, row in enumerate(part()):
            print(f"| {' | '.join(map(str, row))} |" + (f"\n|{'---|' * len(row)}" if number == 0 else ""), flush=True)


if __name__ == "__main__":
    main()
