"""`check` passes sound games, and finds each way in which one can be broken."""

import re

import pytest
from game_files import LAST_LINE, written
from game_helpers import EXAMPLES
from small_games import Drawing

import montecarlo as mc
from montecarlo.cli.commands import commands
from montecarlo.games.catalog import game_names

DEAL = "self.deal_each(self.hand, 3)"
# The kit's own names cannot lose a card, or escape the record.
UNSAFE = (
    "class High",
    """from montecarlo.jit.kernel import kernel

@kernel
def lose_a_card(game):
    game.hand[0]._take(game.hand[0].lowest)

@kernel
def luck(game):
    return game._state.key % 999

class High""",
)
CHOOSY = "return self.hand[self.turn].at_least(self.hand[1 - self.turn].lowest) or self.hand[self.turn]"
PEEKING = """
    @feature()
    def their_best(self):
        return self.hand[self.after(self.turn)].highest
"""
ONLY_HIGH = """
    def possible_cards(self, seat, place):
        return Moves(range(10, 52))
"""


def failures(game, **options):
    found = mc.check(game, seed=1, effort=0.5, **options).to_dict()
    return {each["name"]: each["fault"] for each in found["checks"] if not each["passed"]}


@pytest.mark.parametrize("name", game_names())
def test_the_built_in_games_pass(name):
    assert not failures(name, players=4)


def test_hearts_passes():
    assert not failures(EXAMPLES / "games/hearts.py", players=4)


def test_a_game_that_uses_its_cards_again_passes():
    assert not failures(Drawing)


def test_the_game_to_start_from_passes(cli):
    assert "check my_rows.py" in cli("new game my_rows.py")
    found = cli("check my_rows.py --effort 0.2 --format json")
    assert found["game"] == "my_rows" and len(found["checks"]) == 8 and all(each["passed"] for each in found["checks"])


@pytest.mark.parametrize(
    ("changes", "check", "cause"),
    [
        ((DEAL, f"{DEAL}; lose_a_card(self)", *UNSAFE), "cards are conserved", "the stock lack"),
        ((DEAL, f"{DEAL}; self.award(0, luck(self))", *UNSAFE), "records replay", "as another game"),
        ((DEAL, f"{DEAL}; self.award(0, self.is_tallied)"), "compiled play equals Python", "goes otherwise"),
        (
            ("return self.hand[self.turn]", CHOOSY),
            "legal moves do not depend on hidden cards",
            "depend on what it cannot see",
        ),
        ((LAST_LINE, LAST_LINE + PEEKING), "features do not depend on hidden cards", r"line \d+: .*may not see"),
        ((LAST_LINE, LAST_LINE + ONLY_HIGH), "guesses look the same to their seat", "rules out the"),
    ],
    ids=["conserved", "replay", "compiled", "legal", "features", "guesses"],
)  # fmt: skip
def test_a_broken_game_fails_just_its_check(folder, changes, check, cause):
    found = failures(written(*changes), players=2)
    assert re.search(cause, found.pop(check, "")), found
    assert set(found) <= {"guesses look the same to their seat"}


def test_a_deal_that_never_ends_fails_with_status_1(folder, capsys):
    name = written("self.move(card, self.hand[self.turn], self.table)", "pass")
    assert commands.main(["check", name, "-p", "2", "--effort", "0.1"], standalone_mode=False) == 1
    assert re.search(r"FAILED  deals end\n.*high.py, line \d+: the deal has not ended", capsys.readouterr().out)
