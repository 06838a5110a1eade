"""Frames are left out only where they would have shown nothing new, wherever a game keeps count."""

from textwrap import indent

import pytest

from harness.declare.settings import Settings
from harness.devices import Device
from harness.protocol.experiments import Experiment
from harness.protocol.inputs import TimedInput
from harness.runner import Game, Runner

GAME = """
import collections, dataclasses, enum, functools, itertools, os, random, sys, time
import pygame
pygame.init()
window, clock, font = pygame.display.set_mode((120, 100)), pygame.Clock(), pygame.Font(None, 20)
def show(is_late=False, events=None):
    global dt
    events = pygame.event.get() if events is None else events
    show.was_late = show.was_late or is_late or any(e.type == pygame.USEREVENT for e in events)
    window.fill("navy")
    window.blit(font.render("Late" if show.was_late else "Early", True, "white"), (9, 9))
    pygame.display.flip()
    dt = clock.tick(60)
show.was_late = False
{setup}
while True:
{frame}
"""
COUNTER = "class Counter:\n {}\n def late(self):\n  self.n += 1\n  return self.n > 50\n"

STILL = {
    "plain": ("", "show()"),
    "made_anew": ("", "button = pygame.Rect(1, 2, 3, 4), pygame.Surface((9, 9)); show()"),
    "objects": (
        "Mode = enum.Enum('Mode', 'A B'); group = pygame.sprite.Group(pygame.sprite.Sprite())\n"
        "with open(__file__) as file: mode = Mode.A",
        "group.update(); show(mode is Mode.B or not file)",
    ),
    "opening_a_font": ("", "font = pygame.font.SysFont('Arial', 20, bold=True); show()"),
    "after_a_for_loop": ("", "for _ in range(3): pass\nshow()"),
    "setting_a_volume": (
        "",
        "pygame.mixer.init(); pygame.Sound(buffer=bytes(64)).set_volume(0.5); show()",
    ),
    "asking_after_a_loop": (
        "pygame.Sound(buffer=bytes(160_000)).play(-1)",
        "show(not pygame.mixer.get_busy())",
    ),
    "called_in_a_for_loop": ("def menu():\n while True: show()\nfor _ in range(2): menu()", "pass"),
}
CHANGING = {
    "in_a_global": ("n = 0", "n += 1; show(n > 50)"),
    "in_a_local": ("def loop(n):\n while True: n += 1; show(n > 50)", "loop(0)"),
    "in_an_attribute": (COUNTER.format("n = 0") + "c = Counter()", "show(c.late())"),
    "in_a_slot": (COUNTER.format("__slots__ = 'n',") + "c = Counter(); c.n = 0", "show(c.late())"),
    "in_a_class": ("class A: n = 0\nclass B(A): pass", "A.n += 1; show(B.n > 50)"),
    "in_a_closure": (
        "def make(n):\n def late(): nonlocal n; n += 1; return n > 50\n return late\nf = make(0)",
        "show(f())",
    ),
    "in_a_cache": (
        COUNTER.format("n = 0") + "only = functools.cache(Counter)",
        "show(only().late())",
    ),
    "in_a_bounded_cache": (
        COUNTER.format("n = 0") + "only = functools.lru_cache(Counter)",
        "show(only().late())",
    ),
    "in_a_metaclass": (
        COUNTER.format("n = 0") + "class Meta(type): only = Counter()\nA = Meta('A', (), {})",
        "show(A.only.late())",
    ),
    "in_the_builtins": (
        COUNTER.format("n = 0") + "sys.modules['builtins'].only = Counter()",
        "show(only.late())",
    ),
    "in_a_default": ("def late(seen=[]): seen.append(0); return seen[50:]", "show(late())"),
    "in_a_partial": ("f = functools.partial(list.pop, [0] * 999 + [1] + [0] * 50)", "show(f())"),
    "in_an_imported_module": (
        "def late(): import tally; tally.n += 1; return tally.n > 50",
        "show(late())",
    ),
    "by_a_computed_name": (
        "class A: pass\na, name = A(), 'n'.upper()",
        "setattr(a, name, getattr(a, name, 0) + 1); show(getattr(a, name) > 50)",
    ),
    "in_an_iterator": ("it = itertools.count()", "show(next(it) > 50)"),
    "in_a_generator": ("it = (False for _ in range(50))", "show(next(it, True))"),
    "in_a_for_loop": ("for _ in [None] * 50: show()", "show(True)"),
    "late_in_a_long_for_loop": (
        "for _ in [None] * 50:\n" + " n = 1\n" * 300 + " show()",
        "show(1)",
    ),
    "in_a_rect": ("r = pygame.Rect(0, 0, 1, 1)", "r.move_ip(1, 0); show(r.x > 50)"),
    "in_an_alpha": (
        "s = pygame.Surface((1, 1), pygame.SRCALPHA)",
        "s.set_alpha(s.get_alpha() - 1); show(s.get_alpha() < 200)",
    ),
    "in_a_pixel": (
        "s = pygame.Surface((1, 1))",
        "s.fill((1, 1, 1), special_flags=pygame.BLEND_ADD); show(s.get_at((0, 0)).r > 50)",
    ),
    "in_a_ring_of_surfaces": (
        "ring = collections.deque(pygame.Surface((1, 1)) for _ in range(50))\n"
        "last = hash(ring[-1])",
        "ring.rotate(-1); show(hash(ring[0]) == last)",
    ),
    "in_a_file": (
        "def late():\n with open('n', 'a') as f: f.write('x'); return f.tell() > 50",
        "show(late())",
    ),
    "in_an_event": (
        "pygame.event.post(pygame.Event(999, n=0))\n"
        "def late():\n n = pygame.event.get(999)[0].n\n"
        " pygame.event.post(pygame.Event(999, n=n + 1)); return n > 50",
        "show(late(), events=[])",
    ),
    "by_the_clock": ("", "show(pygame.time.get_ticks() > 900)"),
    "by_the_date": ("end = time.time() + 0.9", "show(time.time() > end)"),
    "by_a_timer": ("pygame.time.set_timer(pygame.USEREVENT, 900)", "show()"),
    "by_a_wait": ("show(); pygame.event.clear(); pygame.event.wait(900)", "show(True)"),
    "by_the_end_of_a_sound": (
        "pygame.Sound(buffer=bytes(160_000)).play().set_endevent(pygame.USEREVENT)",
        "show()",
    ),
    "by_a_busy_mixer": (
        "pygame.Sound(buffer=bytes(160_000)).play()",
        "show(not pygame.mixer.get_busy())",
    ),
    "in_a_volume": (
        "s = pygame.Sound(buffer=bytes(64))",
        "s.set_volume(s.get_volume() - 1 / 128); show(s.get_volume() < 0.5)",
    ),
    "by_chance": ("random.seed(5)", "show(random.random() < 0.01)"),
    "by_the_systems_chance": ("", "show(os.urandom(1)[0] < 3)"),
    "by_a_thread": (
        "import threading; done = []; threading.Timer(0.9, done.append, [1]).start()",
        "show(bool(done))",
    ),
    "by_the_frame_rate": (
        "for _ in range(9): show()\nslow = pygame.Clock()",
        "slow.tick(); show(slow.get_fps() > 0)",
    ),
    "printing_elsewhere": ("sys.stdout = open(1, 'w', 1)", "print('again'); show()"),
    "printing": ("", "print('again'); show()"),
}
IDLE = Experiment(((TimedInput(None),),), follow=120, paints="nothing")


