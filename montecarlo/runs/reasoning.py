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

    def contrasts(move: int, other: int) -> list[str]:
        """The first never speaks for the worse move, since it may be the only one shown."""
        better, worse = sorted((move, other), key=ranked.index)
        sentences = {
            each: sentence
            for each in reasons.contrasts
            if each.applies_to(view, move) and each.applies_to(view, other)
            if (sentence := each.sentence(rows[move][each.feature], rows[other][each.feature], names[other]))
        }
        fitting = [sentence for each, sentence in sentences.items() if not each.favours(rows[worse], rows[better])]
        lead = fitting[:1] or [f"No simple feature favours {names[better]}."] * bool(sentences)
        return list(dict.fromkeys([*lead, *sentences.values()]))[:_MOST_CONTRASTS]

    found = {}
    for move in ranked:
        other = next((each for each in ranked if each != move), move)
        told = [*contrasts(move, other), *reasons.of_move(view, move)]
        unexplained = (
            f"No simple feature sets it apart from {names[other]}." if other != move else "It is the only legal move."
        )
        found[move] = told or [unexplained]
    return found
