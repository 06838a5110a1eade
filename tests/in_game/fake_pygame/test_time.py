import asyncio
import datetime
import os
import pickle
import random
import subprocess
import sys
import threading
import time

import pygame
import pytest

from tests.in_game.fake_pygame.rig import Stop, boot, play


def loop(*steps):
    def game():
        clock = pygame.Clock()
        actions = {
            "pump": pygame.event.get,
            "wait": pygame.event.wait,
            "flip": pygame.display.flip,
            "tick": lambda: clock.tick(20),
            "hurry": lambda: clock.tick(200),
            "sleep": lambda: time.sleep(0.05),
        }
        while True:
            for step in steps:
                actions[step]()

    return game


@pytest.mark.parametrize(
    ("steps", "milliseconds"),
    [
        ("pump flip tick", 50),
        ("pump tick flip", 50),
        ("tick pump pump flip", 50),
        ("pump flip sleep", 50),
        ("pump flip hurry", 5),
        ("pump flip flip flip flip flip tick", 10),
        ("pump flip", 1000 / 60),
        ("flip", 1000 / 60),
        ("pump tick", 50),
        ("pump", 1000 / 60),
        ("wait", 1000 / 60),
        ("sleep", 450),
    ],
)
def test_frames_pass_in_every_kind_of_loop(steps, milliseconds):
    times = play(loop(*steps.split()), 51)
    assert times[50] - times[20] == pytest.approx(30 * milliseconds, abs=1)


def test_tick_reports_the_frame():
    boot()
    clock = pygame.time.Clock()
    assert sum(clock.tick(30) for _ in range(30)) == pygame.time.get_ticks() == 1000
    assert clock.get_fps() == 30


def test_every_clock_starts_from_the_same_moment_and_moves_together():
    def read():
        counters = time.time(), time.monotonic(), time.perf_counter(), time.time_ns() / 1e9
        dates = datetime.datetime.now(), datetime.datetime.today()
        return [*counters, *(date.timestamp() for date in dates), time.mktime(time.localtime())]

    boot()
    before = read()
    pygame.time.delay(90_000)
    assert [new - old for new, old in zip(read(), before, strict=True)] == [90] * 7
    assert time.strftime("%F %T") == "2025-06-02 12:01:30"
    assert datetime.date.today() == datetime.date(2025, 6, 2)
    assert pickle.loads(pickle.dumps(datetime.datetime.now(datetime.UTC))).minute == 1
    boot()
    assert read() == before


def test_a_scenes_frame_is_exactly_one_step():
    machine = boot()
    for _ in range(60):
        machine.end_frame()
    assert pygame.time.get_ticks() == 1000


def test_spinning_on_the_clock_ends_but_reading_it_often_takes_no_time():
    boot()
    assert {pygame.time.get_ticks() for _ in range(5000)} == {0}
    end = time.time() + 1
    while time.time() < end:
        pass
    assert pygame.time.get_ticks() == 1000


def test_timers_fire_in_order_on_the_virtual_clock():
    boot().open()
    a, b = pygame.USEREVENT, pygame.USEREVENT + 1
    pygame.time.set_timer(a, 300)
    pygame.time.set_timer(pygame.Event(b, n=1), 200, loops=2)
    pygame.time.wait(1000)
    assert [event.type for event in pygame.event.get()] == [b, a, b, a, a]
    assert pygame.event.wait().type == a
    assert 1200 <= pygame.time.get_ticks() <= 1217
    pygame.time.set_timer(a, 0)
    assert pygame.event.wait(5000).type == pygame.NOEVENT


def test_input_wakes_a_game_that_waits():
    def game():
        while pygame.event.wait().type != pygame.KEYDOWN:
            pass
        raise Stop

    assert len(play(game, 99, {7: lambda machine: machine.key_down("a")})) == 7


def test_asyncio_sleeps_on_the_virtual_clock():
    async def game():
        while True:
            pygame.display.flip()
            await asyncio.sleep(0)
            await asyncio.sleep(100)

    times = play(lambda: asyncio.run(game()), 3)
    assert times[2] - times[1] == 100_000


def test_on_frame_is_not_entered_again_or_from_another_thread():
    calls = []

    def on_frame():
        calls.append(threading.current_thread())
        pygame.display.flip()

    boot(on_frame=on_frame).open()
    thread = threading.Thread(target=pygame.display.flip)
    thread.start()
    thread.join()
    pygame.display.flip()
    assert calls == [threading.main_thread()]


def test_a_wait_for_a_thread_takes_virtual_time_and_one_for_a_process_takes_none():
    machine = boot()
    import queue

    done = threading.Event()
    thread = threading.Thread(target=lambda: (time.sleep(0.01), pygame.time.wait(10), done.wait()))
    assert machine.forkable
    thread.start()
    assert not machine.forkable
    with pytest.raises(queue.Empty):
        queue.Queue().get(timeout=0.03)
    subprocess.run([sys.executable, "-Sc", ""], timeout=30, check=True)
    done.set()
    thread.join()
    assert pygame.time.get_ticks() == 30


def test_all_randomness_follows_the_seed():
    def draw(seed):
        boot(seed=seed)
        import numpy

        first = random.random(), numpy.random.rand()
        random.seed()
        numpy.random.seed()
        makers = random.Random, random.Random, numpy.random.default_rng, numpy.random.RandomState
        return {*first, random.random(), numpy.random.rand(), *(new().random() for new in makers)}

    assert len(draw(1)) == 8
    assert draw(1) == draw(1)
    assert not draw(1) & draw(2)
    assert random.Random(5).random() == 0.6229016948897019


def test_numpy_is_seeded_when_the_game_imports_it_and_not_loaded_before():
    boot(seed=3).open()
    assert not {"numpy", "PIL"} & set(sys.modules)
    import numpy

    assert numpy.random.rand() == numpy.random.RandomState(3).rand()


def test_a_fork_carries_on_with_the_same_numbers_and_loop():
    async def game():
        pid = machine.fork()
        await asyncio.create_task(asyncio.sleep(1))
        number = random.randrange(2, 250) + pygame.time.get_ticks() // 1000
        if pid == 0:
            pygame.quit()
            os._exit(number)
        return number, os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])

    machine = boot()
    machine.open()
    parent, child = asyncio.run(game())
    assert parent == child
