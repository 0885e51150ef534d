"""One question put to one table, or side by side to several that differ in one thing."""

from collections.abc import Callable, Sequence
from typing import Any

from ..engine.setup import Setup
from ..stats.estimators import differences
from .options import heading
from .outcomes import Outcomes
from .rows import RowLayout, RowSource
from .studies import Study


def varied_study(labels: Sequence[str], setups: list[Setup], ask: Callable[[Outcomes], Any], rows: bool) -> Study:
    """`ask` may append more tables to `setups`."""
    tables = [Outcomes(setup, place) for place, setup in enumerate(setups)]
    trees = [ask(games) for games in tables]
    sources = [
        RowSource(games, {"variant": label} if label else {}) for label, games in zip(labels, tables, strict=True)
    ]
    tree = {"variants": trees, "differences": [differences(tree, trees[0]) for tree in trees[1:]]}
    return Study(setups, tree, rows=RowLayout(sources) if rows else None)


def side_by_side(labels: Sequence[str], results: list[dict[str, Any]], gaps: list[dict[str, Any]]) -> dict[str, Any]:
    """The first result alone if nothing was varied."""
    if len(results) == 1:
        return results[0]
    start = dict(list(results[0].items())[: list(results[0]).index("kind") + 1])
    return start | {
        "variants": [result | {"variant": label} for label, result in zip(labels, results, strict=True)],
        "differences": [{"variant": label} | gap for label, gap in zip(labels[1:], gaps, strict=True)],
    }


def varied_result(
    kind: str, labels: Sequence[str], study: Study, partial: bool, extra: dict[str, Any]
) -> dict[str, Any]:
    answer = _trimmed(study.answer())
    pairs = zip(study.job.setups, answer["variants"], strict=False)
    results = [heading(kind, setup, study.n, partial) | extra | figures for setup, figures in pairs]
    return side_by_side(labels, results, answer["differences"])


def _trimmed(tree: Any) -> Any:
    """Ends each cumulative curve where it stops changing."""
    if isinstance(tree, dict):
        for key, branch in tree.items():
            while key == "by_turn" and len(branch) > 1 and branch[-1] == branch[-2]:
                branch.pop()
            _trimmed(branch)
    elif isinstance(tree, list):
        for branch in tree:
            _trimmed(branch)
    return tree
