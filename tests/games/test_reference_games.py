"""Games recorded by a separately written program replay to the same results."""

import pytest
from game_helpers import make_setup, read_lines

from montecarlo.games.catalog import game_names
from montecarlo.table.play import Play


@pytest.mark.parametrize("name", game_names())
def test_recorded_games_replay_to_their_results(name):
    records = read_lines(name)
    assert len(records) > 30
    for line, record in enumerate(records, 1):
        setup = make_setup(record["game"], record["players"], record["rules"], record["unit"])
        play = Play(setup, decks=[setup.game.pack.read(deck) for deck in record["decks"]], chances=[])
        choices = []
        for move in record["moves"]:
            choices.append(len(play.legal_moves()))
            play.play(move)
        found = {"scores": play.scores, "winners": play.winners, "events": play.events, "choices": choices}
        assert play.over, f"line {line}"
        assert found == {key: record[key] for key in found}, f"line {line}"
        assert play.record()["decks"] == record["decks"], f"line {line}"
