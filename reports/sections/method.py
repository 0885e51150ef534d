"""The closing box: what was played, and how to play it again."""

from collections.abc import Iterable, Sequence
from typing import Any

from montecarlo.analysis.answers import AnswerSet
from montecarlo.analysis.figures import OddsFigures, PlayFigures
from montecarlo.analysis.request import Request, Varied
from montecarlo.analysis.standings import ComparisonFigures
from montecarlo.core.text import as_typed, command_line, plural
from montecarlo.kit.info import GameInfo
from montecarlo.players.specs import default_name, in_seats
from montecarlo.simulation.setup import Setup
from montecarlo.text.formats import line_up

from ..document import Method
from ..gather.evidence import Evidence
from ..gather.request import ReportRequest

_FROM_PYTHON = (
    "A strategy that was given as a Python function must first be saved in a file, and named as FILE.py:NAME."
)


def _named(game: GameInfo) -> str:
    return game.spec or f"FILE.py:{game.title.replace(' ', '')}"


def _repeated(option: str, values: Iterable[object]) -> list[str]:
    return [word for value in values for word in (option, as_typed(value))]


def _rules(request: Request, varied: Sequence[Varied] = ()) -> tuple[str, str]:
    rules = ", ".join(f"{name}={as_typed(value)}" for name, value in request.rules.items())
    variants = f" Varied: {'; '.join(', '.join(each.labels) for each in varied)}." if varied else ""
    return "Rules", f"{request.players} players; {rules or 'no house rules'}.{variants}"


def _vary_options(varied: Sequence[Varied]) -> list[str]:
    return _repeated("--vary", (f"{each.name}={','.join(each.values)}" for each in varied))


def _origin(request: Request) -> tuple[str, str]:
    return "Seed", f"{request.seed}, with montecarlo {request.version}."


def _counts(sizes: Iterable[int], unit: str) -> str:
    least, *_, most = sorted([*sizes] * 2)
    return (f"{least:,} to " if least < most else "") + plural(most, unit)


def report_command(request: ReportRequest) -> str:
    setup, named = request.setup, [player.command_spec or player.label for player in request.named]
    words = ["montecarlo", "report", _named(setup.game), *setup.options()]
    words += _repeated("-s", named if named != [default_name(setup.game)] else [])
    words += _repeated("--include", (player.command_spec or player.label for player in request.included))
    for name, value in vars(request.extent).items():
        words += _repeated(f"--{name}", [] if value is None else [value])
    return command_line([*words, "--seed", str(setup.seed)])


def game_method(evidence: Evidence[Any]) -> Method:
    deals, request = evidence.deals.request, evidence.request
    played = " and ".join(plural(sample.n, sample.request.unit) for sample in evidence.samples)
    samples = [
        f"Odds, seats and scores: {played}, {line_up(deals.strategies)}.",
        f"Look-up charts: {evidence.expert} in every seat. The sheet's plain player is greedy.",
        f"Ladder: {_counts((pair.n for pair in evidence.ladder.figures.pairs), 'match')} a pairing.",
    ]
    if evidence.matches:
        samples.append(f"Single deals: {_counts(evidence.deals_a_duel, 'deal')} a rival.")
    if evidence.tips:
        samples.append(f"Tips: {_counts((tip.games for tip in evidence.tips), evidence.trial.setup.unit)} each.")
    intervals = (
        "Brackets, whiskers and bands are 95% intervals. Strategies are compared on the same shuffles, with "
        "Bonferroni's correction in the ladder and the tips. A deal alone is the first deal of a match, and tied sides "
        "share a win. The figures describe these strategies: people play differently."
    )
    facts = [_rules(deals), ("Samples", " ".join(samples)), ("Intervals", intervals), _origin(deals)]
    if evidence.tips:
        trials = (f"{number} with {tip.trial}" for number, tip in enumerate(evidence.tips, 1))
        facts.append(("Tips", f"Each was tried as a setting of {request.adviser.label}: {'; '.join(trials)}."))
    if not request.setup.is_usual:
        facts.append(
            ("Playbook", "It was found for this table, by a network trained here. Another machine may find another.")
        )
    if not all(player.command_spec for player in (*request.named, *request.included)):
        facts.append(("Strategies", _FROM_PYTHON))
    return Method(facts, report_command(request))


def _fewest_names(setup: Setup, labels: Sequence[Any]) -> Sequence[str]:
    """That seat this line-up, so that they fit every number of players varied."""
    starts = (labels[:count] for count in range(1, len(labels) + 1))
    return next(named for named in starts if list(in_seats(setup.game, setup.players, setup.rules, named)) == labels)


def _odds_options(figures: OddsFigures) -> list[str]:
    words = [*figures.events, *_repeated("--by", figures.by)]
    for name, value in (figures.fixed or {}).items():
        words += [f"--{name}", str(value)]
    if figures.grouped_seat is not None and not figures.fixed:
        words += ["--seat", str(figures.grouped_seat)]
    for condition in figures.given.all if figures.given else ():
        words += ["--given", condition.event + (f"@{condition.seat}" if condition.seat is not None else "")]
    return words


def result_command(answer_set: AnswerSet[object, object], command: str = "") -> str:
    """Empty where the result does not hold all that was asked."""
    first, request, figures = answer_set.first, answer_set.first.request, answer_set.first.figures
    words, size = ["montecarlo", command or request.command, _named(request.game)], [f"--{request.units}", str(first.n)]
    if isinstance(figures, ComparisonFigures) and not first.partial:
        words += [*request.naming.specs, "--margin", str(figures.stopping.margin)]
        if figures.disagreements is not None:
            words += ["--explain"]
        size = ["--unit", request.unit, "--cap", str(figures.stopping.cap)] if figures.stopping.sequential else size
    elif isinstance(figures, PlayFigures):
        words += _odds_options(figures) if isinstance(figures, OddsFigures) else []
        words += _repeated("-s", map(request.naming.spec_of, _fewest_names(request.setup, request.strategies)))
    else:
        return ""
    words += _vary_options(request.naming.varied or ()) if answer_set.is_varied else []
    return command_line([*words, *request.setup.options(), *size, "--seed", str(request.seed)])


def result_method(answer_set: AnswerSet[object, object], sample: str, command_name: str = "") -> Method:
    request, command = answer_set.first.request, result_command(answer_set, command_name)
    facts = [
        _rules(request, request.naming.varied or () if answer_set.is_varied else ()),
        ("Sample", sample),
        ("Intervals", "Brackets, whiskers and bands are 95% intervals."),
        _origin(request),
    ]
    if command and not request.naming.all_findable:
        facts.append(("Strategies", _FROM_PYTHON))
    return Method(facts, command)
