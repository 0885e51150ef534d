"""A Cuarenta deal from its moves."""

from ...kit.scoresheet import Deal, Scoresheet, dealt_in_turn
from .rules import HAND


def read_deal(sheet: Scoresheet) -> Deal:
    deal, players = Deal(), sheet.game.players
    while sheet and len(deal.top) < len(sheet.game.deck()):
        played = []
        for turn in range(HAND * players):
            cards = [sheet.played_by(turn)]
            while sheet.takes("+"):
                cards.append(sheet.card())
            played.append(cards[0])
            deal.moves.append("+".join(sheet.pack.names[card] for card in cards).replace("+", "x", 1))
        deal.top += dealt_in_turn(played, players)
    return deal
