"""Why one Kurko move is better than another."""

from ...kit.reasons import Contrast, Forecast, Reasons
from . import ACE, TWO
from .rules import PACK
from .view import View


def _ace_is_low(view: View, move: int) -> bool:
    return view.penalty(ACE) < view.penalty(TWO)


def _has_no_way_out(view: View, move: int) -> bool:
    return not (view.hand[ACE] and _ace_is_low(view, move))


REASONS = Reasons(
    [
        Contrast(
            "is_last_ace",
            "it keeps your ace, which can follow anything and is lowest in the last trick",
            -1.3,
            applies_to=_ace_is_low,
        ),
        Contrast("is_lone_lowest", "it keeps your lowest card for the last trick", -2.4, applies_to=_has_no_way_out),
        Contrast(
            "highest_kept",
            "it keeps {own} rather than {other} as your highest card, to save you from being forced",
            0.15,
            PACK.the,
            lambda view, move: view.hand_size > 3 and _has_no_way_out(view, move),
        ),
        Contrast(
            "highest_kept",
            "it rids you of {other}, which could lose you the last trick",
            -0.3,
            PACK.the,
            lambda view, move: view.hand_size <= 3 and _has_no_way_out(view, move),
        ),
        Contrast(
            "second_highest_kept",
            "it sheds a higher card before the last trick",
            -0.2,
            applies_to=lambda view, move: view.hand_size > 2,
        ),
        Forecast(
            "forcing",
            "it forces somebody to throw their lowest card about {own} of the time, rather than {other}",
            0.005,
            counters=("forced_low",),
            whose="opponents",
            until="turn",
        ),
        Forecast(
            "forced",
            "you are later forced to throw your lowest card in about {own} of deals, rather than {other}",
            -0.03,
            counters=("forced_low",),
            whose="own",
            until="deal",
        ),
        Forecast(
            "last_trick",
            "you then take the last trick in about {own} of deals, rather than {other}",
            -0.1,
            counters=("last_trick",),
            whose="own",
            until="deal",
            last_resort=True,
        ),
    ]
)
