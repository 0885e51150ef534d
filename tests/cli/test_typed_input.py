"""Input as people type it."""

import sys

import pytest

import montecarlo as mc
from montecarlo.analysis.options import read_setup
from montecarlo.core.text import command_line


@pytest.mark.parametrize("typed", ["300", "3.00", "3,00", "$3", "$ 3.00", "3$", "300¢", "300 cents", 300.0])
def test_money_as_people_write_it(typed):
    assert read_setup("cuajo", None, {"porbis": typed}, "deal").rules["porbis"] == 300


def test_money_in_a_rules_file_and_money_that_could_be_either(folder):
    (folder / "house.toml").write_text("porbis = 4.00\nking = 0.25\nsecret = 60.0")
    assert read_setup("cuajo", None, "house.toml", "deal").rules.changed() == {"porbis": 400, "king": 25, "secret": 60}
    for typed in ("3.5", 3.0):
        with pytest.raises(mc.InputError, match="could be dollars"):
            read_setup("cuajo", None, {"porbis": typed}, "deal")


@pytest.mark.parametrize(
    ("name", "typed", "clean"),
    [("kurko", "13 12 5 11 14 1", "K Q 5 J A A"), ("cuajo", "3 kopas, alas oros", "3c Ao"), ("cangkul", "12H", "QH")],
)
def test_cards_as_their_players_name_them(name, typed, clean):
    pack = read_setup(name, None, None, "deal").game.pack
    assert pack.read(typed) == pack.read(clean)


def test_two_cuajo_players_may_be_purro_before_anybody_has_drawn():
    hand = "3o 4o 5o Jc Hc Kc Ao Ac Ae 5o 5e 5b 3c 3e Jb"
    assert mc.advise("cuajo", hand, sowee="Hb", purro="1,2", stock=50, deals=20, seed=1).best in ("draw", "take")


def test_an_impossible_cuarenta_position_says_what_would_fit():
    seen = "A A 2 2 3 3 4 4 5 5 6 6 7 7 J J Q Q K K"
    with pytest.raises(mc.InputError, match=r"24 face up. What would fit: 0 to 3 or 20 to 23 cards"):
        mc.advise("cuarenta", "A 2 3 4 5", table="6 7 J Q", seen=seen)


@pytest.mark.parametrize("key", ["a." * 30_000 + "a = 1", "[" + '"a" . ' * 10_000 + "a]"], ids=["key", "table"])
def test_a_key_that_would_stall_the_parser_is_refused(key, folder):
    (folder / "house.toml").write_text(key)
    with pytest.raises(mc.InputError, match="dotted parts"):
        read_setup("kurko", None, "house.toml", "deal")


def test_a_kurko_precision_gives_up_on_a_condition_that_never_holds():
    result = mc.odds("kurko", "ace_last", given="last_trick > 3", precision=0.01, seed=1)
    assert result.n <= 2_000_000 and "never held" in repr(result)


def test_a_command_is_quoted_for_the_system(monkeypatch):
    words = ["montecarlo", "odds", "ronda and caida > 1", "C:\\My games\\a.py:f,x=1", "--seed"]
    assert command_line(words) == "montecarlo odds 'ronda and caida > 1' 'C:\\My games\\a.py:f,x=1' --seed"
    monkeypatch.setattr(sys, "platform", "win32")
    assert command_line(words) == 'montecarlo odds "ronda and caida > 1" "C:\\My games\\a.py:f,x=1" --seed'
