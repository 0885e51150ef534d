import json
import re

import pytest
from IPython.core.interactiveshell import InteractiveShell
from manual import PAGES, ROOT, with_real_output

import montecarlo as mc
from montecarlo.cli.commands import commands

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)


@each_page
def test_examples_run_and_print_what_the_page_shows(page, folder):
    text = page.read_text(encoding="utf-8")
    assert with_real_output(text) == text, "run `python tests/manual.py` to refresh the output"


@each_page
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_every_command_and_public_name_is_in_the_manual():
    manual = " ".join(page.read_text(encoding="utf-8") for page in PAGES)
    assert [name for name in [*commands.commands, *mc.__all__] if not re.search(rf"[`. ]{name}\b", manual)] == []


def verdict_of(notebook, folder, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(folder))
    cells = json.loads((ROOT / "examples" / notebook).read_text(encoding="utf-8"))["cells"]
    shell = InteractiveShell()
    for cell in cells:
        if cell["cell_type"] == "code":
            shell.run_cell("".join(cell["source"])).raise_error()
    return shell.user_ns["verdict"]


def test_the_notebook_runs_and_reaches_its_verdict(folder, monkeypatch):
    assert verdict_of("first_strategy.ipynb", folder, monkeypatch).pairs["verdict"][0] == "better"


def test_a_model_fitted_to_kurko_decisions_wins_more_than_its_share(folder, monkeypatch):
    assert verdict_of("imitation.ipynb", folder, monkeypatch).sides["win_rate_low"][0] > 0.25
