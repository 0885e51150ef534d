"""How soon the page's server answers a tap, idle and during a long job, and gives a first ranking."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Callable
from typing import Any

_TAPS, _QUESTIONS = 60, 5
_POSITIONS = {
    "cangkul": {"hand": "2S 9S KS 4H 7H 3D QC"},
    "cuajo": {"hand": "3o 4o 5o Jc Hc Kc Ao Ac 5e 5b 3c 3e Jb 4b He Ab", "sowee": "Hb"},
    "cuarenta": {"hand": "5 5 J K 2", "table": "2 3 6", "score": "10-12"},
    "kurko": {"hand": "3 4 8 10 Q A"},
    "porrazo": {"hand": "7 7 J", "table": "4 5 9"},
}


class Page:
    def __init__(self, address: str, game: str) -> None:
        self._address, self._game = address, game

    def send(self, path: str, method: str = "GET", **given: Any) -> Any:
        body = json.dumps({"choices": {"game": self._game}, "given": given}).encode() if method == "POST" else None
        request = urllib.request.Request(
            self._address + path, body, {"Content-Type": "application/json"}, method=method
        )
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
            return json.load(response)

    def ask(self, action: str, until: str = "done", **given: Any) -> Any:
        report = self.send(f"api/{action}", "POST", **given)
        while until not in report and "done" not in report:
            report = self.send(f"jobs/{report['job']}/{report['version']}")
        if "done" not in report:
            self.send(f"jobs/{report['job']}/0", "DELETE")
        return report["result"]

    def taps(self) -> list[float]:
        seconds: list[float] = []
        while len(seconds) < _TAPS:
            game = self.ask("deal", opponents=["champion"], seed=str(len(seconds)), unit="match")
            state = self.ask("resume", id=game)
            while not state["over"] and len(seconds) < _TAPS:
                started = time.perf_counter()
                state = self.ask("move", id=game, made=state["made"], move=state["boards"][-1]["moves"][0]["move"])
                seconds.append(time.perf_counter() - started)
        return seconds


def _timed(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def _row(page: Page, game: str) -> list[list[float]]:
    entries = {name: text.split() for name, text in _POSITIONS[game].items()}
    page.ask("advise", entries=entries)
    idle = page.taps()
    advice = [_timed(lambda: page.ask("advise", "result", entries=entries)) for _ in range(_QUESTIONS)]
    job = page.send("api/compare", "POST", a="search", b="champion")["job"]
    busy = page.taps()
    page.send(f"jobs/{job}/0", "DELETE")
    return [idle, busy, advice]


def main() -> None:
    print("| Game | A tap | During a long job | A first ranking |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as data:
        command = [sys.executable, "-m", "montecarlo", "serve", "--port", "0", "--no-open"]
        server = subprocess.Popen(
            command, stdout=subprocess.PIPE, text=True, env=os.environ | {"MONTECARLO_DATA_DIR": data}
        )
        try:
            assert server.stdout
            address = server.stdout.readline().split()[-1]
            for game in _POSITIONS:
                cells = (
                    f"{1000 * statistics.median(s):.0f} ({1000 * max(s):.0f})" for s in _row(Page(address, game), game)
                )
                print(f"| {game} | {' | '.join(cells)} |", flush=True)
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
