"""Kurko with seven cards. Try: montecarlo compare examples/variants/kurko_seven.py expert greedy"""

from montecarlo.games.kurko.rules import Kurko


class KurkoSeven(Kurko):
    """Seven tricks without suits; whoever wins the last one is penalised."""

    player_counts = range(2, 8)  # eight would need 56 cards

    TRICKS = 7
