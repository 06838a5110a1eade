import _thread
import asyncio
import multiprocessing.pool
import queue
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pygame
import pytest

from harness.in_game.fake_pygame.clock import real_sleep, real_time
from harness.in_game.fake_pygame.threads import wait_budget
from tests.in_game.fake_pygame.rig import boot, play


def start(work):
    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    return thread


def crunch(seconds):
    end = real_time() + seconds
    while real_time() < end:
        pass


def frames_seen(begin, count=12):
    """Whether the work that `begin` starts was done, as each frame was drawn."""
    done, seen = [], []

    def game():
        clock = pygame.Clock()
        begin(done)
        while True:
            seen.append(bool(done))
            pygame.display.flip()
            clock.tick(50)

    play(game, count)
    return seen


STARTERS = {
    "thread": start,
    "low level": lambda work: _thread.start_new_thread(work, ()),
    "pool": lambda work: ThreadPoolExecutor().submit(work),
    "old pool": lambda work: multiprocessing.pool.ThreadPool(2).apply_async(work),
    "timer": lambda work: threading.Timer(0, work).start(),
}


@pytest.mark.parametrize("starter", STARTERS)
def test_work_shows_in_the_same_frame_however_long_it_takes(starter):
    def first_frame(delay):
        def begin(done):
            STARTERS[starter](lambda: (delay(), done.append(1)))
            real_sleep(0.02)

        return frames_seen(begin).index(True)

    delays = int, lambda: crunch(0.12), lambda: real_sleep(0.12)
    assert {first_frame(delay) for delay in delays} == {1}


@pytest.mark.parametrize("how", ["sleep", "event", "queue", "tick"])
def test_a_thread_waits_on_the_virtual_clock(how):
    def work(done):
        if how == "queue":
            with pytest.raises(queue.Empty):
                queue.SimpleQueue().get(timeout=0.11)
        elif how == "tick":
            pygame.Clock().tick(9)
        else:
            (time.sleep if how == "sleep" else threading.Event().wait)(0.11)
        done.append(1)

    assert frames_seen(lambda done: start(lambda: work(done))).index(True) == 6


def test_threads_go_one_at_a_time_oldest_first():
    boot()
    order = []
    with ThreadPoolExecutor(3) as pool:
        pool.map(lambda n: (real_sleep(0.03 - n / 100), order.append(n)), range(3))
    assert order == [0, 1, 2]


@pytest.mark.parametrize("kind", ["Lock", "RLock"])
def test_waiting_for_a_sleeper_passes_its_time(kind):
    boot()
    lock = getattr(threading, kind)()

    def work():
        with lock:
            time.sleep(500)
        time.sleep(100)

    thread = start(work)
    thread.join(1)
    assert thread.is_alive()
    with lock:
        assert pygame.time.get_ticks() == 500_000
    thread.join()
    assert (pygame.time.get_ticks(), thread.is_alive()) == (600_000, False)


def test_asyncio_waits_for_its_threads_on_the_virtual_clock():
    async def game():
        await asyncio.to_thread(crunch, 0.06)
        await asyncio.wait_for(asyncio.to_thread(real_sleep, 0.06), 0.01)
        await asyncio.wait_for(asyncio.to_thread(time.sleep, 70), 99)

    boot()
    asyncio.run(game())
    assert pygame.time.get_ticks() == 70_000


def test_a_scenes_threads_run_between_its_frames():
    machine, done = boot(), []
    start(lambda: (crunch(0.06), done.append(1)))
    assert not done
    machine.end_frame()
    assert done


@pytest.mark.parametrize("how", ["spins", "reads the clock", "yields", "blocks", "rallies"])
def test_a_thread_that_never_ends_does_not_hang_the_game(how):
    wait_budget.BUSY_SECONDS = wait_budget.IDLE_SECONDS = 0.1
    boot()
    ours, _theirs = socket.socketpair()
    there, back = queue.Queue(), queue.Queue()
    step = {
        "spins": int,
        "reads the clock": time.time,
        "yields": lambda: time.sleep(0),
        "blocks": lambda: ours.recv(1),
        "rallies": lambda: (there.put(1), back.get()),
    }[how]

    def forever(step):
        while True:
            step()

    def begin(done):
        start(lambda: forever(step))
        start(lambda: forever(lambda: back.put(there.get())))
        start(lambda: done.append(1))

    assert frames_seen(begin, 3) == [False, True, True]


@pytest.mark.parametrize("how", ["spins", "blocks"])
def test_a_main_thread_that_never_gives_way_still_gets_its_result(how):
    wait_budget.BUSY_SECONDS = wait_budget.IDLE_SECONDS = 0.1
    boot()
    (ours, theirs), done = socket.socketpair(), []
    start(lambda: (time.sleep(0.01), done.append(1), theirs.send(b"!")))
    while how == "spins" and not done:
        pass
    assert ours.recv(1) == b"!"


def test_a_pool_of_processes_works_and_takes_no_virtual_time():
    boot()
    from concurrent.futures import ProcessPoolExecutor

    with ProcessPoolExecutor(1) as pool:
        assert pool.submit(abs, -3).result(timeout=50) == 3
    assert pygame.time.get_ticks() == 0


@pytest.mark.parametrize("kind", ["Pool", "ThreadPool"])
def test_multiprocessings_pools_start_work_and_stop(kind):
    boot()
    with getattr(multiprocessing.pool, kind)(2) as pool:
        assert pool.map(abs, [-1, -2]) == [1, 2]
    pool.join()
    assert pygame.time.get_ticks() == 0
