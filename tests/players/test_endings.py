"""Open endings, against a plain minimax over the public stepping API."""

import pytest
from game_helpers import LoggedPlay, make_setup, positions

import montecarlo as mc
from montecarlo.table.play import position_of

ENDING = {
    "hand": "A 2 2",
    "table": "7",
    "piles": "21-12",
    "score": "32-34",
    "seen": "A A 2 3 3 3 3 4 4 4 4 5 5 5 5 6 6 6 6 7 7 J J J J Q Q Q Q K K K K",
}
fishing = pytest.mark.parametrize("name", ["cuarenta", "porrazo"])


def share_after(play, move, seat):
    after = play.copy()
    after.play(move)
    if after.over:
        return (seat in after.winners) / len(after.winners)
    return (max if after.turn == seat else min)(share_after(after, reply, seat) for reply in after.legal_moves())


def endings(name, count):
    for seed in range(count):
        for play in positions(LoggedPlay(make_setup(name, 2, seed=seed)), seed):
            if position_of(play).is_open() and play.game.to_play <= 6 and len(play.legal_moves()) > 1:
                yield play
                break


@fishing
def test_the_solver_agrees_with_plain_minimax(name):
    mattered = 0
    for play in endings(name, 60):
        position = position_of(play)
        expected = {move: share_after(play, move, play.turn) for move in position.moves()}
        assert position.forced_shares() == expected
        mattered += len(set(expected.values())) > 1
    assert mattered >= 3


@fishing
def test_advice_on_a_recorded_ending_is_exact(name):
    for play in endings(name, 4):
        advice = mc.advise(name, record=play, deals=10, seed=1)
        assert advice.solved
        for move in advice.to_dict()["moves"]:
            assert set(move["win_rate"].values()) == {share_after(play, move["move"], play.turn)}


def test_cuarenta_advice_finds_the_forced_win():
    advice = mc.advise("cuarenta", players=2, matches=50, seed=1, **ENDING)
    assert (advice.best, advice.solved) == ("2", True)
    assert advice.moves["win_rate_high"].tolist() == advice.moves["win_rate_low"].tolist() == [1, 0]
    assert "Solved exactly" in repr(advice)


@pytest.mark.parametrize(
    "change", [{"strategies": "greedy"}, {"score": "2-4"}, {"seen": "A A 2"}, {"rules": {"overlook": 0.5}}]
)
def test_cuarenta_advice_claims_no_more_than_it_knows(change):
    advice = mc.advise("cuarenta", players=2, matches=50, seed=1, **ENDING | change)
    assert not advice.solved
    assert "Against other players they will differ" in repr(advice)


@fishing
def test_solving_the_endings_gains_on_the_champion(name):
    pair = mc.compare(name, "search,playouts=0", "champion", players=2, deals=4000, seed=1).to_dict()["pairs"][0]
    assert pair["win_rate"]["low"] > 0.5
