"""The worked examples of the rules of Cuajo, and their fine print."""

import pytest
from rigging import adjusted, after, dealt

from montecarlo.games.catalog import find_game

READY = "3o 4o 5o Jc Hc Kc Ao Ac Ae 5o 5e 5b 3c 3e 3b"
FAR = (
    "Ao Ao 3o 3o 4c 4c 5e 5e Jb Jb Jo Jo He He Ab",
    "Ac Ac 3c 3c 4o 4o 5b 5b Je Je Jc Jc Ho Ho 4c",
    "Ae Ae 3e 3e 4b 4b 5o 5o Hc Hc Jb Jo He 4e 4e",
)


def cuajo(first=READY, stock="", sowee="Hb", dealer=f"{FAR[2]} 3b", **rules):
    """Seats 1 and 2 are far from complete, and so by default is the dealer."""
    return dealt("cuajo", first, *FAR[:2], dealer, sowee, stock, **rules)


def with_purro(stock, **options):
    """Seat 0 calls purro, with seat 1 to play."""
    return after(cuajo(stock=stock, **options), "discard 4e, take, discard 4e")


def pass_on(play, turns):
    """Each player takes the discard, and throws it again."""
    for _ in range(turns):
        after(play, f"take, discard {find_game('cuajo').pack.names[play.view().offer]}")
    return play


