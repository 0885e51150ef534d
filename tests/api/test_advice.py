"""Advice on typed and recorded positions."""

import random
from statistics import NormalDist

import pytest
from game_helpers import LoggedPlay, all_cards, guessed, hands_in, make_setup, positions, undealt

import montecarlo as mc
from montecarlo.games.catalog import find_game, game_names
from montecarlo.kit.turns import step
from montecarlo.simulation.positions import read_position

CUAJO = "3o 4o 5o Jc Hc Kc Ao Ac Ae 5o 5e 5b 3c 3e 3b"


def advise(game, hand, **position):
    return mc.advise(game, hand, **({"deals": 600, "seed": 1} | position))


def test_cuarenta_caida_and_limpia_win_from_36():
    advice = advise("cuarenta", "5 6 J K 2", table="6", last="6", score="36-30")
    assert (advice.best, advice.moves["win_rate"][0]) == ("6x6", 1)
    assert set(advice.moves["move"]) == {"5", "6x6", "J", "K", "2"}
    assert all(words in repr(advice) for words in ("Best: 6x6", "wins the match", "caída", "Assumed"))


def test_cuarenta_lists_every_way_to_capture():
    advice = advise("cuarenta", "5 5 J K 2", table="2 3 6", last="6", score="36-30")
    assert set(advice.moves["move"]) == {"5x2+3", "2x2", "J", "K"}
    assert list(advice.moves["win_rate"]) == sorted(advice.moves["win_rate"], reverse=True)


def test_porrazo_san_benito_wins_outright():
    advice = advise("porrazo", "7 J", table="4 9", porrazo="7 7", score="0-50")
    assert (advice.best, advice.moves["win_rate"][0]) == ("7", 1)


def test_kurko_keeps_the_two_for_the_last_trick():
    advice = advise("kurko", "k,2")
    assert advice.best == "K"
    assert advice.moves["score_gain_high"][1] < 0
    assert "trick 5" in repr(advice)


def test_kurko_ranks_a_deal_by_your_own_penalty_and_a_match_by_winning_it():
    deal, match = advise("kurko", "A 5", deals=20_000), advise("kurko", "A 5", score="0-0-0-0")
    assert list(deal.moves["objective"]) == sorted(deal.moves["objective"])
    assert deal.moves["objective"][0] < 0.01
    assert "your own expected penalty" in repr(deal)
    assert "%" not in repr(deal).replace("95% intervals", "")
    assert list(match.moves["objective"]) == list(match.moves["win_rate"])
    assert "the chance of winning the match" in repr(match)


def test_cangkul_to_the_last_ranks_by_not_losing():
    advice = advise("cangkul", "10♥", rules={"ending": "last"})
    assert (advice.moves["objective"][0], advice.moves["win_rate"][0]) == (1, pytest.approx(1 / 3, abs=0.01))
    assert "not being the loser" in repr(advice)


def test_kurko_advice_allows_for_every_column_at_once():
    found = advise("kurko", "2 9 K", score="0-0-0-0", matches=2000, deals=None).moves.iloc[0]
    reach = (found["win_rate_high"] - found["win_rate_low"]) / 2
    spread = (found["win_rate"] * (1 - found["win_rate"]) / 2000) ** 0.5
    assert reach / spread == pytest.approx(NormalDist().inv_cdf(1 - 0.025 / (2 * (3 + 3))), rel=0.03)


def test_kurko_advice_takes_a_game_in_play_or_its_record():
    game = mc.start("kurko", seed=5)
    answers = [mc.advise("kurko", record=record, deals=50, seed=1).moves for record in (game, game.record())]
    assert sorted(answers[0]["move"]) == sorted(game.legal_moves())
    assert answers[0].equals(answers[1])


def test_cangkul_goes_out_with_its_last_card_and_follows_suit():
    assert advise("cangkul", "10♥").moves["win_rate"][0] == 1
    assert set(advise("cangkul", "2H KH 3C 4C 5S", trick="5h").moves["move"]) == {"2H", "KH"}


def test_cuajo_takes_the_winning_card_and_says_what_a_discard_waits_for():
    taking = advise("cuajo", CUAJO, sowee="Hb", offer="5c").moves.set_index("move")
    assert taking["win_rate"]["take"] == 1
    advice = advise("cuajo", CUAJO + " Jb", sowee="Hb")
    assert advice.best == "discard Jb"
    assert "5c" in advice.moves["about"][0]
    assert "of cups" in repr(advice)


def test_moves_that_are_equally_good_are_too_close_to_call_in_cangkul():
    assert "Too close to call" in repr(advise("cangkul", "9H 9S 9C 9D 2H 2S 2C", deals=200))


@pytest.mark.parametrize("name", game_names())
def test_advice_from_a_record_ranks_that_positions_moves(name, folder):
    game = mc.start(name, seed=5)
    while len(game.choices) < 9 or len(game.legal_moves()) < 2:
        game.play(game.legal_moves()[0])
    legal, number = game.legal_moves(), len(game.choices) + 1
    game.play(legal[0])
    game.save("game.json")
    assert sorted(mc.advise(name, record="game.json", move=number, deals=50).moves["move"]) == sorted(legal)


