import itertools

import pytest
from game_helpers import DATA

import montecarlo as mc
from montecarlo.core.conditions import ranges_in
from montecarlo.games.base.features import features_of
from montecarlo.games.catalog import find_game, game_names
from montecarlo.players.playbook import shipped_steps
from montecarlo.players.steps import Step, read_when, sentence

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
        ("format = 2", "Upgrade"),
    ],
)
def test_a_mistake_names_its_step_and_the_nearest_feature(text, message, folder):
    with pytest.raises(mc.InputError, match=message):
        mc.simulate("kurko", strategies=written(folder, text), deals=1)


@pytest.mark.parametrize(
    ("step", "words"),
    [
        (Step("is_lowest", False, "trick < 5"), "Before the fifth trick, keep your lowest card, and any equal to it."),
        (
            Step("rank", True, "not highest == 12 and leading"),
            "when not highest == 12 and leading, play as high as you can.",
        ),
        (
            Step("rank", False, "highest < 12 and not to_follow"),
            "When you hold no ace and you play last, play as low as you can.",
        ),
        (Step("rank", True, "2 <= trick <= 3"), "In tricks 2 to 3, play as high as you can."),
    ],
)
def test_a_step_as_a_sentence(step, words):
    assert sentence(KURKO, step) == words[0].upper() + words[1:]


@pytest.mark.parametrize("name", game_names())
def test_the_shipped_playbook_is_short_in_a_players_words_and_nearly_expert(name, folder):
    game = find_game(name)
    steps, features = shipped_steps(game), {feature.name: feature for feature in features_of(game).declared}
    tests = [[span.plus for span in ranges_in(read_when(game, step.when))] if step.when else [] for step in steps]
    assert 0 < len(steps) <= 8 and max(map(len, tests)) <= 2
    assert all(features[used].at_table for used in itertools.chain([step.feature for step in steps], *tests))
    assert not any("_" in sentence(game, step) for step in steps)
    size = 300 if name == "cuajo" else 4000
    rival = f"{DATA / 'first_porrazo_expert.py'}:expert" if name == "porrazo" else "expert"
    own, copied = (
        mc.compare(name, s, rival, matches=size, seed=1).pairs for s in ("playbook", mc.new(name, "my.toml"))
    )
    assert own.win_rate[0] == copied.win_rate[0] and own.win_rate_high[0] > 0.94 * own.fair[0]


def test_a_kurko_playbook_is_found_written_and_measured(cli):
    found = cli("playbook kurko --steps 3 --effort 0.02 --seed 1 -o found.toml --format json")
    assert len(found["steps"]) == 3 and all(step["worth"]["value"] > 0 for step in found["steps"])
    assert found["by_length"][-1]["win_rate"] == found["win_rate"] and found["fair"] == 0.25
    again = mc.compare("kurko", "found.toml", "expert", matches=8000, seed=2).pairs
    assert again.win_rate_low[0] < found["win_rate"]["high"] and again.win_rate_high[0] > max(
        found["win_rate"]["low"], 0.2
    )
