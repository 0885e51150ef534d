"""The page's files, and its three requests: start an action, ask how it goes, and cancel it."""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError, validate_call
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from ..core.errors import InputError
from .club import Choices, Club, Visit
from .guard import Guard
from .jobs import BusyError, Jobs
from .screens import advice, drills, lobby, numbers, play, review
from .words import nearest_language

STATIC = Path(__file__).with_name("static")
_QUICK: list[Callable[..., Any]] = [
    lobby.menu, lobby.kept_games, lobby.download, lobby.delete,
    play.deal, play.resume, play.move, play.undo, play.give_up, play.hint, play.coach,
    review.paste, review.story, review.step, review.attempt,
    advice.warm_up, advice.advise,
]  # fmt: skip
_LONG: list[Callable[..., Any]] = [
    review.mistakes, drills.of_table, drills.of_mistakes, drills.as_file, numbers.odds, numbers.compare, numbers.sheet,
]  # fmt: skip
_ACTIONS = {action.__name__: action for action in (*_QUICK, *_LONG)}


class _Asked(BaseModel):
    choices: Choices = Choices()
    given: dict[str, Any] = {}


def _refusal(error: ValidationError) -> str:
    first = error.errors()[0]
    if first["type"] == "string_pattern_mismatch":
        return "There is no such game here."
    return f"The {first['loc'][-1] if first['loc'] else 'request'} cannot be used. {first['msg'].partition(',')[0]}."


def make_app(club: Club, hosts: Collection[str], root: str = "/") -> Guard:
    jobs = Jobs()
    checked = {name: validate_call(config=ConfigDict(arbitrary_types_allowed=True))(f) for name, f in _ACTIONS.items()}

    def start(name: str, body: bytes) -> JSONResponse:
        def work() -> Any:
            try:
                return checked[name](visit, **asked.given)
            except ValidationError as error:
                raise InputError(_refusal(error)) from None

        try:
            asked = _Asked.model_validate_json(body)
            game = club.game(asked.choices.game or next(iter(club.games)))
            visit = Visit(club, asked.choices, game, nearest_language(game, asked.choices.lang))
            job = jobs.start(work, visit.language, (name, game), is_long=_ACTIONS[name] in _LONG)
            return JSONResponse(job.report())
        except ValidationError as error:
            return JSONResponse({"error": _refusal(error)}, 400)
        except InputError as error:
            return JSONResponse({"error": str(error)}, 429 if isinstance(error, BusyError) else 400)

    async def ask(request: Request) -> JSONResponse:
        if (name := request.path_params["action"]) not in _ACTIONS:
            return JSONResponse({"error": "There is no such action."}, 404)
        return await run_in_threadpool(start, name, await request.body())

    def follow(request: Request) -> JSONResponse:
        if not (job := jobs.find(request.path_params["job"])):
            return JSONResponse({"error": "That work was lost when the server stopped. Ask again."}, 404)
        if request.method == "DELETE":
            job.cancel()
        return JSONResponse(job.report(request.path_params["seen"]))

    routes = [
        Route(root + "api/{action}", ask, methods=["POST"]),
        Route(root + "jobs/{job}/{seen:int}", follow, methods=["GET", "DELETE"]),
        Mount(root.rstrip("/"), StaticFiles(directory=STATIC, html=True)),
    ]
    return Guard(Starlette(routes=routes), hosts, root)
