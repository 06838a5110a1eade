"""Crashes that the main loop outlives or that an exit covers up, each beside its sound twin."""

from textwrap import dedent, indent

import pytest

from tests.runner.programs.games import codes

GAME = """
import _thread, asyncio, menu, pygame, sys, threading, time
from concurrent.futures import ThreadPoolExecutor
kept = []

def work(delay=0):
    time.sleep(delay)
    return 1 / 0

async def task(delay=0):
    await asyncio.sleep(delay)
    return 1 / 0

class Done(Exception):
    pass

def act():
{}

def press(point):
    if menu.PLAY.collidepoint(point):
        menu.press(point)
        act()

async def main():
    pygame.init()
    screen = pygame.display.set_mode((0, 0))
    if sys.argv[1:]:
        act()
    while True:
        menu.frame(screen, pygame.event.get(), press)
        await asyncio.sleep(0)

asyncio.run(main())
"""
CRASHES = {
    "thread": "threading.Thread(target=work).start()",
    "logged": "threading.excepthook = print; threading.Thread(target=work).start()",
    "raw_thread": "_thread.start_new_thread(work, ())",
    "dropped_future": "ThreadPoolExecutor().submit(work)",
    "kept_future": "kept.append(ThreadPoolExecutor().submit(work))",
    "dropped_task": "asyncio.create_task(task())",
    "kept_task": "kept.append(asyncio.create_task(task()))",
    "exit_in_finally": "try: work()\nfinally: pygame.quit(); sys.exit()",
    "exit_in_except": "try: work()\nexcept Exception: sys.exit(0)",
}
LATE = {
    "late_thread": "threading.Thread(target=work, args=[0.5]).start()",
    "late_future": "kept.append(ThreadPoolExecutor().submit(work, 0.5))",
    "late_task": "kept.append(asyncio.create_task(task(0.5)))",
}
SOUND = {
    "ends": "threading.Thread(target=sys.exit).start()",
    "read_future": "ThreadPoolExecutor().submit(work).exception()",
    "read_task": "asyncio.create_task(task()).add_done_callback(lambda done: done.exception())",
    "signals_quit": "try: raise Done\nexcept Done: sys.exit()",
}
ALL = CRASHES | LATE | SOUND
FILES = {
    **{f"{id}.py": GAME.format(indent(dedent(act), "    ")) for id, act in ALL.items()},
    "scenes/all.py": "".join(f"{id} = game('{id}.py')\n" for id in ALL)
    + "".join(f"{id}_at_launch = game('{id}.py', (), args=['now'], frames=9)\n" for id in CRASHES),
}


@pytest.mark.parametrize("id", [*CRASHES, *LATE, *(f"{id}_at_launch" for id in CRASHES)])
def test_the_cell_fails_with_the_traceback(check, id):
    result = check(id)
    assert codes(result) == ["crashed"]
    assert "ZeroDivisionError" in result.findings[0].message
    assert "return 1 / 0" in result.findings[0].output


@pytest.mark.parametrize("id", SOUND)
def test_an_exception_that_the_game_deals_with_is_no_crash(check, id):
    assert check(id).findings == []
