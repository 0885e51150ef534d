"""The page's server on a thread of this process, and a way to ask it as the page does."""

import http.client
import json
import socket
import threading
from pathlib import Path

import uvicorn

from montecarlo.games.catalog import find_game, game_names
from montecarlo.web.app import make_app
from montecarlo.web.club import Club

EXAMPLES = Path(__file__).parents[2] / "examples" / "games"


class RefusedError(Exception):
    pass


def send(port, method, path, body=None, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
    try:
        connection.request(method, path, body, {"Content-Type": "application/json"} | headers)
        response = connection.getresponse()
        return response.status, response.read().decode(), response.headers
    finally:
        connection.close()


class Site:
    def __init__(self, data, own=(EXAMPLES / "hearts.py",)):
        self.data, self.port, self._games = data, 0, [*game_names(), *own]
        self.start()

    def start(self):
        listener = socket.create_server(("127.0.0.1", self.port))
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.port = listener.getsockname()[1]
        self.url, self.club = f"http://127.0.0.1:{self.port}/", Club(list(map(find_game, self._games)), self.data)
        config = uvicorn.Config(make_app(self.club, {"127.0.0.1"}), log_level="warning", lifespan="off", ws="none")
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)
        self._thread.start()

    def stop(self):
        self._server.should_exit = True
        self._thread.join()

    def restart(self):
        self.stop()
        self.start()

    def begin(self, action, choices, **given):
        body = json.dumps({"choices": {"game": choices} if isinstance(choices, str) else choices, "given": given})
        return json.loads(send(self.port, "POST", f"/api/{action}", body)[1])

    def follow(self, report, method="GET"):
        return json.loads(send(self.port, method, f"/jobs/{report['job']}/{report['version']}")[1])

    def ask(self, action, choices, **given):
        report = self.begin(action, choices, **given)
        while not report.get("done") and "error" not in report:
            report = self.follow(report)
        if "error" in report:
            raise RefusedError(report["error"])
        return report["result"]

    def sit_down(self, choices, opponent="greedy", **given):
        return self.ask("resume", choices, id=self.ask("deal", choices, opponents=[opponent], **given))

    def move(self, state, place=0):
        move = state["boards"][-1]["moves"][place]["move"]
        return self.ask("move", state["table"], id=state["id"], made=state["made"], move=move)

    def play_out(self, state):
        while not state["over"]:
            state = self.move(state)
        return state