@pytest.mark.parametrize(
    ("name", "hand", "position", "cause"),
    [
        ("cuarenta", "5 5 5", {"table": "5", "seen": "5"}, "pack has 4"),
        ("cuarenta", "8 5", {}, "8"),
        ("cuarenta", "2 3 4 5 6 7", {}, "at most 5"),
        ("cuarenta", "2 3", {"table": "5 5"}, "table"),
        ("cuarenta", "2 3", {"table": "5", "last": "6"}, "last"),
        ("cuarenta", "2 3", {"piles": "1-11"}, "no pile has just one"),
        ("cuarenta", "2 3", {"score": "40-3"}, "score"),
        ("cuarenta", "2 3", {"trick": "4"}, "no trick"),
        ("cuarenta", None, {}, "--hand"),
        ("porrazo", "7 7 7 7", {}, "at most 3"),
        ("cangkul", "2H 2H", {}, "pack has 1"),
        ("kurko", "2 3", {"score": "1-2"}, "4 numbers"),
        ("cuajo", CUAJO, {}, "sowee"),
        ("cuarenta", "5 J K 2 3", {"table": "2 3 5", "last": "5"}, r"had to capture, as 5x2\+3"),
        ("cuarenta", "2 3", {"score": "35-30"}, "come in twos"),
        ("cuarenta", "2 3", {"score": "8-2", "announced": "1:ronda"}, "ronda scores 4"),
        ("cuarenta", "2 3 4 5 J", {"score": "10-34", "announced": "1:ronda", "seat": 0}, "only under 30"),
        ("cangkul", "2H 9H KH 4S 7C", {"hands": "20 1 1", "stock": 24}, "set aside"),
        ("cangkul", "2H 9H KH 4S 7C", {"hands": "13 1 1", "stock": 24}, "cannot be down to 1 card"),
        ("cangkul", "2H 9H KH 4S 7C", {"stock": 24, "voids": "1:H"}, "nobody has dug"),
        ("cangkul", "2H 9H KH 4S 7C", {"hands": "5 5 5", "stock": 24, "seen": "2C 2D 2S"}, "each of one suit"),
        ("porrazo", "7 8", {"announced": "1:rondine,1:ronda"}, "announces once"),
        ("porrazo", "7 8", {"table": "9 9", "last": "9"}, "had to capture"),
        ("porrazo", "7 8", {"table": "9 9", "tendido": "due"}, "twice"),
        ("porrazo", "7 8", {"batch": 8, "tendido": "due"}, "cannot be due"),
        ("porrazo", "7 8", {"batch": 2, "tendido": "laid", "rules": {"tendido": "last"}}, "cannot be laid"),
        ("porrazo", "", {"announced": "1:ronda"}, "before anyone has announced"),
        ("cuajo", "Jo", {"secrets": "Ke 3b Ab He", "sowee": "He"}, "discard remains possible"),
        ("cuajo", CUAJO[18:] + " Jb Je 4b Ho 4o 4o Ho", {"sowee": "Hb", "purro": "0", "stock": 30}, "are ready"),
        ("cuajo", CUAJO, {"sowee": "Hb", "score": "100-100"}, "add up to 0"),
        ("cuajo", CUAJO, {"sowee": "Hb", "purro": "9" * 5000}, "from 0 to 3"),
        ("cuajo", "Ko Ko Ko Ko " + CUAJO[9:], {"sowee": "Ko"}, "pack has 4"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_impossible_position_is_refused(name, hand, position, cause):
    with pytest.raises(ValueError, match=cause):
        advise(name, hand, **position)


def typed_at(play, dice):
    """Some of what the player to move could type."""
    view, pack = play.view(), play._setup.game.pack
    if play._setup.game.name == "porrazo" and view.held >= 0:
        return None
    captured = [seen - lying for seen, lying in zip(view.seen, view.table, strict=True)]
    order = [(view.seat + later) % view.players for later in range(view.players)]
    words = {2: "ronda", 3: "rondine"} if play._setup.game.name == "porrazo" else {3: "ronda"}
    typed = {"hand": pack.write_counts(view.hand), "table": pack.write_counts(view.table)}
    typed |= {"batch": view.batch, "seat": (view.seat - view.dealer - 1) % view.players}
    typed |= {"tendido": "due" if view.tendido_due else "laid"} if play._setup.game.name == "porrazo" else {}
    typed["announced"] = [f"{k}:{words[view.announced(seat)]}" for k, seat in enumerate(order) if view.announced(seat)]
    if dice.random() < 0.7:
        typed["seen"] = pack.write_counts(dice.choice([count, dice.randint(0, count)]) for count in captured)
    if view.last >= 0 and dice.random() < 0.7:
        typed["last"] = pack.names[view.last]
    return {name: "" if value == "nothing" else value for name, value in typed.items()}


@pytest.mark.parametrize(("name", "players"), [("cuarenta", 2), ("cuarenta", 4), ("porrazo", 2), ("porrazo", 5)])
def test_a_real_position_typed_in_part_is_guessed_whole(name, players):
    dice, game, checked = random.Random(1), find_game(name), 0
    for index in range(6):
        play = LoggedPlay(make_setup(name, players, seed=3), index)
        for key, _ in enumerate(positions(play, index)):
            if typed := typed_at(play, dice):
                position = read_position(play.setup, typed)[0].state
                world = guessed(play.setup.game, position, key)
                assert all_cards(game, world) == sorted(play.setup.deck)
                assert list(map(len, hands_in(game, world))) == list(map(len, hands_in(game, play.state)))
                assert (step(world, -1), len(undealt(world))) == (play._legal, len(undealt(play.state)))
                checked += 1
    assert checked > 150


def test_cangkul_advice_knows_who_is_out_and_what_you_hold():
    advice = mc.advise("cangkul", hand="2h 9h 3s", hands="0,1,1", rules={"ending": "last"}, deals=200, seed=1)
    assert len(advice.moves) == 3
    with pytest.raises(mc.InputError, match="not void"):
        mc.advise("cangkul", hand="2h 9h 3s", voids="0:h")


def test_no_porrazo_side_is_assumed_to_have_captured_one_card():
    assert "captured 0 and 3 cards" in str(mc.advise("porrazo", hand="7 7 J", table="4 5 9", deals=20, seed=1))
