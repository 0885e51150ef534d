"""Results as sentences and tables of text."""

from collections.abc import Callable
from typing import Any

from ...analysis.answers import AnswerSet
from ...analysis.figures import OddsFigures, SimulationFigures
from ...analysis.standings import ComparisonFigures
from ...learning.appraisal import PlaybookFigures
from ...learning.training import TrainingFigures
from ...learning.tuning import TuningFigures
from ...table.evaluation import AdviceFigures
from ...table.reviews import ReviewFigures
from .advice import present_advice
from .comparisons import present_comparison
from .playbooks import present_playbook
from .presentation import Presentation
from .reviews import present_review
from .runs import present_play
from .training import present_training
from .tuning import present_tuning

_PRESENTERS: dict[type, Callable[[Any], Presentation]] = {
    SimulationFigures: present_play,
    OddsFigures: present_play,
    ComparisonFigures: present_comparison,
    AdviceFigures: present_advice,
    ReviewFigures: present_review,
    TuningFigures: present_tuning,
    TrainingFigures: present_training,
    PlaybookFigures: present_playbook,
}


def presentation_of(answer_set: AnswerSet[object, object]) -> Presentation:
    return _PRESENTERS[type(answer_set.first.figures)](answer_set)
