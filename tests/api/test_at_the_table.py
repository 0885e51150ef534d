import io
import json
import re
from pathlib import Path

import pytest
from pypdf import PdfReader

import montecarlo as mc
from montecarlo.analysis.options import read_setup
from montecarlo.analysis.request import Naming, Request
from montecarlo.games.catalog import find_game, game_names
from montecarlo.kit.info import Aim
from montecarlo.simulation.positions import read_position
from montecarlo.stats.estimate import Estimate
from montecarlo.table.grading import Grade
from montecarlo.text.words.reviews import criticism

READY = "3o 4o 5o Jc Hc Kc Ao Ac Ae 5o 5e 5b 3c 3e 3b"


def typed_view(name, **options):
    return read_position(read_setup(name, None, None, "deal"), options)[0].view()


@pytest.fixture
def keyboard(monkeypatch, cli):
    def run(command, *lines):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        return cli(command)

    return run


def test_cuajo_advice_sorts_the_hand_and_names_the_wait():
    advice = mc.advise("cuajo", READY, sowee="Hb", offer="4e", deals=20, seed=1)
    reasons = dict(zip(advice.moves.move, map(" ".join, advice.moves.reasons), strict=True))
    assert "3o 4o 5o" in advice.to_dict()["remarks"][0] and "Loose" not in advice.to_dict()["remarks"][0]
    assert (
        "the 3 of coins (3 live), the 5 of cups (4 live), the ace of batons (4 live) or any king (15 live)"
        in reasons["draw"]
    )
    assert "Then discard the 4 of swords" in reasons["take"]


def reasons_in(name, hand, **options):
    advice = mc.advise(name, hand, seed=1, **options)
    return dict(zip(advice.moves.move, advice.moves.reasons, strict=True))


def test_a_missed_cuarenta_capture_is_blamed_on_the_cards_and_the_sheet_is_cited():
    reasons = reasons_in("cuarenta", "3 J K K A", table="3 4 Q", deals=3000)
    assert reasons["J"] == [
        "Capturing with the 3 is better than the jack because it takes 3 cards rather than none.",
        "Step 3 of the sheet agrees: “Take as many cards as you can.”",
    ]
    assert (
        "the usual table's sheet" in reasons_in("cuarenta", "3 J K K A", table="3 4 Q", deals=3000, players=2)["J"][1]
    )


def test_a_kurko_move_that_beats_the_sheet_is_called_an_exception():
    reasons = reasons_in("kurko", "6 A", deals=5000)
    assert next(iter(reasons)) == "6" and "because it keeps your ace" in reasons["6"][0]
    assert reasons["6"][1].startswith("This is an exception to step 1 of the sheet: “When somebody plays after you")


@pytest.mark.parametrize("name", game_names())
def test_a_reason_speaks_for_the_best_move_and_is_sure_only_where_the_playouts_are(name):
    told = []
    for index in range(4):
        moves = mc.start(name, seed=2, index=index).advice(deals=150, seed=1).moves
        told += [(close, reasons[0]) for close, reasons in zip(moves.close[1:], moves.reasons[1:], strict=True)]
    assert told and all((" is better than " in reason) != close for close, reason in told)


def test_a_finished_cuajo_hand_gets_its_payout():
    advice = mc.advise("cuajo", f"{READY} Ko", sowee="Hb", rules={"bonus_neither": 25})
    assert advice.payout.from_each_opponent.tolist() == [70 + bonus for bonus in (110, 110, 70, 60, 25)]
    assert advice.to_dict()["payout"][0]["items"] == {"1 king of coins": 50, "1 other king": 20, "the bonus": 110}
    assert "360" in repr(advice) and advice.to_csv()
    assert mc.advise("cuajo", f"{READY} Ko", sowee="4o").payout.in_all.tolist() == [360, 360, 280]
    assert mc.advise("cuajo", f"{READY} Ab", sowee="Hb").payout.in_all.tolist() == [600]


