"""Strategies in files and notebooks: starting one, editing it, and one that cannot be loaded."""

from textwrap import dedent

import pytest
from game_helpers import outcome

import montecarlo as mc
from montecarlo.games.catalog import game_names


def test_edits_to_a_file_its_helper_and_its_constants_take_effect(folder):
    def write(switch, pick):
        (folder / "tools.py").write_text(f"SWITCH = {switch}\ndef late(view):\n    return view.trick >= SWITCH\n")
        body = (
            f"import tools\ndef mine(view, moves, rng):\n    return {pick}(moves) if tools.late(view) else max(moves)"
        )
        (folder / "mine.py").write_text(body)
        return outcome("mine.py:mine")

    assert write(9, "min") == outcome("greedy") != write(2, "min") != write(2, "max") == outcome("greedy")


@pytest.mark.parametrize(
    "body",
    [
        "def mine(view, moves, rng):\n    import tools\n    return tools.pick(moves)",
        "def mine(view, moves, rng):\n    from tools import pick\n    return pick(moves)",
        "import functools, tools\npick = functools.cache(tools.pick)\nmine = lambda v, moves, r: pick(moves)",
    ],
)
def test_a_helper_imported_late_or_cached_is_found_and_watched(folder, body):
    (folder / "mine.py").write_text(body)
    (folder / "tools.py").write_text("def pick(moves):\n    return max(moves)")
    assert outcome("mine.py:mine", save="run.json") == outcome("greedy")
    (folder / "tools.py").write_text("def pick(moves):\n    return min(moves)")
    with pytest.raises(ValueError, match="code of the strategies"):
        outcome("mine.py:mine", resume="run.json")
    (folder / "tools.py").write_text("import random\ndef pick(moves):\n    return random.choice(moves)")
    with pytest.raises(ValueError, match="seed does not control"):
        outcome("mine.py:mine")


def test_edits_in_a_notebook_take_effect(capsys):
    from IPython.core.interactiveshell import InteractiveShell

    shell = InteractiveShell(user_ns={"mc": mc})

    def after(cell):
        shell.run_cell(dedent(cell), store_history=True).raise_error()
        return outcome(shell.user_ns["mine"])

    first = """
        SIGN = 1
        def value(move):
            return SIGN * move
        @mc.strategy("kurko")
        def mine(view, moves, rng):
            return max(moves, key=lambda m: value(m))
    """
    assert after(first) == outcome("greedy") != after("SIGN = -1")
    assert after("def value(move):\n    return move") == outcome("greedy")
    assert "runs as Python" not in capsys.readouterr().err


@pytest.mark.parametrize("name", game_names())
def test_new_writes_a_working_strategy_and_never_overwrites(name, folder, capsys):
    spec = mc.new(name, "mine.py")
    assert outcome(spec, name, deals=20) == outcome(spec, name, deals=20, interpret=True)
    assert "runs as Python" not in capsys.readouterr().err
    (folder / "mine.py").write_text("precious")
    with pytest.raises(ValueError, match="already exists"):
        mc.new(name, "mine.py")
    assert (folder / "mine.py").read_text() == "precious"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("def mine(view, moves, rng)\n    return 1", "line 1: SyntaxError"),
        ("\nimport nothing_of_the_kind", "line 2: ModuleNotFoundError"),
        ("def mine(view, moves):\n    return 1", r"\(view, moves, rng\)"),
        ("import montecarlo as mc\n@mc.strategy('cuajo')\ndef mine(view, moves, rng): ...", "for cuajo, not kurko"),
    ],
)
def test_a_broken_strategy_file_is_refused(folder, text, cause):
    (folder / "mine.py").write_text(text)
    with pytest.raises(ValueError, match=cause):
        outcome("mine.py:mine")
