"""A Kurko deal from its cards, in the order played."""

from ..base.scoresheet import Deal, Scoresheet
from . import TRICKS


def read_deal(sheet: Scoresheet) -> Deal:
    state, played = sheet.state, list[tuple[int, int]]()
    state.trick, state.winning = 0, 0
    for _ in range(TRICKS):
        state.start_trick(state.winning)
        for _ in range(state.players):
            played.append((state.turn, sheet.played_by(state.turn)))
            state.completes_trick(*played[-1])
    return Deal([rank for _, rank in sorted(played)], [sheet.pack.names[rank] for _, rank in played])
