"""A result is written out before any game is played, with a pending estimate wherever a figure will stand.

That outline, of dataclasses, lists and dicts, says which sums to tally. Filled in from them, it is the result.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields, is_dataclass, replace
from typing import Any, TypeVar, cast

from ..simulation.measures import ONE, Measure, Product
from ..simulation.tally import Plan, Sums
from .estimate import Curve, Distribution, Estimate
from .estimators import Estimator, as_contrast, estimate, sums_needed
from .intervals import Z

Tree = TypeVar("Tree")


@dataclass(frozen=True, kw_only=True)
class _Pending(Estimate):
    estimator: Estimator


class _PendingDistribution(Distribution):
    measure: Measure
    condition: Measure


class Unpaired(list[Tree]):
    """Figures that have no paired difference between tables."""


def planned(estimator: Estimator) -> Estimate:
    return _Pending(estimator=estimator)


def planned_distribution(measure: Measure, condition: Measure = ONE) -> Distribution:
    pending = _PendingDistribution()
    pending.measure, pending.condition = measure, condition
    return pending


def _rebuilt(tree: Tree, change: Callable[[Any], Any]) -> Tree:
    """With `change` applied to each of its branches."""
    node: Any = tree
    if isinstance(tree, dict):
        node = {key: change(branch) for key, branch in tree.items()}
    elif isinstance(tree, list | Curve):
        node = type(tree)(map(change, tree))
    elif is_dataclass(tree):
        node = replace(node, **{field.name: change(getattr(tree, field.name)) for field in fields(tree)})
    return cast(Tree, node)


def transformed(tree: Tree, kind: Any, change: Callable[[Any], Any]) -> Tree:
    """With each part of a kind changed."""
    if isinstance(tree, kind):
        return cast(Tree, change(tree))
    return tree if isinstance(tree, Estimate) else _rebuilt(tree, lambda branch: transformed(branch, kind, change))


def plan_for(tree: object, rows: Iterable[Measure] = ()) -> Plan:
    products: list[Product] = []
    histograms = []

    def note(pending: _Pending | _PendingDistribution) -> None:
        if isinstance(pending, _Pending):
            products.extend(sums_needed(pending.estimator))
        else:
            products.append((pending.condition, ONE))
            histograms.append(pending.measure * pending.condition)

    transformed(tree, _Pending | _PendingDistribution, note)
    return Plan(products, histograms, rows)


def filled(tree: Tree, sums: Sums, z: float = Z) -> Tree:
    def fill(pending: _Pending | _PendingDistribution) -> Estimate | Distribution:
        if isinstance(pending, _Pending):
            return estimate(pending.estimator, sums, z)
        counts = sums.histogram(pending.measure * pending.condition)
        left_out = sums.n - sums(pending.condition, ONE)  # these were counted as zeros
        return Distribution((value, kept) for value, n in counts.items() if (kept := n - left_out * (value == 0)))

    return transformed(tree, _Pending | _PendingDistribution, fill)


def conditioned(tree: Tree, condition: Measure) -> Tree:
    """Over only the games in which the condition is 1."""

    def restrict(pending: _Pending | _PendingDistribution) -> Estimate | Distribution:
        if isinstance(pending, _Pending):
            return planned(pending.estimator.given(condition))
        return planned_distribution(pending.measure, pending.condition * condition)

    return transformed(tree, _Pending | _PendingDistribution, restrict)


def differences(tree: Tree, first: Tree) -> Tree:
    """`tree` less `first`, wherever both have an estimate."""
    other: Any = first
    gaps: Any = tree
    if first is None or isinstance(tree, Unpaired):
        gaps = None
    elif isinstance(tree, Distribution):
        gaps = Distribution()
    elif isinstance(tree, _Pending):
        gaps = planned(as_contrast(tree.estimator) - other.estimator)
    elif isinstance(tree, dict):
        gaps = {key: differences(branch, other[key]) for key, branch in tree.items() if key in other}
    elif isinstance(tree, list | Curve):
        gaps = type(tree)(map(differences, tree, other))
    elif is_dataclass(tree):
        gaps = replace(
            gaps, **{f.name: differences(getattr(tree, f.name), getattr(first, f.name)) for f in fields(tree)}
        )
    return cast(Tree, gaps)
