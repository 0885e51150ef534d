"""Runs the examples of a Markdown page. As a script, it rewrites the output that the pages show."""

import contextlib
import io
import re
import shlex
import tempfile
from pathlib import Path

from montecarlo.cli.commands import commands

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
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


if __name__ == "__main__":
    for page in PAGES:
        if "```console" in (text := page.read_text(encoding="utf-8")):
            with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
                page.write_text(with_real_output(text), encoding="utf-8")
