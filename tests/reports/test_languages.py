"""Sheets and reasons in the players' own languages."""

import html
import itertools
import json
import re
import shutil
from dataclasses import replace

import catalogs
import pytest
from pypdf import PdfReader

import montecarlo as mc
from montecarlo.core.messages import BLANK, Language, counted, decimal, msg
from montecarlo.games.catalog import find_game
from montecarlo.kit.feature_words import Circumstance, Preference
from montecarlo.players.steps import Step, headed, reason_for
from montecarlo.table.play import Play, position_of
from montecarlo.text import languages
from montecarlo.text.languages import CATALOGS, language_for, languages_of
from montecarlo.web.boards import board_of, turns_of
from montecarlo.web.words import said

OWN = [("cuarenta", "es"), ("porrazo", "es"), ("cangkul", "id"), ("kurko", "fi")]


class Blanks(Language):
    """Says only what is not in the catalogs."""

    def __init__(self, name):
        known = catalogs.wanted("common") + catalogs.wanted(name)
        self.known = {each if isinstance(each, str) else each[0] for each in known}

    def text(self, english):
        return " ".join(re.findall(r"\{[\w:]+\}", english)) if english in self.known else english

    def plural(self, one, many, count):
        return self.text(one)


@pytest.mark.parametrize("file", sorted(CATALOGS.glob("*/*.po")), ids=lambda file: f"{file.parent.name}-{file.stem}")
def test_no_message_is_missing_stale_or_without_its_blanks(file):
    entries = [entry for entry in catalogs.catalog_in(file) if entry.id]
    assert [entry.id for entry in entries] == catalogs.wanted(file.stem), "run python tests/catalogs.py"
    for entry in entries:
        english, forms = (entry.id[0], entry.string) if entry.pluralizable else (entry.id, [entry.string])
        assert all(forms) and not entry.fuzzy, english
        assert all(set(BLANK.findall(form)) == set(BLANK.findall(english)) for form in forms), english


@pytest.mark.parametrize(("name", "code"), OWN)
def test_nothing_on_the_sheet_escapes_the_catalogs(name, code, folder, monkeypatch):
    assert languages_of(find_game(name)) == ["en", code]
    monkeypatch.setattr(languages, "_translation", lambda *_: Blanks(name))
    page = mc.report(name, "a.html", back=True, lang=code, effort=0.03, seed=1).read_text(encoding="utf-8")
    text = html.unescape(re.sub(r"<[^>]*>", " ", page.partition("<body>")[2]))
    assert set(re.findall(r"[^\W\d]{2,}", text)) <= {name.title(), "expert"}


@pytest.mark.parametrize(("name", "code"), OWN)
def test_any_step_that_could_be_found_and_any_reason_is_in_the_catalogs(name, code):
    game, blanks, sentences = find_game(name), Blanks(name), []
    for feature, most in itertools.product(game.features.declared, (True, False)):
        if isinstance(feature.words, Preference):
            sentences += [*headed(game, Step(feature.name, most)), reason_for(game, Step(feature.name, most))]
        elif isinstance(feature.words, Circumstance):
            sentences += [
                words
                for mark in (0, 1, 3)
                for words in headed(game, Step("rank", most, f"{feature.name} > {mark}"))
                if "_" not in words and ">" not in words
            ]
    for index in range(3):
        play = mc.start(name, seed=1, index=index)
        advice = play.advice(deals=300, seed=1)
        sentences += [each for move in mc.api.result.answer_set_of(advice).first.figures.moves for each in move.reasons]
    assert not re.findall(r"[^\W\d]{2,}", " ".join(map(blanks, sentences)))


def test_numbers_and_plurals_are_the_languages_own():
    spanish, finnish = language_for(find_game("cuarenta"), "es-EC"), language_for(find_game("kurko"), " FI ")
    cards = [counted("{n} card", "{n} cards", count) for count in (1, 12_000)]
    assert list(map(spanish, cards)) == ["1 carta", "12.000 cartas"] and cards == ["1 card", "12,000 cards"]
    assert (finnish(cards[0]), finnish(decimal(1.25, 2)), finnish("plain {n}")) == ("1 kortti", "1,25", "plain {n}")
    assert spanish(msg("play {card}", card="{card}")) == "juega {card}"


def test_a_kurko_sheet_for_house_rules_is_printed_in_finnish(cli):
    cli("report kurko --back --lang fi -p 3 -r jokers=1 --effort 0.02 --seed 1")
    text = " ".join(" ".join(page.extract_text() for page in PdfReader("kurko.pdf").pages).split())
    assert "Näin pelaat" in text and "1 jokeri, joka" in text and "3 pelaajaa" in text and " the " not in text
    with pytest.raises(mc.InputError, match=r"Kurko has no language 'es'\. It has en and fi"):
        cli("report kurko --lang es")


def test_a_speaker_adds_a_language_or_is_told_of_a_broken_line(tmp_path, monkeypatch):
    shutil.copytree(CATALOGS / "fi", tmp_path / "et")
    shutil.copytree(CATALOGS / "fi", tmp_path / "sv")
    monkeypatch.setattr(languages, "CATALOGS", tmp_path)
    for code, line in (("et", "mängi {card}"), ("sv", "spela {kort}")):
        file = tmp_path / code / "common.po"
        file.write_text(file.read_text("utf-8").replace("pelaa {card}", line), "utf-8")
    assert language_for(find_game("kurko"), "et")(msg("play {card}", card=7)) == "mängi 7"
    with pytest.raises(mc.InputError, match=r"common.po, line \d+: the English has no blank \{kort\}"):
        language_for(find_game("kurko"), "sv")


@pytest.mark.parametrize(("name", "code"), OWN)
def test_nothing_that_the_page_is_told_escapes_the_catalogs(name, code):
    blanks, told = Blanks(name), []
    for index in range(12):
        game = Play(
            replace(position_of(mc.start(name, seed=1)).setup, unit="match"),
            index,
            names=list("123456789")[: 4 - 2 * (name == "porrazo")],
        )
        while not game.over and len(game.history) < 150:
            told += [board_of(game, 0)] if not index else []
            game.play(game.choice("greedy"))
        told += turns_of(game, None) + turns_of(game, 0)
    for each in told:
        for move in each.get("moves", ()):
            del move["move"]
    words = re.findall(r'": \[?"(.*?)"|, "([^"]*)"[,\]]', json.dumps(said(told, blanks), ensure_ascii=False))
    assert words and not re.findall(r"[^\W\d]{2,}", " ".join(map("".join, words)))
