"""The worked examples of the rules, and their fine print."""

from collections import Counter

import pytest
from game_helpers import REFEREES, make_setup, positions, ranks_of

from montecarlo.engine.stepping import Play
from montecarlo.games.catalog import find_game
from montecarlo.games.counters import MAX_DEALS, NONE


def dealt(name, *top, players=None, unit="deal", **rules):
    """A game whose deck starts with these cards, and goes on in card order."""
    setup = make_setup(name, players, rules, unit)
    cards = setup.game.pack.read(" ".join(top))
    rest = Counter(setup.game.deck(setup.rules))
    rest.subtract(cards)
    assert min(rest.values()) >= 0
    return Play(setup, decks=[cards + list(rest.elements())])


def packed(play, cards):
    return sum(16**rank for rank in play._setup.game.pack.read(cards))


def adjusted(play, **fields):
    """Jumps to a position that would take many moves to reach."""
    for name, value in fields.items():
        if isinstance(value, tuple):
            getattr(play._state, name)[: len(value)] = value
        else:
            setattr(play._state, name, value)
    play._run(-1)
    return play


def after(play, moves):
    for move in moves.split(", ") if ", " in moves else moves.split():
        play.play(move)
    return play


def table(play):
    return play._setup.game.pack.write(ranks_of(play._state.table))


def hand(play, seat):
    game = play._setup.game
    return game.pack.write(REFEREES[game.name].hand(play._state, seat))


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
        play._state.seats[seat].hand = packed(play, card)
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
    for seat, cards in enumerate(map(play._setup.game.pack.read, hands)):
        play._state.seats[seat].hand, play._state.known[seat].size = sum(1 << card for card in cards), len(cards)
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
        play = after(adjusted(dealt("cangkul", *self.HANDS, "2S 3S", players=3), stock=2), "2C")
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


def cuarenta(on_table, *hands, scores=(), **rules):
    play = dealt("cuarenta", "A 2 3 4 5 A 2 3 4 5", players=2, **rules)
    for seat, cards in enumerate(hands):
        play._state.seats[seat].hand = packed(play, cards)
    return adjusted(play, table=packed(play, on_table), scores=scores)


def counted(piles, **options):
    """The deal's last card captures nothing."""
    fields = {"piles": piles, "ronda_caidas": options.pop("ronda_caidas", ())}
    return after(adjusted(cuarenta("", "", "K", **options), batch=4, to_play=1, turn=1, **fields), "K")


