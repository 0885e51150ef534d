"""What the browser draws: the pack, one seat's view of the table, and moves with their verdicts."""

import itertools
from collections.abc import Sequence
from typing import Any

from ..core.messages import as_sentence, capitalised, msg
from ..kit.info import Aim
from ..kit.packs import Pack
from ..kit.scenes import CardRow, others_of, who
from ..simulation.positions import Position
from ..simulation.setup import Setup
from ..stats.estimate import Estimate
from ..table.evaluation import Evaluation, MoveValue
from ..table.grading import Grade
from ..table.play import Play, lines_of, position_of
from ..text.card_pictures import HEIGHT, WIDTH, face, looks_of
from .words import with_interval

Json = dict[str, Any]
_SVG = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}">{{}}</svg>'


def card_of(pack: Pack, card: int) -> Json:
    return {
        "card": card,
        "notation": pack.names[card],
        "name": pack.the(card),
        "suit": pack.rank_and_suit(card)[1],
        "faces": [_SVG.format(face(*look)) for look in looks_of(pack, card)],
    }


def cards_of(pack: Pack) -> list[Json]:
    return [card_of(pack, card) for card in pack.names]


def move_at(position: Position, name: str) -> Json:
    words = position.setup.game.move_words(position.view(), position.move_numbers()[name])
    return {"move": name, "order": capitalised(words.order), "card": words.card, "takes": list(words.takes)}


def _rows(rows: Sequence[CardRow]) -> list[Json]:
    return [{"label": capitalised(r.label), "cards": list(r.cards), "marked": r.marked} for r in rows if r.cards]


def _scores(setup: Setup, view: Any, names: Sequence[str]) -> list[Json]:
    def label(seats: Sequence[int]) -> str:
        if seats[1:]:
            return msg("your side") if view.seat in seats else msg("their side")
        return names[seats[0]] if names else who(view, seats[0])

    sides = [(view.side + later) % view.sides for later in range(view.sides)]
    return [{"name": capitalised(label(setup.sides[s])), "score": view._public.side_score(s)} for s in sides]


def board_of(game: Play, seat: int, names: Sequence[str] = ()) -> Json:
    """It is made from the seat's view alone."""
    position, view = position_of(game), game.view(seat)
    scene = position.setup.game.scene(view)
    seats = [
        {
            "seat": each,
            "name": names[each] if names else capitalised(who(view, each)),
            "notes": list(scene.of_seats.get(each, ())),
            "remembered": list(scene.remembered_of_seats.get(each, ())),
            "partner": each != seat and not view.is_opponent(each),
        }
        for each in (seat, *others_of(view))
    ]
    return {
        "seats": seats,
        "turn": game.turn,
        "scores": _scores(position.setup, view, names),
        "hand": [list(group) for group in scene.hand if group],
        "table": _rows(scene.table),
        "remembered": _rows(scene.remembered),
        "facts": [] if game.over else list(map(as_sentence, scene.facts)),
        "moves": [move_at(position, name) for name in game.legal_moves()] if game.turn == seat else [],
    }


def turns_of(game: Play, seat: int | None, first: int = 0) -> list[Json]:
    """The story by moves, as far as a seat may know it, from the deal before the one with the move after `first`.

    What follows the end of a deal is told apart, in `then`. A seat sees what is dealt, and so is not told of it.
    With no seat, nothing is hidden.
    """
    lines, movers = lines_of(game), [None, *(mover for mover, _ in game.history)]
    last_heading = len(lines) - 1 if game.over else len(lines)
    start = [k for k, line in enumerate(lines[:last_heading]) if line.is_heading and line.move <= first][-2:][0]
    turns: dict[int, Json] = {
        number: {"number": number, "seat": movers[number], "lines": [], "then": [], "laid": []}
        for number in range(lines[start].move, len(movers))
    }
    for number, told in itertools.groupby(lines[start:], lambda line: line.move):
        turn = turns[number]
        for line in told:
            if text := line.text if seat is None else "" if line.is_dealing else line.for_seat(seat):
                turn["then" if line.is_heading or turn["then"] else "lines"].append(text)
            if not turn["then"] and (seat is None or line.is_heard_by(seat)):
                turn["laid"] += line.laid
    return list(turns.values())


def aim_of(setup: Setup) -> str:
    return {
        Aim.WIN: msg("The aim is to win the match.") if setup.unit == "match" else msg("The aim is to win this deal."),
        Aim.MONEY: msg("The aim is to win the most money for your side."),
        Aim.LOW_PENALTY: msg("The aim is the lowest penalty in this deal."),
        Aim.NOT_LOSING: msg("The aim is not to be the loser."),
    }[setup.aim]


def cost_of(aim: Aim, loss: Estimate) -> str:
    if aim == Aim.WIN:
        return msg("Costs {amount} wins in 100.", amount=with_interval(loss, 100))
    if aim == Aim.NOT_LOSING:
        return msg("Loses {amount} more games in 100.", amount=with_interval(loss, 100))
    if aim == Aim.MONEY:
        return msg("Costs {amount} cents.", amount=with_interval(loss))
    return msg("Costs {amount} penalty points.", amount=with_interval(loss))


def _outlook(aim: Aim, best: MoveValue) -> str:
    if aim == Aim.LOW_PENALTY:
        return msg("Your penalty then averages {amount}.", amount=with_interval(best.objective))
    if aim == Aim.NOT_LOSING:
        return msg("Your chance of not losing is then {chance}.", chance=with_interval(best.objective, per_cent=True))
    return msg("Your chance of winning is then {chance}.", chance=with_interval(best.win_rate, per_cent=True))


def verdicts_of(aim: Aim, evaluation: Evaluation) -> list[Json]:
    """Best first."""

    def figure(value: MoveValue) -> str:
        if value is evaluation.moves[0]:
            return _outlook(aim, value)
        loss = value.objective_gain.rescaled(1 if aim == Aim.LOW_PENALTY else -1)
        return msg("Too close to call.") if value.close else cost_of(aim, loss)

    return [{"move": v.move, "good": v.close, "figure": figure(v), "reasons": v.reasons} for v in evaluation.moves]


def ranking_of(position: Position, evaluation: Evaluation) -> Json:
    verdicts = verdicts_of(position.setup.aim, evaluation)
    return {"aim": aim_of(position.setup), "moves": [move_at(position, each["move"]) | each for each in verdicts]}


def criticism_of(position: Position, grade: Grade) -> Json:
    return {
        "number": grade.move,
        "seat": grade.seat,
        "played": move_at(position, grade.played),
        "best": move_at(position, grade.best),
        "figure": cost_of(position.setup.aim, grade.loss),
        "reasons": grade.reasons,
    }
