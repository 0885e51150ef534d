"""What the commands print, and what they refuse."""

import csv
import inspect
import io
import itertools
import json

import pytest
from processes import run, run_python, timeless

import montecarlo as mc
from montecarlo.games.catalog import game_names

every_game = pytest.mark.parametrize("name", game_names())
HEADING = ["game", "players", "rules", "unit", "n", "partial", "seed", "strategies", "version"]


def estimates(tree):
    if isinstance(tree, dict) and "value" in tree:
        yield tree
    elif isinstance(tree, dict | list):
        for branch in tree.values() if isinstance(tree, dict) else tree:
            yield from estimates(branch)


@every_game
@pytest.mark.parametrize("size", ["--deals 400", "--matches 40"])
def test_simulate_gives_an_interval_with_every_figure(cli, name, size):
    result = cli(f"simulate {name} {size} --seed 1 --format json")
    assert list(result)[: len(HEADING)] == HEADING
    assert set(result["strategies"]) == {"expert"}
    assert sum(side["win_rate"]["value"] for side in result["sides"]) == pytest.approx(1)
    for side in result["sides"]:
        assert sum(count for _, count in side["distribution"]) == result["n"]
        assert sum(score * count for score, count in side["distribution"]) / result["n"] == side["score"]["value"]
    assert all(found["low"] <= found["value"] <= found["high"] for found in estimates(result))
    fixed = result["length"]["deals"]  # by the rules, in all but a match to some score
    assert all(found["low"] < found["high"] or found == fixed for found in estimates(result))


@every_game
@pytest.mark.parametrize("command", ["simulate {}", "odds {} --by seat --by turn --by strategy", "compare {} all"])
@pytest.mark.parametrize("size", [1, 200])
def test_every_format_holds_the_same_estimates(cli, name, command, size):
    line = f"{command.format(name)} --deals {size} --seed 2"
    values = [found["value"] for found in estimates(cli(f"{line} --format json"))]
    rows = list(csv.DictReader(io.StringIO(cli(f"{line} --format csv"))))
    assert [float(row["value"]) if row["value"] else None for row in rows] == values
    assert len({tuple(row.values())[:-4] for row in rows}) == len(rows)  # each row says what it is
    assert "95% intervals" in cli(line)


@every_game
def test_games_lists_rules_events_and_strategies(cli, name):
    text = cli(f"games {name}")
    result = mc.simulate(name, deals=1, strategies="random").to_dict()
    assert all(word in text for word in [*result["rules"], *result["events"], "random", "greedy", "expert", "search"])
    assert name in cli("games")


def test_python_mirrors_the_command(cli):
    typed = cli("simulate KURKO -p 3 -r Jokers=3 -s Greedy -s random --deals 1,000 --seed 5 --format json")
    called = mc.simulate("kurko", players=3, rules={"jokers": 3}, strategies=["greedy", "random"], deals=1e3, seed=5)
    assert timeless(typed) == timeless(called)
    assert typed["strategies"] == ["greedy", "random", "random"]
    assert list(called.sides["win_rate"]) == [side["win_rate"]["value"] for side in typed["sides"]]
    assert "<table>" in called._repr_html_()


def test_two_strategies_are_the_two_sides_in_cuarenta():
    result = mc.simulate("cuarenta", strategies=["greedy", "random"], deals=1).to_dict()
    assert result["strategies"] == ["greedy", "random", "greedy", "random"]


@pytest.mark.parametrize("count", ["2000", "2,000", "2_000", "2e3", "2k", "0.002M", " 2 000 "])
def test_counts_as_people_type_them(count):
    assert mc.simulate("kurko", strategies="random", deals=count).n == 2000