class TestCuarenta:
    @pytest.mark.parametrize(("move", "left"), [("2x2", "7 J"), ("6x2+4", "3 5")])
    def test_example_a_capture_takes_the_run(self, move, left):
        play = after(cuarenta("2 3 4 5 7 J", "2 6"), move)
        assert (table(play), play.view().piles) == (left, (5, 0))

    def test_example_a_match_or_a_sum(self):
        assert cuarenta("A 2 3 4", "4").legal_moves() == ["4x4", "4xA+3"]

    def test_nothing_follows_the_king(self):
        assert table(after(cuarenta("A Q K", "Q"), "QxQ")) == "A"

    @pytest.mark.parametrize(
        ("on_table", "rules", "moves"),
        [
            ("A 2 3 4", {}, {"6x2+4", "6xA+2+3"}),
            ("A 2 3 4", {"sums": "two"}, {"6x2+4"}),
            ("3 3 J", {"capture": "may"}, {"6", "6x3+3"}),
        ],
    )
    def test_sums(self, on_table, rules, moves):
        assert set(cuarenta(on_table, "6", **rules).legal_moves()) == moves

    def test_a_sum_with_the_card_just_left_is_no_caida(self):
        assert after(cuarenta("3 K", "2", "5"), "2 5x2+3").scores == [0, 0]

    @pytest.mark.parametrize(
        ("before", "rules", "score"), [(0, {}, 4), (0, {"caida_limpia": 2}, 2), (36, {}, 40), (38, {}, 40)]
    )
    def test_caida_and_limpia(self, before, rules, score):
        play = after(cuarenta("", "5", "5", scores=(0, before), **rules), "5 5x5")
        assert (play.scores[1], play.over) == (score, score == 40)
        assert play.events == {"caida": 1, "limpia": 1, "caida_limpia": 1}

    def test_a_limpia_at_38_is_counted_but_does_not_score(self):
        play = after(cuarenta("5", "5", scores=(38, 0)), "5x5")
        assert (play.scores, play.events) == ([38, 0], {"limpia": 1})

    def test_no_caida_across_batches(self):
        play = after(adjusted(cuarenta("K", "", "A"), to_play=1, turn=1), "A")
        assert after(play, "AxA").events == {}

    def test_an_overlooked_run_cancels_the_limpia_but_not_the_caida(self):
        play = after(cuarenta("6 7", "5", "5", overlook=1), "5 5x5")
        assert (table(play), play.view().piles, play.events) == ("", (2, 2), {"caida": 1})

    def test_the_earlier_four_of_a_kind_wins_and_rondas_are_not_counted(self):
        play = dealt("cuarenta", "A A A 2 3", "K K K K 2", "Q Q Q Q 2", "4 5 6 7 J", unit="match")
        assert (play.winners, play.scores, play.events) == ([1], [0, 0], {"four_of_a_kind": 1})

    def test_a_ronda_at_30_is_counted_but_not_announced(self):
        play = dealt("cuarenta", "J Q K 4 5 " * 4, "A A A 6 7", "A 2 3 6 7", "2 2 2 6 7", "3 3 3 6 7")
        after(adjusted(play, scores=(26, 0), to_play=1, turn=3), "K")
        assert (play.scores, play.events) == ([30, 4], {"ronda": 3})
        assert [play.view().announced(seat) for seat in range(4)] == [3, 0, 0, 3]

    def test_a_caida_on_a_ronda_is_counted_at_the_play_and_scored_later(self):
        play = after(dealt("cuarenta", "K K K 2 3", "K 4 5 6 7", players=2), "K KxK")
        assert (play.events["ronda_caida"], play.scores) == (1, [4, 4])

    @pytest.mark.parametrize(
        ("piles", "scores"),
        [
            ((20, 19), [6, 0]),
            ((10, 21), [0, 8]),
            ((22, 9), [8, 0]),
            ((23, 9), [10, 0]),
            ((17, 19), [0, 2]),
            ((20, 20), [6, 0]),
            ((18, 18), [2, 0]),
        ],
    )
    def test_the_count(self, piles, scores):
        assert counted(piles).scores == scores

    def test_ronda_caidas_score_under_30_and_before_the_count(self):
        assert counted((20, 0), ronda_caidas=(2, 1), scores=(20, 30)).scores == [36, 30]
        assert counted((20, 0), ronda_caidas=(1, 0), scores=(20, 0), count_below=30).scores == [30, 0]
        assert counted((20, 0), ronda_caidas=(1, 0), recall=0).scores == [6, 0]


def porrazo(on_table, *hands, **options):
    fields = {name: options.pop(name) for name in ("scores", "batch", "to_play", "piles") if name in options}
    play = dealt("porrazo", "A 2 3 4 5 6 7 8 9 10 J Q", players=max(len(hands), 2), tendido="last", **options)
    for seat, cards in enumerate(hands):
        play._state.seats[seat].hand = packed(play, cards)
    return adjusted(play, table=packed(play, on_table), table_size=len(on_table.split()), **fields)


def tendido(on_table, cards, hands="8 9 10 8 9 10", **rules):
    play = dealt("porrazo", hands, cards, **rules)
    return after(adjusted(play, table=packed(play, on_table), table_size=len(on_table.split())), "tendido")


def batch_played(*hands, **rules):
    play = dealt("porrazo", *hands, players=len(hands), **rules)
    play.play("wait")
    for _ in range(3 * len(hands)):
        adjusted(play, table=0, table_size=9, last=NONE).play(play.legal_moves()[0])  # so that no play scores
    return play


