"""A variant changes a rule for everything that uses it."""

import math
import shutil
from collections import Counter
from pathlib import Path

import family_games as family
import pytest
from game_files import written
from game_helpers import EXAMPLES, make_setup
from montecarlo.reports.game_report import pages_of

import montecarlo as mc
from montecarlo.games.catalog import find_game, game_names
from montecarlo.games.cuarenta.rules import Cuarenta
from montecarlo.games.kurko import ACE, FOLLOW_FREE, JACK, KING, TEN
from montecarlo.games.kurko.rules import Kurko
from montecarlo.kit import NONE, Zone, public
from montecarlo.kit.variants import NOTHING, OF_DEALING, OF_PLAY, Handmade, NamedRule
from montecarlo.learning.table_players import player_for

FAMILY, SEVEN = EXAMPLES / "variants/cuarenta_family.py", EXAMPLES / "variants/kurko_seven.py"


def rules_in_brief(game, **rules):
    setup = make_setup(game, rules=rules)
    return dict(pages_of(setup.game).brief.rules(setup))


def two_dealt(game, top):
    """A game for two, with these cards on top of the deck."""
    pack, deck = find_game(game).pack, make_setup(game, 2).deck
    rest = Counter(deck) - Counter(pack.read(top))
    return mc.start(game, players=2, deck=f"{top} {pack.write(rest.elements())}")


def test_at_two_the_family_plays_cuarentas_own_games():
    options = {"matches": 3000, "seed": 1, "rows": True}
    usual = mc.simulate("cuarenta", **options).rows
    assert mc.simulate(FAMILY, rules={"last_caida": 2}, **options).rows[usual.columns].equals(usual)
    assert not mc.simulate(FAMILY, **options).rows[usual.columns].equals(usual)


@pytest.mark.parametrize("score", [None, "20-10"])
def test_the_cuarenta_familys_lead_changes_are_those_of_its_scores(score):
    counts = []
    for index in range(15):
        game = mc.replay(FAMILY, unit="match", seed=1, index=index, score=score)
        scores, leaders = [20, 10] if score else [0, 0], [0] if score else []
        for words in (line.split() for line in game.story if " scores " in line and line.strip().startswith("Side")):
            scores[int(words[1])] += int(words[words.index("scores") + 1])
            leaders += [int(scores[1] > scores[0])] if scores[0] != scores[1] else []
        counts.append(sum(a != b for a, b in zip(leaders, leaders[1:], strict=False)))  # noqa: RUF007
        assert (scores, counts[-1]) == (game.scores, game.events.get("lead_change", 0))
    assert max(counts) >= 3


def test_a_cuarenta_familys_rule_reaches_the_advice_the_solver_and_the_sheet():
    position = {
        "hand": "5 K",
        "table": "5 2",
        "last": "5",
        "players": 2,
        "seat": 1,
        "strategies": "greedy",
        "deals": 50,
    }
    assert "caída, 2 points" in repr(mc.advise(FAMILY, **position))
    game = next(
        game
        for index in range(50)
        for game in [mc.start(FAMILY, players=2, rules={"last_caida": 7}, seed=1, index=index)]
        if [game.play(game.choice("greedy")) for _ in range(9)] and game.view().is_caida(min(game.moves))
    )
    view, move, before = game.view(), min(game.moves), game.scores[1]
    assert (
        view.points(move) - 2 * view.is_limpia(move)
        == 7
        == mc.features(view, game.moves).points.item() - 2 * view.is_limpia(move)
    )
    game.play(game.legal_moves()[0])
    assert game.scores[1] >= before + 7
    while game.view().batch < 4:
        game.play(game.choice("greedy"))
    assert game.advice(strategies="greedy", deals=20).n == 20
    assert find_game(FAMILY).trusts("is_open")
    assert rules_in_brief(FAMILY, last_caida=7)["Caída"].endswith("with the batch's last card, 7.")


def test_kurko_with_seven_cards_has_its_own_odds_positions_and_rules(folder):
    found = mc.odds(SEVEN, "dealt_aces", "moves = 28", deals=5000, seed=1).to_dict()["events"]
    assert found["moves = 28"]["probability"]["value"] == 1
    assert found["dealt_aces"]["per_hand"]["exact"] == pytest.approx(1 - math.comb(48, 7) / math.comb(54, 7))
    assert "it is trick 1" in repr(mc.advise(SEVEN, "2 3 4 9 J K A", strategies="expert", deals=50))
    assert "gets 7." in rules_in_brief(SEVEN)["Cards"]
    assert mc.compare(SEVEN, "expert", "greedy", matches=4000, seed=1).pairs.verdict.item() == "better"


