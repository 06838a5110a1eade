"""Taking a running scene through its steps, and looking at it.

A Program owns the call stack, so everything here that takes time is a generator: each `yield`
lets one frame pass.
"""

from collections.abc import Iterator
from typing import TypeAlias

import pygame
from xxhash import xxh3_64_hexdigest

from harness.canvas import record
from harness.declare.scene import Targets
from harness.declare.steps import Drag, Key, Place, Resize, Rotate, Step, Tap, Type, Wait
from harness.devices import Device
from harness.devices.screen import Screen
from harness.in_game import isolation
from harness.in_game.fake_pygame import FakePygame
from harness.in_game.isolation import outside
from harness.in_game.program_player import ProgramPlayer
from harness.in_game.scene_player import ScenePlayer
from harness.protocol.messages import AfterStep, Feed, Observation, Start
from harness.protocol.trials import HELD_FRAMES, SETTLE_FRAMES, Pixel
from harness.support import limits
from harness.support.errors import UsageError, unknown
from harness.targets import Affine, Placed, Target

Frames: TypeAlias = Iterator[None]
Player: TypeAlias = ScenePlayer | ProgramPlayer

InputStep: TypeAlias = Tap | Drag | Key | Type

PATIENCE = 600
"""Frames to wait for a game that is busy, with a splash screen say, to read its input."""


class _MotionOnly:
    """Stands in for the machine during a withheld step."""

    def __init__(self, machine: FakePygame) -> None:
        self.move = self.press = machine.move

    def release(self, *_: object) -> None:
        pass

    key_down = key_up = type = release


