import pytest

import montecarlo as mc
from montecarlo.games.catalog import find_game, game_names


@pytest.mark.parametrize(
    ("name", "typed", "meant"),
    [
        ("cuajo", "as de oros, sota de copas; Caballo de Espadas rey de bastos", "Ao Jc He Kb"),
        ("cuajo", "10o 11c 12e 1b o3 cK three of cups Qo", "Jo Hc Ke Ab 3o Kc 3c Ho"),
        ("cuajo", "AoKc3e 4 c", "Ao Kc 3e 4c"),
        ("cangkul", "2 hati 4 sekop raja wajik sepuluh keriting", "2H 4S KD 10C"),
        ("cangkul", "H2 ♥3 ♠️10 hati 5 ten of clubs", "2H 3H 10S 5H 10C"),
        ("cangkul", "as", "AS"),
        ("cangkul", "as hati, as 2h", "AH AS 2H"),
        ("cangkul", "🂡🂾 🃚", "AS KH 10C"),
        ("kurko", "ässä kuningas rouva akka jätkä sotilas kurko pataässä seiska 🃏", "A K Q Q J J K A 7 A"),
        ("kurko", "10-J-Q 55JK2 1010 six", "10 J Q 5 5 J K 2 10 10 6"),
        ("cuarenta", "as de oros sota caballo rey siete de tréboles", "A J Q K 7"),
        ("cuarenta", "3 of cups 4 of coins king of swords", "3 4 K"),
        ("porrazo", "H2 2 H 3 1 T", "2 2 3 A 10"),
    ],
)
def test_cards_as_people_write_them(name, typed, meant):
    pack = find_game(name).pack
    assert pack.write(pack.read(typed)) == meant


@pytest.mark.parametrize("name", game_names())
def test_all_that_is_printed_reads_back(name):
    pack = find_game(name).pack
    cards = list(pack.names)
    assert pack.read(pack.in_words(cards)) == pack.read(pack.write(cards)) == cards
    for move in filter(None, find_game(name).moves):
        assert [other for other in find_game(name).moves if other and pack.same_move(move, other)] == [move]


@pytest.mark.parametrize(
    ("name", "typed", "message"),
    [
        ("cuarenta", "5 11", "'11' could be one card or two"),
        ("porrazo", "512", "'512' is not a card"),
        ("cuajo", "3 of clubs", "'3 of clubs' is not a card"),
        ("kurko", "3 of cups", "'3 of cups' is not a card"),
        ("cuajo", "3♣", "not a card"),
        ("cuajo", "sota", "'sota' is not a card"),
        ("cangkul", "as hati as", "more than one way"),
        ("cuarenta", "10", "'10' is not a card"),
    ],
)
def test_what_is_ambiguous_or_no_card_is_refused_by_name(name, typed, message):
    with pytest.raises(mc.InputError, match=message):
        find_game(name).pack.read(typed)


def test_moves_take_the_same_names():
    assert find_game("cuajo").pack.same_move("Discard tres de oros", "discard 3o")
    assert find_game("cuarenta").pack.same_move("six x four + two", "6x2+4")
    assert not find_game("cuarenta").pack.same_move("2x6+4", "6x2+4")
