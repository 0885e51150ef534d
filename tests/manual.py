"""Runs the examples of a Markdown page. As a script, it rewrites the output and the tables that pages show."""

import contextlib
import inspect
import io
import re
import shlex
import tempfile
from pathlib import Path

from montecarlo.cli.commands import commands
from montecarlo.core.text import as_typed
from montecarlo.games.catalog import find_game, game_names
from montecarlo.kit.variants import Handmade, Number

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
_HANDMADE = {
    Handmade.INFERENCE: "inference",
    Handmade.EXACT_ODDS: "exact odds",
    Handmade.REASONS: "reasons",
    Handmade.FEATURES: "features",
    Handmade.PAYOUTS: "payouts",
}
_BLOCK = re.compile(r"^```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def printed_by(line):
    words = shlex.split(line)[1:]
    if words[0] == "report" and not words[1].endswith(".json"):
        words += ["--effort", "0.002"]
    with contextlib.redirect_stdout(io.StringIO()) as output:
        assert not commands.main(words, standalone_mode=False), line
    return "".join(f"{text.rstrip()}\n" for text in output.getvalue().strip().splitlines())


def with_real_output(text, scheduler=None):
    """The page as it should be. A block that opens with a comment naming a file is saved as that file."""
    names = {"__name__": "manual"}

    def run(block):
        language, code = block.groups()
        if file := re.match(r"# (\w+\.\w+)\n", code):
            Path(file[1]).write_text(code, encoding="utf-8")
        elif language == "python":
            script = Path(f"example_{block.start()}.py").resolve()  # a strategy compiles only if it has a source
            script.write_text(code, encoding="utf-8")
            exec(compile(code, script, "exec"), names)
        elif language == "console":
            lines = re.findall(r"^\$ (.*)", code, re.MULTILINE)
            return "```console\n" + "".join(f"$ {line}\n{printed_by(line)}" for line in lines) + "```"
        elif language == "sh":
            for line in re.findall(r"^montecarlo .*", code, re.MULTILINE):
                if scheduler or "--scheduler" not in line:
                    assert printed_by(line.replace("tcp://HOST:8786", str(scheduler)))
        return block[0]

    return _BLOCK.sub(run, text)


def declared_tables(game):
    """Each one's rows, by its header."""
    numbers, rules = [], []
    for name, each in game.changeable.items():
        member = getattr(game.declared, name)
        if isinstance(each, Number):
            numbers.append([f"`{name}`", f"{member:,}", f"{each.least} to {each.most:,}", each.about])
        else:
            lost = ", ".join(words for part, words in _HANDMADE.items() if part & each.outdates)
            rules.append([f"`{name}({', '.join(inspect.signature(member).parameters)})`", each.about, lost])
    events, holdings = game.counters.events.values(), game.counters.holdings.values()
    return {
        "Rule | Default | Values | Effect": [
            [f"`{each.name}`", f"`{as_typed(each.default)}`", each.allowed, each.about] for each in game.rules.values()
        ],
        "Event | Counted when": [[f"`{each.name}`" + " †" * each.of_table, each.about] for each in events],
        "Holding | Meaning": [[f"`{each.name}`" + " *" * (not each.every_deal), each.about] for each in holdings],
        "Number | Usual | Values | What it is": numbers,
        "Method | Its rule | No longer holds": rules,
        "Feature | Of | Effort | Meaning": [
            [f"`{each.name}`", each.subject, each.effort, each.about] for each in game.features.declared
        ],
    }


def with_declared_tables(text, name):
    for header, rows in declared_tables(find_game(name)).items():
        before, found, rest = text.partition(f"| {header} |\n")
        assert found, header
        lines = ["|" + "---|" * len(rows[0]), *(f"| {' | '.join(row)} |" for row in rows)]
        text = before + found + "\n".join(lines) + rest[rest.index("\n\n") :]
    return text


if __name__ == "__main__":
    for name in game_names():
        page = ROOT / "docs" / "games" / f"{name}.md"
        page.write_text(with_declared_tables(page.read_text(encoding="utf-8"), name), encoding="utf-8")
    for page in PAGES:
        if "```console" in (text := page.read_text(encoding="utf-8")):
            with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
                page.write_text(with_real_output(text), encoding="utf-8")
