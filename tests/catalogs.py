"""Finds every message in the source. As a script, it brings the catalogs up to date, or starts a language's:

python tests/catalogs.py [LANGUAGE GAME]
"""

import ast
import re
import sys
import tomllib
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from montecarlo.games.catalog import game_names
from montecarlo.text.languages import CATALOGS, PAGE

ROOT = Path(__file__).parents[1]
_FISHING = ("cuarenta", "porrazo")
# The arguments that are messages, by the name of what is called.
_MESSAGES = {"msg": slice(1), "Contrast": slice(1, 2), "Forecast": slice(1, 2)}
_MESSAGES |= dict.fromkeys(("Preference", "Flag", "Count", "Rank", "feature"), slice(None))
_MESSAGES |= dict.fromkeys(("say", "points_for", "event"), slice(1)) | dict.fromkeys(
    ("public", "owned", "moves", "rule"), slice(0)
)
_KEYWORDS = ("why", "counted", "told", "about")


def _texts(nodes):
    for node in nodes:
        if isinstance(node, ast.Tuple):
            yield from _texts(node.elts)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str) and node.value:
            yield node.value


def messages_in(file):
    if file.suffix == ".toml":
        yield from (step["why"] for step in tomllib.loads(file.read_text(encoding="utf-8"))["step"] if "why" in step)
        return
    if file.suffix == ".js":
        yield from re.findall(r'\bt\("([^"]*)"', file.read_text(encoding="utf-8"))
        return
    calls = [node for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda node: node.lineno):
        name = getattr(call.func, "id", getattr(call.func, "attr", ""))
        if name == "counted":
            yield tuple(_texts(call.args[:2]))
        elif name in _MESSAGES and ast.unparse(call.func) in (name, "self.say"):
            yield from _texts([*call.args[_MESSAGES[name]], *(k.value for k in call.keywords if k.arg in _KEYWORDS)])


def _games_of(file):
    names = {*file.relative_to(ROOT).parts, file.stem}
    return set(_FISHING) if "fishing" in names else names & set(game_names())


def wanted(domain):
    """A game's own messages, the browser's, or the common ones."""
    if domain == PAGE:
        return list(
            dict.fromkeys(
                each for file in sorted(ROOT.glob("montecarlo/web/static/*.js")) for each in messages_in(file)
            )
        )
    files = [*(ROOT / "montecarlo").rglob("*.py"), *(ROOT / "reports").rglob("*.py"), *ROOT.glob("strategies/*/*.toml")]
    own = (file for file in sorted(files) if (domain in _games_of(file) if domain != "common" else not _games_of(file)))
    found = dict.fromkeys(message for file in own for message in messages_in(file))
    common = () if domain == "common" else wanted("common")
    return [message for message in found if message not in common]


def catalog_in(file):
    if not file.exists():
        return Catalog(file.parent.name)
    with file.open("rb") as stream:
        return read_po(stream)


def update(file, more=None):
    """`more` has translations to add, by their English."""
    old, new = catalog_in(file), Catalog(file.parent.name, header_comment="# Model-written. Corrections are welcome.")
    for message in wanted(file.stem):
        english = message if isinstance(message, str) else message[0]
        new.add(message, (more or {}).get(english) or (old[english].string if english in old else ""))
    file.parent.mkdir(parents=True, exist_ok=True)
    header = f"Language: {new.locale}\\nContent-Type: text/plain; charset=UTF-8\\nPlural-Forms: {new.plural_forms}\\n"
    with file.open("wb") as stream:
        stream.write(f'# Model-written: corrections are welcome.\nmsgid ""\nmsgstr "{header}"\n\n'.encode())
        for entry in new:
            entry.flags.clear()
        write_po(stream, new, width=0, omit_header=True)


if __name__ == "__main__":
    started = (
        [CATALOGS / sys.argv[1] / f"{domain}.po" for domain in ("common", PAGE, sys.argv[2])] if sys.argv[1:] else []
    )
    for file in {*started, *CATALOGS.glob("*/*.po")}:
        update(file)
