"""A Kurko deal from its cards, in the order played."""

from ...kit.scoresheet import Deal, Scoresheet


def read_deal(sheet: Scoresheet) -> Deal:
    game, played = sheet.game, list[tuple[int, int]]()
    game.trick, game.winning = 0, 0
    for _ in range(game.TRICKS):
        game.start_trick(game.winning)
        for _ in game.seats:
            played.append((game.turn, rank := sheet.played_by(game.turn)))
            game.add_to_trick(rank)
    return Deal([rank for _, rank in sorted(played)], [sheet.pack.names[rank] for _, rank in played])
