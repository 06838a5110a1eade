"""The controls of a running game: letting frames pass, sending input and changing the screen.

A Program owns the call stack, so everything that takes time is a generator: each `yield` lets
one frame pass.
"""

from collections.abc import Iterator
from typing import TypeAlias

from harness.devices import Device
from harness.in_game.fake_pygame import FakePygame
from harness.in_game.isolation import other_programs
from harness.in_game.observers import drawing
from harness.in_game.players.player import GamePlayer
from harness.in_game.route_pixels import RoutePixels
from harness.in_game.send_input import send_input
from harness.protocol.drawn import Drawn
from harness.protocol.inputs import INPUT_WAIT_FRAMES, Parts, Pixel, TimedInput, only
from harness.protocol.messages import Feed, Start
from harness.viewport import Design, Policy, Viewport

Frames: TypeAlias = Iterator[None]


class Driver:
    """Drives the game that `player` runs, as `start` asked for it."""

    def __init__(self, start: Start, fake: FakePygame, player: GamePlayer) -> None:
        self.start, self.fake, self.player = start, fake, player
        self.device = start.first_device
        """The device as the game has it now, which may be a window on `whole_device`."""
        self.whole_device = start.device
        self._design, self._policy = start.scene.design, start.scene.policy
        self.frames_run = 0
        if start.keeps_presented:
            fake.keep_presented()
        self._skims = not start.keeps_presented
        """Whether busy frames that nobody looks at may go unwatched."""
        self.route_pixels: RoutePixels | None = None
        """It is set while frames on the way to a scene may go unpainted."""

    @property
    def touch(self) -> bool:
        """Whether the pointer is a finger."""
        return self.device.pointer == "touch"

    def go_on(self, start: Start) -> None:
        """Carry on a parked game for `start`, perhaps on a device that it cannot tell apart."""
        self.start = start
        was, device = self.device, start.device
        self.device = self.whole_device = device
        if device.pointer != was.pointer:
            self.fake.use_pointer(self.touch)
        if not device.is_but_for_pointer(was):
            screen = device.screen(self._design, self._policy)
            self.fake.windows.move_to(screen, device.is_desktop, device.density)

    def own_window(self) -> Viewport | None:
        """How a fixed window lies on the screen, if steps can work in its own pixels.

        They then go the same way on every device. If they cannot, this notes that they may not.
        """
        windows, scene = self.fake.windows, self.start.scene
        window, viewport = windows.front, self.fake.screen.viewport
        is_fitted = self._policy == "fit" and windows.within is None
        is_fixed = window and not (window.follows_screen or window.pygame_window)
        # A variant knows its labels by their places on the screen.
        is_whole = window and window.size == viewport.design == self._design
        if is_fitted and is_fixed and is_whole and not (scene.original or scene.is_original):
            return viewport
        windows.felt_device = True
        return None

    def on_device(self, at: Pixel) -> Pixel:
        """The place on the screen at which the game sees a tap on that pixel of its own window."""
        windows = self.fake.windows
        if (window := windows.front) is None:
            return at
        x, y = logical.to_window(at) if (logical := windows.logical(window)) else at
        across, down = windows.window_place(window).to_device((x + 0.5, y + 0.5))
        # A fraction is kept: where the window is scaled down, no whole device pixel would do.
        return across - 0.5, down - 0.5  # type: ignore[return-value]

    def draw(self) -> None:
        """Make sure that the present frame has been drawn."""
        self.player.draw()

    def drawn(
        self, text_only: bool = False, in_window: bool = False, with_lost: bool = False
    ) -> Drawn:
        """The list of what the present frame shows. Among sprites, `text_only` is far quicker.

        `in_window` gives it in the pixels of the game's own window, and not in the screen's.
        Otherwise `with_lost` adds the texts of which nothing shows.
        """
        windows = self.fake.windows
        if in_window and windows.front:
            drawn = drawing.read(windows.listed(windows.front), text_only=text_only)
        else:
            drawn = self.fake.drawn(text_only, with_lost)
        if self._skims and "unwatched" in drawn.unseen:
            self.fake.note_guess()  # It shows an earlier frame, as the backdrop of a pause may.
        return drawn

    def frames(self, count: int, ends_route: bool = False) -> Frames:
        """Let frames pass. Each is drawn, since a later one may show what an earlier one left."""
        for left in reversed(range(count)):
            drawing.watch(not (left and self._skims))
            if ends_route and not left:
                self.paint_from_now_on()
            if self.route_pixels:
                self.route_pixels.begin_frame()
            yield
            self.frames_run += 1
            self.draw()

    def paint_from_now_on(self) -> None:
        """Say that any frame from now on may be the scene's own."""
        if self.route_pixels:
            self.route_pixels.paint_from_now_on()

    def before_input(self) -> None:
        """Call ahead of each step, tap or frame of live input."""
        other_programs.arm()
        self.player.before_input()

    def send(self, timed: TimedInput, parts: Parts = "both") -> Frames:
        """Send `parts` of an input, and let its frames pass."""
        send_input(self.fake, only(parts, timed.input))
        for _ in range(INPUT_WAIT_FRAMES if timed.frames else 0):
            yield from self.frames(1)
            if not (timed.awaited and self.fake.pending):
                break
        yield from self.frames(timed.frames - 1)

    def feed(self, feed: Feed) -> Frames:
        """Send live input, and run one frame."""
        self.fake.keep_presented()  # Live input cannot be replayed.
        self._skims = False
        self.before_input()
        if feed.device:
            self.whole_device = feed.device
            self.change_device(feed.device)
        for input in feed.inputs:
            send_input(self.fake, input)
        yield from self.frames(1)

    def use_design(self, design: Design | None, policy: Policy) -> None:
        """Go by this design and policy from now on. The game is told nothing."""
        if (design, policy) != (self._design, self._policy):
            self._design, self._policy = design, policy
            self.fake.windows.redesign(self.device.screen(design, policy), design, policy)

    def change_device(self, device: Device) -> None:
        """Give the game the screen of `device`."""
        self.device, screen = device, device.screen(self._design, self._policy)
        self.player.resized(self.fake.resize(screen))
