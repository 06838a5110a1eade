"""A game's threads take turns with its main thread, so that no picture depends on a race.

A thread runs when the main thread ends a frame, sleeps or waits. It runs alone, until it ends,
sleeps or waits, and its work takes no virtual time. Real time matters only where one side would
otherwise hold up the other for ever.
"""

import _thread
import math
import os
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from time import monotonic, sleep

from harness.in_game.fake_pygame.threads.wait_budget import BUSY_SECONDS, LOOK_SECONDS, WaitBudget
from harness.in_game.main_thread import on_main_thread as on_main_thread

SECOND = 1_000_000_000
MILLISECOND = 1_000_000

MOST_ROUNDS = 200
"""Turns that a thread gets at one moment: two that feed each other would never stop."""


@dataclass(eq=False)
class Worker:
    """One of the game's threads, other than the main one."""

    thread: threading.Thread | None
    ready: Callable[[], bool] = lambda: True
    due: float = math.inf
    """The virtual time at which its wait ends even if it is not `ready`."""
    waiting: bool = True
    ended: bool = False
    threads_at_end: int = 0
    clock_reads: int = 0
    native_id: int = 0
    left_to_run: bool = False
    """Whether the main thread has given up on this turn ever ending."""
    budget: WaitBudget = field(default_factory=WaitBudget)
    """What the main thread has left for it."""
    turn: threading.Lock = field(default_factory=_thread.allocate_lock)
    stalls: int = 0
    """How often it has had to go unasked. Each time, it waits less long for the next."""

    @property
    def name(self) -> str:
        return self.thread.name if self.thread else "unnamed"


class ThreadScheduler:
    """Keeps virtual time, in nanoseconds, and gives each thread its turns as that passes."""

    def __init__(self) -> None:
        self.now = 0
        self.out_of_turn: dict[str, str] = {}
        """Why each thread that has run at the same time as another did so, by its name."""
        self._forget()
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=self._forget)

    def _forget(self) -> None:
        self.workers: list[Worker] = []
        self._by_ident: dict[int, Worker] = {}
        self._aside: set[int] = set()
        self._rounds = 0
        self._giving_turns = False
        self._guard = _thread.allocate_lock()
        self._turn_over = _thread.allocate_lock()

    def current(self) -> Worker | None:
        """The calling thread's record, or None unless it is one that the game started."""
        return self._by_ident.get(threading.get_ident())

    def takes_turns(self) -> bool:
        """Whether the calling thread waits in virtual time."""
        ident = threading.get_ident()
        return ident not in self._aside and (ident in self._by_ident or on_main_thread())

    @contextmanager
    def aside(self) -> Iterator[None]:
        """Within this, the calling thread waits in real time and gives nobody a turn."""
        self._aside.add(threading.get_ident())
        try:
            yield
        finally:
            self._aside.discard(threading.get_ident())

    @contextmanager
    def working(self, worker: Worker) -> Iterator[None]:
        """Wrap a thread's whole run: wait for its first turn, and hand back when it ends."""
        self._by_ident[threading.get_ident()] = worker
        worker.native_id = threading.get_native_id()
        try:
            self._await_turn(worker)
            yield
        finally:
            self._by_ident.pop(threading.get_ident(), None)
            worker.threads_at_end, worker.ended = _thread._count(), True
            self._end_turn()

    def pass_time(self, duration: int) -> None:
        """Move the clock on from the main thread, waking each sleeper at its own moment."""
        end = self.now + duration
        while self.workers:
            self._give_turns()
            if (due := self._next_due()) > end:
                break
            self.now = max(self.now, int(due))
        self.now = end

    def wait(self, ready: Callable[[], bool], duration: float = math.inf) -> bool:
        """Let the others run until `ready()`, or for `duration`. Gives whether it became ready."""
        if worker := self.current():
            # A loop around `sleep(0)` must let the main thread go on.
            worker.ready, worker.due = ready, self.now + max(duration, MILLISECOND)
            worker.clock_reads, worker.waiting = 0, True
            self._end_turn()
            self._await_turn(worker)
            return ready()
        due, began = self.now + duration, monotonic()
        while True:
            self._give_turns()
            if ready() or self.now >= due:
                return ready()
            step = min(due, self._next_due()) - self.now
            # A thread that runs freely needs its share of real time.
            alone = _thread._count() <= sum(worker.waiting for worker in self.workers)
            if step < math.inf and (alone or (monotonic() - began) * SECOND >= step):
                self.now += max(int(step), 0)
                began = monotonic()
            else:
                sleep(MILLISECOND / SECOND)

    def _next_due(self) -> float:
        return min((worker.due for worker in self.workers if worker.waiting), default=math.inf)

    def _give_turns(self) -> None:
        """Run the threads, oldest first, until none has anything to do at this moment."""
        self._giving_turns = True
        try:
            for _ in range(MOST_ROUNDS):
                if not [worker for worker in list(self.workers) if self._give_turn(worker)]:
                    break
        finally:
            self._giving_turns = False
            self._rounds += 1

    def _give_turn(self, worker: Worker) -> bool:
        if worker.waiting and (worker.due <= self.now or worker.ready()):
            ran = self._wake(worker)
        else:
            ran = not (worker.waiting or worker.left_to_run)
        worker.budget.resume()
        while not (worker.waiting or worker.ended or worker.left_to_run):
            if not self._turn_over.acquire(timeout=LOOK_SECONDS):
                worker.left_to_run = worker.budget.is_spent(worker.native_id)
                if worker.left_to_run:
                    self.out_of_turn[worker.name] = f"it {worker.budget.spent_on}"
        if worker.ended:
            self.workers.remove(worker)
            self._await_exit(worker)
        return ran

    def _await_exit(self, worker: Worker) -> None:
        """Wait until an ended thread has gone: it may still be reporting an exception."""
        if worker.thread:
            with self.aside():
                worker.thread.join(BUSY_SECONDS)
            return
        end = monotonic() + BUSY_SECONDS
        while _thread._count() >= worker.threads_at_end and monotonic() < end:
            sleep(MILLISECOND / SECOND)

    def _wake(self, worker: Worker) -> bool:
        with self._guard:
            was_waiting, worker.waiting = worker.waiting, False
            if was_waiting:
                worker.left_to_run = False
                worker.turn.release()
        return was_waiting

    def _end_turn(self) -> None:
        with self._guard:
            if self._turn_over.locked():
                self._turn_over.release()

    def _await_turn(self, worker: Worker) -> None:
        """Wait to be woken, or go unasked if the main thread seems to be stuck for want of us."""
        rounds, began, budget = -1, 0.0, WaitBudget()
        while not worker.turn.acquire(timeout=LOOK_SECONDS):
            if rounds != self._rounds or self._giving_turns or _game_is_paused():
                rounds, began, budget = self._rounds, monotonic(), WaitBudget(4**-worker.stalls)
            elif budget.is_spent(threading.main_thread().native_id or 0):
                slept = (monotonic() - began) * SECOND >= worker.due - self.now
                if (slept or worker.ready()) and self._wake(worker):
                    worker.stalls += 1
                    self.out_of_turn.setdefault(worker.name, f"the main thread {budget.spent_on}")


def _game_is_paused() -> bool:
    """Whether the main thread is in the harness's hands, waiting for a command say."""
    frame = sys._current_frames()[threading.main_thread().ident or 0]
    modules = (frame.f_globals.get("__name__", "") for frame, _ in traceback.walk_stack(frame))
    inmost = next((m for m in modules if m.partition(".")[0] not in sys.stdlib_module_names), "")
    return inmost.startswith("harness.in_game")
