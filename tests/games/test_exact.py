"""Exact odds, against published fractions, other ways of counting, and the shuffle itself."""

from fractions import Fraction
from math import comb

import pytest
from game_helpers import make_setup, simulated_cells
from scipy.stats import binomtest

from montecarlo.games.catalog import find_game, game_names
from montecarlo.kit.counters import cell


def chances(name, holding, **rules):
    setup = make_setup(name, rules=rules)
    return setup.game.exact_chances(holding, setup.players, setup.rules)


def hypergeometric(wanted, pack, size):
    ways = {held: comb(wanted, held) * comb(pack - wanted, size - held) for held in range(min(wanted, size) + 1)}
    return {held: Fraction(count, comb(pack, size)) for held, count in ways.items()}


@pytest.mark.parametrize(
    ("name", "holding", "ways", "hands"),
    [
        ("cuajo", "dealt_complete", 635070470722423, 4078416893899412295),
        ("cuajo", "dealt_ready", 1922673628122106, 1057367342862810595),
        ("cuarenta", "dealt_ronda", 25200, 658008),
        ("cuarenta", "dealt_four", 360, 658008),
        ("porrazo", "dealt_ronda", 13 * comb(4, 2) * 48, comb(52, 3)),
        ("porrazo", "dealt_rondine", 13 * comb(4, 3), comb(52, 3)),
    ],
)
def test_known_fractions(name, holding, ways, hands):
    assert chances(name, holding) == {0: 1 - Fraction(ways, hands), 1: Fraction(ways, hands)}


@pytest.mark.parametrize("jokers", range(4))
def test_kurko_aces_count_the_jokers(jokers):
    assert chances("kurko", "dealt_aces", jokers=jokers) == hypergeometric(4 + jokers, 52 + jokers, 6)


def test_cuajo_kings_averaged_over_the_sowee():
    king, other = hypergeometric(15, 111, 15), hypergeometric(16, 111, 15)
    assert chances("cuajo", "dealt_kings") == {held: (king[held] + 6 * other[held]) / 7 for held in range(16)}


def test_cuajo_secret_by_inclusion_and_exclusion():
    without = sum(
        (-1) ** (fours + threes) * comb(27, fours) * comb(111 - 4 * fours - 3 * threes, 15 - 4 * fours - 3 * threes)
        for fours in range(4)
        for threes in range(2)
    )
    assert chances("cuajo", "dealt_secret")[1] == 1 - Fraction(without, comb(111, 15))


def test_cangkul_voids_by_inclusion_and_exclusion():
    def using_all(suits):
        return sum((-1) ** gone * comb(suits, gone) * comb(13 * (suits - gone), 7) for gone in range(suits))

    expected = {voids: Fraction(comb(4, voids) * using_all(4 - voids), comb(52, 7)) for voids in range(4)}
    assert chances("cangkul", "dealt_void") == expected


def counted_holdings(name):
    return [holding.name for holding in find_game(name).counters.holdings.values() if holding.every_deal]


@pytest.mark.parametrize(
    ("name", "holding"), [(name, holding) for name in game_names() for holding in counted_holdings(name)]
)
def test_dealt_hands_come_as_often_as_counted(name, holding):
    game, deals = find_game(name), 40_000
    counted, exact = game.counters.holdings[holding], chances(name, holding)
    values = range(counted.most + 1)
    seat = game.default_players - 1 if holding == "dealt_complete" else 0
    cells = [cell(counted.counter + value, seat) for value in values]
    found = simulated_cells(name, "greedy", cells, deals, seed=7, detailed=True).sum(axis=1)
    assert sum(exact.get(value, 0) for value in values) == 1
    assert found.sum() == deals
    for value in values:
        assert binomtest(int(found[value]), deals, float(exact.get(value, 0))).pvalue > 1e-4, value