def test_earlier_kurko_tricks_show_who_was_forced_low():
    view = typed_view("kurko", hand="3 4 8 A", tricks="9 J 4 Q; 7 K K 5", trick="6 9")
    assert view.seat == 2 and [view.played(2, seat) for seat in range(4)] == [11, 3, 5, 11]
    assert [(view.lowest_possible(seat), view.highest_possible(seat)) for seat in (1, 3)] == [(3, 8), (0, 12)]
    with pytest.raises(mc.InputError, match="you could not still have had the 3"):
        typed_view("kurko", hand="3 4 8 A", tricks="9 J 4 Q; 7 K K 5", trick="6")


def test_a_cangkul_pass_and_cards_picked_up():
    options = {"hand": "2S 9S 4H", "trick": "5S pass", "picked_up": "1:KS 3 of hearts, 3:2D"}
    view, cards = typed_view("cangkul", **options), find_game("cangkul").pack.read
    assert (view.seat, view.passes, view.stock, view.lacks(1, 3)) == (2, 1, 0, True)
    assert list(view.shown(3)) == cards("3H KS") and list(view.shown(1)) == cards("2D")
    assert mc.advise("cangkul", deals=50, **options).best in ("2S", "9S")
    with pytest.raises(mc.InputError, match="until the stock is empty"):
        typed_view("cangkul", stock=3, **options)


def test_who_took_discarded_and_laid_what_in_cuajo():
    options = {
        "hand": READY,
        "sowee": "Hb",
        "offer": "4e",
        "discarded": "1:Ab 5c, 2:4b",
        "took": "2:5c",
        "laid": "3:sowee",
    }
    view, (ace, five) = typed_view("cuajo", **options), find_game("cuajo").pack.read("Ab 5c")
    seats = [(view.seat + later) % 4 for later in range(4)]
    assert (view.unseen[ace], view.unseen[five], view.shown(seats[2], five)) == (3, 3, 1)
    assert list(view.declined(seats[2])) == [ace] and view.sowee_laid[seats[3]] == 1
    assert mc.advise("cuajo", deals=10, **options).n == 10


def test_help_for_advice_has_only_that_games_options(cli):
    assert "--tricks" in (text := cli("advise kurko --help")) and "--sowee" not in text and "Cangkul" not in text
    assert "--sowee" in cli("advise --help")


@pytest.mark.parametrize("name", game_names())
def test_a_seat_is_told_nothing_that_depends_on_hidden_cards(name):
    game = mc.replay(name, seed=4)
    hidden = r"Seat [123] (is dealt|draws|lays a secret:|locks) (?!a card|\d+ cards)|from complete|waits for"
    own = ("Seat 0", "It is then", "It waits for")
    assert re.search(hidden, "\n".join(game.story))
    told = [line.strip() for line in game.story_for(0)]
    assert not re.search(hidden, "\n".join(line for line in told if not line.startswith(own)))
    assert all(told[place - 1].startswith(own) for place, line in enumerate(told) if line.startswith(own[1]))
    assert any(re.search(r"Seat 0 is dealt (?!\d+ cards)", line) for line in told)


@pytest.mark.parametrize("name", game_names())
def test_a_deal_can_be_played_from_a_pipe(name, keyboard):
    text = keyboard(f"play {name} --seat 1 -s expert --seed 3 --save game.json", *["1"] * 400)
    (game,) = mc.replay("game.json")
    assert game.over and game.story[-1] in text and not re.search(r"Seat 0 is dealt (?!\d+ cards)", text)


def test_kurko_hints_undo_mistyping_and_the_end_of_input(keyboard):
    first = mc.start("kurko", seed=3).legal_moves()
    text = keyboard(
        "play kurko --unit match --seed 3 --save game.json", "undo", "banana", "#99", "hint", "#1", "undo", first[-1]
    )
    assert all(
        words in text for words in ("nothing to undo", "'banana' is not legal", "goes from #1", "Hint: ", "Taken back")
    )
    (game,) = mc.replay("game.json")
    assert game.history[0] == (0, first[-1]) and game.turn == 0


def test_the_kurko_coach_speaks_after_a_costly_move(keyboard):
    assert "Coach: " in keyboard("play kurko --seed 3 --coach", *["1"] * 6)
    assert "Coach: " not in keyboard("play kurko --seed 3", *["1"] * 6)


