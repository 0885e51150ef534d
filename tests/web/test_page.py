"""Every screen, in a real browser at a phone's width."""

import json
import re

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

import montecarlo as mc
from montecarlo.games.catalog import game_names

TAPPABLE = ".news button, .choices button, .hand button"
EDGE = {"x": 8, "y": 20}  # cards overlap
SEED_WITH_A_TWO = 10
MARKUP = "<img src=x onerror=z()>"


def fits(page):
    """At both widths, with a name for every control."""
    for width in (1280, 360):
        page.set_viewport_size({"width": width, "height": 720})
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    unnamed = "(e) => !(e.ariaLabel || e.labels?.length || e.textContent.trim() || e.querySelector('img')?.alt)"
    assert not page.evaluate(f"[...document.querySelectorAll('button, a, input, select, textarea')].filter({unnamed})")


def sit_down(page, site, game, coach=False, **more):
    page.add_init_script(f"localStorage.setItem('montecarlo coach', '{str(coach).lower()}')")
    page.goto(f"{site.url}#deal?game={game}&opponents=greedy&" + "&".join(f"{k}={v}" for k, v in more.items()))
    page.wait_for_selector(TAPPABLE)


def game_id(page):
    return re.search(r"id=(\w+)", page.url)[1]


def tap(page, selector=TAPPABLE):
    """Makes a move, and waits for the answer."""
    with page.expect_response("**/api/move"):
        card = page.locator(selector).first
        has_ways = card.get_attribute("aria-expanded")
        card.tap(position=EDGE)
        if has_ways:
            page.locator(".choices button").first.tap()
    page.wait_for_selector(f"{TAPPABLE}, .tools a")


def hand(page):
    return [card.get_attribute("alt") for card in page.locator(".hand img").all()]


def play_out(page):
    page.evaluate("document.styleSheets[0].insertRule('button { pointer-events: auto !important }')")  # no double taps
    while not page.locator(".tools a").count():
        tap(page)


@pytest.fixture
def _few_playouts(monkeypatch):
    monkeypatch.setattr("montecarlo.table.practice.usual_playouts", lambda _: 2000)


@pytest.mark.parametrize("name", [*game_names(), "hearts"])
def test_a_whole_deal_is_played_by_tapping(phone, site, name):
    sit_down(phone, site, name, seed=2)
    fits(phone)
    play_out(phone)
    fits(phone)
    with phone.expect_download() as download:
        phone.get_by_role("button", name="Download the record").tap()
    again = mc.replay(download.value.path(), game=site.club.game(name))[0]
    assert again.over and again.story[-1] in phone.locator(".news").inner_text()


def test_a_cuarenta_match_is_set_up_and_played_by_keyboard_in_spanish(phone, site):
    phone.goto(site.url)
    phone.get_by_role("link", name="Cuarenta").click()
    expect(phone.locator("form h2")).to_have_text("Cuarenta")
    phone.get_by_label("Language").select_option("es")
    phone.get_by_label("Tu nombre").fill(MARKUP)
    phone.get_by_label("Jugadores").select_option("2")
    expect(phone.get_by_label("Compañero")).to_have_count(0)
    phone.get_by_text("Reglas de la casa").click()
    phone.get_by_label("Puntos por una ronda").select_option("2")
    expect(phone.locator("summary").first).to_contain_text("ronda=2")
    phone.get_by_label("Duración").select_option("match")
    phone.locator("[name=opponents]").select_option("greedy")
    fits(phone)
    phone.get_by_role("button", name="Repartir").press("Enter")
    phone.get_by_label("Entrenador").uncheck()
    phone.locator(".hand button").first.focus()
    while not phone.locator(".news button, .tools a").count():
        if phone.locator(":focus").get_attribute("aria-expanded"):
            phone.keyboard.press("Enter")
        with phone.expect_response("**/api/move"):
            phone.keyboard.press("Enter")
        phone.wait_for_selector(".board button:focus, .tools a:focus")
    record = site.club.stored.read(game_id(phone)).record
    assert (record["players"], record["rules"], record["unit"]) == (2, {"ronda": 2}, "match")
    assert MARKUP in record["names"] and MARKUP in phone.locator(".news").inner_text()
    assert phone.locator("html").get_attribute("lang") == "es" and not phone.locator("img[src=x]").count()


