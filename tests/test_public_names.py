"""What has been released stays. Lines are added to the list, and never taken from it."""

import inspect
import re
from importlib import import_module

from click.testing import CliRunner
from game_helpers import DATA

import montecarlo as mc
from montecarlo import kit
from montecarlo.cli.commands import commands
from montecarlo.games.catalog import game_names

CLASSES = ("Advice", "Comparison", "Odds", "Play", "Playbook", "Review", "Simulation", "Training", "Tuning")


def public(thing):
    return [name for name in dir(thing) if not name.startswith("_")]


def offered():
    """Each owner's names."""
    names = {"mc": mc.__all__, "kit": kit.__all__, "kit.Game": public(kit.Game), "kit.TrickGame": public(kit.TrickGame)}
    names |= {f"mc.{name}": public(getattr(mc, name)) for name in CLASSES}
    for name in (name for name in mc.__all__ if inspect.isfunction(getattr(mc, name))):
        names[f"mc.{name}()"] = list(inspect.signature(getattr(mc, name)).parameters)
    for name, command in commands.commands.items():
        names[name] = re.findall(r"(?<![\w-])--?[a-z][\w-]*", CliRunner().invoke(command, ["--help"]).output)
        names[name] += [flag for option in command.params for flag in option.opts]
    for game in game_names():
        module = import_module(f"montecarlo.games.{game}")
        names[game] = [f"{name}={getattr(module, name)}" for name in public(module) if name.isupper()]
        names[f"{game}.View"] = public(mc.start(game).view())
    return names


def test_every_released_name_is_still_offered():
    names = offered()
    released = [line.split() for line in (DATA / "public-names.txt").read_text().splitlines()]
    assert len(released) > 30
    assert [(owner, name) for owner, *listed in released for name in listed if name not in names[owner]] == []