class TestCuajo:
    def test_example_a_ready_hand_and_its_waits(self):
        play = cuajo()
        view = play.view(0)
        assert (view.distance, find_game("cuajo").pack.write(view.helpful)) == (1, "3o Ko 5c Kc Ke Ab Kb")
        assert (play.events, view.purro) == ({"dealt_ready": 1}, (0, 0, 0, 0))

    def test_a_drawn_card_wins_without_purro_and_only_opponents_pay(self):
        play = after(cuajo(stock="Ko"), "discard 4e, draw")
        assert (play.winners, play.scores) == ([0], [360, -180, 0, -180])  # kings 50 + 20, bonus 110

    def test_one_king_in_a_run_is_porbis(self):
        play = after(cuajo(stock="5c"), "discard 4e, draw")
        assert (play.scores, play.events["porbis"]) == ([600, -300, 0, -300], 1)

    def test_one_king_alone_is_not_porbis(self):
        play = after(cuajo(READY.replace("Jc Hc Kc", "3b 4b 5b"), "Kb"), "discard 4e, draw")
        assert (play.scores[1], "porbis" in play.events) == (-130, False)

    @pytest.mark.parametrize(
        ("extra", "bonus"),
        [("Kb Kb Kb", 20), ("Je He Kb", 60), ("Hb Jb Kb", 70), ("Jb Kb Kb", 20), ("Je He Hb Jb Kb", 110)],
    )
    def test_the_bonus_for_a_claimed_card(self, extra, bonus):
        play = after(with_purro(f"Ke {extra}", extra_cards=len(extra.split())), "draw")
        assert (play.scores[1], play.events["win_claimed"]) == (-40 - bonus, 1)

    def test_a_partners_draw_can_be_claimed(self):
        assert after(pass_on(with_purro("Ke"), 1), "draw").winners == [0]

    def test_a_discard_cannot_be_claimed_out_of_turn(self):
        play = after(with_purro(""), "take, discard Ab")
        assert not play.over
        assert after(pass_on(play, 2), "take").events["win_taken"] == 1

    def test_a_draw_is_shown_only_if_another_is_purro(self):
        four_of_swords = 16
        assert after(with_purro("4e"), "draw").view(2).shown(1, four_of_swords) == 1
        assert after(pass_on(with_purro("4b"), 3), "draw").view(2).shown(0, four_of_swords + 7) == 0

    def test_staying_purro_is_no_new_event(self):
        assert pass_on(with_purro(""), 8).events["purro"] == 1

    def test_losing_purro_bars_the_next_two_turns(self):
        play = after(pass_on(with_purro("Ao Ko Ae"), 3), "take, discard 3c")
        assert (play.events["purro_lost"], play.view().penalised[0]) == (1, 2)
        assert after(pass_on(play, 3), "take, discard 4e").view(0).distance == 1
        assert pass_on(play, 4).view().purro[0] == 0
        assert pass_on(play, 4).view().purro[0] == 1

    def test_a_penalised_player_shows_the_draw_and_cannot_win(self):
        play = with_purro("5c")
        adjusted(pass_on(play, 3), penalised=(1,))
        after(play, "draw")
        assert (play.over, play.view().distance, play.view(1).shown(0, 10)) == (False, 0, 1)

    def test_a_complete_dealer_wins_as_with_a_drawn_card_and_secrets_are_not_paid(self):
        play = cuajo(dealer="Ko Ko Ko Ko Ke Ke Ke Ke Kb Kb Kb Kb 5c 5c 5c 5c")
        assert play.scores == [-470, 0, -470, 940]
        assert play.events == {"dealt_ready": 1, "dealt_complete": 1, "win_drawn": 1}

    def test_a_secret_is_paid_at_once_and_kings_may_be_laid_but_not_discarded(self):
        play = cuajo(dealer="Ko Ko Ko Ko 3e 3e 4b 4b 5o 5o Hc Hc Jb Jo He 4e")
        assert "discard Ko" not in play.legal_moves()
        play.play("secret Ko")
        assert (play.scores, play.view().kings) == ([-50, 0, -50, 100], 4)

    def test_a_sowee_secret_locks_a_card(self):
        play = cuajo(dealer="Hb Hb Hb 5c 5c 5c 5c 4b 4b 5o 5o Hc Hc Jb Jo He")
        after(play, "secret Hb, lock 5c")
        assert play.events == {"dealt_ready": 1, "secret": 1, "sowee_secret": 1}
        assert "secret 5c" not in play.legal_moves()

    def test_a_secret_or_lock_must_leave_a_discard(self):
        kings = "Ko Ko Ko Ke Ke Ke Kb Kb Kb Kc Kc Kc"
        play = cuajo(dealer=f"{kings} Hb Hb Hb 4e")
        play.play("secret Hb")
        assert play.legal_moves() == ["lock Ko", "lock Kc", "lock Ke", "lock Kb"]

    def test_the_stock_runs_out_before_the_400th_discard_stalls(self):
        for stock, event in ((0, "stock_out"), (1, "stalled")):
            play = adjusted(cuajo(), stock=stock, discards_made=399)
            play.play("discard 4e")
            assert (play.winners, play.events) == ([0, 1], {"dealt_ready": 1, event: 1})

    def test_purro_is_gained_on_the_last_discard_too(self):
        play = adjusted(cuajo(), discards_made=398)
        after(play, "discard 4e, take, discard 4e")
        assert (play.over, play.events["purro"]) == (True, 1)

    def test_the_winner_deals_next_and_after_a_draw_the_same_player(self):
        assert after(cuajo(stock="Ko", unit="match"), "discard 4e, draw").view().dealer == 0
        play = adjusted(cuajo(unit="match"), stock=0)
        play.play("discard 4e")
        assert (play.view().deal, play.view().dealer) == (2, 3)

    def test_a_deal_goes_to_its_winner_and_a_match_to_the_money(self):
        for unit, winners in (("deal", [0]), ("match", [1])):
            play = adjusted(cuajo(stock="Ko", unit=unit, length=1), scores=(-900, 900, 0, 0))
            assert after(play, "discard 4e, draw").winners == winners

    @pytest.mark.parametrize("helper", ["distance_after", "helpful_after", "outs_after"])
    def test_a_view_refuses_to_weigh_the_discard_of_a_king(self, helper):
        view = cuajo(dealer=f"{FAR[2]} Ko").view()
        assert view.hand[6] == 1
        with pytest.raises(IndexError):
            getattr(view, helper)(6)
