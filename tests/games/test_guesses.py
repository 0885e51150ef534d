"""Guessed worlds agree with all that is public. What is public is worked out here from the log, not from the state."""

import random
from collections import Counter
from itertools import islice

import pytest
from game_helpers import REFEREES, LoggedPlay, everything_in, guessed, make_setup, positions

from montecarlo.games.base.parts import parts_of
from montecarlo.games.base.state import DEALT
from montecarlo.games.base.turns import step
from montecarlo.games.cangkul import rules as cangkul
from montecarlo.games.cuajo import rules as cuajo
from montecarlo.games.cuajo.distance.hand import Hand
from montecarlo.games.cuarenta import rules as cuarenta
from montecarlo.games.cuarenta.moves import MOVES
from montecarlo.games.kurko import rules as kurko
from montecarlo.games.porrazo import rules as porrazo
from montecarlo.jit.bitset import BitSet

TABLES = [
    ("cangkul", 3, {}),
    ("cangkul", 4, {}),
    ("cangkul", 5, {"ending": "last"}),
    ("cuajo", 4, {}),
    ("cuajo", 4, {"penalty": 0}),
    ("cuarenta", 4, {}),
    ("cuarenta", 2, {"capture": "may"}),
    ("kurko", 4, {}),
    ("kurko", 3, {"follow": "free"}),
    ("kurko", 9, {}),
    ("porrazo", 2, {}),
    ("porrazo", 4, {"teams": True}),
    ("porrazo", 5, {}),
]


def since_dealt(play, seat):
    return play.log[max(place for place, entry in enumerate(play.log) if entry[:2] == (DEALT, seat)) :]


def check_kurko(play, world, seat, hand):
    top = 0
    for what, player, rank, _ in since_dealt(play, seat):
        if what == kurko.PLAYED and player == seat and rank < top:
            assert all(card >= rank for card in hand)
            assert play.setup.rules["follow"] == "free" or all(card < top for card in hand)
        top = max(top, rank) if what == kurko.PLAYED else 0
    assert all(play.view().may_hold(seat, rank) for rank in hand)


