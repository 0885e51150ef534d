"""The strategy that `new` writes for Cuarenta, after its name."""

IMPORTS = ""
BODY = '''(view, moves, rng, caution=1.0):
    """Score and capture; otherwise leave the rank that the next player is least likely to hold."""

    def worth(move):
        if view.is_capture(move):
            return 3 * view.points(move) + view.captures(move)
        return -caution * view.unseen[view.rank_of(move)]

    return max(moves, key=worth)
'''