def test_a_kurko_review_finds_the_careless_seat_and_makes_a_report(cli):
    records = [mc.replay("kurko", strategies=["random", "champion"], seed=1, index=k).record() for k in range(3)]
    with open("games.json", "w") as file:  # noqa: PTH123
        file.writelines(json.dumps(record) + "\n" for record in records)
    lines = list(map(json.loads, cli("review games.json --seed 1 --format json -o review.pdf").splitlines()))
    grades = [grade for line in lines for grade in line["decisions"]]
    choices = [count for game in mc.replay("games.json") for count in game.choices if count > 1]
    assert len(lines) == 3 and len(grades) == len(choices) and all(grade["loss"]["low"] >= 0 for grade in grades)
    cost = [sum(line["seats"][seat]["loss"]["value"] for line in lines) for seat in range(4)]
    assert cost[0] > 1 > max(cost[1:])
    assert all(grade["reasons"] and grade["best"] != grade["played"] for grade in grades if grade["mistake"])
    assert "expected penalty" in "".join(page.extract_text() for page in PdfReader("review.pdf").pages)


def test_several_kurko_games_give_each_players_total_and_the_worst_mistakes_first(cli):
    names = ["Aino", "<b>Eero", "Ilo", "Oiva"]
    with open("games.json", "w") as file:  # noqa: PTH123
        for k in range(3):
            seats = ["random" if seat == k else "champion" for seat in range(4)]
            record = mc.replay("kurko", strategies=seats, seed=1, index=k).record()
            file.write(json.dumps(record | {"names": names[-k:] + names[:-k]}) + "\n")
    reviews = mc.review("games.json", seed=1)
    mistakes = [grade for each in reviews for grade in each.to_dict()["decisions"] if grade["mistake"]]
    own = sum(grade["loss"]["value"] for grade in mistakes if grade["player"] == "Aino")
    assert reviews.players.index[-1] == "Aino" and reviews.players.loss["Aino"] == pytest.approx(own) and own > 0
    text, worst = cli("review games.json --seed 1 -o a.html"), max(mistakes, key=lambda grade: grade["loss"]["value"])
    first = re.search(r"Game \d, move (\d+), (\w+): .*\n((?:    .*\n)+)", text)
    assert (int(first[1]), first[2]) == (worst["move"], worst["player"]) and "you hold: " in first[3]
    assert text.index("total over 3 games") < first.start() < text.index("Every decision")
    page = Path("a.html").read_text(encoding="utf-8")
    assert "<b>Eero" not in page + reviews._repr_html_() and "you hold" in page and "All the games" in page


def test_a_kurko_review_does_not_look_at_hidden_cards():
    record = mc.replay("kurko", seed=2).record() | {"moves": ["K"]}
    deck = "K 2 5 9 9 A " + " ".join(
        rank for rank in ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"] for _ in range(4)
    )
    rest = [*deck.split()[6:], "A", "A"]
    for card in deck.split()[:6]:
        rest.remove(card)
    reviews = (
        mc.review(record | {"decks": [" ".join(deck.split()[:6] + cards)]}, seed=1) for cards in (rest, rest[::-1])
    )
    assert next(reviews).decisions.equals(next(reviews).decisions)


def test_a_kurko_mistake_is_not_printed_with_a_cost_from_0():
    def cost(low):
        loss = Estimate(0.35, low, 0.7)
        grade = Grade(
            move=1,
            seat=0,
            player="",
            played="K",
            best="9",
            loss=loss,
            mistake=low > 0,
            outlook=loss,
            reasons=[],
            position=[],
        )
        return criticism(Request.of("play", read_setup("kurko", None, None, "match"), Naming.of([])), Aim.WIN, grade)

    assert "35 (over 0, to 70)" in cost(0.002) and "35 (0 to 70)" in cost(0) and "35 (2 to 70)" in cost(0.02)


def test_a_cuajo_position_lists_the_others_secrets():
    view = typed_view("cuajo", hand=READY, sowee="Hb", offer="4e", laid="1:secret")
    assert re.search(r"others' secrets:? +1 by seat \d", repr(view))