@pytest.fixture(scope="module")
def follow(tmp_path_factory):
    """Gives the trace of a game that is left alone, and how many frames it has run by then."""
    root, games = tmp_path_factory.mktemp("standstill"), STILL | CHANGING
    (root / "scenes").mkdir()
    (root / "tally.py").write_text("n = 0")
    for name, (setup, frame) in games.items():
        (root / f"{name}.py").write_text(GAME.format(setup=setup, frame=indent(frame, " ")))
    lines = (f"{name} = Program('{name}.py', design=(120, 100))" for name in games)
    (root / "scenes/all.py").write_text("\n".join(["from harness import Program", *lines]))
    runner = Runner(root)
    scenes = {one.source: one for one in runner.describe(["scenes/all.py"], Settings())}

    def follow(name, skips):
        game = Game(runner, scenes[name], Device(id="plain", size=(120, 100)), take=0)
        answers, aside = [], game._aside
        game._aside = lambda command: answers.append(aside(command)) or answers[-1]
        return game.attempt(IDLE._replace(skips_standstill=skips)), answers[-1].value

    yield follow
    runner.close()


@pytest.mark.parametrize("name", STILL)
def test_a_game_that_stands_still_is_not_run_on(follow, name):
    (quick, few), (whole, many) = follow(name, skips=True), follow(name, skips=False)
    assert quick == whole
    assert few < many - 100


@pytest.mark.parametrize("name", CHANGING)
def test_a_change_that_is_on_its_way_is_still_seen(follow, name):
    (quick, _), (whole, _) = follow(name, skips=True), follow(name, skips=False)
    assert whole.samples[1].digest != whole.samples[-1].digest or whole.output
    assert quick == whole
