"""What a game brings to its report."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

from ..document import Section
from ..gather.evidence import Evidence, OwnQuestions
from ..sheet.brief import Brief
from ..sheet.look_up import LookUp
from ..sheet.sampler import Sampler

Own = TypeVar("Own")


@dataclass(frozen=True)
class GamePages(Generic[Own]):
    brief: Brief
    action: Callable[[Sampler], LookUp | None]  # the sheet's chart
    look_ups: Callable[[Sampler], Iterator[LookUp]]
    questions: OwnQuestions[Own]
    sections: Callable[[Evidence[Own]], Iterable[Section]]
