"""The worked examples of the rules of Cuarenta and Porrazo, and their fine print."""

import pytest
from game_helpers import make_setup, positions
from rigging import adjusted, after, dealt, in_play, put, table

from montecarlo.kit.counters import NONE
from montecarlo.table.play import Play


def cuarenta(on_table, *hands, scores=(), **rules):
    play = dealt("cuarenta", "A 2 3 4 5 A 2 3 4 5", players=2, **rules)
    for seat, cards in enumerate(hands):
        put(play, in_play(play).hand[seat], cards)
    return adjusted(play, table=on_table, scores=scores)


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
        put(play, in_play(play).hand[seat], cards)
    return adjusted(play, table=on_table, **fields)


def tendido(on_table, cards, hands="8 9 10 8 9 10", **rules):
    play = dealt("porrazo", hands, cards, **rules)
    return after(adjusted(play, table=on_table), "tendido")


def batch_played(*hands, **rules):
    play = dealt("porrazo", *hands, players=len(hands), **rules)
    play.play("wait")
    for _ in range(3 * len(hands)):
        adjusted(play, table="7 7 7 7 7", last=NONE).play(play.legal_moves()[0])  # so that no play scores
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

    @pytest.mark.parametrize(("batch", "points"), [(7, 4), (8, 0)])
    def test_a_view_knows_that_the_last_reply_is_no_limpia(self, batch, points):
        play = porrazo("Q", "K", "Q", batch=batch, to_play=2)
        assert play.view().reply_points(12, 11) == points == after(play, "K").view().points(11)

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
