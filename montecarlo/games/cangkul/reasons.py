"""Why one Cangkul move is better than another."""

from ...kit.reasons import Contrast, Forecast, Reasons

REASONS = Reasons(
    [
        Forecast(
            "going_out",
            "somebody else then goes out in this trick about {own} of the time, rather than {other}",
            -0.008,
            counters=("went_out",),
            whose="opponents",
            until="turn",
        ),
        Forecast(
            "trick",
            "it wins the trick, and so the lead, about {own} of the time, rather than {other}",
            0.0004,
            counters=("tricks_won",),
            whose="own",
            until="turn",
        ),
        Forecast(
            "digging",
            "somebody then has to dig or pass about {own} of the time, rather than {other}",
            0.0015,
            counters=("dig", "pass"),
            whose="opponents",
            until="turn",
        ),
        Contrast("suits_kept", "it keeps a card of a suit that you would otherwise lack", 0.05),
        Contrast(
            "is_master",
            "it keeps a sure winner, to win the lead later",
            -0.02,
            applies_to=lambda view, move: len(view.hand) > 3,
        ),
        Forecast(
            "stuck",
            "you yourself later have to dig or pass in about {own} of deals, rather than {other}",
            -0.005,
            counters=("dig", "pass"),
            whose="own",
            until="deal",
        ),
        Forecast(
            "leads",
            "you go on to win {own} tricks on average, rather than {other}",
            0.1,
            counters=("tricks_won",),
            whose="own",
            until="deal",
            as_chance=False,
        ),
        Forecast(
            "others_stuck",
            "the others go on to dig or pass {own} times on average, rather than {other}",
            0.05,
            counters=("dig", "pass"),
            whose="opponents",
            until="deal",
            as_chance=False,
        ),
    ],
    in_wins=True,
)
