import itertools

import pytest

import montecarlo as mc
from montecarlo.core.conditions import ranges_in
from montecarlo.games.catalog import find_game, game_names
from montecarlo.kit.features import Effort
from montecarlo.learning import table_players
from montecarlo.learning.regret import worded_columns
from montecarlo.players.playbook import shipped_steps
from montecarlo.players.playbook_files import read_playbook
from montecarlo.players.steps import Step, effort_of, read_when, reason_for, sentence

KURKO = find_game("kurko")


def written(folder, text, game="kurko"):
    (folder / "mine.toml").write_text(f'game = "{game}"\n{text}', encoding="utf-8")
    return "mine.toml"


def test_a_kurko_playbook_plays_as_the_same_python_would(folder):
    def plain(view, moves, rng):
        if view.trick < 5 and (view.leading or view.to_follow != 1):
            moves = moves - {view.lowest} or moves
        return max(moves)

    when = "trick < 5 and (leading or to_follow != 1 or highest > 12)"
    steps = f'[[step]]\nwhen = "{when}"\nleast = "is_lowest"\n[[step]]\nmost = "rank"'
    rows = (
        mc.simulate("kurko", strategies=s, deals=500, seed=1, rows=True).rows for s in (written(folder, steps), plain)
    )
    assert next(rows).equals(next(rows))


def test_a_kurko_playbook_without_steps_is_random(folder):
    rows = (
        mc.simulate("kurko", strategies=s, deals=200, seed=1, rows=True).rows for s in (written(folder, ""), "random")
    )
    assert next(rows).equals(next(rows))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[[step]]\nmost = "rank"\n[[step]]\nleast = "is_lowst"', "step 2: Unknown .* Did you mean is_lowest"),
        ('[[step]]\nwhen = "trik < 5"\nmost = "rank"', "step 1: .*Did you mean trick"),
        ('[[step]]\nwhen = "rank < 5"\nmost = "rank"', "goes in `most` or `least`"),
        ('[[step]]\nmost = "rank"\nleast = "rank"', "either `most` or `least`"),
        ("[[step]]\nmost = rank", "with the quotes"),
        (
            '[[step]]\nwhen = "leading and highest > 12"\nmost = "rank"',
            "never hold: highest runs from 0 for the 2 to 12",
        ),
        ("format = 3", "Upgrade"),
        ('[[step]]\nwhen = "highest >= nein"\nmost = "rank"', "Unknown card .* Did you mean nine"),
        ('format = 2\n[[step]]\nwhen = "highest >= 15"\nmost = "rank"', "Unknown card"),
        ('[[step]]\nmost = "rank"\nfirst = true\n' * 5, "At most 4"),
    ],
)
def test_a_mistake_names_its_step_and_the_nearest_feature(text, message, folder):
    with pytest.raises(mc.InputError, match=message):
        mc.simulate("kurko", strategies=written(folder, text), deals=1)


@pytest.mark.parametrize(
    ("step", "words"),
    [
        (
            Step("is_lowest", False, "trick < 5"),
            "When it is trick 1 to 4, hold back your lowest card, and any equal to it.",
        ),
        (
            Step("rank", True, "not highest == 12 and leading"),
            "when not highest == 12 and leading, play as high as you can.",
        ),
        (
            Step("rank", False, "highest < 12 and not to_follow"),
            "When you hold no ace and you play last, play as low as you can.",
        ),
        (Step("rank", True, "2 <= trick <= 3"), "When it is trick 2 to 3, play as high as you can."),
    ],
)
def test_a_step_as_a_sentence(step, words):
    assert sentence(KURKO, step) == words[0].upper() + words[1:]


@pytest.mark.parametrize("name", game_names())
def test_the_shipped_playbook_is_short_and_in_a_players_words(name, folder):
    game = find_game(name)
    steps, efforts = shipped_steps(game), {each["name"]: each["effort"] for each in mc.describe(name)["features"]}
    tests = [[span.plus[0] for span in ranges_in(read_when(game, step.when))] if step.when else [] for step in steps]
    assert 0 < len(steps) <= 8 and max(map(len, tests)) <= 2
    used = itertools.chain([step.feature for step in steps], *tests)
    assert {efforts[name] for name in used} <= {"glance", "count"}
    first = [step for step in steps if step.first]
    assert 0 < len(first) <= 4 and {effort_of(game, step) for step in first} == {"glance"}
    assert all(reason_for(game, step) for step in steps)
    assert not any("_" in sentence(game, step) for step in steps)
    own, copied = (
        mc.compare(name, s, "expert", matches=100, seed=1).pairs for s in ("playbook", mc.new(name, "my.toml"))
    )
    assert own.win_rate[0] == copied.win_rate[0]


@pytest.mark.parametrize(
    ("name", "goal"), [("kurko", 0.25), ("cangkul", 0.24), ("cuarenta", 0.44), ("porrazo", 0.42), ("cuajo", 0.48)]
)
def test_the_shipped_playbook_is_not_shown_to_fall_short_of_its_goal_against_the_expert(name, goal):
    pair = mc.compare(name, "playbook", "expert", matches=6000 if name == "cuajo" else 60_000, seed=1).pairs
    assert pair.win_rate_high[0] > goal and pair.win_rate_low[0] > goal - 0.02


