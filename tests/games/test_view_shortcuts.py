"""The quick members of views, which the experts use, agree with the slow way of working them out."""

from itertools import islice

import pytest
from game_helpers import LoggedPlay, make_setup, positions

from montecarlo.games.cangkul import SUITS
from montecarlo.games.cuajo import CARDS
from montecarlo.games.cuarenta.moves import MOVES


def views(name, rules=None, noise=0.4, count=300):
    def endless():
        for index in range(count):
            for play in positions(LoggedPlay(make_setup(name, 4, rules, seed=1), index), index, noise):
                yield play.view(), play._legal

    return ((view, [move for move in range(63) if legal >> move & 1]) for view, legal in islice(endless(), count))


def check_replies(view, move, hauls):
    """`hauls` has the most that each rank could win."""
    assert view.haul_left(move) == sum(view.threats[rank] * haul for rank, haul in hauls.items())
    clearing = [rank for rank, haul in hauls.items() if haul == view.table_size_after(move) + 1]
    assert view.limpia_outs(move) == sum(view.threats[rank] for rank in clearing)


@pytest.mark.parametrize("rules", [{}, {"sums": "two"}])
def test_cuarenta_hauls_are_those_of_the_best_replies(rules):
    for view, moves in views("cuarenta", rules):
        for move in moves:
            hauls = {}
            for reply in view.replies(move):
                if len(set(MOVES[reply].takes)) == len(MOVES[reply].takes):
                    rank = view.rank_of(reply)
                    hauls[rank] = max(hauls.get(rank, 0), view.reply_captures(move, reply))
            check_replies(view, move, hauls)


@pytest.mark.parametrize("rules", [{"wrap": True}, {"wrap": False}])
def test_porrazo_hauls_are_those_of_the_replies(rules):
    for view, moves in views("porrazo", rules):
        for move in [] if view.choosing_tendido else moves:
            check_replies(view, move, {rank: 1 + view.reply_captures(move, rank) for rank in view.replies(move)})


def test_cangkul_sure_winners_have_nothing_higher_out():
    for view, _ in views("cangkul"):
        for suit in range(SUITS):
            assert view.sure_winners(suit) == {
                card for card in view.hand & view.suit(suit) if not view.higher_out(card)
            }


def test_cuajo_outs_in_reach_are_the_live_cards_that_help_after_some_best_discard():
    for view, _ in views("cuajo", noise=0.05):
        assert view.held == {card for card in range(CARDS) if view.hand[card]}
        if view.discarding:
            waits = {card for discard in view.best_discards for card in view.helpful_after(discard)}
            assert view.outs_in_reach == sum(view.unseen[card] for card in waits)
            for discard in view.best_discards:
                assert view.outs_after(discard) == sum(view.unseen[card] for card in view.helpful_after(discard))