def check_cangkul(play, world, seat, hand):
    """Since a seat last lacked a suit, it can have got only the cards that it picked up or kept from other digs."""
    picked_up, room, led = set(), [7] * 4, None
    for what, player, first, _ in play.log:
        led = first // 16 if what == cangkul.PLAYED else led
        if player != seat:
            continue
        if what == cangkul.PICKED_UP:
            picked_up.add(first)
        elif what == cangkul.PLAYED:
            room[led] -= first not in picked_up
            picked_up.discard(first)
        elif what in (cangkul.DUG, cangkul.PASSED):
            kept = first.bit_count() if what == cangkul.DUG else 0
            room = [0 if suit == led else count + kept for suit, count in enumerate(room)]
    assert picked_up <= set(hand)
    view = play.view()
    for suit, count in Counter(card // 16 for card in set(hand) - picked_up).items():
        assert count <= view.could_hold(seat, suit) <= room[suit]
    assert not any(view.lacks(seat, card // 16) for card in hand)


def largest_group(cards):
    return max(Counter(cards).values())


def check_cuarenta(play, world, seat, hand):
    log = [entry for entry in since_dealt(play, seat) if entry[1] == seat]
    batch = hand + [MOVES[move].rank for what, _, move, _ in log if what == cuarenta.PLAYED]
    assert len(batch) == 5
    if (cuarenta.RONDA_HELD, seat, True, 0) in log:
        assert largest_group(batch) == 3
    else:
        assert largest_group(batch) <= (2 if play.scores[seat % 2] < 30 else 3)


def check_porrazo(play, world, seat, hand):
    if play.view().choosing_tendido:
        assert not hand
        return
    log = [entry for entry in since_dealt(play, seat) if entry[1] == seat]
    batch = hand + [rank for what, _, rank, _ in log if what in (porrazo.PLAYED, porrazo.COUNTERED)]
    assert len(batch) == 3
    assert largest_group(batch) == next((alike for what, _, alike, _ in log if what == porrazo.ANNOUNCED), 1)


def check_cuajo(play, world, seat, hand):
    shown, secrets, locked, purro, penalised, silent = Counter(), [], False, False, 0, False
    unclaimed = set()
    for what, player, first, second in since_dealt(play, seat):
        if player != seat:
            unclaimed |= {first} if what == cuajo.DREW and purro else set()
            continue
        if what == cuajo.TOOK or (what == cuajo.DREW and second):
            shown[first] += 1
        elif what == cuajo.DISCARDED:
            shown, unclaimed = shown - Counter([first]), set()
            silent, penalised = not penalised, max(penalised - 1, 0)
        elif what == cuajo.LAID:
            secrets.append(first)
        elif what in (cuajo.CALLED, cuajo.LOST):
            purro, penalised = what == cuajo.CALLED, first * (what == cuajo.LOST)
        locked |= what == cuajo.LOCKED
    own, afresh = world.seats[seat], Hand.copy_of(world.seats[seat])
    afresh.stale, afresh.unsorted, afresh.distance = 7, 7, -1
    afresh.appraise()
    assert shown <= Counter(hand)
    assert own.laid.bit_count() == len(secrets)
    assert (world.sowee in BitSet(own.laid)) == (world.sowee in secrets)
    assert (own.locked >= 0) == locked
    assert own.distance == afresh.distance
    if len(hand) == 15 and (purro or silent):
        assert (own.distance == 1) == purro
        assert not unclaimed & set(BitSet(afresh.helpful()))


CHECKS = {
    "cangkul": check_cangkul,
    "cuajo": check_cuajo,
    "cuarenta": check_cuarenta,
    "kurko": check_kurko,
    "porrazo": check_porrazo,
}


def check_world(play, world):
    game, referee = play.setup.game, REFEREES[play.setup.game.name]
    hands, true_hands = referee.hands(world), referee.hands(play.state)
    assert referee.all_cards(world) == sorted(game.deck(play.setup.rules))
    assert list(map(len, hands)) == list(map(len, true_hands))
    assert hands[play.turn] == true_hands[play.turn]
    assert bytes(parts_of(game).view.layouts[0].copy_of(world)) == bytes(play.view()._public)
    for seat, hand in enumerate(hands):
        CHECKS[game.name](play, world, seat, hand)


def play_out(play, world, dice):
    legal = step(world, -1)
    assert legal == play._legal
    while legal:
        legal = step(world, dice.choice(list(BitSet(legal))))
    assert world.over
    assert REFEREES[play.setup.game.name].all_cards(world) == sorted(play.setup.game.deck(play.setup.rules))


def real_positions(name, players, rules, count, seed=1):
    def endless():
        for index in range(count):
            play = LoggedPlay(make_setup(name, players, rules, "match", seed=seed), index)
            yield from islice(positions(play, index, noise=0.05 if name == "cuajo" else 0.4), 600)

    return islice(endless(), count)


@pytest.mark.parametrize(("name", "players", "rules"), TABLES)
def test_the_truth_and_the_guesses_agree_with_all_that_is_public(name, players, rules, count=400):
    dice = random.Random(1)
    for key, play in enumerate(real_positions(name, players, rules, count)):
        if key % 3 == 0:
            check_world(play, play.state)
        world = guessed(play.setup.game, play.state, key)
        check_world(play, world)
        if key % 200 == 13:
            view = parts_of(play.setup.game).view(world, world.seats[play.turn], play.view()._chair)
            assert everything_in(view) == everything_in(play.view())
        if key % 10 == 0:
            play_out(play, world, dice)


@pytest.mark.parametrize("name", CHECKS)
def test_guesses_vary_with_the_key_and_with_nothing_else(name):
    *_, play = real_positions(name, 4, {}, 6)
    guesses = [REFEREES[name].hands(guessed(play.setup.game, play.state, key)) for key in range(30)]
    assert len(set(map(str, guesses))) > 25
    assert REFEREES[name].hands(play.state) not in guesses
    assert guesses[0] == REFEREES[name].hands(guessed(play.setup.game, play.state, 0))


@pytest.mark.parametrize("name", CHECKS)
def test_with_nothing_known_every_unseen_card_is_as_likely(name):
    play = next(real_positions(name, 4, {"tendido": "last"} if name == "porrazo" else {}, 1))
    referee, seat, worlds = REFEREES[name], (play.turn + 1) % 4, 500
    unseen = Counter(play.setup.game.deck(play.setup.rules)) - Counter(referee.hand(play.state, play.turn))
    unseen -= Counter([play.state.sowee] if name == "cuajo" else [])
    found = Counter(
        card for key in range(worlds) for card in referee.hand(guessed(play.setup.game, play.state, key), seat)
    )
    for card, copies in unseen.items():
        expected = found.total() * copies / unseen.total()
        assert abs(found[card] - expected) < 4 * expected**0.5 + 0.15 * expected  # announcements tilt it a little


def test_cuajo_guesses_cover_secrets_locks_purros_and_penalties():
    wanted = {
        "purro": lambda known, purro: purro,
        "secret": lambda known, purro: known.secrets > known.sowee_secret,
        "lock": lambda known, purro: known.sowee_secret,
        "purro with a secret": lambda known, purro: purro and known.secrets,
        "penalty": lambda known, purro: known.penalised,
    }
    met = Counter()
    for key, play in enumerate(real_positions("cuajo", 4, {}, 20_000, seed=2)):
        state = play.state
        others = [(state.known[seat], state.purro >> seat & 1) for seat in range(4) if seat != state.turn]
        rare = [name for name, test in wanted.items() if met[name] < 20 and any(test(*other) for other in others)]
        if rare:
            check_world(play, guessed(play.setup.game, play.state, key))
            met.update(rare)
        if met.total() == 20 * len(wanted):
            return
    pytest.fail(f"too few such positions: {met}")


def test_cuajo_guesses_succeed_with_the_stock_nearly_gone():
    checked = 0
    for index in range(3000):
        play = LoggedPlay(make_setup("cuajo", seed=99), index)
        for key, _ in enumerate(positions(play, index, noise=0.15)):
            if play.state.stock <= 3 and play.state.purro & ~(1 << play.turn):
                check_world(play, guessed(play.setup.game, play.state, key))
                checked += 1
        if checked > 50:
            return
    pytest.fail(f"only {checked} such positions")
