"""The worked examples of the rules of Kurko and Cangkul, and their fine print."""

import pytest
from game_helpers import positions
from rigging import adjusted, after, dealt, hand, in_play, put

from montecarlo.kit.counters import MAX_DEALS


def test_a_match_still_open_after_a_thousand_deals_is_drawn():
    play = adjusted(dealt("kurko", unit="match"), deal_number=MAX_DEALS - 1, scores=(0, 5, 5, 5))
    assert sum(1 for _ in positions(play, 0)) == 24
    assert play.winners == [0, 1, 2, 3]


def kurko(*hands, **rules):
    return dealt("kurko", *hands, players=len(hands), **rules)


def last_trick(*cards, scores=(), **rules):
    """Seat 0 wins five tricks, and then these cards fall."""
    fillers = ["Q Q Q Q J", "3 3 3 3 4", "6 6 6 6 7"][: len(cards)]
    play = adjusted(
        kurko(*(f"{five} {card}" for five, card in zip(fillers, cards, strict=True)), **rules), scores=scores
    )
    for seat, card in enumerate(cards):
        put(play, in_play(play).hand[seat], card)
    return after(adjusted(play, trick=6), " ".join(cards))


class TestKurko:
    def test_a_follower_must_equal_the_highest_card_not_the_one_led(self):
        play = after(kurko("5 2 2 2 2 3", "10 4 4 4 4 3", "3 6 9 10 K K"), "5 10")
        assert play.legal_moves() == ["10", "K"]

    def test_of_equal_cards_the_last_wins(self):
        assert after(kurko("9 2 2 2 2 3", "9 4 4 4 4 3", "3 5 5 5 5 6"), "9 9 3").turn == 1

    def test_a_follower_with_nothing_high_enough_plays_the_lowest(self):
        play = after(kurko("A 2 2 2 2 3", "4 5 6 7 8 K"), "A")
        assert play.legal_moves() == ["4"]
        assert after(play, "4").events == {"forced_low": 1}

    def test_playing_low_by_choice_is_not_forced_low(self):
        play = after(kurko("7 2 2 2 2 3", "4 5 6 7 8 K", follow="free"), "7")
        assert play.legal_moves() == ["4", "7", "8", "K"]
        assert after(play, "4").events == {}

    @pytest.mark.parametrize(
        ("cards", "rules", "scores"),
        [
            ("A 2 A", {}, [0, 2, 0]),
            ("A A A", {}, [0, 0, 1]),
            ("K A K", {}, [0, 0, 13]),
            ("K A K", {"ties": "all"}, [13, 0, 13]),
            ("K A K", {"last_ace": "high"}, [0, 14, 0]),
        ],
    )
    def test_the_sixth_trick(self, cards, rules, scores):
        play = last_trick(*cards.split(), **rules)
        assert play.scores == scores
        assert play.winners == [seat for seat in range(3) if not scores[seat]]
        assert play.events == {"last_trick": 3 - scores.count(0), "ace_last": cards.count("A")}

    @pytest.mark.parametrize(("scores", "over"), [((20, 29, 30), True), ((19, 29, 30), False), ((20, 29, 29), False)])
    def test_the_match_ends_with_at_most_one_player_under_the_limit(self, scores, over):
        assert last_trick("10", "2", "2", scores=scores, unit="match").over == over


def cangkul(*hands, **rules):
    """These hands, and no stock."""
    play = dealt("cangkul", players=len(hands), **rules)
    for seat, cards in enumerate(hands):
        put(play, in_play(play).hand[seat], cards)
    return adjusted(play, stock=0)


class TestCangkul:
    HANDS = ("2C 3C 4C 5C 6C 7C 8C", "2D 3D 4D 5D 6D 7D 8D", "9C 2H 3H 4H 5H 6H 7H")

    def test_example_two_passers_share_the_trick(self):
        play = after(cangkul("5C 2D", "3C 3D", "4D", "5D"), "5C 3C")
        assert (hand(play, 2), hand(play, 3), play.turn) == ("5C 4D", "3C 5D", 0)
        assert play.events == {"pass": 2}

    def test_passers_take_in_rotation_in_the_order_played(self):
        play = after(cangkul("5C 2D", "3D", "9C 4D", "5D", "2C 6D"), "5C 9C 2C")
        assert (hand(play, 1), hand(play, 3), play.turn) == ("2C 5C 3D", "9C 5D", 2)

    def test_the_card_dug_is_played_and_can_win(self):
        play = after(dealt("cangkul", *self.HANDS, "2S 3S AC", players=3), "2C 9C")
        assert (play.turn, hand(play, 1), play.events) == (1, f"{self.HANDS[1]} 2S 3S", {"dig": 1})

    def test_drawing_in_vain_is_both_dig_and_pass(self):
        play = adjusted(dealt("cangkul", *self.HANDS, "2S 3S", players=3), stock=2)
        after(play, "2C")
        assert play.events == {"dig": 1, "pass": 1, "stock_out": 1}

    def test_going_out_wins_in_mid_trick_and_nobody_picks_up(self):
        play = after(cangkul("5C 2D", "3D", "2C", "AC 4D"), "5C 2C")
        assert (play.winners, play.scores) == ([2], [1, 1, 0, 2])

    def test_with_ending_last_the_next_player_leads_for_a_winner_who_is_out(self):
        play = after(cangkul("5C 2D", "AC", "2C 3D 4D", ending="last"), "5C AC 2C")
        assert play.turn == 2
        assert (after(play, "3D 2D").winners, play.scores) == ([0, 1], [0, 0, 1])

    @pytest.mark.parametrize("ending", ["first", "last"])
    def test_a_stall_is_scored_after_the_pick_up_and_shared_by_all(self, ending):
        play = after(adjusted(cangkul("5C 6C 2D", "3D", "4D", ending=ending), trick=999), "5C")
        assert not play.over
        assert (after(play, "6C 5C").winners, play.scores, play.events["stalled"]) == ([0, 1, 2], [1, 1, 3], 1)
