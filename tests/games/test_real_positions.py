"""No position of a recorded game is refused, whether it is typed whole or in part."""

import random

import pytest
from game_helpers import make_setup, read_lines

import montecarlo as mc
from montecarlo.games.catalog import game_names
from montecarlo.simulation.positions import read_position
from montecarlo.table.records import play_record

SHARE = {"kurko": 0.1, "cangkul": 0.5, "cuarenta": 0.3, "porrazo": 0.3, "cuajo": 0.15}  # of the positions, for speed


def around(view):
    return [(view.seat + later) % view.players for later in range(view.players)]


def cards(pack, counts):
    return [pack.names[card] for card, count in enumerate(counts) for _ in range(count)]


def in_kurko(view, pack):
    played = (view.played(view.trick, seat) for seat in around(view))
    trick = [rank for rank in played if rank >= 0]
    seen = [count - trick.count(rank) for rank, count in enumerate(view.seen)]
    return {"hand": cards(pack, view.hand), "trick": pack.write(trick)}, {"seen": cards(pack, seen)}


def in_cangkul(view, pack):
    trick = list(view._table.trick_cards)[: view._table.in_trick]
    lacking = [(k, letter) for k, seat in enumerate(around(view)) for s, letter in enumerate(pack.suits)
               if view.lacks(seat, s) and view.hand_sizes[seat]]  # fmt: skip
    return {"hand": pack.write(view.hand), "trick": pack.write(trick)}, {
        "seen": pack.write(card for card in view.seen if card not in trick),
        "hands": [view.hand_sizes[seat] for seat in around(view)[1:]],
        "stock": view.stock,
        "voids": [f"{later}:{letter}" for later, letter in lacking],
    }


def in_fishing(view, pack, words, held=()):
    captured = [seen - view.table[rank] - held.count(rank) for rank, seen in enumerate(view.seen)]
    announced = [f"{k}:{words[view.announced(seat)]}" for k, seat in enumerate(around(view)) if view.announced(seat)]
    return {"hand": cards(pack, view.hand), "table": cards(pack, view.table), "announced": announced}, {
        "last": pack.names.get(view.last),
        "seen": cards(pack, captured),
        "piles": [view.piles[(view.side + later) % view.sides] for later in range(view.sides)],
        "batch": view.batch,
        "seat": (view.seat - view.dealer - 1) % view.players,
    }


def in_cuarenta(view, pack):
    return in_fishing(view, pack, {3: "ronda"})


def in_porrazo(view, pack):
    blows = (view.held,) * (1 + view._table.countered) * (view.held >= 0)
    needed, optional = in_fishing(view, pack, {2: "ronda", 3: "rondine"}, blows + blows[:1])
    return needed | {"porrazo": pack.write(blows)}, optional | {"tendido": "due" if view.tendido_due else "laid"}


def in_cuajo(view, pack):
    discards = [seen - sum(view.shown(seat, card) for seat in around(view)[1:]) - (card == view.offer)
                for card, seen in enumerate(view.seen)]  # fmt: skip
    needed = {"hand": cards(pack, view.hand), "sowee": pack.names[view.sowee], "secrets": pack.write(view.laid)}
    return needed | {"locked": pack.names.get(view.locked), "penalty": view.penalised[view.seat]}, {
        "offer": pack.names.get(view.offer),
        "seen": cards(pack, discards),
        "stock": view.stock,
        "purro": [later for later, seat in enumerate(around(view)) if view.purro[seat]],
    }


@pytest.mark.parametrize("name", game_names())
def test_no_recorded_position_is_refused(name):
    dice, refused, checked = random.Random(1), [], 0
    for record in read_lines(name):
        game = play_record(record, "", narrate=False, stop_after=0)
        table = make_setup(name, record.get("players"), record.get("rules"))
        for move in record["moves"][:400]:
            if dice.random() < SHARE[name]:
                view = game.view()
                needed, optional = globals()[f"in_{name}"](view, table.game.pack)
                if name != "cangkul":
                    optional["score"] = [view.scores[(view.side + later) % view.sides] for later in range(view.sides)]
                for kept in (optional, {key: value for key, value in optional.items() if dice.random() < 0.5}):
                    typed = {key: value for key, value in (needed | kept).items() if value is not None}
                    try:
                        read_position(table, typed)
                        checked += 1
                    except mc.InputError as error:
                        refused.append((str(error), table.players, table.rules, typed))
            game.play(move)
    assert not refused, str(refused[:3])
    assert checked > 1000