def test_a_double_tap_in_cuajo_makes_one_move(phone, site):
    phone.clock.install()
    sit_down(phone, site, "cuajo", seed=4, seat=0)
    phone.get_by_role("button", name="Draw from the stock").tap(trial=True)
    phone.clock.pause_at("2040-01-01T00:00:00")
    tap(phone, ".choices button")
    box = phone.locator(".hand button").first.bounding_box()
    phone.touchscreen.tap(box["x"] + 8, box["y"] + 20)
    phone.get_by_role("button", name="Undo").tap()
    expect(phone.get_by_role("button", name="Draw from the stock")).to_be_visible()


def test_a_typed_kurko_rule_is_played_and_a_wrong_address_is_put_right(phone, site):
    phone.goto(f"{site.url}#play?game=kurko")
    phone.get_by_text("House rules").tap()
    phone.get_by_label("jokers in the pack").fill("many")
    phone.get_by_role("button", name="Deal the cards").tap()
    expect(phone.locator(".error")).to_contain_text("jokers")
    phone.get_by_label("jokers in the pack").fill("1")
    phone.get_by_role("button", name="Deal the cards").tap()
    phone.wait_for_selector(TAPPABLE)
    dealt, key = hand(phone), game_id(phone)
    assert site.club.stored.read(key).record["rules"] == {"jokers": 1}
    phone.goto(f"{site.url}#play?game=cuajo&id={key}")
    phone.wait_for_url(re.compile("game=kurko.*jokers=1"))
    phone.wait_for_selector(TAPPABLE)
    assert hand(phone) == dealt
    site.club.stored.remove(key)
    phone.reload()
    phone.get_by_role("link", name="New game").tap()
    expect(phone.get_by_role("button", name="Deal the cards")).to_be_visible()


def test_a_cuarenta_capture_is_chosen_by_tapping_the_table(phone, site):
    def has_two_ways(seed):
        play = mc.start("cuarenta", seed=seed)
        for _ in range(3):
            play.play(play.choice("greedy"))
        return any("+" in move and f"{move[0]}x{move[0]}" in play.legal_moves() for move in play.legal_moves())

    sit_down(phone, site, "cuarenta", seed=next(filter(has_two_ways, range(2000))), seat=3)
    phone.locator(".hand [aria-expanded]").first.tap()
    expect(phone.locator(".choices button")).to_have_count(2)
    tap(phone, ".middle button")
    assert "x" in site.club.stored.read(game_id(phone)).record["moves"][3]


@pytest.mark.usefixtures("_few_playouts")
def test_kurko_hint_coach_undo_reload_restart_link_and_two_tabs(phone, site):
    sit_down(phone, site, "kurko", coach=True, seed=SEED_WITH_A_TWO, seat=0)
    dealt, link = hand(phone), phone.locator("[name=link]").input_value()
    phone.get_by_role("button", name="Hint").tap()
    expect(phone.locator(".verdict.good")).to_contain_text("Your penalty then averages")
    assert phone.locator(".hand .best").count() == 1
    tap(phone)  # the lowest card, which is to be kept
    expect(phone.locator(".verdict.bad")).to_contain_text("penalty points")
    fits(phone)
    expect(phone.locator(".news")).to_contain_text("The coach queries your move")
    phone.get_by_role("button", name="Take it back").tap()
    expect(phone.locator(".hand img")).to_have_count(6)
    assert hand(phone) == dealt and len(site.club.mistakes) == 1

    tap(phone, ".hand button >> nth=-1")
    left = hand(phone)
    friend = phone.context.new_page()
    friend.goto(link)
    friend.wait_for_selector(TAPPABLE)
    assert hand(friend) == dealt and game_id(friend) != game_id(phone)
    site.restart()
    phone.reload()
    phone.wait_for_selector(TAPPABLE)
    assert hand(phone) == left
    friend.goto(phone.url)
    expect(friend.locator(".hand img")).to_have_count(5)
    tap(friend)
    tap(phone)
    expect(phone.locator(".error")).to_contain_text("another tab")
    assert hand(phone) == hand(friend)


