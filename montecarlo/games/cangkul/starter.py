"""The strategy that `new` writes for Cangkul, after its name."""

IMPORTS = ""
BODY = '''(view, moves, rng, length=1.0):
    """Follow high. Lead a high card of a long suit."""
    if not view.leading:
        return max(moves)
    return max(moves, key=lambda card: view.rank_of(card) + length * view.length[view.suit_of(card)])
'''
