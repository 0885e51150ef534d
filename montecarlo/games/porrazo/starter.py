"""The strategy that `new` writes for Porrazo, after its name."""

IMPORTS = "from montecarlo.games.porrazo import TENDIDO, WAIT\n"
BODY = '''(view, moves, rng, full_table=6):
    """Lay the tendido on a full table. Score and capture; otherwise leave the rank most often seen."""
    if view.choosing_tendido:
        return TENDIDO if view.table_size >= full_table else WAIT

    def worth(move):
        gain = 100 * view.is_san_benito(move) + view.points(move) + view.captures(move)
        return gain - 0.1 * view.unseen[view.rank_of(move)]

    return max(moves, key=worth)
'''
