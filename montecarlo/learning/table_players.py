"""Players for a table. A `champion` or `playbook` that is not shipped is made on first use, and cached."""

import hashlib
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from ..analysis.lengths import times_longer
from ..analysis.studies import Runner
from ..core.errors import GameError, InputError, RunError
from ..core.files import write_file
from ..core.messages import msg
from ..core.notices import notice
from ..core.progress import ProgressBar, Unseen
from ..core.sources import cache_root, strategies_digest
from ..core.version import VERSION
from ..games.catalog import find_game
from ..kit.features import COUNT, Effort
from ..kit.variants import Handmade
from ..players.network import CHAMPION, Network
from ..players.partners import Partners
from ..players.playbook import Playbook
from ..players.playbook_files import as_toml, read_playbook
from ..players.protocol import Player
from ..players.search import Search
from ..players.specs import default_name, find_player
from ..players.steps import Step
from ..players.weights import Weights, read_weights
from ..simulation.setup import Setup
from ..simulation.threads import usable_cores
from .mining import USUAL_LENGTH, Mining, mine
from .training import self_taught

Made = TypeVar("Made")
FIRST_USE_EFFORT = 0.4  # of a playbook
TRAINING_ON = 0.5  # the effort for a variant's champion
_made: dict[Path, Any] = {}  # also serves where the cache cannot be written
_making: dict[Path, threading.Lock] = {}


def _cached(
    setup: Setup,
    suffix: str,
    read: Callable[[Path], Made],
    make: Callable[[Setup], Made],
    stored: Callable[[Made], str | bytes],
) -> Made:
    game = setup.game
    identity = repr((VERSION, strategies_digest(), game.key, setup.table, FIRST_USE_EFFORT, TRAINING_ON))
    path = cache_root() / "players" / f"{game.name}-{hashlib.sha256(identity.encode()).hexdigest()[:16]}{suffix}"
    with _making.setdefault(path, threading.Lock()):
        if path not in _made:
            try:
                _made[path] = read(path)
            except InputError:
                _made[path] = make(Setup(game, setup.players, setup.rules, "match"))
                with suppress(OSError, RunError):
                    path.parent.mkdir(parents=True, exist_ok=True)
                    write_file(path, stored(_made[path]))
    made: Made = _made[path]
    return made


def _inherited(setup: Setup) -> Weights | None:
    """The champion of the game that it is a variant of, if the two have like features."""
    game = setup.game
    if not game.parent or (game.base and not game.keeps(Handmade.FEATURES)):
        return None
    try:
        parent = find_game(game.parent)
        players = setup.players if setup.players in parent.players else parent.default_players
        at_its_table = Setup(parent, players, parent.read_rules({}, players), "match")
        is_alike = bool(parent.base) == bool(game.base) and parent.moves == game.moves
        return _champion_at(at_its_table, Network(game=parent.name)).weights.carried_to(game) if is_alike else None
    except (InputError, GameError):  # a base class need not be playable by itself
        return None


def _trained(setup: Setup) -> Weights:
    start, doing = _inherited(setup), msg("Training the computer for this table. This happens once.")
    notice(
        f"Training the champion of {setup.game.title} for {setup.table}; this happens once. "
        "-s greedy needs no training.",
        doing=doing,
    )
    with closing(ProgressBar(f"{setup.game.title}: champion", doing=doing)) as bar:
        return self_taught(start, setup, TRAINING_ON if start else 1, usable_cores(), bar)


def mining_at(setup: Setup, length: int, effort: float, runner: Runner, features: Effort = COUNT) -> Mining:
    teacher, rival = _champion_at(setup, Network(game=setup.game.name, spec=CHAMPION)), player_for(setup, None)
    longer = times_longer(setup, "match", runner)
    return Mining(
        setup=setup, teacher=teacher, rival=rival, length=length, effort=effort, features=features, longer=longer
    )


def _mined(setup: Setup) -> tuple[Step, ...]:
    with Runner(Unseen()) as runner:
        mining = mining_at(setup, USUAL_LENGTH, FIRST_USE_EFFORT, runner)
        doing = msg("Finding the steps for this table. This happens once.")
        notice(f"Finding the playbook for {setup.table}; this happens once.", doing=doing)
        with closing(ProgressBar(f"{setup.game.title}: playbook", doing=doing)) as bar:
            mined = mine(mining, runner, bar)
    if mined.partial:
        raise KeyboardInterrupt
    return mined.steps


def _champion_at(setup: Setup, network: Network) -> Network:
    if network.trained or setup.game.is_shipped:
        return network
    return replace(
        network, trained=_cached(setup, ".npz", partial(read_weights, setup.game), _trained, Weights.as_file)
    )


def at_table(setup: Setup, player: Player) -> Player:
    game = setup.game
    match player:
        case Partners(both=(first, second)):
            return replace(player, both=(at_table(setup, first), at_table(setup, second)))
        case Search():
            return replace(player, policy=at_table(setup, player.policy))
        case Network():
            return _champion_at(setup, player)
        case Playbook(written=None) if not setup.is_usual:
            as_file = partial(as_toml, game, found_for=setup.table)
            return replace(
                player, written=_cached(setup, ".toml", lambda path: read_playbook(game, path)[0], _mined, as_file)
            )
    return player


def all_at_table(setup: Setup, players: list[Player]) -> list[Player]:
    """One that is named twice stays one."""
    found = {player: at_table(setup, player) for player in dict.fromkeys(players)}
    return [found[player] for player in players]


def player_for(setup: Setup, spec: object) -> Player:
    """None stands for the game's default player."""
    return at_table(setup, find_player(setup.game, default_name(setup.game) if spec is None else spec))
