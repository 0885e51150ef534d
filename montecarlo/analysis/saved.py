"""Saved runs: the set-up, the tallies and the result so far, as plain JSON."""

import hashlib
import json
import re
import sys
from collections.abc import Mapping, Sequence
from typing import Any

from ..core.errors import InputError, RunError
from ..core.files import PathLike, read_text, write_file
from ..core.sources import sources_digest
from ..core.text import as_list, shown
from ..core.version import VERSION
from ..games.catalog import shipped_game
from ..players.specs import built_in
from ..simulation.tally import Tally
from .answers import AnswerSet
from .game_summaries import game_summary
from .json_form import from_json, to_json
from .request import Naming, Varied
from .studies import Study

FORMAT = 1
_LARGEST_FILE = 16 << 20
_PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"


def _checksum(content: Mapping[str, Any]) -> str:
    rest = {key: value for key, value in content.items() if key != "checksum"}
    return hashlib.sha256(json.dumps(rest, sort_keys=True).encode()).hexdigest()


def describe_run(kind: str, studies: Sequence[Study[object]], question: Mapping[str, object]) -> dict[str, Any]:
    """All that must be the same for two runs' tallies to be one run's. The keys appear in refusals."""
    setups = [setup for study in studies for setup in study.job.setups]
    strategies = dict.fromkeys(strategy for setup in setups for strategy in setup.lineup)
    facts = {
        "command": kind,
        "game": setups[0].game.name,
        "players": sorted({setup.players for setup in setups}),
        "house rules": list({repr(setup.rules): dict(setup.rules) for setup in setups}.values()),
        "unit": setups[0].unit,
        "seed": setups[0].seed,
        "strategies": [[strategy.full_label for strategy in setup.lineup] for setup in setups],
        "fixed cards": setups[0].pin_options,
        "starting score": setups[0].scores or None,
        **question,
        "code of the rules and random streams": f"{VERSION} {sources_digest()[:16]}",
        "code of the game": None if setups[0].game.is_shipped else setups[0].game.key,
        "code of the strategies": sorted({strategy.fingerprint()[:16] for strategy in strategies}),
        "figures asked for": [study.job.plan.digest()[:16] for study in studies],
    }
    return dict(json.loads(json.dumps(facts)))


def write_run(
    path: PathLike,
    setup: Mapping[str, Any],
    size: int | None,
    studies: Sequence[Study[object]],
    answer_set: AnswerSet[Any, Any],
) -> None:
    """`size` is how many games were asked for, if any number was."""
    tallies = [
        {"n": study.n, "sums": study.tally.sums, "histograms": [sorted(h.items()) for h in study.tally.histograms]}
        for study in studies
    ]
    content = {"format": FORMAT, "python": _PYTHON, "setup": setup, "size": size, "tallies": tallies}
    content |= {"naming": to_json(answer_set.first.request.naming), "result": answer_set.to_json()}
    if not answer_set.first.request.game.is_shipped:
        content["game"] = game_summary([answer.request.setup for answer in answer_set.answers])
    text = json.dumps(content | {"checksum": _checksum(content)}, separators=(",", ":"), allow_nan=False) + "\n"
    if len(text) > _LARGEST_FILE:
        raise RunError(f"Could not write {path}: the run would pass 16 MiB, the limit for a saved run.")
    write_file(path, text)


def read_run(path: PathLike) -> dict[str, Any]:
    """Runs no code that the file names."""
    text = read_text(path, _LARGEST_FILE, "a saved run")
    try:
        content = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not a saved run: it is cut short or is not JSON ({error}).") from None
    if not isinstance(content, dict) or type(content.get("format")) is not int or content["format"] < 1:
        raise InputError(f"{path} is not a saved run: it has no format number. Runs are saved with --save.")
    if content["format"] > FORMAT:
        raise InputError(
            f"{path} has format {content['format']}, but this version reads up to {FORMAT}. Upgrade to open it."
        )
    if content.get("checksum") != _checksum(content) or not {"setup", "tallies", "result"} <= set(content):
        raise InputError(f"{path} was edited or damaged after it was saved: its checksum does not match.")
    return content


def naming_in(content: Mapping[str, Any]) -> Naming:
    """0.2.0 varied only one thing. 0.1.0 saved only the labels that it printed, so it is worked out from them."""
    if "naming" in content:
        return from_json(Naming, content["naming"] | {"varied": as_list(content["naming"].get("varied")) or None})
    result = content["result"]
    specs = [re.sub(r" \(\d+\)$", "", label) for label in result["strategies"]]
    known = built_in(shipped_game(result["game"]))
    settings = [variant["variant"].rpartition("=") for variant in result.get("variants", ())]
    varied = [Varied(settings[0][0], [value for _, _, value in settings])] if settings else None
    return Naming(specs, all(spec.partition(",")[0] in known or ".py:" in spec for spec in specs), varied)


def restore(
    path: PathLike, content: Mapping[str, Any], setup: Mapping[str, Any], studies: Sequence[Study[object]]
) -> None:
    if (version := content["result"].get("version")) != VERSION:
        raise InputError(
            f"Cannot resume {path}: montecarlo {version} saved it, and a seed may give other games in {VERSION}. "
            "It still opens, with report or load."
        )
    for key, now in setup.items():
        then = content["setup"].get(key)
        # A tighter target stops no sooner, so the run is still the one that it would have been.
        tighter = key in ("precision", "margin") and isinstance(then, float) and isinstance(now, float) and now <= then
        if then != now and key == "code of the strategies" and content.get("python", _PYTHON) != _PYTHON:
            raise InputError(
                f"Cannot resume {path} on Python {_PYTHON}: it was saved on Python {content['python']}, and only that "
                "version can check that the strategies are unchanged."
            )
        if then != now and not tighter:
            values = (
                ""
                if key.startswith(("code", "figures"))
                else f" (saved: {_differing(then, now)}; now: {_differing(now, then)})"
            )
            raise InputError(f"Cannot resume {path}, which differs in its {key}{values}.")
    for study, tally in zip(studies, content["tallies"], strict=True):
        study.tally = Tally(tally["n"], tuple(tally["sums"]), tuple(map(dict, tally["histograms"])))


def _differing(value: Any, other: Any) -> str:
    """Just the part that differs."""
    if isinstance(value, list) and isinstance(other, list) and len(value) == len(other):
        return _differing(*next(pair for pair in zip(value, other, strict=True) if pair[0] != pair[1]))
    if isinstance(value, dict) and isinstance(other, dict):
        return ", ".join(f"{key}={item}" for key, item in value.items() if other.get(key) != item) or "none"
    return shown(value)
