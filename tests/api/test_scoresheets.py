import re

import pytest

import montecarlo as mc

NAMES = ["North", "East", "South", "West", "Ann"]
MOVES = "1: 9 K\n2: 8 10\n3: J Q\n4: 7 7\n5: 5 6\n6: 4 2\n"


def replayed(folder, text, encoding="utf-8"):
    (folder / "sheet.txt").write_text(text, encoding)
    return mc.replay("sheet.txt")


def scoresheet(game, heading):
    """As somebody at the table would write it, with the cards left unplayed at the end."""
    lines, batch = [heading], []
    for line in game.story:
        if laid := re.search(r"is the tendido: (.*) and (.*)\.", line):
            lines.append(f"tendido {laid[1]} {laid[2]}")
        if re.search(r"Seat \d (plays|leaves) ", line):
            batch = batch or [move for _, move in game.history if move not in ("wait", "tendido")]
            lines.append(batch.pop(0))
    return "\n".join(lines)


@pytest.mark.parametrize(
    ("name", "players", "unit"),
    [("kurko", 5, "match"), ("cuarenta", 4, "deal"), ("porrazo", 2, "deal"), ("porrazo", 3, "deal")],
)
def test_a_scoresheet_gives_the_game_that_was_played(name, players, unit, folder):
    for index in range(5):
        game = mc.replay(name, players=players, unit=unit, strategies="random", seed=6, index=index)
        (folder / "sheet.txt").write_text(scoresheet(game, f"{name.title()}, {players} players  # Tuesday"), "utf-16")
        (again,) = mc.replay("sheet.txt")
        assert (again.to_dict(), again.history) == (game.to_dict(), game.history)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("kurko players=2\n5 9\n3 4", "still in hand"),
        ("kurko players=2\n1: 5 9\n2: 3 banana", "line 3, 'banana'"),
        ("kurko players=2\n9 3, 2 K, 4 4, 5 5, 6 6, 7 7", "deal 1, move 2: '3' is not legal"),
        ("kurko players=2\n" + "5 " * 12, "the pack has 4"),
        ("kurko jokerz=3\n5", "Did you mean jokers"),
        ("cuajo\ndraw", "needs a record"),
    ],
)
def test_a_faulty_scoresheet_is_refused_with_its_place(text, message, folder):
    (folder / "sheet.txt").write_text(text)
    with pytest.raises(mc.InputError, match=message):
        mc.replay("sheet.txt")


@pytest.mark.parametrize(
    "heading",
    [
        "Friday at Anna's, 3 March\nkurko, 2 players",
        "A friendly game\n\nKurko: 2 players",
        "kurko;players=2",
        "Kurko\nPlayers: 2",
        "Game: Kurko\nDate: 2026-03-01\nplayers = 2\njokers: 2",
        "Kurko night (two players)",
        "Kurko\nPlayers: Ann, Bob",
        "kurko players=2,jokers=2",
        "=== KURKO ===\n2 players\n-----",
    ],
)
def test_kurko_headings_as_people_write_them(heading, folder):
    (clean,), (game,) = (replayed(folder, f"{first}\n{MOVES}") for first in ("kurko players=2", heading))
    assert (game.history, game.scores) == (clean.history, clean.scores)


def test_several_kurko_sheets_in_one_file_saved_by_windows(folder):
    text = f"Ensimmäinen\nkurko, 2 players\n{MOVES.replace('J', 'jätkä')}"
    text += f"\nSecond table\nKurko: 2 players, jokers=3\n{MOVES}"
    first, second = replayed(folder, text, "cp1252")
    assert first.history == second.history and (first.record()["rules"], second.record()["rules"]) == (
        {},
        {"jokers": 3},
    )


def by_player(game, players, layout):
    """Seat 0 is always written first, whoever led."""
    moves = game.history
    size = {"by round": players, "by hand": len(moves), "as played": 1}[layout]
    for start in range(0, len(moves), size):
        for seat in range(players):
            if own := [move for player, move in moves[start : start + size] if player == seat]:
                yield f"{NAMES[seat]}: {', '.join(own)}"


@pytest.mark.parametrize("layout", ["by round", "by hand", "as played"])
@pytest.mark.parametrize(
    ("name", "players", "unit", "count"),
    [("kurko", 2, "deal", 200), ("kurko", 3, "match", 3), ("cuarenta", 4, "deal", 5)],
)
def test_moves_under_players_names_give_the_game_that_was_played(name, players, unit, count, layout, folder):
    for index in range(count):
        game = mc.replay(name, players=players, unit=unit, strategies="random", seed=6, index=index)
        (again,) = replayed(folder, "\n".join([f"{name}, {players} players", *by_player(game, players, layout)]))
        assert (again.to_dict(), again.history, again.record()["names"]) == (
            game.to_dict(),
            game.history,
            NAMES[:players],
        )


def test_a_kurko_sheet_that_names_north_first_in_each_trick(folder):
    tricks = zip("J97456", "Q98AK3", strict=True)
    (game,) = replayed(folder, "kurko, 2 players\n" + "".join(f"North: {a}\nSouth: {b}\n" for a, b in tricks))
    assert game.scores == [6, 0] and "North is dealt 4 5 6 7 9 J." in game.story[2]


def test_a_misspelt_name_on_a_kurko_sheet_is_refused(folder):
    lines = "".join(f"North: {a}\nSouth: {b}\n" for a, b in zip("J97456", "Q98AK3", strict=True))
    with pytest.raises(mc.InputError, match=r"'Nort'.* look like players' names"):
        replayed(folder, "kurko, 2 players\n" + lines.replace("North: 4", "Nort: 4"))


@pytest.mark.parametrize(("card", "line"), [("10", 3), ("J", 4), ("6\n", 6)])
def test_a_card_left_out_of_a_kurko_sheet_is_placed(card, line, folder):
    with pytest.raises(mc.InputError, match=f"left out, somewhere on line {line}"):
        replayed(folder, "kurko, 2 players\n" + MOVES.replace(f" {card}", card[2:] or "\n" * ("\n" in card)))


@pytest.mark.parametrize(
    ("heading", "message"),
    [
        ("kurko " + "9" * 60_000, "limit for a heading"),
        ("kurko follow free", "'follow' is unclear"),
        ("kurko 2", "'2' is unclear"),
        ("kurko, 2 players\nfolow: free", "Did you mean follow"),
        ("a night of cards", "names its game"),
    ],
    ids=lambda text: text[:20],
)
def test_an_unclear_kurko_heading_is_refused(heading, message, folder):
    with pytest.raises(mc.InputError, match=message):
        replayed(folder, f"{heading}\n{MOVES}")


def test_a_kurko_sheet_by_player_with_a_slip_is_refused_though_it_could_be_read_in_order(folder):
    (folder / "slip.txt").write_text("kurko, 2 players\nNorth: 2 4 6 8 10 K\nSouth: 3 5 7 9 J 4")
    with pytest.raises(mc.InputError, match="not legal"):
        mc.replay("slip.txt")