class TestPorrazo:
    @pytest.mark.parametrize(
        ("card", "rules", "left"),
        [("5", {}, "A 2 6 9 J Q K"), ("Q", {}, "5 6 6 7 9 J"), ("Q", {"wrap": False}, "A 2 5 6 6 7 9 J")],
    )
    def test_example_runs(self, card, rules, left):
        assert table(after(porrazo("A 2 5 6 6 7 9 J Q K", card, **rules), card)) == left

    def test_example_a_porrazo_holds_two_and_its_counter_four(self):
        play = after(porrazo("7", "6 6", "6 9"), "6")
        assert play.view().points(5) == 2
        assert after(play, "6").view().points(5) == 4
        assert after(play, "6").scores == [0, 0]
        assert (after(play, "9").scores, play.view().piles) == ([4, 0], (4, 0))
        assert play.events == {"porrazo": 1, "counter_porrazo": 1, "limpia": 1}

    @pytest.mark.parametrize(("on_table", "cards", "points"), [("", "2 4 7 3", 5), ("5 6 Q", "4 Q 4 Q", 4 + 1 + 9)])
    def test_example_tendidos(self, on_table, cards, points):
        assert tendido(on_table, cards).scores == [0, points]

    def test_a_tendido_that_ends_the_match_comes_before_the_announcements(self):
        play = tendido("", "2 4 7 3", hands="8 8 10 9 9 9", target=5)
        assert (play.winners, play.events) == ([1], {"tendido_scored": 1})

    def test_a_run_stops_back_at_its_own_rank(self):
        assert table(after(porrazo("A 2 3 4 5 5 6 7 8 9 10 J Q K", "5"), "5")) == "5"

    def test_a_limpia_scores_the_last_rank_taken(self):
        assert after(porrazo("J Q K", "J"), "J").scores == [4, 0]
        assert after(porrazo("Q K A", "Q"), "Q").scores == [1, 0]

    def test_the_last_play_is_no_limpia(self):
        play = after(porrazo("K", "K", batch=8, to_play=1, piles=(24, 26)), "K")
        assert (play.over, play.scores, play.events) == (True, [0, 0], {})

    def test_a_capture_may_be_declined_only_in_place(self):
        assert porrazo("2 3", "2 3 9").legal_moves() == ["2", "3", "9", "3 in place"]
        assert porrazo("8 9", "3").legal_moves() == ["3"]
        assert after(porrazo("8 9", "3"), "3").scores == [3, 0]

    def test_a_card_in_place_is_open_to_a_porrazo(self):
        play = after(porrazo("3 9", "3", "3"), "3 in place, 3")
        assert (play.scores, play.events) == ([3, 0], {"in_place": 1, "porrazo": 1})

    def test_a_counter_is_never_in_place_and_leaves_the_table_alone(self):
        play = after(porrazo("2", "2 2", "2 9"), "2 in place, 2")
        assert play.legal_moves() == ["2"]
        assert (table(after(play, "2")), play.scores) == ("2", [2, 0])

    def test_san_benito_wins_whatever_the_points(self):
        play = after(porrazo("9", "K K", "K K", scores=(60, 0), unit="match"), "K K K K")
        assert (play.winners, play.scores) == ([1], [60, 0])

    def test_a_card_has_no_effect_once_what_was_held_ends_the_match(self):
        play = after(porrazo("9", "K 9", "K", scores=(60, 57)), "K K 9")
        assert (play.winners, play.scores, play.events) == ([1], [60, 61], {"porrazo": 1})

    @pytest.mark.parametrize(
        ("hands", "rules", "scores"),
        [
            (["K K 5", "A A A"], {}, [0, 3]),
            (["A A 5", "2 2 6"], {}, [0, 1]),
            (["Q Q 5", "Q Q 6"], {}, [3, 0]),
            (["J J 5", "Q Q 6", "K K 7", "8 9 10"], {"teams": True}, [6, 0]),
        ],
    )
    def test_the_best_announcement_scores(self, hands, rules, scores):
        assert batch_played(*hands, **rules).scores == scores

    @pytest.mark.parametrize(
        ("piles", "rules", "scores"),
        [((28, 22), {}, [8, 0]), ((28, 22), {"count": "over26"}, [4, 0]), ((18, 20, 12), {}, [0, 0, 0])],
    )
    def test_the_last_taker_gets_the_table_and_the_lead_scores(self, piles, rules, scores):
        hands = ["K", *[""] * (len(piles) - 1)]
        play = adjusted(porrazo("9", *hands, piles=piles, to_play=1, **rules), last_taker=0)
        assert after(adjusted(play, batch=play.view().batches), "K").scores == scores

    @pytest.mark.parametrize(("players", "batches", "cards"), [(2, 8, 4), (3, 5, 7), (4, 4, 4), (5, 3, 7)])
    def test_the_last_batch_brings_the_tendido_and_the_spare_cards(self, players, batches, cards):
        play = Play(make_setup("porrazo", players, {"target": 1000}, seed=1))
        view = next(view for _ in positions(play, 0, noise=0) if (view := play.view()).batch == batches)
        assert not view.tendido_due
        assert sum(view.seen) == 3 * players * (batches - 1) + cards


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
        pass_on(play, 3)._state.known[0].penalised = 1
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
            play = adjusted(cuajo(), stock=stock, discards=399)
            play.play("discard 4e")
            assert (play.winners, play.events) == ([0, 1], {"dealt_ready": 1, event: 1})

    def test_purro_is_gained_on_the_last_discard_too(self):
        play = adjusted(cuajo(), discards=398)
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