@pytest.mark.parametrize(
    ("heading", "when"),
    [
        ("", "highest >= 7"),
        ("format = 1", "highest >= 7"),
        ("", "highest >= nine"),
        ("", "'9' <= Highest"),
        ("format = 2", "highest >= 9"),
        ("format = 2", "8 < highest <= A"),
        ("format = 2", "highest >= ysi"),
    ],
)
def test_a_kurko_rank_may_be_written_as_a_card_and_old_files_keep_their_meaning(heading, when, folder, capsys):
    file = written(folder, f'{heading}\n[[step]]\nwhen = "{when}"\nmost = "rank"')
    words = "When your highest card is a 9 or higher, play as high as you can."
    assert [sentence(KURKO, step) for step in read_playbook(KURKO, file)[0]] == [words]
    assert (words in capsys.readouterr().err) == ("7" in when)


def test_a_found_cuarenta_playbook_asks_no_more_of_a_player_than_was_allowed():
    game = find_game("cuarenta")
    for allowed, expected in (("glance", {"glance"}), ("count", {"glance", "count"})):
        steps = mc.playbook("cuarenta", features=allowed, effort=0.002, seed=1).strategy.steps
        assert {effort_of(game, step) for step in steps} == expected
    names = [{column.name for column in worded_columns(game, Effort(most))[1]} for most in ("count", "work")]
    assert "largest_reply" in names[1] - names[0]


def wins_passed_up(name, strategy, games, **options):
    """How many moves could have won at once, and how many of those were not made."""
    chances = passed = 0
    for index in range(games):
        game = mc.start(name, seed=1, index=index, **options)
        while not game.over:
            choice, winning = game.choice(strategy), []
            for move in game.legal_moves() if len(game.moves) > 1 else ():
                (trial := game.copy()).play(move)
                by_luck = any(word in line for line in trial.story[len(game.story) :] for word in ("dealt", "draws"))
                winning += [move] if trial.winners == [game.view().side] and not by_luck else []
            chances, passed = chances + bool(winning), passed + (bool(winning) and choice not in winning)
            game.play(choice)
    return chances, passed


@pytest.mark.parametrize(
    ("name", "games", "options"),
    [("porrazo", 150, {"score": "56-56"}), ("cuarenta", 150, {"score": "36-36"}), ("cuajo", 30, {})],
)
def test_no_playbook_passes_up_a_move_that_wins_at_once(name, games, options):
    for playbook in ("playbook", mc.playbook(name, steps=2, effort=0.002, seed=1).strategy):
        chances, passed = wins_passed_up(name, playbook, games, **options)
        assert passed == 0 and (chances > 0 or playbook != "playbook")


def test_porrazos_playbook_makes_san_benito():
    rows = mc.simulate("porrazo", players=4, strategies="playbook", deals=3000, seed=1, decisions=True).decisions
    assert len(saints := rows[rows.is_san_benito == 1]) > 0 and saints.chosen.all()


def test_the_kurko_playbook_is_that_of_the_table_wherever_it_is_named(folder, capsys):
    table = {"rules": {"follow": "free"}, "seed": 1}
    pair = mc.compare("kurko", "playbook", "expert", matches=8000, **table).pairs
    assert pair.win_rate_low[0] > 0.2
    varied = mc.compare("kurko", "playbook", "expert", matches=8000, seed=1, vary="follow=beat,free").pairs
    assert varied.win_rate[1] == pair.win_rate[0]
    game, watched = mc.start("kurko", **table), mc.replay("kurko", strategies="playbook", **table)
    assert game.choice("playbook") == watched.history[0][1]
    capsys.readouterr()
    table_players._made.clear()
    assert mc.compare("kurko", "playbook", "expert", matches=8000, **table).pairs.equals(pair)
    assert "Finding" not in capsys.readouterr().err


def test_a_kurko_result_says_when_a_player_was_made_for_another_table(folder):
    mc.playbook("kurko", "found.toml", steps=1, effort=0.002, seed=1)
    mc.train("kurko", "mine.npz", rules={"jokers": 0}, effort=0.002, seed=1)
    result = mc.compare("kurko", "found.toml", "mine.npz", matches=40, save="run.json")
    note = "mine.npz was made for 4 players with jokers=0, not for 4 players with the usual rules."
    assert result.to_dict()["notes"] == [note] and note in repr(result) and note in repr(mc.load("run.json"))
    elsewhere = mc.simulate("kurko", strategies=["found.toml", "mine.npz", "champion"], rules={"jokers": 0}, deals=9)
    assert [line.split()[0] for line in elsewhere.to_dict()["notes"]] == ["found.toml"]


def test_a_kurko_playbook_is_found_written_and_measured(cli):
    found = cli("playbook kurko --steps 3 --effort 0.02 --seed 1 -o found.toml --format json")
    assert len(found["steps"]) == 3 and all(step["worth"]["value"] > 0 for step in found["steps"])
    assert found["by_length"][-1]["win_rate"] == found["win_rate"] and found["fair"] == 0.25
    again = mc.compare("kurko", "found.toml", "expert", matches=8000, seed=2).pairs
    assert again.win_rate_low[0] < found["win_rate"]["high"] and again.win_rate_high[0] > max(
        found["win_rate"]["low"], 0.2
    )