@pytest.mark.usefixtures("_few_playouts")
def test_a_pasted_kurko_sheet_is_reviewed_and_its_mistakes_come_back(phone, site):
    phone.add_init_script("localStorage.setItem('montecarlo name', '\"North\"')")
    phone.goto(f"{site.url}#review?game=cuajo")
    sheet, submit = phone.get_by_label("Paste a scoresheet"), phone.get_by_role("button", name="Review")
    sheet.fill("kurko, 2 players\n9 K 8")
    submit.tap()
    expect(phone.locator(".error")).to_be_visible()
    sheet.fill("kurko, 2 players\nNorth: 2 8 10 5 7 4\nSouth: 4 6 K 3 9 J")
    fits(phone)
    submit.tap()
    expect(phone.locator(".total").first).to_contain_text("North:")
    costs = [float(re.search(r"Costs ([\d.]+)", text)[1]) for text in phone.locator(".item").all_inner_texts()]
    assert costs[1:] and costs == sorted(costs, reverse=True)
    phone.keyboard.press("ArrowRight")
    expect(phone.locator(".news")).to_have_text("North plays 2.")

    phone.locator(".item").first.tap()
    expect(phone.get_by_text("Find a better move.")).to_be_visible()
    assert not phone.locator(".best, .news").count() and "because" not in phone.locator("main").inner_text()
    phone.locator(".hand button").first.tap(position=EDGE)
    expect(phone.locator(".verdict")).to_contain_text("Not the best")
    phone.get_by_role("button", name="Show the answer").tap()
    expect(phone.locator(".verdict.bad")).to_contain_text("because")
    fits(phone)
    phone.get_by_role("link", name="Drills").tap()
    phone.evaluate("location.hash += '&own=1'")
    phone.locator(".hand button").first.tap(position=EDGE)
    expect(phone.locator(".tally")).to_contain_text("of 1")


@pytest.mark.usefixtures("_few_playouts")
def test_cuarenta_advice_is_tapped_in_and_carried_over(phone, site):
    def add(pile, *cards):
        phone.locator(f"[data-pile={pile}] .name").tap()
        for card in cards:
            phone.get_by_role("button", name=f"Add the {card}").tap()

    def pile(name):
        return [card.get_attribute("alt")[4:] for card in phone.locator(f"[data-pile={name}] > .fan img").all()]

    phone.goto(f"{site.url}#advice?game=cuarenta")
    add("hand", 5, 5, "jack", "king", 2)
    add("table", 3, 3)
    ask = phone.get_by_role("button", name="What should I play?")
    ask.tap()
    expect(phone.locator(".error")).to_contain_text("two cards of one rank")
    phone.get_by_role("button", name="Take out the 3").first.tap()
    add("table", 2)
    add("last", 6)
    ask.tap()
    expect(phone.locator(".ranking:not(.rough) .verdict").first).to_contain_text(re.compile("with the 5.*because"))
    assert phone.locator(".verdict").count() == 4
    fits(phone)
    phone.get_by_role("button", name="Play it").first.tap()
    phone.reload()
    phone.wait_for_selector(".picker")
    assert (pile("hand"), pile("table"), sorted(pile("seen"))) == (["5", "jack", "king", "2"], [], list("2356"))


