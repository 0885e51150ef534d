"""The result of `advise` as sentences and a table."""

from collections.abc import Iterator

from ...analysis.answers import AnswerSet
from ...analysis.request import Request
from ...core.text import listed
from ...kit.info import Aim
from ...players.specs import CHAMPION, SOLVER
from ...table.evaluation import AdviceFigures, MoveValue
from ..formats import gain_words, number, percent, points, signed
from ..layout import Block, Cell, Grid, Text
from .presentation import Presentation, present

_EXPLAINED = 6  # moves


def aim_words(aim: Aim, unit: str) -> str:
    return {
        Aim.WIN: f"the chance of winning the {unit}",
        Aim.MONEY: "the money that your side gains",
        Aim.LOW_PENALTY: "your own expected penalty in this deal",
        Aim.NOT_LOSING: "the chance of not being the loser",
    }[aim]


def _cells(request: Request, aim: Aim, move: MoveValue) -> dict[str, Cell]:
    """By their headings: the move's own figure, and then its gaps to the first move."""
    if aim == Aim.LOW_PENALTY:
        return {"your penalty": number(move.objective), "against first": signed(move.objective_gain)}
    if aim == Aim.NOT_LOSING:
        return {"you do not lose": percent(move.objective), "against first": points(move.objective_gain)}
    return {
        f"wins the {request.unit}": percent(move.win_rate),
        "win rate against first": points(move.win_gain),
        gain_words(request.game): signed(move.score_gain),
    }


def _footing(request: Request, figures: AdviceFigures) -> str:
    if figures.solved:
        best = figures.moves[0]
        outcomes = {1.0: f"{best.move} wins by force", 0.0: "every move loses to the best reply"}
        outcome = outcomes.get(best.win_rate.value, f"{best.move} forces a tie")
        return f"Solved exactly, since nothing that matters is hidden: {outcome}."
    players = listed(dict.fromkeys(request.strategies))
    if players == SOLVER:
        players = f"{CHAMPION}, with open endings solved"
    return f"These figures hold if everyone, you too, plays on like {players}. Against other players they will differ."


def _position(figures: AdviceFigures) -> Iterator[Block]:
    yield from (f"{name.replace('_', ' ').capitalize()}: {cards}." for name, cards in figures.cards.items())
    if not figures.cards:
        yield "\n".join(figures.position)
    yield from figures.remarks


def _payout(figures: AdviceFigures) -> Iterator[Block]:
    yield from _position(figures)
    rows = [
        [
            way.way,
            ", ".join(f"{cents} for {item}" for item, cents in way.items.items()),
            str(way.from_each_opponent),
            str(way.in_all),
        ]
        for way in figures.payout or ()
    ]
    yield Grid("What you are paid, in cents", ["how you won", "items", "from each opponent", "in all"], rows, 2)
    yield (
        "The conditions of the bonus count your cards and any extra ones from the stock."
        if rows[1:]
        else "No bonus is added."
    )
    yield "Your partner neither pays nor receives. Secrets were paid when they were laid."


def _body(request: Request, figures: AdviceFigures) -> Iterator[Block]:
    (best, *others), aim = figures.moves, figures.ranked_by
    yield from _position(figures)
    if figures.assumed:
        yield f"Assumed: {'; '.join(figures.assumed)}."
    if close := [move.move for move in others if move.close]:
        equal = figures.solved and all(move.win_gain.reach == 0 for move in others if move.close)
        yield f"{'Equally good' if equal else 'Too close to call'}: {listed([best.move, *close])}."
    else:
        yield f"{'Best' if others else 'The only legal move'}: {best.move}."
    rows: list[list[Text]] = [[move.move, move.about, *_cells(request, aim, move).values()] for move in figures.moves]
    rows[0][3:] = [""] * len(rows[0][3:])
    header = ["move", "what it does", *_cells(request, aim, best)]
    yield Grid(f"Every legal move, best first by {aim_words(aim, request.unit)}", header, rows, 2)
    told: set[str] = set()
    for move in figures.moves[:_EXPLAINED] if others else ():
        if new := [sentence for sentence in move.reasons if sentence not in told]:
            yield f"{move.move}: {' '.join(new)}"
            told |= set(new)
    yield _footing(request, figures)


def present_advice(answer_set: AnswerSet[AdviceFigures, None]) -> Presentation:
    if answer_set.first.figures.payout:
        return Presentation(
            "That hand is complete: you have won.", list(_payout(answer_set.first.figures)), False, exact=True
        )
    return present(answer_set, _body(answer_set.first.request, answer_set.first.figures), "{} for each move")
