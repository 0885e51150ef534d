"""The strategy that `new` writes for Cuajo, after its name."""

IMPORTS = "from montecarlo.games.cuajo import DRAW, TAKE\n"
BODY = '''(view, moves, rng, lay_secrets=True):
    """Take what helps, and discard so as to keep the most live cards that would help."""
    if view.drawing:
        return TAKE if view.helps(view.offer) else DRAW
    if view.locking:
        return min(moves, key=lambda card: view.distance_after(card))
    for secret in view.secrets:
        if lay_secrets and view.distance_after(secret) <= view.distance:
            return secret
    return max(view.best_discards, key=lambda card: view.outs_after(card))
'''
