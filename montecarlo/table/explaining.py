"""Sorts two strategies' disagreements into kinds on half the shuffles, and measures the kinds on the other half."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..analysis.duels import judging_setup
from ..analysis.options import usual_size
from ..analysis.standings import Disagreement
from ..analysis.studies import Runner
from ..kit.info import GameInfo
from ..learning.regret import tests_of, where_holds, worded_columns
from ..players.protocol import Player
from ..players.steps import circumstances, preference_of
from ..simulation.setup import Setup
from ..stats.intervals import ALPHA, normal_quantile
from ..stats.samples import AMOUNT, SHARE, mean_of_rows, ratio_by_game
from .disagreements import Disagreements, find_disagreements, gains_in_wins
from .play import watch

_SHARE = 0.1  # of a usual run's games
_MOST_FEATURES, _MOST_KINDS = 5, 8
_SMALLEST = 0.03  # of the disagreements
_FOR_COVERING = 6  # what a kind earns for covering them all, in variances of a gain
_NEARLY = 0.85
_WORTH_SPLITTING = 16  # chi squared


@dataclass(frozen=True)
class _Kind:
    feature: str  # of a move
    sign: int  # 1 if A's move has more of it
    when: str = ""

    def covers(self, game: GameInfo, cases: pd.DataFrame) -> np.ndarray:
        fits: np.ndarray = cases[self.feature].to_numpy() == self.sign
        return fits & where_holds(game, cases, self.when) if self.when else fits


def _sorted_into(game: GameInfo, kinds: Sequence[_Kind], cases: pd.DataFrame) -> np.ndarray:
    """By case, the place of the first kind that covers it, or else the place after the last."""
    return np.argmax([*(kind.covers(game, cases) for kind in kinds), np.ones(len(cases), bool)], axis=0)


def _explained(gains: np.ndarray) -> float:
    """The part of their squares that their mean accounts for."""
    return float(gains.sum() ** 2 / max(len(gains), 1))


def _by_feature(game: GameInfo, found: Disagreements, cases: pd.DataFrame) -> Iterator[_Kind]:
    """Of features that do about as well, the one that is least often at stake says the most."""
    rest, variance = cases, max(float((cases["gain"] ** 2).mean()), 1e-12)
    for _ in range(_MOST_FEATURES):
        covered = {
            kind: kind.covers(game, rest) for name in found.at_stake.index for kind in (_Kind(name, 1), _Kind(name, -1))
        }
        gains = rest["gain"].to_numpy()
        merits = {
            kind: _explained(gains[chosen]) / variance + _FOR_COVERING * chosen.sum() / len(cases)
            for kind, chosen in covered.items()
            if chosen.sum() > _SMALLEST * len(cases)
        }
        if not merits:
            return
        kind = min(
            (k for k in merits if merits[k] >= _NEARLY * max(merits.values())), key=lambda k: found.at_stake[k.feature]
        )
        yield kind
        rest = rest[~covered[kind]]


def _best_split(game: GameInfo, kind: _Kind, cases: pd.DataFrame, smallest: float) -> tuple[float, list[_Kind]]:
    gains, best = cases["gain"].to_numpy(), (0.0, [kind])
    for column in worded_columns(game)[0] if len(cases) and gains.var() and not kind.when else ():
        tests = tests_of(column, cases[column.name].to_numpy())
        for test, opposite in zip(tests[::2], tests[1::2], strict=True):
            holds = where_holds(game, cases, test)
            chi_squared = (_explained(gains[holds]) + _explained(gains[~holds]) - _explained(gains)) / gains.var()
            if chi_squared > best[0] and smallest < holds.sum() < len(holds) - smallest:
                best = chi_squared, [replace(kind, when=test), replace(kind, when=opposite)]
    return best


def _kinds(game: GameInfo, found: Disagreements, cases: pd.DataFrame) -> list[_Kind]:
    kinds = list(_by_feature(game, found, cases))
    while kinds and len(kinds) < _MOST_KINDS:
        places = _sorted_into(game, kinds, cases)
        splits = [
            _best_split(game, kind, cases[places == place], _SMALLEST * len(cases)) for place, kind in enumerate(kinds)
        ]
        best = max(range(len(kinds)), key=lambda place: splits[place][0])
        if splits[best][0] < _WORTH_SPLITTING:
            break
        kinds[best : best + 1] = splits[best][1]
    return kinds


def _in_words(game: GameInfo, kind: _Kind, is_flag: bool, a: str, b: str) -> str:
    wish = f'"{preference_of(game, kind.feature).order(kind.sign > 0)}"'
    text = f"{a} follows {wish}, and {b} does not." if is_flag else f"{a} follows {wish} further than {b} does."
    when = circumstances(game, kind.when) if kind.when else ""
    return f"{when[0].upper()}{when[1:]}, {text}" if when else text


def _measured(found: Disagreements, cases: pd.DataFrame, text: str, z: float) -> Disagreement:
    setup, decisions = found.tables[0], found.decisions[found.decisions.index % 2 == 1]
    counts = cases["index"].value_counts().reindex(decisions.index, fill_value=0)
    kind = replace(AMOUNT, swing=1 if gains_in_wins(setup) else setup.game.sizes.score_swing)
    gain = mean_of_rows(cases["index"].to_numpy(), cases["gain"].to_numpy(), kind, z)
    telling = cases[np.sign(cases["gain"]) == np.sign(gain.value)]
    example = (telling if len(telling) else cases).nsmallest(1, "number").to_dict("records")[0]
    table = found.tables[example["side"]]
    game = watch(table, example["index"], example["number"])
    return Disagreement(
        text=text,
        share=ratio_by_game(counts.tolist(), decisions.tolist(), SHARE),
        gain=gain,
        replay=table.replay_command(example["index"]),
        move=example["number"] + 1,
        a_plays=game.move_name(example["a_move"]),
        b_plays=game.move_name(example["b_move"]),
    )


def explained_at(setup: Setup) -> Setup:
    return judging_setup(setup) if setup.game.for_money and not setup.scores else setup


def explain(
    setup: Setup, a: Player, b: Player, labels: Sequence[str], most: int | None, runner: Runner
) -> list[Disagreement]:
    """The costliest first. `most` limits the games."""
    games = usual_size(replace(explained_at(setup), lineup=(a, b))) * _SHARE
    per_game = (setup.match_length or 1) if explained_at(setup).unit != setup.unit else 1
    shuffles = max(round(min(games, (most or games) * per_game) / len(setup.sides)), 2)
    game, found = setup.game, find_disagreements(explained_at(setup), a, b, shuffles, runner)
    for_finding, cases = (found.cases[found.cases["index"] % 2 == half] for half in range(2))
    kinds = _kinds(game, found, for_finding) if len(for_finding) else []
    texts = [_in_words(game, kind, kind.feature in found.flags, *labels) for kind in kinds]
    texts.append(f"Any {'other ' if kinds else ''}difference.")
    places, z = _sorted_into(game, kinds, cases), normal_quantile(ALPHA / len(texts))
    measured = [_measured(found, cases[places == k], text, z) for k, text in enumerate(texts) if (places == k).any()]
    return sorted(measured, key=lambda each: -abs(each.share.value * each.gain.value))