def test_a_kurko_variants_champion_starts_from_its_bases():
    trained, usual = (player_for(make_setup(game), "champion").weights for game in (SEVEN, "kurko"))
    assert trained.digest() != usual.digest()
    assert mc.compare(SEVEN, "champion", "expert", matches=4000, seed=1).pairs.win_rate.item() > 0.27


def test_a_kurko_penalty_reaches_the_view_and_the_features_and_a_default_keeps_its_number():
    game = two_dealt(family.DearCourts, "10 J J J J K")
    assert mc.features(game.view(), game.moves).penalty_kept.to_dict() == {TEN: 13, JACK: 10, KING: 10}
    assert (game.view().penalty(JACK), game.view().penalty(ACE), game.view().rules.follow) == (20, 1, FOLLOW_FREE)
    assert mc.simulate(family.DearCourts, deals=2000, seed=1).distribution.reset_index().score.max() == 20


def test_what_was_inferred_from_the_old_kurko_rule_is_dropped():
    game = two_dealt(family.FreeKurko, "K 2 3 4 5 6 7 A A A A 2")
    game.play("K")
    game.play("7")
    assert game.view().may_hold(1, ACE)
    assert "as high" not in " ".join([*rules_in_brief(family.FreeKurko).values(), *game.story])
    with pytest.raises(mc.InputError, match="cannot be typed"):
        mc.advise(family.FreeKurko, "2 3")


@pytest.mark.parametrize("game", [family.TurnedCangkul, family.CuarentaEight], ids=lambda game: game.__name__)
def test_each_is_sound_and_inherits_its_strategies(game):
    found = mc.check(game, players=2 if game is family.CuarentaEight else 4, rules={}, effort=0.15, seed=1)
    assert found.passed, found
    assert mc.compare(game, "expert", "random", deals=2000, seed=1).pairs.verdict.item() == "better"


def test_turned_cangkul_follows_the_turned_suit_and_has_no_exact_odds():
    for index in range(10):
        game = mc.start(family.TurnedCangkul, seed=1, index=index)
        turned = game.record()["decks"][0].split()[28]
        assert {move[-1] for move in game.legal_moves()} == {turned[-1]} or game.view().trick > 1
    assert (
        "exact"
        not in mc.odds(family.TurnedCangkul, "dealt_void", deals=99).to_dict()["events"]["dealt_void"]["per_hand"]
    )
    assert "leads any card" not in " ".join(rules_in_brief(family.TurnedCangkul).values())


def test_four_of_a_kind_scores_eight_in_that_cuarenta_and_play_goes_on():
    game = two_dealt(family.CuarentaEight, "K K K K A 2 3 4 A 2 3 4 5 6 7 J")
    assert (game.scores, game.over, game.view(1).announced(0)) == ([8, 0], False, 4)
    words = rules_in_brief(family.CuarentaEight)
    assert (words["Four of a kind"], words["The match"]) == ("It scores 8.", "The first side to reach 60 wins at once.")


def test_san_benito_need_not_end_a_match_of_porrazo():
    game = two_dealt(family.PorrazoFour, "5 5 2 9 5 5 3 K")
    for move in ("wait", "5", "5", "5", "5"):
        game.play(move)
    assert (game.scores, game.over, list(game.view().piles), len(game.legal_moves())) == ([0, 12], False, [0, 4], 2)


def test_flat_cuajo_pays_its_own_way():
    rows = mc.simulate(family.FlatCuajo, rules={"secret": 0}, deals=500, seed=1, rows=True).rows
    assert set(rows.score_0) == {-200, -100, 0, 200, 400}
    assert "porbis" not in " ".join(rules_in_brief(family.FlatCuajo).values())
    with pytest.raises(mc.InputError, match="That hand is complete"):
        mc.advise(family.FlatCuajo, "3o 4o 5o 3c 4c 5c 3e 4e 5e 3b 4b 5b Ko Kc Ke Kb", sowee="Ao")


class Peeking(Cuarenta):
    def caida_points(self):
        self.draw(self.table, min(self.stock, 1))
        return 2


class Sometimes(Kurko):
    def award(self, seat, points, source=NONE):
        if points < 5:
            return
        super().award(seat, points, source)


class Doubling(Kurko):
    def award(self, seat, points, source=NONE):
        points *= 2
        super().award(seat, points, source)


