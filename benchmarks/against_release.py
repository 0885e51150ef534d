"""This checkout beside an earlier commit, on one core: python benchmarks/against_release.py COMMIT [GAME ...]"""

import argparse
import io
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from dataclasses import dataclass
from pathlib import Path

from montecarlo.games.catalog import game_names

ROOT = Path(__file__).parents[1]
COMPILING_PAIRS, PLAYING_PAIRS = 3, 7
DEALS = {"cangkul": 600_000, "cuajo": 80_000, "cuarenta": 300_000, "kurko": 2_000_000, "porrazo": 200_000}


@dataclass(frozen=True)
class Checkout:
    folder: Path
    cache: Path

    def _simulate(self, game: str, strategy: str, deals: int) -> bytes:
        words = ["simulate", game, "-s", strategy, "--deals", str(deals), "--threads=1", "--seed=1", "--format=json"]
        environment = os.environ | {"MONTECARLO_CACHE_DIR": str(self.cache)}
        command = [sys.executable, "-m", "montecarlo", *words]
        return subprocess.run(command, cwd=self.folder, env=environment, capture_output=True, check=True).stdout

    def answering(self, game: str, strategy: str) -> float:
        started = time.perf_counter()
        self._simulate(game, strategy, 1000)
        return time.perf_counter() - started

    def first_run(self, game: str) -> float:
        shutil.rmtree(self.cache, ignore_errors=True)
        return self.answering(game, "expert")

    def playing(self, game: str, strategy: str, deals: int) -> float:
        return float(json.loads(self._simulate(game, strategy, deals))["timing"]["seconds"])


def _times_as_fast(old: Checkout, new: Checkout, game: str) -> list[float]:
    found = [statistics.median(old.first_run(game) / new.first_run(game) for _ in range(COMPILING_PAIRS))]
    for strategy, deals in (("expert", DEALS[game]), ("champion", DEALS[game] // 8)):
        old.answering(game, strategy), new.playing(game, strategy, 2 * deals)  # compiles all that a long run uses
        ratios = (old.playing(game, strategy, deals) / new.playing(game, strategy, deals) for _ in range(PLAYING_PAIRS))
        found.append(statistics.median(ratios))
    return found


def _after_an_edit(checkout: Checkout, file: Path, queen_points: int) -> float:
    source = (ROOT / "examples/games/hearts.py").read_text(encoding="utf-8")
    file.write_text(source.replace("QUEEN_POINTS = 13", f"QUEEN_POINTS = {queen_points}"), encoding="utf-8")
    return checkout.answering(str(file), "greedy")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    parser.add_argument("games", nargs="*", metavar="GAME", default=game_names())
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        old, new = Checkout(scratch / "old", scratch / "old-cache"), Checkout(ROOT, scratch / "new-cache")
        archive = subprocess.check_output(["git", "archive", "--format=zip", options.commit], cwd=ROOT)
        zipfile.ZipFile(io.BytesIO(archive)).extractall(old.folder)
        print("| Game | A first run | `expert` | `champion` |\n|---|---|---|---|")
        for game in options.games:
            print(f"| {game} | {' | '.join(f'{times:.2f}' for times in _times_as_fast(old, new, game))} |", flush=True)
        _after_an_edit(new, scratch / "hearts.py", 13)
        pairs = [
            (_after_an_edit(new, scratch / "hearts.py", 10 + n), old.first_run("kurko")) for n in range(COMPILING_PAIRS)
        ]
        edit, first = map(statistics.median, zip(*pairs, strict=True))
        print(f"\nAn answer after an edit of Hearts: {edit:.1f} s. A first run of the old Kurko: {first:.1f} s.")


if __name__ == "__main__":
    main()
