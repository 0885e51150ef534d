"""`drills`: one HTML file of positions to practise on, which works offline."""

import re
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import jinja2

from ..analysis.options import Count, read_setup
from ..analysis.rules_files import RulesGiven
from ..analysis.studies import Runner
from ..core.errors import InputError
from ..core.files import PathLike, check_writable, write_file
from ..core.messages import Language, joined, msg
from ..core.notices import notice
from ..core.progress import ProgressBar, Unseen
from ..core.spreadsheets import as_csv
from ..core.text import as_typed, plural, whole_number
from ..games.catalog import Named
from ..kit import amounts
from ..simulation.setup import Setup
from ..table.citing import Guide
from ..table.drills import Drill, find_drills
from ..table.play import position_of
from ..text.languages import language_for
from .boards import Json, aim_of, board_of, cards_of, turns_of, verdicts_of
from .shelf import key_of
from .words import said

USUAL_COUNT, MOST_COUNT = 100, 200
LARGEST_FILE = 10**6
_HERE = Path(__file__).parent
_SCRIPTS = ("dom", "words", "cards", "board", "quiz")  # each after those that it imports


def _citation(drill: Drill, guide: Guide) -> str:
    if drill.step is None:
        return msg("The sheet leaves a choice here.")
    return guide.exception(drill.step) if drill.is_exception else guide.agreement(drill.step)


def question_of(drill: Drill, guide: Guide | None) -> Json:
    """Without a guide, its reasons have cited the sheet already."""
    game, position = drill.game, position_of(drill.game)
    setup, record = position.setup, game.record()
    question = {
        "id": key_of(record["decks"], record["moves"], record["players"], record["rules"]),
        "level": int(drill.level),
        "aim": aim_of(setup),
        "board": board_of(game, position.seat),
        "verdicts": verdicts_of(setup.aim, drill.evaluation),
        "step": _citation(drill, guide) if guide else "",
    }
    if setup.game.supplied("scene"):
        return question
    # A derived scene leaves out who played what, from which the guesses draw.
    turns = turns_of(game, position.seat, len(game.history))
    story = [f"You are seat {position.seat}.", *(joined(turn["lines"] + turn["then"]) for turn in turns)]
    return question | {"story": joined(story)}


def page_of(setup: Setup, questions: Sequence[Json], language: Language, title: str = "") -> str:
    rules = ", ".join(f"{name}={as_typed(value)}" for name, value in setup.rules.changed().items())
    data = {
        "key": setup.game.name,
        "words": language.of_page(),
        "cards": cards_of(setup.game.pack),
        "questions": questions,
    }
    scripts = "".join((_HERE / "static" / f"{name}.js").read_text("utf-8") for name in _SCRIPTS)
    templates = jinja2.Environment(loader=jinja2.FileSystemLoader(_HERE), autoescape=True)
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    return templates.get_template("drill_file.html").render(
        lang=language.code,
        title=title or language(msg("{game} drills", game=setup.game.title)),
        setting=language(joined([amounts.players(setup.players), rules or msg("usual rules")], " · ")),
        no_script=language(msg("To try the drills, open this file in a browser.")),
        data=said(data, language),
        script=re.sub(r"^import .*\n|^export ", "", scripts, flags=re.MULTILINE),
    )


@dataclass(frozen=True, repr=False)
class Drills:
    game: str
    seed: int
    path: Path
    drills: list[dict[str, Any]]  # from easy to hard

    def to_dict(self) -> dict[str, Any]:
        """As `--format json` prints it."""
        return {"game": self.game, "seed": self.seed, "file": str(self.path), "drills": self.drills}

    def to_csv(self) -> str:
        columns = ["best", "level", "step", "exception"]
        return as_csv([["drill", *columns], *([k, *map(each.get, columns)] for k, each in enumerate(self.drills, 1))])

    def __repr__(self) -> str:
        steps = {each["step"] for each in self.drills} - {None}
        exceptions = sum(each["exception"] for each in self.drills)
        return (
            f"Wrote {self.path}: {plural(len(self.drills), 'drill')} on {plural(len(steps), 'step')} of the sheet, "
            f"with {plural(exceptions, 'exception')}. Seed {self.seed}."
        )


def _summary(drill: Drill) -> dict[str, Any]:
    step = None if drill.step is None else drill.step + 1
    about = {"level": int(drill.level), "step": step, "exception": drill.is_exception}
    return {"record": drill.game.record(), "best": drill.evaluation.moves[0].move} | about


def drills(
    game: Named,
    output: PathLike | None = None,
    *,
    count: Count = None,
    lang: str | None = None,
    title: str | None = None,
    players: Count = None,
    rules: RulesGiven = None,
    seed: Count = None,
    threads: Count = None,
) -> Drills:
    """Writes `count` pictured positions, each with one clearly best move, to `output`, or GAME-drills.html."""
    setup = read_setup(game, players, rules, "deal", seed)
    language = language_for(setup.game, lang)
    wanted = whole_number(USUAL_COUNT if count is None else count, "The count", 1, MOST_COUNT)
    path, found = check_writable(f"{setup.game.name}-drills.html" if output is None else output), list[Drill]()
    if path.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"The drills are an HTML file, so its name ends in .html, unlike {path.name}.")
    with closing(ProgressBar(f"{setup.game.title}: drills")) as bar, Runner(Unseen(), threads) as runner:
        for drill in find_drills(setup, wanted, runner):
            found.append(drill)
            bar.show(len(found), wanted)
    if not found:
        raise InputError("No position was found at this table in which one move is clearly the best.")
    guide = Guide.of_table(setup)
    questions = {id(drill): question_of(drill, guide) for drill in found}
    while True:
        ordered = sorted(found, key=lambda drill: drill.order)
        page = page_of(setup, [questions[id(drill)] for drill in ordered], language, title or "").encode()
        if len(page) < LARGEST_FILE or not found[1:]:
            break
        del found[len(found) * LARGEST_FILE // len(page) - 1 or 1 :]
    if len(found) < wanted:
        cause = "fit in 1 MB" if len(found) < len(questions) else "were found with one move that is clearly the best"
        notice(f"Only {len(found)} positions {cause}.")
    write_file(path, page)
    return Drills(setup.game.name, setup.seed, path, list(map(_summary, ordered)))
