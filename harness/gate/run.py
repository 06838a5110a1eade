"""`harness check` and `harness update`, from the request to the summary."""

import sys
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager

from harness.declare.scene_spec import Cell
from harness.gate.gathering import Gatherer, as_it_ends
from harness.gate.request import GateRequest, Selection, choose_cells
from harness.gate.sharing import CellQueue
from harness.gate.worker import HarnessFault, LocalWorker, WorkerProcess
from harness.project.project import Project
from harness.project.workers import scene_seconds, useful_workers
from harness.report.terminal import Progress
from harness.runner import cleanup
from harness.support.errors import UsageError


def run_gate(
    project: Project | UsageError, request: GateRequest, workers: int | None
) -> tuple[int, str]:
    """Check the cells that `request` chooses, and give the exit status and the summary.

    A project that could not be opened still replaces the last run's results. With no number of
    `workers`, it takes as many as will help.
    """
    selection, loaded, stopped = Selection(), None, False
    with closing(Gatherer(request)) as gatherer:
        try:
            if isinstance(project, UsageError):
                raise project
            started = time.perf_counter()
            (cells, selection), loaded = choose_cells(project, request), project
            loading = time.perf_counter() - started
            seconds = {} if workers in (0, 1) else scene_seconds(project, cells, request.output)
            workers = useful_workers(seconds, loading) if workers is None else workers
            run = _Run(request, cells, seconds if workers > 1 else {}, gatherer)
            stopped = not run.check_all(project, min(workers, len(cells)))
        except UsageError as error:
            selection.problem, loaded = str(error), None
        except KeyboardInterrupt:
            stopped = True
        return gatherer.finish(loaded, selection, selection.chosen, stopped)


class _Run:
    """Keeps each worker busy, from a thread of its own, and hands the results to `gatherer`."""

    def __init__(
        self,
        request: GateRequest,
        cells: Sequence[Cell],
        seconds: Mapping[str, float],
        gatherer: Gatherer,
    ) -> None:
        self._request, self._cells, self._gatherer = request, cells, gatherer
        self._queue = CellQueue(cells, seconds)
        self._progress = Progress(sys.stderr)
        self._receiving = threading.Lock()
        self._stopped = False

    def check_all(self, project: Project, workers: int) -> bool:
        """Check every cell, with this process as one of the `workers`. False if it had to stop."""
        self._progress.start(len(self._cells))
        with closing(self._progress), _started(workers - 1, self._request, self._cells) as others:
            threads = [threading.Thread(target=self._lend, args=(w,), daemon=True) for w in others]
            try:
                for thread in threads:
                    thread.start()
                self._keep_busy(LocalWorker(project, self._request.options, self._cells))
                for thread in threads:
                    thread.join()
            except BaseException:
                self._stop()
                raise
        return not self._stopped

    def _lend(self, worker: WorkerProcess) -> None:
        try:
            self._keep_busy(worker)
        except EOFError:
            self._stop()  # Giving its cell to another would hide that it died.
        finally:
            worker.dismiss()

    def _keep_busy(self, worker: LocalWorker | WorkerProcess) -> None:
        for index in self._queue.share():
            reply = worker.check(index)
            with self._receiving:
                kept = self._stopped or self._receive(self._cells[index], reply)
            if not kept:
                self._stop()

    def _receive(self, cell: Cell, reply: str | HarnessFault) -> bool:
        if isinstance(reply, HarnessFault):
            self._gatherer.note_fault(cell.id, reply.how)
            return True
        if result := self._gatherer.receive(reply):
            self._progress.advance(as_it_ends(result, self._request))
        return result is not None

    def _stop(self) -> None:
        """Hand out no more cells, and take no more results."""
        self._queue.drop()
        with self._receiving:
            self._stopped = True


@contextmanager
def _started(
    count: int, request: GateRequest, cells: Sequence[Cell]
) -> Iterator[list[WorkerProcess]]:
    """`count` worker processes, none of which outlives the block or this process."""
    workers: list[WorkerProcess] = []

    def end_all() -> None:
        for worker in workers:
            worker.terminate()
        for worker in workers:
            worker.close()

    cleanup.before_termination(end_all)
    try:
        workers.extend(WorkerProcess(request, cells) for _ in range(count))
        yield workers
        for worker in workers:
            worker.close()
    finally:
        end_all()
        cleanup.last_acts.remove(end_all)