@pytest.mark.parametrize(
    "saved",
    [
        b"jokers = 3\nfollow = 'free'\n",
        b'\xef\xbb\xbf\r\n# ours\r\nJOKERS = 3\r\n\r\nFollow = "FREE"\r\n',
        "[kurko]\njokers = 3\nfollow = 'free'".encode("utf-16"),
        "jokers\u00a0=\u00a03\nfollow = \u201cfree\u201d".encode(),
    ],
)
def test_rules_files_as_people_save_them(cli, folder, saved):
    (folder / "ours.toml").write_bytes(saved)
    rules = cli("simulate kurko --rules ours.toml -r jokers=1 --deals 1 --format json")["rules"]
    assert (rules["jokers"], rules["follow"]) == (1, "free")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("simulate cuarneta", "Did you mean cuarenta"),
        ("simulate kurko -r joker=3", "Did you mean jokers"),
        ("simulate kurko -r jokers=4", "0 to 3"),
        ("simulate kurko -r jokers", "NAME=VALUE"),
        ("simulate kurko -p 9 -r jokers=1", "9 players need jokers=2"),
        ("simulate kurko -p 10", "2.*9"),
        ("simulate cuarenta -p 3", "2 or 4"),
        ("simulate porrazo -r teams=true", "four players"),
        ("simulate kurko -s gredy", "Did you mean greedy"),
        ("simulate kurko -s greedy,risk=1", "parameter of greedy"),
        ("simulate kurko -s nowhere.py:mine", "no strategy file"),
        ("simulate kurko -p 2 -s greedy -s greedy -s greedy", "do not fit"),
        ("simulate kurko --deals 0", "from 1"),
        ("simulate kurko --deals 1e13", "1,000,000,000,000"),
        ("simulate kurko --deals 1e999999999", "whole number"),
        ("simulate kurko --deals 2.5", "whole number"),
        ("simulate kurko --deals 1 --matches 1", "not both"),
        ("simulate kurko --seed -1", "seed"),
        ("simulate kurko --threads 1025", "1,024"),
        ("simulate kurko --vary jokers=2", "2 to 32"),
        ("simulate kurko --vary jokers=2,9", "0 to 3"),
        ("simulate kurko --rules missing.toml", "Cannot read"),
        ("simulate kurko --rules misspelt.toml", "misspelt.toml.*Did you mean jokers"),
        ("simulate kurko --rules huge.toml", "64 KiB"),
        ("simulate kurko --deals 1e12 --rows nowhere/rows.csv", "no folder"),
        ("simulate kurko --deals 1e12 --rows rows.xls", ".csv or .parquet"),
        ("simulate kurko --deals 1e12 --save .", "folder"),
        ("simulate kurko --deals 1e12 --rows huge.toml", ".csv or .parquet"),
        ("simulate kurko --deals 1e12 --save huge.toml", "not a saved run"),
        ("odds cuajo puro", "Did you mean purro"),
        ("odds cuajo --hand 'Ko Ko Ko Ko' --sowee Ko", "pack has 4"),
        ("odds cuajo --hand 7o", "7o"),
        ("odds kurko --sowee Ko", "no option sowee"),
        ("odds kurko --hand 'A A A A A A A'", "1 to 6"),
        ("odds kurko --seat 1", "goes with a hand"),
        ("odds kurko --by colour", "seat, turn, strategy"),
        ("odds kurko --precision 0", "precision"),
        ("odds cuajo purro --given dealt_kings@3", "not counted for seat 3, which deals"),
        ("odds cuajo purro --given dealt_complete@0", "not counted for seat 0"),
        ("odds kurko --hand A --hand 2", "--hand is given 2 times"),
        ("odds cuajo --sowee Ao --sowee 3o", "--sowee is given 2 times"),
        ("simulate kurko --vary jokers=2,3 --vary jokers=0,1", "jokers"),
        ("advise cuarenta --hand 5 --table 2 --table 3", "--table is given 2 times"),
        ("advise cangkul --hand 5H --voids 1:H --voids 2:S", "--voids is given 2 times"),
        ("simulate kurko --rules ~nobody_here/a.toml", "Cannot read"),
        ("simulate kurko --save ~nobody_here/a.json", "no folder"),
        ("simulate kurko -s ~nobody_here/a.py", "no strategy file"),
        ("new kurko ~nobody_here/a.py", "Cannot write"),
        ("simulate kurko --rules digits.toml", "thousands of digits"),
        ("simulate kurko --rules hex.toml", "limit must be a whole number"),
        ("replay kurko --seed 1 --save huge.toml", "not a game record"),
        ("compare kurko greedy", "two or more"),
        ("compare kurko greedy random --margin 5", "margin"),
        ("tune kurko greedy", "no parameters"),
        ("replay kurko --index 3", "seed"),
        ("replay kurko --seed 1 --deals 3 --index 3", "numbered from 0"),
        ("new kurko mine.txt", ".py"),
    ],
)
def test_bad_input_is_refused_with_its_cause(cli, folder, line, cause):
    (folder / "misspelt.toml").write_text("jokerz = 3")
    (folder / "huge.toml").write_text("#" * 70_000)
    (folder / "digits.toml").write_text("limit = " + "9" * 5000)
    (folder / "hex.toml").write_text("limit = 0x" + "f" * 5000)
    with pytest.raises(ValueError, match=cause):
        cli(line)
    assert (folder / "huge.toml").read_text() == "#" * 70_000


