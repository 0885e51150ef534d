"""Each game's page in the manual keeps up with the game."""

import importlib
import re
from pathlib import Path

import pytest
from manual import with_declared_tables

from montecarlo.games.catalog import find_game, game_names
from montecarlo.jit.views import members
from montecarlo.kit.view import CommonView

PAGES = Path(__file__).parents[2] / "docs" / "games"
pytestmark = pytest.mark.parametrize("name", game_names())


def page(name):
    return (PAGES / f"{name}.md").read_text(encoding="utf-8")


def table(name, heading):
    """The rows of the table whose first column has this heading."""
    lines = re.search(rf"^\| {heading} \|.*\n.*\n((?:\|.*\n)+)", page(name), re.MULTILINE)[1].splitlines()
    return [[cell.strip().replace("`", "") for cell in line.split("|")[1:-1]] for line in lines]


def test_view_members(name):
    own = members(find_game(name).view).keys() - members(CommonView).keys()
    assert {re.match(r"view\.(\w+)", row[0])[1] for row in table(name, "Member")} == own


def test_tables_of_what_the_game_declares(name):
    assert with_declared_tables(page(name), name) == page(name), "run `python tests/manual.py` to refresh the tables"
    assert all(feature.about for feature in find_game(name).features.declared)


def test_names_to_import_exist(name):
    listed = {word for row in table(name, "Names") for word in re.findall(r"\w+", row[0])}
    assert listed and listed <= set(vars(importlib.import_module(f"montecarlo.games.{name}")))
