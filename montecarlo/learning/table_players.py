"""Players for a table. `playbook` means the one for that table: shipped, or else found on first use and cached."""

import hashlib
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from ..core.errors import InputError, RunError
from ..core.files import write_file
from ..core.notices import notice
from ..core.progress import ProgressBar, Unseen
from ..core.sources import cache_root, strategies_digest
from ..core.version import VERSION
from ..engine.setup import Setup
from ..players.partners import Partners
from ..players.playbook import Playbook
from ..players.playbook_files import as_toml, read_playbook
from ..players.protocol import Player
from ..players.specs import DEFAULT, find_player
from ..players.steps import Step
from ..runs.lengths import times_longer
from ..runs.studies import Runner
from .mining import USUAL_LENGTH, Mining, mine

FIRST_USE_EFFORT = 0.4
_found: dict[Path, tuple[Step, ...]] = {}  # also serves where the cache cannot be written


def _mined(setup: Setup) -> tuple[Step, ...]:
    notice(f"Finding the playbook for {setup.table}; this happens once.")
    with closing(ProgressBar(f"{setup.game.title}: playbook")) as bar, Runner(Unseen()) as runner:
        rival, longer = find_player(setup.game, DEFAULT), times_longer(setup, "match", runner)
        mining = Mining(setup=setup, rival=rival, length=USUAL_LENGTH, effort=FIRST_USE_EFFORT, longer=longer)
        mined = mine(mining, runner, bar)
    if mined.partial:
        raise KeyboardInterrupt
    return mined.steps


def _steps_for(setup: Setup) -> tuple[Step, ...]:
    game, identity = setup.game, repr((VERSION, strategies_digest(), setup.table, FIRST_USE_EFFORT))
    path = cache_root() / "players" / f"{game.name}-{hashlib.sha256(identity.encode()).hexdigest()[:16]}.toml"
    if path not in _found:
        try:
            _found[path] = read_playbook(game, path)[0]
        except InputError:
            _found[path] = _mined(Setup(game, setup.players, setup.rules, "match"))
            with suppress(OSError, RunError):
                path.parent.mkdir(parents=True, exist_ok=True)
                write_file(path, as_toml(game, _found[path], setup.table))
    return _found[path]


def at_table(setup: Setup, player: Player) -> Player:
    if isinstance(player, Partners):
        first, second = (at_table(setup, partner) for partner in player.both)
        return replace(player, both=(first, second))
    if isinstance(player, Playbook) and player.written is None and not setup.is_usual:
        return replace(player, written=_steps_for(setup))
    return player


def all_at_table(setup: Setup, players: list[Player]) -> list[Player]:
    """One that is named twice stays one."""
    found = {player: at_table(setup, player) for player in dict.fromkeys(players)}
    return [found[player] for player in players]


def player_for(setup: Setup, spec: object) -> Player:
    return at_table(setup, find_player(setup.game, spec))
