"""The strategy that `new` writes for Kurko, after its name."""

IMPORTS = "from montecarlo.games.kurko import ACE\n"
BODY = '''(view, moves, rng, keep_ace=True):
    """Play high, but keep one ace for the last trick, where it is lowest."""

    def worth(rank):
        if keep_ace and rank == ACE and view.hand[ACE] == 1:
            return -1
        return rank

    return max(moves, key=worth)
'''
