"""A run's decisions, written out by playing its games once more."""

from collections.abc import Sequence
from contextlib import closing

from .row_sinks import RowSink
from .rows import RowSource
from .studies import Runner


def write_decisions(played: Sequence[tuple[RowSource, int]], sink: RowSink, runner: Runner) -> None:
    """Each table comes with how many shuffles it played. Labels are added only if they tell tables apart."""
    from ..simulation.feature_rows import every_feature, feature_frame
    from ..simulation.tracing import trace_parts

    telling = [key for key in ("variant", "a", "b") if len({source.labels.get(key) for source, _ in played}) > 1]
    done, expected = 0, sum(shuffles for _, shuffles in played)
    for source, shuffles in played:
        setup = source.games.setup
        with closing(trace_parts(setup, every_feature(setup.game), range(shuffles), runner.local_threads)) as parts:
            for part in parts:
                frame = feature_frame(setup.game, part)
                runner.progress.show(done + part.decisions["index"].max(initial=0), expected)
                frame["index"] = frame["index"] * source.rotations + source.rotation
                for place, key in enumerate(telling, 1):
                    frame.insert(place, key, source.labels[key])
                sink.add(frame)
        done += shuffles
