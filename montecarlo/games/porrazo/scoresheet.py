"""A Porrazo deal from its moves. The word "tendido" and its four cards stand before their batch."""

from collections import Counter

from ...core.errors import InputError
from ...kit.scoresheet import Deal, Scoresheet, dealt_in_turn
from . import RANKS, TENDIDO_CHOICE
from .rules import TENDIDO_CARDS, batches_for


def read_deal(sheet: Scoresheet) -> Deal:
    deal, players, due = Deal(), sheet.game.players, True
    batches = batches_for(players, sheet.game.HAND)
    for batch in range(1, batches + 1):
        if not sheet:
            break
        sheet.turn_to(players - 1)
        sheet.takes("wait")
        tendido = [sheet.card() for _ in range(TENDIDO_CARDS)] if due and sheet.takes("tendido") else []
        is_last, may_choose = batch == batches, sheet.game.rules.tendido == TENDIDO_CHOICE
        if due and (is_last or not may_choose) and bool(tendido) != is_last:
            raise InputError(
                'Write "tendido" and its four cards before the batch in which it was laid: here, the last.'
            )
        if due and may_choose and not is_last:
            deal.moves.append("tendido" if tendido else "wait")
        due, played = due and not tendido, []
        for turn in range(sheet.game.HAND * players):
            played.append(sheet.played_by(turn))
            deal.moves.append(sheet.pack.names[played[-1]] + (" in place" if sheet.takes("in", "place") else ""))
        deal.top += dealt_in_turn(played, players) + tendido
        if is_last:  # any spare cards are those left over
            deal.top += (Counter(dict.fromkeys(range(RANKS), 4)) - Counter(deal.top)).elements()
    return deal
