"""A Cuarenta deal from its moves."""

from ...kit.scoresheet import Deal, Scoresheet, dealt_in_turn


def read_deal(sheet: Scoresheet) -> Deal:
    deal, players, batch = Deal(), sheet.game.players, sheet.game.HAND * sheet.game.players
    while sheet and len(deal.top) + batch <= len(sheet.game.deck()):
        played = []
        for turn in range(batch):
            cards = [sheet.played_by(turn)]
            while sheet.takes("+"):
                cards.append(sheet.card())
            played.append(cards[0])
            deal.moves.append("+".join(sheet.pack.names[card] for card in cards).replace("+", "x", 1))
        deal.top += dealt_in_turn(played, players)
    return deal