@pytest.mark.parametrize("line", ["simulate chess", "simulate kurko --dealz 3", "simulte kurko"])
def test_a_refusal_exits_with_2_and_no_traceback(line):
    status, out, err = run(line)
    assert (status, out) == (2, "")
    assert "Error" in err
    assert "Traceback" not in err


def test_disabling_numba_is_refused_in_a_line():
    status, _, err = run("simulate kurko", NUMBA_DISABLE_JIT="1")
    assert (status, err.count("\n"), "NUMBA_DISABLE_JIT" in err) == (2, 1, True)


def test_kurko_csv_is_utf8_on_any_console(folder):
    (folder / "mine.py").write_text("def 最大(view, moves, rng):\n    return max(moves)", encoding="utf-8")
    status, out, _ = run("simulate kurko -s mine.py:最大 --deals 2 --format csv", PYTHONIOENCODING="cp1252")
    assert (status, "mine.py:最大" in out) == (0, True)


def test_several_rules_files_all_count(cli, folder):
    (folder / "a.toml").write_text("jokers = 3\nlimit = 5")
    (folder / "b.toml").write_text("limit = 21")
    rules = cli("simulate kurko --rules a.toml --rules b.toml --deals 1 --format json")["rules"]
    assert (rules["jokers"], rules["limit"]) == (3, 21)


def test_kurko_sides_seats_and_plot_name_their_strategies():
    result = mc.simulate("kurko", strategies=["greedy", "random"], deals=10)
    assert list(result.sides["strategy"]) == list(result.seats["strategy"]) == ["greedy", *["random"] * 3]
    labels = [label.get_text() for label in result.plot().axes[0].get_yticklabels()]
    assert labels[:2] == ["seat 0, greedy", "seat 1, random"]


ODD_VALUES = [10**5000, -1, 2.5, float("nan"), "", "\0", "~nobody_here/x.csv", b"x", [[]], {1: 2}, object()]


@pytest.mark.parametrize("function", ["simulate", "odds", "compare", "advise", "replay", "start", "new", "load"])
def test_any_value_of_any_argument_is_taken_or_refused_in_kurko(folder, function):
    call = getattr(mc, function)
    usual = {"game": "kurko", "source": "kurko", "path": "a.py", "deals": 2, "seed": 1, "threads": 1}
    parameters = [
        p.name for p in inspect.signature(call).parameters.values() if p.default is not p.empty or p.name in usual
    ]
    good = {name: usual[name] for name in parameters if name in usual} | (
        {"hand": "2 3"} if function == "advise" else {}
    )
    crashes = []
    for name, value in itertools.product(set(parameters) - {"scheduler"}, ODD_VALUES):
        given = good | {name: value}
        try:
            call(given.pop("game"), "greedy", "random", **given) if function == "compare" else call(**given)
        except mc.InputError:
            pass
        except Exception as error:
            crashes.append((name, type(value).__name__, repr(error)[:80]))
    assert crashes == []


@pytest.mark.parametrize("words", [["--help"], ["compare", "--help"], ["advise", "--help"], ["games", "cuajo"]])
def test_help_and_games_import_nothing_heavy(words):
    """A game is described by its class alone, which needs Numba."""
    heavy = {"pandas", "matplotlib"} | (set() if words[0] in ("advise", "games") else {"numba", "numpy"})
    code = f"""
import json, sys
from montecarlo.cli.commands import commands
commands.main({words}, standalone_mode=False)
print(json.dumps(list(sys.modules)))
"""
    assert not heavy & set(json.loads(run_python(code).splitlines()[-1]))
