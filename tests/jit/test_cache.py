"""The cache of compiled code heals whatever is missing from it or damaged."""

import random

from processes import run


def test_kurko_heals_any_mix_of_missing_and_damaged_files(folder):
    def play():
        status, out, err = run("simulate kurko -s greedy --deals 50 --seed 1", MONTECARLO_CACHE_DIR=str(folder))
        assert status == 0, err
        return out

    expected, dice = play(), random.Random(1)
    files = sorted(folder.glob("*/*"))
    log_writer = [path for path in files if b"note_value" in path.read_bytes()]
    min(log_writer, key=lambda path: path.stat().st_size).write_bytes(b"")
    assert play() == expected
    for path in dice.sample(files, len(files) // 3):
        damage = dice.choice([b"", path.read_bytes()[:-9], dice.choice(log_writer).read_bytes()])
        path.write_bytes(damage)
    for path in dice.sample(files, len(files) // 4):
        path.unlink()
    assert play() == play() == expected
