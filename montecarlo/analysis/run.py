"""Sees a run through: resuming, saving as it goes, keeping rows, and a partial result after Ctrl-C."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from ..core.errors import InputError, RunError, SaveError
from ..core.files import PathLike, as_path, check_replaceable, check_writable, holds_anything
from ..core.notices import notice
from .answers import AnswerSet
from .decisions import write_decisions
from .options import Count, read_seed, read_size
from .row_sinks import row_sink
from .rows import RowSource
from .saved import describe_run, read_run, restore, write_run
from .studies import Progress, Runner, Study

Result = TypeVar("Result")
Found = TypeVar("Found", bound=AnswerSet[Any, Any])
_SAVE_EVERY = 2.0  # seconds


@dataclass
class _Periodic:
    """Saves every few seconds. A failure is told once, and does not stop the run."""

    save: Callable[[], None]
    due: float = 0
    failing: bool = False

    def __call__(self) -> None:
        if time.monotonic() >= self.due:
            try:
                self.save()
                self.failing = False
            except RunError as error:
                if not self.failing:
                    notice(f"{error} The run goes on, and will try again.")
                self.failing = True
            self.due = time.monotonic() + _SAVE_EVERY


@dataclass
class Run:
    command: str
    threads: Count = None
    scheduler: Any = None
    rows: bool | PathLike | None = None
    save: PathLike | None = None
    resume: PathLike | None = None
    decisions: bool | PathLike | None = None
    force: bool = False

    def __post_init__(self) -> None:
        self._saved = read_run(self.resume) if self.resume else None
        self._size: int | None = None
        self.save = self.save or self.resume
        if self.resume and self.rows:
            raise InputError("A saved run holds no rows, so rows cannot be kept when resuming.")
        files = [as_path(given).resolve() for given in (self.rows, self.decisions) if given and given is not True]
        if len(set(files)) < len(files):
            raise InputError("Rows and decisions need a file each.")
        if self.save:
            check_writable(self.save)

    def _would_repeat(self, setup: Mapping[str, object]) -> bool:
        """Whether the file already holds this very run, finished. It refuses one that holds anything else."""

        def objection(file: Path) -> str:
            saved = read_run(file)
            if saved["result"]["partial"]:
                return "holds an unfinished run, which --resume would go on with"
            differing = [key for key, now in setup.items() if saved["setup"].get(key) != now]
            differing += ["size"] if saved.get("size") != self._size else []
            return f"holds a finished run that differs in its {differing[0]}" if differing else ""

        if not (self.save and holds_anything(path := as_path(self.save))):
            return False
        if self.resume and path.samefile(as_path(self.resume)):
            return False
        check_replaceable(self.save, "a saved run", objection, self.force)
        return not self.force

    def seed(self, seed: Count) -> int:
        return read_seed(self._saved["setup"].get("seed") if seed is None and self._saved else seed)

    def size(self, deals: Count, matches: Count, unit: str | None, usual_unit: str) -> tuple[str, int | None]:
        """The unit and how many. What is left out is as the resumed run was asked."""
        saved = self._saved or {}
        unit, n = read_size(deals, matches, unit, saved.get("setup", {}).get("unit", usual_unit))
        self._size = n or saved.get("size")
        return unit, self._size

    def conduct(
        self,
        studies: Sequence[Study[object]],
        question: Mapping[str, object],
        most: int,
        play: Callable[[Runner], None],
        answer_set: Callable[[bool], Found],
        wrap: Callable[[Found, Any, Any], Result],
        progress: Progress,
        tables: Sequence[tuple[RowSource, Study[object]]] = (),
    ) -> Result:
        """`most` limits each study's shuffles. `answer_set` is told if they are partial.

        `wrap` gets any rows and decisions too. The decisions are those at `tables`.
        """
        setup = describe_run(self.command, studies, question) if self.save else {}
        repeats = self._would_repeat(setup)
        if self._saved and self.resume:
            restore(self.resume, self._saved, setup, studies)
            if max(study.n for study in studies) > most:
                raise InputError(
                    f"{self.resume} already holds {self._saved['result']['n']:,}, more than was asked for."
                )

        def write(found: Found) -> None:
            if self.save and not (repeats and found.first.partial):
                write_run(self.save, setup, self._size, studies, found)

        with (
            row_sink(self.rows) as sink,
            row_sink(self.decisions, "Decisions") as decisions,
            Runner(progress, self.threads, self.scheduler) as runner,
        ):
            runner.rows, partial = sink, False
            if self.save:
                runner.after_chunk = _Periodic(lambda: write(replace(answer_set(True), timing=runner.timing())))
            try:
                play(runner)
            except KeyboardInterrupt:
                if not any(study.n for study in studies):
                    raise
                partial = True
            found = replace(answer_set(partial), timing=runner.timing())
            if decisions:
                try:
                    write_decisions([(source, study.n) for source, study in tables], decisions, runner)
                except KeyboardInterrupt:
                    notice("Stopped: the decisions cover only some of the games.")
                    found = answer_set(True)
        result = wrap(found, sink and sink.kept(), decisions and decisions.kept())
        try:
            write(found)
        except RunError as error:
            raise SaveError(str(error), result) from None
        return result
