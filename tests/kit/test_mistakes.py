"""A mistake in a game gets a sentence or two, with its file and line."""

import re

import pytest
from game_files import LAST_LINE, line_of, written

import montecarlo as mc

AWARD = "self.award(self.turn, self.pack.rank_of(card))"
MOVE = "self.move(card, self.hand[self.turn], self.table)"


def refusal(*changes):
    with pytest.raises((mc.InputError, mc.GameError)) as caught:
        mc.simulate(written(*changes), strategies="random", deals=3000, seed=1)
    message = str(caught.value)
    assert len(message.splitlines()) <= 3 and not re.search(r"(?i)numba|int64|traceback|\bnone\b.*type", message), (
        message
    )
    return message


@pytest.mark.parametrize(
    ("old", "new", "marker", "cause"),
    [
        (AWARD, "self.award(self.turn, worth(card))", "worth", "name 'worth' is not defined"),
        (AWARD, "self.award(self.turn, len(self.tabel))", "tabel", "has no tabel"),
        (AWARD, "self.total = 3", "total", "total is not a field"),
        (AWARD, "self.note = int(str(card)[0])", "str(", "is not compiled"),
        (AWARD, 'self.note = self.rules.size == "lnog"', "lnog", "never 'lnog'"),
        (AWARD, "self.note = 10 // (card - 7)", "10 //", "ZeroDivisionError"),
        (AWARD, "self.note = [1, 2, 3][card]", "[1, 2", "IndexError"),
        (AWARD, "self.note = len(self.hand[card])", "hand[card]", r"hand goes from \[0\] to \[1\]"),
        (AWARD, "self.award(self.turn, card / 2)", "card / 2", "points are whole numbers"),
        (AWARD, "while card >= 0: self.note = 1", "while", "does not end"),
        (MOVE, "self.move(card, self.hand[1], self.table)", "hand[1]", "cannot be moved from seat 1's hand"),
        ("self.hand, 3)", "self.hand, 30)", "30)", "the stock has 22 cards, so 30 cannot be drawn"),
        ("== 4:", "== 40:", "def legal", "seat 0 has no legal move"),
        (MOVE, "pass", "def play", "has not ended after 5,000 moves"),
        ("return self.hand[self.turn]", "return 60", "def legal", "neither a card nor a declared move"),
        ("players = 2", "players = 12", "class High", "for 2 to 9 players"),
        ("players = 2", "players = range(2, 4)", "class High", "player_counts"),
        ("players = 2", 'BID = moves("bid {}", range(20))', "class High", "at most 63 moves"),
        ("players = 2", "pack = Pack(range(70))", "Pack(", "at most 63 different cards"),
        ("players = 2", "pack = Pack(FRENCH.ranks, FRENCH.suits, 3)", "class High", "1 to 128 cards"),
        ("note = public(0)", "turn = public(0)", "class High", "the kit's own"),
        ("def legal(self):", "def allowed(self):", "class High", "needs the method legal"),
        ("def legal(self):", "def legal(self)", "def legal", "SyntaxError"),
    ],
    ids=lambda value: re.sub(r"\W+", "_", value)[:24],
)
def test_a_mistake_is_told_with_its_line(folder, old, new, marker, cause):
    message = refusal(old, new)
    assert re.search(rf"high\.py, line {line_of(marker)}: .*{cause}", message), message


def test_a_rare_mistake_can_be_replayed(folder, cli):
    message = refusal(AWARD, "self.note = 1 // (self.table != FRENCH.cards('AS'))")
    command = re.search("Replay: montecarlo (.*)", message)[1]
    with pytest.raises(mc.GameError, match="ZeroDivisionError") as caught:
        cli(command)
    assert "plays AS" in caught.value.story[-1]


def test_numbers_too_large_for_compiled_code_give_pythons_result(folder):
    large = written(AWARD, "self.award(self.turn, (card + 2) ** 40 % 11)")
    rows = mc.simulate(large, strategies="random", deals=40, seed=1, rows=True).rows
    for index in range(0, 40, 13):
        game = mc.replay(large, strategies="random", seed=1, index=index)
        cards = [game._setup.game.pack.card(move) for seat, move in game.history if seat == 0]
        assert rows.score_0[index] == game.scores[0] == sum((card + 2) ** 40 % 11 for card in cards)


def test_a_game_that_cannot_compile_can_be_stepped_as_python(folder, capsys):
    name = written(LAST_LINE, LAST_LINE + '        print(f"played {card!r}")\n        self.note = int(str(card)[0])\n')
    game = mc.start(name, seed=1, interpret=True)
    capsys.readouterr()
    game.play(card := game.moves[0])
    assert capsys.readouterr().out == f"played {card}\n"
    assert mc.simulate(name, strategies="random", deals=5, interpret=True).n == 5
