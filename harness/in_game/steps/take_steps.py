"""Taking a running game through steps: input, waits and changes of screen."""

import math
from collections.abc import Generator, Iterator
from functools import partial
from itertools import count

from harness.declare.scene import Leg, Targets
from harness.declare.spelling import literal, spell
from harness.declare.step_arguments import Place
from harness.declare.steps import (
    Drag,
    FunctionCall,
    Hold,
    Hover,
    InputStep,
    Key,
    Pad,
    Pinch,
    PointerStep,
    Release,
    Resize,
    Rotate,
    Scroll,
    Step,
    Tap,
    Type,
    Wait,
    needs_mouse,
)
from harness.devices import Device
from harness.in_game.driver import Driver, Frames
from harness.in_game.steps import gestures
from harness.in_game.steps.take_stills import StillTaker
from harness.in_game.steps.wait_for import GaveUp, Waiter
from harness.protocol import inputs
from harness.protocol.experiments import SETTLE_FRAMES
from harness.protocol.inputs import Pixel, TimedInput
from harness.protocol.messages import SeenDrag, TakenStep
from harness.support.errors import UsageError


class StepTaker:
    """Takes steps in the game that `driver` drives."""

    def __init__(self, driver: Driver, stills: StillTaker) -> None:
        self._driver, self.stills = driver, stills
        self._used_pointer = False
        self._held: dict[int, Place] = {}
        """Where each finger that `hold` has left down was put."""
        self._spare_fingers = count(1)  # Taps, drags and probes use 0.
        self.waiter = Waiter(driver)
        self._taken: list[tuple[TakenStep, Device, Leg]] = []
        self._next: int | None = None
        """The index of the scene's next step, once the opening frames have run."""
        self.drags: list[SeenDrag] = []

    @property
    def taken(self) -> Iterator[TakenStep]:
        """Each of the scene's own steps that has sent input, in the present device's pixels."""
        device = self._driver.start.device
        for step, taken_on, leg in self._taken:
            if taken_on == device:
                yield step
                continue
            to = partial(_same_place, leg, taken_on, device)
            yield step._replace(gesture=tuple(inputs.moved(timed, to) for timed in step.gesture))

    def reach_scene(self) -> Frames:
        """Run the opening frames and the scene's own steps, or what is left of them."""
        driver = self._driver
        scene, legs, finder = driver.start.scene, driver.player.legs, self.waiter.finder
        settings = scene.settings
        if self._next is None:
            driver.use_design(legs[0].design, legs[0].policy)
            if settings.start_size:
                yield from driver.frames(1)
                yield from self.take(Resize(None), ())
            opening = driver.player.opening_frames(settings.frames)
            yield from driver.frames(opening, ends_route=not driver.start.upto)
            self._next = 0
        later = Leg(driver.player.targets, scene.later_steps, scene.design, scene.policy)
        steps = [(step, leg) for leg in (*legs, later) for step in leg.steps]
        for index, (step, leg) in enumerate(steps[self._next : driver.start.upto], self._next):
            finder.step, self._next = index, index + 1
            driver.use_design(leg.design, leg.policy)
            if index == driver.start.stops_before:
                driver.player.targets = leg.targets  # They are those of the screen that shows.
                yield from self._prepare(step, leg.targets)
                return
            with self.stills.of_step(index, step):
                withhold, is_last = index == driver.start.withheld, self._next == driver.start.upto
                sent = yield from self.take(step, leg.targets, withhold, is_last)
            if isinstance(step, InputStep) and not isinstance(step, Release):  # Part of its hold.
                taken = TakenStep(index, _named_target(step), tuple(sent))
                self._taken.append((taken, driver.start.device, leg))
        finder.step = None
        driver.use_design(scene.design, scene.policy)

    def take(
        self, step: Step, targets: Targets, withhold: bool = False, ends_route: bool = False
    ) -> Generator[None, None, list[TimedInput]]:
        """Take a step, which may name `targets`, and give its input.

        To `withhold` it is only to move the pointer.
        """
        driver = self._driver
        if isinstance(step, Wait):
            if ends_route and not step.frames:
                driver.paint_from_now_on()
            if step.until is not None:
                yield from self.waiter.until_shown(step.until, step.limit)
            yield from driver.frames(step.frames, ends_route)
            return []
        sequence = yield from self._prepare(step, targets)
        without: inputs.Parts = "nothing" if isinstance(step, Hover) else "hover"
        watched, seen = _middle_moves(step, sequence), []
        for index, timed in enumerate(sequence):
            yield from driver.send(timed, without if withhold else "both")
            if index in watched:
                seen.append(driver.drawn())
        if len(seen) == 2:
            start, end = watched.values()
            self.drags.append(SeenDrag(start, end, *seen))
        # The last input's frame was the first.
        yield from driver.frames(SETTLE_FRAMES - 1, ends_route)
        return sequence

    def _prepare(self, step: Step, targets: Targets) -> Generator[None, None, list[TimedInput]]:
        """Do all of a step but send its input, and give that."""
        driver = self._driver
        driver.draw()
        driver.before_input()
        if isinstance(step, InputStep):
            self._used_pointer |= isinstance(step, PointerStep)
            driver.fake.windows.felt_pointer |= self._used_pointer
            sequence = yield from self._inputs(step, targets)
        elif isinstance(step, FunctionCall):
            step.function(driver.player.main)
            sequence = [TimedInput(None)]
        else:
            if not driver.start.steady and isinstance(step, Resize | Rotate):
                self._change_screen(step)
            # The pointer's old pixel is now another place, so a hover there would look stale.
            sequence = [TimedInput(inputs.PointerMove((0, 0)) if self._used_pointer else None)]
        return sequence

    def _inputs(self, step: InputStep, targets: Targets) -> Generator[None, None, list[TimedInput]]:
        touch = self._driver.touch
        if needs_mouse(step) and self._driver.device.pointer != "mouse":
            raise GaveUp(f"{spell(step)} needs a mouse, and this device has none")
        match step:
            case Tap(place, nth, limit, button):
                at = yield from self._aim(place, nth, targets, limit, alone=True)
                return (
                    inputs.timed_tap(at, touch) if button == "left" else gestures.click(at, button)
                )
            case Hover(place, nth, limit):
                at = yield from self._aim(place, nth, targets, limit, alone=True)
                return [TimedInput(inputs.PointerMove(at))]
            case Drag(start, end, frames, limit):
                press = yield from self._aim(start, None, targets, limit)
                lift = yield from self._aim(end, None, targets, limit)
                return gestures.drag(press, lift, frames, touch)
            case Hold(place, to, nth, limit):
                press = yield from self._aim(place, nth, targets, limit)
                rest = press if to is None else (yield from self._aim(to, None, targets, limit))
                self._held[finger := next(self._spare_fingers)] = place
                return gestures.hold(press, rest, touch, finger)
            case Release():
                return gestures.lift(self._let_go(step))
            case Pinch(place, factor, frames, limit):
                middle = yield from self._aim(place, None, targets, limit)
                fingers = next(self._spare_fingers), next(self._spare_fingers)
                strokes = gestures.pinch_strokes(middle, factor, self._driver.fake.screen.viewport)
                return gestures.pinch(dict(zip(fingers, strokes, strict=True)), frames, touch)
            case Scroll(place, x, y, limit):
                return gestures.scroll((yield from self._aim(place, None, targets, limit)), x, y)
            case Pad(controls, frames):
                press_pad = TimedInput(inputs.PadDown(controls), frames)
                return [press_pad, TimedInput(inputs.PadUp(controls))]
            case Key(key, frames):
                return [TimedInput(inputs.KeyDown(key), frames), TimedInput(inputs.KeyUp(key))]
            case Type(text):
                return [*(TimedInput(inputs.Character(one)) for one in text), TimedInput(None)]

    def _let_go(self, step: Release) -> list[int]:
        """The fingers that `step` lifts. Raises GaveUp if there is none."""
        wanted = step.place and _folded(step.place)
        fingers = [one for one, place in self._held.items() if wanted in (None, _folded(place))]
        if not fingers:
            held = " and ".join(map(literal, self._held.values()))
            instead = f"the only holds are at {held}" if held else "nothing is held"
            raise GaveUp(f"{spell(step)} has no finger to lift: {instead}")
        for finger in fingers:
            del self._held[finger]
        return fingers

    def _aim(
        self, place: Place, nth: int | None, targets: Targets, limit: int, alone: bool = False
    ) -> Generator[None, None, Pixel]:
        """The device pixel that a step aims at. Raises UsageError if it is off the screen.

        A place that is the step's `alone` is the same pixel of a fixed window on every device.
        """
        if isinstance(place, str):
            x, y = yield from self.waiter.middle_of(place, nth, targets, limit)
        else:
            x, y = self._driver.fake.screen.viewport.to_device(place)
        width, height = self._driver.fake.screen.size
        if not (0 <= x < width and 0 <= y < height):
            raise UsageError(f"a step cannot reach {place!r}, which is off this screen")
        self.stills.mark((x, y))
        if alone and (window := self._driver.own_window()):
            across, down = (math.floor(round(at, 6)) for at in window.to_design((x, y)))
            if 0 <= across < window.design[0] and 0 <= down < window.design[1]:
                return self._driver.on_device((across, down))
        self._driver.fake.windows.felt_device = True
        return int(x), int(y)

    def _change_screen(self, step: Resize | Rotate) -> None:
        driver = self._driver
        if isinstance(step, Rotate):
            driver.whole_device = driver.whole_device.turned()
            driver.change_device(driver.device.turned())
        else:
            (width, height), (across, down) = driver.whole_device.size, step.size or (1, 1)
            if across <= 1 and down <= 1:
                across, down = max(width * across, 1), max(height * down, 1)
            driver.change_device(driver.whole_device.window((int(across), int(down))))


def _middle_moves(step: Step, sequence: list[TimedInput]) -> dict[int, Pixel]:
    """Where a drag is when a quarter and three quarters done, by the index of that input.

    Between them, a game has taken hold of the thing, and has not yet dropped it.
    """
    if not isinstance(step, Drag):
        return {}
    sent = [(index, timed.input) for index, timed in enumerate(sequence)]
    moves = [(index, one.at) for index, one in sent if isinstance(one, inputs.PointerMove)]
    moves = moves[-step.frames :]
    return dict(moves[len(moves) * quarter // 4] for quarter in (1, 3))


def _same_place(leg: Leg, one: Device, other: Device, at: Pixel) -> Pixel:
    """The place on the `other` device, with its fraction, that shows what `at` does on `one`."""
    was, now = (device.screen(leg.design, leg.policy).viewport for device in (one, other))
    x, y = now.to_device(was.to_design((at[0] + 0.5, at[1] + 0.5)))
    return x - 0.5, y - 0.5  # type: ignore[return-value]


def _folded(place: Place) -> Place:
    return place.strip().casefold() if isinstance(place, str) else place


def _named_target(step: Step) -> str:
    return str(step.place) if isinstance(step, Tap) and isinstance(step.place, str) else ""