class Driver:
    def __init__(self, start: Start, machine: FakePygame, player: Player) -> None:
        self.machine, self.player = machine, player
        self._scene, self._steady = start.scene, start.steady
        self._whole = start.device
        self.device = first_device(start)
        if start.keeps_presented:
            machine.keep_presented()
        self._pointed = False
        self._withheld = start.withheld
        self._trail: list[AfterStep] = []
        self._drawn_digest = ""
        self._drawn = record.Record()
        record.current = record.Record()

    @property
    def screen(self) -> Screen:
        return self.machine.screen

    def reach(self) -> Frames:
        """Run the opening frames and the scene's own steps."""
        settings = self._scene.settings
        if settings.start_size:
            yield from self.frames(1)
            yield from self.perform(Resize(None), ())
        frames = self.player.usual_frames if settings.frames is None else settings.frames
        yield from self.perform(Wait(max(frames, self._scene.is_program)), ())
        steps = [(step, leg.targets) for leg in self.player.legs for step in leg.steps]
        latest = None
        for index, (step, targets) in enumerate(steps):
            if isinstance(step, InputStep):
                self._note_trail(latest)
                latest = index, _named_target(step)
            yield from self.perform(step, targets, withhold=index == self._withheld)
        self._note_trail(latest)

    def _note_trail(self, step: tuple[int, str] | None) -> None:
        if step is not None:
            deeds = len(self.player.activated) + isolation.writes()
            self._trail.append(AfterStep(*step, self._window_digest(), deeds))

    def frames(self, count: int) -> Frames:
        """Let frames pass. Each is drawn, since a later one may show what an earlier one left."""
        for _ in range(count):
            yield
            self._draw()

    def perform(self, step: Step, targets: Targets, withhold: bool = False) -> Frames:
        """Take a step, which may name `targets`. To `withhold` it is only to move the pointer."""
        if isinstance(step, Wait):
            yield from self.frames(step.frames)
            return
        self._draw()
        outside.arm()
        machine = _MotionOnly(self.machine) if withhold else self.machine
        match step:
            case Tap(place):
                yield from self._press(machine, self._pixel(place, targets))
                machine.release()
            case Drag(start, end, frames):
                (x, y), (to_x, to_y) = self._pixel(start, targets), self._pixel(end, targets)
                yield from self._press(machine, (x, y))
                for share in (frame / frames for frame in range(1, frames + 1)):
                    machine.move((round(x + (to_x - x) * share), round(y + (to_y - y) * share)))
                    yield from self.frames(1)
                machine.release()
            case Key(key, frames):
                machine.key_down(key)
                yield from self._delivered(frames)
                machine.key_up(key)
            case Type(text):
                for character in text:
                    machine.type(character)
                    yield from self._delivered(1)
            case Resize() | Rotate():
                if not self._steady:
                    self._resize(step)
                if self._pointed:
                    # Its old pixel is now another place, so a hover there would look stale.
                    machine.move((0, 0))
        yield from self._delivered(SETTLE_FRAMES)

    def feed(self, feed: Feed) -> Frames:
        self.machine.keep_presented()  # Live input cannot be replayed.
        outside.arm()
        if feed.device:
            self._whole = feed.device
            self._change_to(feed.device)
        for verb, *arguments in feed.inputs:
            getattr(self.machine, verb)(*arguments)
        yield from self.frames(1)

    def _press(self, machine: FakePygame | _MotionOnly, at: Pixel) -> Frames:
        self._pointed = True
        if self.device.pointer != "touch":
            machine.move(at)
            yield from self._delivered(1)
        machine.press(at)
        yield from self._delivered(HELD_FRAMES)

    def _delivered(self, frames: int) -> Frames:
        """Let `frames` frames pass, counted from the one in which the game reads its input."""
        for _ in range(PATIENCE):
            yield from self.frames(1)
            if not self.machine.pending:
                break
        yield from self.frames(frames - 1)

    def _resize(self, step: Resize | Rotate) -> None:
        if isinstance(step, Rotate):
            self._whole = self._whole.turned()
            self._change_to(self.device.turned())
        else:
            (width, height), (across, down) = self._whole.size, step.size or (1, 1)
            if across <= 1 and down <= 1:
                across, down = max(width * across, 1), max(height * down, 1)
            self._change_to(self._whole.window((int(across), int(down))))

    def _change_to(self, device: Device) -> None:
        self.device, screen = device, device.screen(self._scene.design, self._scene.policy)
        self.machine.resize(screen)
        self.player.resized(screen)

    def _pixel(self, place: Place, targets: Targets) -> Pixel:
        if isinstance(place, str):
            known = {placed.name: placed for placed in reversed(self._placed(targets))}
            if place not in known:
                raise UsageError(f"a step names an {unknown('target', place, known)}")
            x, y = known[place].center
        else:
            x, y = self.screen.viewport.to_device(place)
        width, height = self.screen.size
        if not (0 <= x < width and 0 <= y < height):
            raise UsageError(f"a step cannot reach {place!r}, which is off this screen")
        return int(x), int(y)

    def _placed(self, targets: Targets) -> list[Placed]:
        declared = list(targets(self.screen) if callable(targets) else targets)
        if len(declared) > limits.TARGETS:
            raise UsageError(f"{len(declared):,} targets are past the limit of {limits.TARGETS:,}")
        for target in declared:
            if not isinstance(target, Target):
                raise UsageError(f'expected Target("name", (x, y, width, height)), not {target!r}')
        names, to_device = {target.name for target in declared}, Affine.of(self.screen.viewport)
        drawn = [placed for placed in self._drawn.targets if placed.name not in names]
        return [*(Placed(target, to_device) for target in declared), *drawn]

    def _draw(self) -> None:
        self.player.draw()
        if record.current and record.current.used:
            self._drawn, record.current = record.current, record.Record()
            self._drawn_digest = self._window_digest() if self._drawn.targets else ""
        elif self._drawn.targets and self._window_digest() != self._drawn_digest:
            self._drawn = record.Record()  # Something else has drawn over the canvas's screen.

    def _window_digest(self) -> str:
        window = self.machine.window()
        return xxh3_64_hexdigest(raw(window)) if window else ""

    def view(self) -> Observation:
        self._draw()
        machine = self.machine
        return Observation(
            self.device,
            self.screen,
            xxh3_64_hexdigest(raw(self.player.capture())),
            self._placed(self.player.targets),
            self._drawn.texts,
            machine.fixed_size if self._scene.is_program else None,
            tuple(self.player.activated),
            tuple(self._trail),
            machine.forkable,
            machine.used_sysfont,
            machine.cpu_dependent,
            f"pygame-ce {pygame.__version__}, SDL {pygame.version.SDL}",
        )


def _named_target(step: Step) -> str:
    return step.place if isinstance(step, Tap) and isinstance(step.place, str) else ""


def raw(surface: pygame.Surface) -> memoryview:
    return memoryview(surface.get_buffer())  # type: ignore[arg-type]


def first_device(start: Start) -> Device:
    """The device as the first frame finds it."""
    size = None if start.steady else start.scene.settings.start_size
    return start.device.window(size) if size else start.device