class Stealing(Kurko):
    aside = public(Zone)

    def play(self, rank):
        super().play(rank)
        self.set_aside()

    def set_aside(self):
        self.move(self.seen, self.seen, self.aside)


@pytest.mark.parametrize(
    ("game", "outdated"),
    [
        (FAMILY, NOTHING),
        (family.Watched, NOTHING),
        (family.DearCourts, NOTHING),
        (family.CuarentaEight, NOTHING),
        (family.FreeKurko, OF_PLAY),
        (family.TurnedCangkul, OF_DEALING),
        (family.FlatCuajo, Handmade.PAYOUTS),
        (Peeking, Handmade.INFERENCE),
        *((each, Handmade.ALL) for each in (family.Meddled, Sometimes, Doubling, Stealing)),
    ],
)
def test_what_each_change_puts_out_of_date(game, outdated):
    changes = find_game(game).changes
    assert (changes.outdated, changes.plays_alike) == (outdated, game is family.Watched)


def test_an_unforeseen_kurko_change_gets_derived_features_and_guesses():
    game = mc.start(family.Meddled, seed=1)
    assert "rival_points" in mc.features(game.view(), game.moves)
    assert game.advice(strategies="expert", deals=50).best in game.legal_moves()
    assert "leads" not in " ".join(rules_in_brief(family.Meddled).values())


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("TRICKS = 9", "TRICKS must be a whole number from 2 to 8, not 9"),
        ("HAND_SIZE = 7", "Nothing uses HAND_SIZE. What can be changed in Kurko: TRICKS"),
        ("def penality(self, rank): return 1", "Nothing uses penality"),
        ("target = 50", "target follows from a house rule"),
        ("jokers = 3", "jokers is a house rule"),
        ("player_counts = range(2, 4); TRICKS = 5.5", "not 5.5"),
        ("class Rules: follow = 'any'", "Unknown value of follow"),
        ("class Rules: jokers = rule(5, about='')", "from 0 to 3"),
    ],
)
def test_a_change_that_cannot_work_is_refused_with_its_place(line, message, folder):
    imports = "from montecarlo.games.kurko.rules import Kurko\nfrom montecarlo.kit import rule\n"
    Path("mine.py").write_text(f"{imports}class Mine(Kurko):\n    {line}\n")
    with pytest.raises(mc.InputError, match=rf"mine\.py, line 3: .*{message}"):
        mc.describe("mine.py")


@pytest.mark.parametrize("name", game_names())
def test_the_variant_to_start_from_plays_as_its_base(name, cli):
    assert "check ours.py" in cli(f"new {name} ours.py --variant")
    assert find_game("ours.py").changes.plays_alike
    for index in range(2):
        options = {"strategies": "random", "seed": 1, "index": index}
        assert mc.replay("ours.py", interpret=True, **options).scores == mc.replay(name, **options).scores


@pytest.mark.parametrize("name", game_names())
def test_all_that_can_be_changed_exists_and_is_on_the_sheet(name):
    game = find_game(name)
    assert all(hasattr(game.declared, member) for member in game.changeable)
    headings = {
        heading for each in game.changeable.values() if isinstance(each, NamedRule) for heading in each.headings
    }
    assert headings <= set(rules_in_brief(name))


def test_a_variant_of_ones_own_game_inherits_its_strategies(cli):
    strategy = "import montecarlo as mc\n@mc.strategy(HighCard)\ndef expert(view, moves, rng):\n    return max(moves)\n"
    Path(written()).write_text(Path("high.py").read_text() + strategy)
    cli("new high.py higher.py --variant")
    found = cli("odds higher.py big_score -r big=0 --deals 500 --seed 1 --format json")
    assert found["strategies"] == ["expert"] * 2
    assert found["events"]["big_score"]["mean"]["value"] == 4


def test_a_kurko_variant_neither_replaces_nor_passes_for_its_bases_files(folder):
    shutil.copy(Path(mc.__file__).parents[1] / "strategies/champions/kurko.npz", "usual.npz")
    mc.playbook("kurko", "usual.toml", steps=1, effort=0.001, seed=1)
    assert mc.simulate(SEVEN, strategies=["usual.npz", "usual.toml"], deals=10).n == 10
    with pytest.raises(mc.InputError, match="holds weights for kurko"):
        mc.train(SEVEN, "usual.npz")
    with pytest.raises(mc.InputError, match="is a variant of"):
        mc.playbook(SEVEN, "usual.toml")