def test_kurko_numbers_give_odds_a_verdict_and_the_sheet(phone, site, monkeypatch):
    from montecarlo.reports import report

    whole = report.report
    monkeypatch.setattr(report, "report", lambda *given, **options: whole(*given, effort=0.02, **options))
    phone.goto(f"{site.url}#numbers?game=kurko&lang=fi")
    odds, compare, sheet = (phone.locator(f"form[name={name}]") for name in ("odds", "compare", "sheet"))
    compare.locator("[name=a]").select_option("search")
    compare.locator("[name=b]").select_option("champion")
    compare.locator("[type=submit]").tap()
    compare.get_by_role("button", name="Keskeytä").tap()
    compare.locator("[name=a]").select_option("random")
    compare.locator("[type=submit]").tap()
    expect(compare.locator("h3")).to_have_text("Champion voittaa useammin kuin random.")
    odds.locator("[name=question]").fill("win@0 and not win@0")
    odds.locator("[type=submit]").tap()
    expect(odds.locator("h3")).to_contain_text(re.compile(r": 0,0+\s?% "))
    sheet.locator("[type=submit]").tap()
    with phone.expect_download() as download:
        sheet.get_by_role("button", name="Lataa PDF").tap()
    assert len(PdfReader(download.value.path()).pages) == 2
    phone.reload()
    expect(compare.locator(".chart li")).to_have_count(2)
    fits(phone)


def test_the_kurko_drills_of_the_page_are_found_once_and_download(phone, site, monkeypatch, tmp_path):
    monkeypatch.setattr("montecarlo.web.screens.drills.USUAL_COUNT", 4)
    monkeypatch.setattr("montecarlo.web.screens.drills.cache_root", lambda: tmp_path)
    phone.goto(f"{site.url}#drills?game=kurko")
    expect(phone.get_by_role("button", name="Hand of the day")).to_be_visible()
    fits(phone)
    monkeypatch.setattr("montecarlo.web.screens.drills.find_drills", None)
    phone.get_by_label("Language").select_option("fi")
    with phone.expect_download() as download:
        phone.get_by_role("button", name="Lataa ne").tap()
    assert "Kurko-tehtävät" in download.value.path().read_text(encoding="utf-8")


def test_the_cuarenta_drills_file_works_offline(phone, folder):
    found = mc.drills("cuarenta", "club.html", count=8, seed=1, title=f"</title>{MARKUP}")
    phone.context.set_offline(True)
    phone.goto(found.path.resolve().as_uri())
    expect(phone.locator("h1")).to_contain_text(MARKUP)
    questions = json.loads(phone.locator("#drills").text_content())["questions"]

    def answer(number, place):
        expect(phone.locator(".tally b")).to_contain_text(f"Drill {number} of 8")
        assert not phone.locator(".verdict, .best").count()
        move = questions[number - 1]["verdicts"][place]["move"]
        if not phone.locator(f'[data-move="{move}"]').count():
            phone.locator(f".hand [aria-expanded]:has([alt$=' {move[0]}'])").first.tap()
        phone.locator(f'[data-move="{move}"]').first.tap(position=EDGE)
        told = phone.locator(".answer").inner_text()
        fits(phone)
        phone.get_by_role("button", name="Next drill").tap()
        return told

    assert re.search(r"Costs .* wins in 100\..*because.*of the sheet", answer(1, -1), re.DOTALL)
    assert all("RIGHT" in answer(number, 0) for number in (2, 3, 4, 5))
    phone.reload()
    expect(phone.locator(".tally")).to_contain_text("Right first time: 4 of 5")
    answer(1, 0)
    expect(phone.locator(".tally")).to_contain_text(re.compile("Drill 6 of 8.*4 of 5"))
    hands = set()
    for day in ("2030-01-01", "2030-01-01", "2030-01-02"):
        phone.clock.set_fixed_time(f"{day}T12:00:00")
        phone.get_by_role("button", name="Hand of the day").tap()
        hands.add(phone.locator(".board").inner_html())
    assert len(hands) == 2
    stored = json.loads(phone.evaluate("localStorage['montecarlo drills cuarenta']"))
    assert stored == {
        "format": 1,
        "answers": 6,
        "first": {q["id"]: k > 0 for k, q in enumerate(questions[:5])},
        "due": {},
    }
