"""Drills for the chosen table, and from one's own past mistakes."""

import json
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from ...analysis.studies import Runner
from ...core.errors import InputError, RunError
from ...core.files import write_file
from ...core.progress import ProgressBar, Unseen
from ...core.sources import cache_root, sources_digest, strategies_digest
from ...core.version import VERSION
from ...table.citing import Guide
from ...table.drills import Drill, drill_of, find_drills
from ...table.play import position_of
from ...table.practice import hint_at
from ...text.languages import language_for, languages_of
from ..boards import Json
from ..club import Visit
from ..drill_file import USUAL_COUNT, page_of, question_of
from ..shelf import key_of
from ..words import said

_MOST_MISTAKES = 30  # the latest


def _cache(visit: Visit) -> Path:
    setup = visit.setup()
    key = key_of(VERSION, sources_digest(), strategies_digest(), setup.game.key, str(setup.table))
    return cache_root() / "drills" / f"{setup.game.name}-{key}.json"


def of_table(visit: Visit) -> Iterator[list[Json]]:
    """They can be tried as they are found, and are then cached in each of the game's languages."""
    setup, path, found = visit.setup(), _cache(visit), list[tuple[Drill, Any]]()
    with suppress(OSError, ValueError, KeyError):
        yield json.loads(path.read_bytes())[visit.language.code]
        return
    guide, questions = Guide.of_table(setup), []
    with closing(ProgressBar("drills")) as bar, Runner(Unseen()) as runner:
        for drill in find_drills(setup, USUAL_COUNT, runner):
            found.append((drill, question_of(drill, guide)))
            bar.show(len(found), USUAL_COUNT)
            questions = [question for _, question in sorted(found, key=lambda pair: pair[0].order)]
            yield questions
    with suppress(OSError, RunError):
        path.parent.mkdir(parents=True, exist_ok=True)
        codes = languages_of(setup.game)
        write_file(path, json.dumps({code: said(questions, language_for(setup.game, code)) for code in codes}))
    yield questions


def as_file(visit: Visit) -> str:
    *_, questions = of_table(visit)
    return page_of(visit.setup(), questions, visit.language)


def of_mistakes(visit: Visit) -> Iterator[list[Json]]:
    own = [each for _, each in visit.club.mistakes.newest_first() if visit.owns(each)][:_MOST_MISTAKES]
    questions: list[Json] = []
    with closing(ProgressBar("mistakes")) as bar, Runner(Unseen()) as runner:
        for mistake in own:
            with suppress(InputError):  # a game of one's own may have been changed
                game = visit.club.played(mistake.record)
                position = position_of(game)
                guide = Guide.nearest(position.setup)
                questions.append(question_of(drill_of(game, hint_at(position, runner), guide), None))
                bar.show(len(questions), len(own))
                yield questions
    yield questions
