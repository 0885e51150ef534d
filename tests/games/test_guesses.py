"""Guessed worlds agree with all that is public. What is public is worked out here from the log, not from the state."""

import random
from collections import Counter
from itertools import islice

import pytest
from game_helpers import LoggedPlay, all_cards, everything_in, guessed, hands_in, make_setup, positions

from montecarlo.games.cuajo.distance.hand import Hand
from montecarlo.jit.bitset import BitSet
from montecarlo.kit.turns import step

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


def since_dealt(play, seat, size):
    """From when the seat was last dealt so many cards."""
    dealings = (place for place, each in enumerate(play.log) if each.source == "stock" and len(each.cards) >= size)
    return play.log[max(place for place in dealings if play.log[place][:2] == ("hand", seat)) :]


def check_kurko(play, world, seat, hand):
    top = 0
    for what, player, cards, _ in since_dealt(play, seat, 6):
        if what == "seen" and player == seat and cards[0] < top:
            assert all(card >= cards[0] for card in hand)
            assert play.setup.rules["follow"] == "free" or all(card < top for card in hand)
        top = max(top, cards[0]) if what == "seen" else 0 if "wins" in what else top
    assert all(play.view().may_hold(seat, rank) for rank in hand)


def check_cangkul(play, world, seat, hand):
    """Since a seat last lacked a suit, it can have got only the cards that it picked up or kept from other digs."""
    picked_up, room, led, dug = set(), [7] * 4, None, None
    for what, player, cards, source in play.log:
        led = cards[0] // 16 if what == "seen" else led
        if player != seat:
            continue
        if (what, source) == ("hand", "seen"):
            picked_up |= set(cards)
        elif what in ("dig", "pass"):
            room[led], dug = 0, what == "dig"
        elif what == "hand" and dug and cards[0] // 16 != led:
            room = [0 if suit == led else count + 1 for suit, count in enumerate(room)]
        elif what == "seen":
            room[led] -= cards[0] not in picked_up and not dug
            picked_up, dug = picked_up - set(cards), False
    assert picked_up <= set(hand)
    view = play.view()
    for suit, count in Counter(card // 16 for card in set(hand) - picked_up).items():
        assert count <= view.could_hold(seat, suit) <= room[suit]
    assert not any(view.lacks(seat, card // 16) for card in hand)


def largest_group(cards):
    return max(Counter(cards).values())


def check_cuarenta(play, world, seat, hand):
    log = [each for each in since_dealt(play, seat, 5) if each.seat == seat]
    batch = hand + [each.cards[0] for each in log if each.source == "hand"]
    assert len(batch) == 5
    if any("announces" in each.what for each in log):
        assert largest_group(batch) == 3
    else:
        assert largest_group(batch) <= (2 if play.scores[seat % 2] < 30 else 3)


def check_porrazo(play, world, seat, hand):
    if play.view().choosing_tendido:
        assert not hand
        return
    log = [each for each in since_dealt(play, seat, 3) if each.seat == seat]
    batch = hand + [each.cards[0] for each in log if each.source == "hand"]
    assert len(batch) == 3
    assert largest_group(batch) == max({"ronda": 2, "rondine": 3}.get(each.what, 1) for each in log)


def check_cuajo(play, world, seat, hand):
    shown, secrets, locked, purro, penalised, silent = Counter(), [], False, False, 0, False
    unclaimed, log = set(), since_dealt(play, seat, 15)
    for (what, player, cards, source), following in zip(log, [*log[1:], None], strict=True):
        is_shown = following is not None and "shown to all" in following.what
        if player != seat:
            unclaimed |= set(cards) if is_shown and purro else set()
            continue
        if what == "hand" and (source == "discards" or is_shown):
            shown.update(cards)
        elif what == "discards":
            shown, unclaimed = shown - Counter(cards), set()
            silent, penalised = not penalised, max(penalised - 1, 0)
        elif what == "laid":
            secrets.append(cards[0])
        elif what in ("purro", "purro_lost"):
            purro, penalised = what == "purro", play.setup.rules.penalty * (what == "purro_lost")
        locked |= what == "locked"
    world = play.setup.game.playing(world)
    own, afresh = world.sorted[seat], Hand.copy_of(world.sorted[seat])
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
    game = play.setup.game
    hands, true_hands = hands_in(game, world), hands_in(game, play.state)
    assert all_cards(game, world) == sorted(play.setup.deck)
    assert list(map(len, hands)) == list(map(len, true_hands))
    assert hands[play.turn] == true_hands[play.turn]
    assert bytes(world)[: game.layout.public_size] == bytes(play.state)[: game.layout.public_size]
    for seat, hand in enumerate(hands):
        CHECKS[game.name](play, world, seat, hand)


def play_out(play, world, dice):
    legal = step(world, -1)
    assert legal == play._legal
    while legal:
        legal = step(world, dice.choice(list(BitSet(legal))))
    assert world.over
    assert all_cards(play.setup.game, world) == sorted(play.setup.deck)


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
            world.agents = play.state.agents
            view = play.setup.game.view_of(world, play.turn)
            assert everything_in(view) == everything_in(play.view())
        if key % 10 == 0:
            play_out(play, world, dice)


@pytest.mark.parametrize("name", CHECKS)
def test_guesses_vary_with_the_key_and_with_nothing_else(name):
    *_, play = real_positions(name, 4, {}, 6)
    guesses = [hands_in(play.setup.game, guessed(play.setup.game, play.state, key)) for key in range(30)]
    assert len(set(map(str, guesses))) > 25
    assert hands_in(play.setup.game, play.state) not in guesses
    assert guesses[0] == hands_in(play.setup.game, guessed(play.setup.game, play.state, 0))


@pytest.mark.parametrize("name", CHECKS)
def test_with_nothing_known_every_unseen_card_is_as_likely(name):
    play = next(real_positions(name, 4, {"tendido": "last"} if name == "porrazo" else {}, 1))
    game, seat, worlds = play.setup.game, (play.turn + 1) % 4, 500
    unseen = Counter(play.setup.deck) - Counter(hands_in(game, play.state)[play.turn])
    unseen -= Counter([play.game.sowee] if name == "cuajo" else [])
    found = Counter(card for key in range(worlds) for card in hands_in(game, guessed(game, play.state, key))[seat])
    for card, copies in unseen.items():
        expected = found.total() * copies / unseen.total()
        assert abs(found[card] - expected) < 4 * expected**0.5 + 0.15 * expected  # announcements tilt it a little


def test_cuajo_guesses_cover_secrets_locks_purros_and_penalties():
    wanted = {
        "purro": lambda game, seat: seat in game.purro,
        "secret": lambda game, seat: game.secrets[seat] > game.sowee_secret[seat],
        "lock": lambda game, seat: game.sowee_secret[seat],
        "purro with a secret": lambda game, seat: seat in game.purro and game.secrets[seat],
        "penalty": lambda game, seat: game.penalised[seat],
    }
    met = Counter()
    for key, play in enumerate(real_positions("cuajo", 4, {}, 20_000, seed=2)):
        others = [(play.game, seat) for seat in range(4) if seat != play.turn]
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
            if play.state.stock <= 3 and play.game.purro - play.turn:
                check_world(play, guessed(play.setup.game, play.state, key))
                checked += 1
        if checked > 50:
            return
    pytest.fail(f"only {checked} such positions")
