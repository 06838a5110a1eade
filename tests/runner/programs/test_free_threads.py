"""A thread that cannot be made to take turns is told of, and one that can is not."""

import pytest

from tests.runner.programs.games import codes

GAME = """
import menu, socket, sys, threading, time
from harness.in_game.fake_pygame.threads import wait_budget

wait_budget.BUSY_SECONDS = wait_budget.IDLE_SECONDS = 0.2
ours, theirs = socket.socketpair()

def work():
    while True:
        {}

def start():
    threading.Thread(target=work, name="loader", daemon=True).start()

def press(point):
    if menu.PLAY.collidepoint(point) and not menu.playing:
        menu.press(point)
        start()

if not sys.argv[1:]:
    start()
menu.run((0, 0), press=press)
"""
WORK = {"spins": "pass", "blocks": "ours.recv(1)", "sleeps": "time.sleep(0.01)"}
FILES = {
    **{f"{id}.py": GAME.format(line) for id, line in WORK.items()},
    "scenes/all.py": "".join(f"{id} = game('{id}.py', ())\n" for id in WORK)
    + "on_a_tap = game('blocks.py', args=['later'])",
}


@pytest.mark.parametrize(
    ("id", "why"), [("spins", "worked for"), ("blocks", "was blocked"), ("on_a_tap", "was blocked")]
)
def test_the_cell_warns_and_does_not_count_as_repeatable(check, id, why):
    result = check(id)
    assert codes(result) == ["thread-racing"]
    assert f'"loader" ran freely, as it {why}' in result.findings[0].what
    assert "unstable" in result.not_checked


def test_a_thread_that_takes_its_turns_is_not_mentioned(check):
    result = check("sleeps")
    assert result.findings == []
    assert "unstable" not in result.not_checked
