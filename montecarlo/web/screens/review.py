"""Stepping through a game that has ended, with its mistakes."""

import itertools
import json
from functools import lru_cache

from ...analysis.studies import Runner
from ...api.result import answer_set_of
from ...api.review import review
from ...core.errors import InputError
from ...core.messages import counted, joined, msg
from ...core.progress import Unseen
from ...table.grading import Grade
from ...table.play import Play, position_of
from ...table.practice import graded_alone
from ...table.records import games_in
from ...table.reviews import ReviewFigures, SeatTotal
from ..boards import Json, aim_of, board_of, cost_of, criticism_of, turns_of
from ..club import Club, Visit, Word
from ..shelf import Key, StoredGame, key_of
from .play import table_of

MOST_PASTED, MOST_MOVES = 20, 5000
_PASTED = "The text"
_STRIDE = 25


def paste(visit: Visit, text: str) -> Json:
    """Keeps each game that can be read, and says why the others cannot."""
    found = list(itertools.islice(games_in(text, _PASTED), MOST_PASTED + 1))
    if found[MOST_PASTED:]:
        raise InputError(f"That is more than {MOST_PASTED} games, which is the limit at a time.")
    kept, refusals = [], []
    for where, record in found:
        try:
            game = visit.club.played(record, where, narrate=False)
            if len(game.history) > MOST_MOVES:
                raise InputError(f"{where}: it has more than {MOST_MOVES:,} moves, which is the page's limit.")
        except InputError as error:
            refusals.append(str(error))
            continue
        stored = StoredGame(player=visit.player, record=game.record(), scores=game.scores, ended=True)
        if (key := key_of(visit.player, stored.record)) not in visit.club.stored:
            visit.club.add(key, stored)
        kept.append({"id": key, "table": table_of(stored)})
    if not kept:
        raise InputError(refusals[0] if refusals else f"{_PASTED} holds no game record.")
    return {"games": kept, "refusals": refusals}


@lru_cache(maxsize=8)
def _waypoints(club: Club, record: str) -> list[Play]:
    """The game after every `_STRIDE` moves, so that any step is quick."""
    fields = json.loads(record)
    game, found = club.played(fields, stop_after=0), []
    for made, move in enumerate([*fields["moves"], None]):
        found += [] if made % _STRIDE else [game.copy()]
        if move is not None:
            game.play(move)
    return found


class _Reviewed:
    def __init__(self, visit: Visit, key: str) -> None:
        self.stored, self._club = visit.club.stored.read(key), visit.club
        if not self.stored.ended:
            raise InputError("A review shows every card, so it opens only once the game has ended.")
        record = self.stored.record
        unnamed = [visit.language(msg("Player {n}", n=seat + 1)) for seat in range(record["players"])]
        self.names, self.moves = record.get("names") or unnamed, record["moves"]
        self.text = json.dumps(record | {"names": self.names})

    def after(self, made: int) -> Play:
        if not 0 <= made <= len(self.moves):
            raise InputError(f"The game has {len(self.moves)} moves.")
        game = _waypoints(self._club, self.text)[made // _STRIDE].copy()
        for move in self.moves[made - made % _STRIDE : made]:
            game.play(move)
        return game


def story(visit: Visit, id: Key) -> Json:
    game = _Reviewed(visit, id)
    whole, stored = game.after(len(game.moves)), game.stored
    about = {"table": table_of(stored), "names": game.names, "seat": stored.seat or 0}
    return about | {"turns": turns_of(whole, None), "aim": aim_of(position_of(whole).setup)}


def step(visit: Visit, id: Key, made: int, seat: int) -> Json:
    game = _Reviewed(visit, id)
    return board_of(game.after(made), seat, game.names)


@lru_cache(maxsize=32)
def _graded(club: Club, record: str, seat: int | None) -> ReviewFigures:
    if (found := review(club.played(json.loads(record), narrate=False), seat=seat, seed=0)).partial:
        raise KeyboardInterrupt
    return answer_set_of(found).first.figures


def mistakes(visit: Visit, id: Key) -> Json:
    """The worst first: the player's own, or in a pasted game everyone's."""
    game = _Reviewed(visit, id)
    figures, stored = _graded(visit.club, game.text, game.stored.seat), game.stored

    def shown(grade: Grade) -> Json:
        before = game.after(grade.move - 1)
        if grade.seat == stored.seat or grade.player.casefold() == stored.player.casefold():
            visit.club.note_mistake(stored.player, before.record())
        return criticism_of(position_of(before), grade)

    def total(own: SeatTotal) -> str:
        found = counted("{n} mistake", "{n} mistakes", own.mistakes)
        made = counted("{n} choice", "{n} choices", own.decisions)
        words = msg("{name}: {mistakes} in {choices}.", name=own.player, mistakes=found, choices=made)
        return joined([words, cost_of(figures.ranked_by, own.loss) if own.mistakes else ""])

    worst = sorted((each for each in figures.decisions if each.mistake), key=lambda each: -each.loss.value)
    return {"mistakes": list(map(shown, worst)), "totals": list(map(total, figures.seats))}


def attempt(visit: Visit, id: Key, made: int, move: Word) -> Json | None:
    """None unless the move is shown to be a mistake."""
    game = _Reviewed(visit, id).after(made)
    position, number = position_of(game), game.move_number(move)
    with Runner(Unseen()) as runner:
        found = graded_alone(position, number, runner) if len(game.moves) > 1 else None
    return criticism_of(position, found) if found and found.mistake else None
