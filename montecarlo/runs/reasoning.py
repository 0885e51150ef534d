"""Each move's reasons: what sets it apart from the best, in the words of the features."""

from collections.abc import Sequence

from ..engine.feature_rows import read_features
from ..engine.positions import Position
from ..engine.survey import Inquiry
from ..games.base.reasons import reasons_of
from ..jit.bitset import BitSet

_MOST_CONTRASTS = 3


def reasons_for(position: Position, ranked: Sequence[int]) -> dict[int, list[str]]:
    """The best move, which comes first, is set against the second."""
    game, view, names = position.setup.game, position.view(), position.moves()
    reasons, moves = reasons_of(game), BitSet(ranked)
    wanted = [contrast.feature for contrast in reasons.contrasts]
    values = read_features(view, moves, Inquiry(of_move=wanted)).tolist()
    rows = {move: dict(zip(wanted, row, strict=True)) for move, row in zip(moves, values, strict=True)}
    found = {}
    for move in ranked:
        other = next((each for each in ranked if each != move), move)
        told = [*reasons.between(rows[move], rows[other], names[other])[:_MOST_CONTRASTS], *reasons.of_move(view, move)]
        unexplained = (
            f"No simple feature sets it apart from {names[other]}." if other != move else "It is the only legal move."
        )
        found[move] = told or [unexplained]
    return found
