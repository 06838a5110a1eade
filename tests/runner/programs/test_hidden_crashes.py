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

class Halt(RuntimeError):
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
    "signals_with_words": "try: raise Done('bye')\nexcept (KeyError, Done): sys.exit()",
    "signals_by_an_error_class": "try: raise Halt\nexcept Halt: sys.exit()",
    "signals_quit": "try: raise Done\nexcept Done: sys.exit()",
}
GUARDED = """
import logging, menu, os, pygame, sys, traceback

def work():
    return 1 / 0

def grumble():
    try: work()
    except Exception: traceback.print_exc()

def attempt(action, tell=print):
    try: action()
    except Exception as error: tell(error)

def load():
    open("missing.txt")

class GameOver(Exception):
    pass

def press(point):
    if menu.PLAY.collidepoint(point):
        {}

try:
    pygame.init()
    screen = pygame.display.set_mode((0, 0))
    while True:
        {}
        menu.frame(screen, pygame.event.get(), press)
except BaseException as error:
    {}
"""
# What a tap does, what each frame does, and how the script ends.
REPORTED = {
    "prints": ("work()", "pass", "traceback.print_exc()"),
    "logs": ("work()", "pass", "pygame.quit(); logging.exception('oh')"),
    "prints_then_exits": ("work()", "pass", "print(traceback.format_exc())\nsys.exit(0)"),
    "prints_the_message": ("work()", "pass", "print(error)\nsys.exit(0)"),
    "apologises": ("work()", "pass", "print('Sorry!', file=sys.stderr)"),
    "logs_to_a_file": ("work()", "pass", "logging.basicConfig(filename='x'); logging.error('oh')"),
    "only_quits": ("work()", "pass", "pygame.quit()"),
    "prints_within_the_loop": ("attempt(work); sys.exit()", "pass", "pass"),
    "says_nothing": ("work()", "pass", "pass"),
}
OTHER_ENDS = {
    "misses_a_file": ("load()", "pass", "print(error)"),
    "misses_its_own_error": ("raise GameOver('no level')", "pass", "print(error)"),
    "exits_at_once": ("work()", "pass", "os._exit(0)"),
    "fails_at_once": ("sys.exit(3)", "pass", "os._exit(1)"),
}
QUITS = {
    "prints_its_exit": ("sys.exit()", "pass", "traceback.print_exc()"),
    "prints_its_trip": ("pygame.quit()", "pass", "traceback.print_exc()"),
    "swallows_its_exit": ("sys.exit()", "pass", "pass"),
    "swallows_its_trip": ("pygame.quit()", "pass", "pass"),
    "always_grumbles": ("sys.exit()", "grumble()", "pass"),
    "exits_twice_like_pygame_menu": ("sys.exit(0)", "pass", "os._exit(1)"),
    "always_prints": ("sys.exit()", "attempt(work)", "pass"),
    "fails_to_save": ("attempt(load); sys.exit()", "pass", "print('Bye')"),
    "falls_back": ("attempt(work, lambda _: print('No scores')); sys.exit()", "pass", "pass"),
    "leaves_by_raising": ("raise GameOver(12)", "pass", "print(error)"),
    "prints_the_message_of_its_trip": ("pygame.quit()", "pass", "print(error)"),
}
ALL = CRASHES | LATE | SOUND
CATCHING = REPORTED | OTHER_ENDS | QUITS
FILES = {
    **{f"{id}.py": GAME.format(indent(dedent(act), "    ")) for id, act in ALL.items()},
    **{f"{id}.py": GUARDED.format(*parts) for id, parts in CATCHING.items()},
    "scenes/all.py": "".join(f"{id} = game('{id}.py')\n" for id in [*ALL, *CATCHING])
    + "".join(f"{id}_at_launch = game('{id}.py', (), args=['now'], frames=9)\n" for id in CRASHES),
}


@pytest.mark.parametrize("id", [*CRASHES, *LATE, *REPORTED, *(f"{id}_at_launch" for id in CRASHES)])
def test_the_cell_fails_with_the_traceback(check, id):
    result = check(id)
    assert codes(result) == ["crashed"]
    assert "ZeroDivisionError" in result.findings[0].message
    assert "return 1 / 0" in result.findings[0].output


@pytest.mark.parametrize(
    ("id", "cause"),
    [
        ("misses_a_file", "missing.txt"),
        ("misses_its_own_error", "no level"),
        ("exits_at_once", "1 / 0"),
        ("fails_at_once", "status 1"),
    ],
)
def test_other_ends_are_crashes_with_their_causes(check, id, cause):
    (finding,) = check(id).findings
    assert finding.code == "crashed"
    assert cause in finding.message + finding.output


@pytest.mark.parametrize("id", [*SOUND, *QUITS])
def test_an_exception_that_the_game_deals_with_is_no_crash(check, id):
    assert check(id).findings == []
