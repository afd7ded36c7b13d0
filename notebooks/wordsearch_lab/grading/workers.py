"""Grading on every core, and writing each student's own files."""

import hashlib
import multiprocessing
import os
import shutil
import signal
import tempfile
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from multiprocessing.connection import Connection
from pathlib import Path

import psutil

from wordsearch import PuzzleError
from wordsearch_lab.checking.verdict import Verdict
from wordsearch_lab.files import write_file
from wordsearch_lab.grading.pages import render
from wordsearch_lab.grading.results import Result, Scored
from wordsearch_lab.grading.rubric import Row, Rubric, every_exercise, load_private
from wordsearch_lab.grading.scoring import grade
from wordsearch_lab.grading.sheet import Entry
from wordsearch_lab.grading.work import Fault, Work

FEEDBACK, RESULTS, KEPT_WORK = "feedback.html", "results.json", "submission.json"
_MOST_WORKERS = 61  # on Windows


@dataclass(frozen=True)
class Job:
    """One student to grade."""

    student: str
    folder: Path
    work: Work
    entry: Entry
    rows: tuple[Row, ...]
    private: Path | None  # an instructor's exercises, which each worker loads for itself
    earlier: Result | None = None  # a result with a time-out, which is to be tried again


@dataclass(frozen=True)
class Answer:
    """A student's answer to one row, for the class's pages."""

    score: float
    verdict: Verdict
    digest: str  # the same for answers that differ only in blank lines and trailing spaces
    html: str


@dataclass(frozen=True)
class Graded:
    """What a worker sends back."""

    student: str
    total: float
    answers: Mapping[str, Answer]
    notes: Sequence[str]
    handed_in: bool


def cores() -> int:
    """Return how many cores this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Workers:
    """Processes that grade. They end with this one, even if it is killed."""

    def __init__(self, count: int) -> None:
        self._count = max(1, min(count, _MOST_WORKERS))
        self._start()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._far_end, self._lifeline = context.Pipe(duplex=False)
        self._scratch = tempfile.mkdtemp(prefix="wordsearch-")
        self._pool = ProcessPoolExecutor(
            self._count, context, _prepare_worker, (self._far_end, self._scratch)
        )

    def __enter__(self) -> "Workers":
        return self

    def __exit__(self, *_error: object) -> None:
        self._stop()

    def _stop(self) -> None:
        self._lifeline.close()
        self._pool.shutdown(cancel_futures=True)
        self._far_end.close()
        shutil.rmtree(self._scratch, ignore_errors=True)

    def _restart(self) -> None:
        self._stop()
        self._start()
        if self._pool.submit(os.getpid).exception():  # so no submission is to blame
            raise PuzzleError("cannot start a process to grade in; grades.csv is left as it was")

    def grade(self, jobs: Iterable[Job]) -> Iterator[Graded]:
        """Yield a result for each job. One that timed out or lost its worker runs again alone."""
        again: list[Job] = []
        running: dict[Future[Graded | Result], Job] = {}
        for job in jobs:
            try:
                running[self._pool.submit(_do, job, False)] = job
            except BrokenProcessPool:
                again.append(job)
                yield from self._collect(running, again, down_to=0)
                self._restart()
            yield from self._collect(running, again, down_to=2 * self._count)
        yield from self._collect(running, again, down_to=0)
        yield from map(self._alone, again)

    def _collect(
        self, running: dict[Future[Graded | Result], Job], again: list[Job], down_to: int
    ) -> Iterator[Graded]:
        while len(running) > down_to:
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                job = running.pop(future)
                if isinstance(future.exception(), BrokenProcessPool):
                    again.append(job)
                elif isinstance(outcome := future.result(), Result):
                    again.append(replace(job, earlier=outcome))
                else:
                    yield outcome

    def _alone(self, job: Job) -> Graded:
        for _ in range(2):  # the pool may have been broken before this job came
            try:
                graded = self._pool.submit(_do, job, True).result()
                assert isinstance(graded, Graded)
                return graded
            except BrokenProcessPool:
                self._restart()
        return _write(job, _ungraded(job, "its process was killed"))


def _prepare_worker(lifeline: Connection, scratch: str) -> None:
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for the main process to handle
    tempfile.tempdir = scratch
    threading.Thread(target=_exit_when_cut, args=(lifeline, scratch), daemon=True).start()


def _exit_when_cut(lifeline: Connection, scratch: str) -> None:
    with suppress(EOFError, OSError):
        lifeline.recv_bytes()
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            child.kill()
    shutil.rmtree(scratch, ignore_errors=True)
    os._exit(0)


@cache
def _rubric(rows: tuple[Row, ...], private: Path | None) -> Rubric:
    return Rubric(rows, every_exercise(load_private(private)))


def _do(job: Job, is_alone: bool) -> Graded | Result:
    """Grade the job and write its files, or return a result that needs a second run."""
    try:
        result = grade(job.work, _rubric(job.rows, job.private), job.student, job.earlier)
    except (PuzzleError, OSError):
        raise  # the fault is in the exercises or the machine, so it would hit everyone
    except Exception as error:
        result = _ungraded(job, f"{type(error).__name__}: {error}")
    return result if result.timed_out and not is_alone else _write(job, result)


def _ungraded(job: Job, cause: str) -> Result:
    fault = Fault("not graded", f"The grader failed on this submission ({cause}): mark it by hand.")
    work = replace(job.work, documents=(), faults=[fault])
    return grade(work, _rubric(job.rows, job.private), job.student)


def _write(job: Job, result: Result) -> Graded:
    rubric = _rubric(job.rows, job.private)
    job.folder.mkdir(exist_ok=True)
    if job.work.handed_in:
        write_file(job.folder / KEPT_WORK, job.work.as_json())
    write_file(job.folder / RESULTS, result.as_json())
    page = render(FEEDBACK, result=result, rubric=rubric, entry=job.entry)
    write_file(job.folder / FEEDBACK, "".join(page))
    answers = {name: _answer(scored) for name, scored in result.rows.items()}
    return Graded(job.student, result.total, answers, result.notes, job.work.handed_in)


def _answer(scored: Scored) -> Answer:
    text = "\n".join([*(excerpt.text for excerpt in scored.code), *map(repr, scored.written)])
    lines = filter(None, map(str.rstrip, text.split("\n")))
    digest = hashlib.sha256("\n".join(lines).encode(errors="replace")).hexdigest()[:12]
    html = "".join(render("answer.html", scored=scored))
    return Answer(scored.score, scored.verdict, digest, html)
