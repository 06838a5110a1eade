"""`FakePygame`, through which the harness sets a game's device, sends input and takes pictures."""

import _thread
import os
import random
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from harness.canvas import watching
from harness.declare.pad_controls import pad_controls
from harness.declare.within import Within
from harness.devices.screen import Screen
from harness.in_game.fake_pygame import time_functions
from harness.in_game.fake_pygame.audio.mixer import Mixer
from harness.in_game.fake_pygame.clock import MILLISECOND, Clock
from harness.in_game.fake_pygame.display import window_class
from harness.in_game.fake_pygame.display.display_module import FakeDisplay
from harness.in_game.fake_pygame.display.window_manager import WindowManager
from harness.in_game.fake_pygame.events import Events
from harness.in_game.fake_pygame.input.gamepad import Gamepad
from harness.in_game.fake_pygame.input.keyboard import Keyboard, key_codes
from harness.in_game.fake_pygame.input.mouse import Mouse
from harness.in_game.fake_pygame.lifecycle import Lifecycle
from harness.in_game.fake_pygame.system.asyncio_forks import keeping_asyncio
from harness.in_game.fake_pygame.system.randomness import Randomness
from harness.in_game.observers import drawing
from harness.protocol.curves import Curve
from harness.protocol.drawn import Drawn
from harness.protocol.inputs import OtherButton, Pixel, TouchParts
from harness.support.systems import CAN_FORK
from harness.targets import Affine
from harness.viewport import Design, Policy, Size, Viewport

if TYPE_CHECKING:
    from harness.devices import Device, Pointer


class FakePygame:
    """Replaces pygame's display, input, audio and time, and lets the harness control them.

    Making one patches the whole process, for good. Do so before the game imports anything.
    """

    _installed = False

    def __init__(self) -> None:
        if FakePygame._installed:
            raise RuntimeError("this process already has a FakePygame")
        FakePygame._installed = True
        drawing.install()
        watching.observer = drawing
        self._clock = Clock()
        self._randomness = Randomness()
        self._events = Events(self._clock)
        self._manager = WindowManager(self._clock, self._events)
        self._mouse = Mouse(self._events, self._manager, self._clock)
        self._display = FakeDisplay(self._manager, on_init=self._mouse.read_hints)
        self._keyboard = Keyboard(self._events, self._manager)
        self._gamepad = Gamepad(self._events, self._manager)
        Mixer(self._clock, self._events)
        self._lifecycle = Lifecycle(self._close_windows, on_quit=self._gamepad.quit)
        window_class.install(self._manager, self._display)
        time_functions.install(self._clock)

    def boot(
        self,
        screen: Screen,
        design: Design | None,
        policy: Policy,
        *,
        pointer: "Pointer",
        fps: int,
        seed: int,
        on_frame: Callable[[], None] | None,
        device: "Device | None" = None,
        fonts: Sequence[Path] = (),
        gamepad: bool = False,
    ) -> None:
        """Start afresh on a device. `on_frame` is called in the game's stack as each frame ends."""
        self._clock.reset(fps, on_frame)
        if on_frame:
            self._lifecycle.stop_for_program()
        self._randomness.reset(seed)
        self._events.reset()
        desktop, density = (device.is_desktop, device.density) if device else (False, 1)
        self._manager.reset(screen, design, policy, desktop, density)
        self._display.reset()
        self._mouse.reset(touch=pointer == "touch")
        self._keyboard.reset()
        self._gamepad.reset(plugged=gamepad)
        self._lifecycle.reset(fonts)

    def _close_windows(self) -> None:
        window_class.keep_from_collection()
        self._events.quit()
        self._display.reset()
        for window in list(self._manager.windows):
            self._manager.close(window)
        self._mouse.forget_hints()

    def forget_hints(self) -> None:
        """Read SDL's environment variables again when the game next starts the display."""
        self._mouse.forget_hints()

    # Scenes, which have no window or loop of their own.

    def open(self) -> pygame.Surface:
        """Initialise pygame, and return a black display surface of the screen's size."""
        self._lifecycle.start_for_scenes()
        return self._display.open_for_scene()

    def announce_gamepad(self) -> None:
        """Tell of the gamepad again: a Scene is set up after the first events have been dropped."""
        self._gamepad.announce_again()

    def end_frame(self) -> None:
        """Move the clock on by one frame."""
        self._clock.step()

    # The screen.

    @property
    def screen(self) -> Screen:
        """The screen, whose viewport says where the design should lie in the game's window."""
        return self._manager.screen_as_used()

    def keep_presented(self) -> None:
        """Copy each flip from now on, so that later drawing cannot be taken for it."""
        self._manager.keep_presented()

    @property
    def guessed(self) -> bool:
        """Whether a picture has been given that may hold drawing which was never presented.

        That takes a frame that is not flipped whole, after one that was. Run the game again with
        `keep_presented` to get the true one.
        """
        return self._manager.guessed

    def capture(self) -> pygame.Surface:
        """What the screen shows, as XRGB. Valid until the game runs again."""
        return self._manager.capture()

    def window(self) -> pygame.Surface | None:
        """The game's picture before it is scaled to the screen; None until it presents one."""
        return self._manager.picture()

    def drawn(self, text_only: bool = False, with_lost: bool = False) -> Drawn:
        """The list of what the screen shows. `text_only` leaves out the images and shapes."""
        window, screen = self._manager.front, self.screen
        source = self._manager.listed(window) if window else drawing.ShownItems()
        to_screen = Affine.of(self._manager.shown(window)) if window else Affine()
        stage = screen.viewport.stage
        return drawing.read(source, screen.size, to_screen, stage, text_only, with_lost)

    def note_guess(self) -> None:
        """Say that what has been given out may be wrong, so that the game is run again."""
        self._manager.guessed = True

    def mark_unpainted(self) -> None:
        """Set the spare byte of each of the window's pixels to `UNPAINTED`."""
        if window := self._manager.front:
            window.mark_unpainted()

    def stage_within(self, within: Within | None) -> Screen:
        """Have the policy apply in that part of the screen, until the next `boot`. Gives it."""
        self._manager.within = within
        return self.resize(self._manager.screen) if within else self._manager.screen

    def resize(self, screen: Screen) -> Screen:
        """Change the screen, and give it as staged. Windows follow in the game's next pump."""
        self._manager.change_screen(screen)
        return self._manager.screen

    @property
    def shown(self) -> Viewport | None:
        """How `window()` lies on the screen."""
        window = self._manager.front
        return self._manager.shown(window) if window else None

    @property
    def fixed_size(self) -> Size | None:
        """The size of a window that ignores the screen."""
        window, screen = self._manager.front, self._manager.screen.size
        if window is None or window.size == self._manager.maximised_size(window):
            return None
        # A resizable window may answer each resize with a size of its own choosing.
        chooses = window.settled and not window.scaled and not window.fullscreen
        insists = chooses and set(window.size).isdisjoint(screen)
        return window.size if insists or not window.follows_screen else None

    @property
    def consulted(self) -> bool:
        """Whether the game has asked about the screen, or opened a window, since `boot`."""
        return self._manager.consulted

    @property
    def refusal(self) -> str | None:
        """The message of `Unsupported`, in case the game swallowed it."""
        return self._manager.refusal

    @property
    def renderer(self) -> str:
        """The name and version of what draws the game's OpenGL. Empty if it uses none."""
        return self._manager.gl_renderer

    @property
    def windows(self) -> WindowManager:
        """The window system, for what must know how the game's window lies on the screen."""
        return self._manager

    @property
    def free_threads(self) -> dict[str, str]:
        """Why each thread that did not keep to its turns was left to run, by its name."""
        return dict(self._clock.threads.out_of_turn)

    def follows_quit(self, error: BaseException) -> bool:
        """Whether `error` arose after the game closed its display, and did not lead to that."""
        return not pygame.display.get_init() and error is not self._lifecycle.quit_during

    @property
    def used_sysfont(self) -> bool:
        """Whether the game has asked for a system font by name."""
        return self._lifecycle.used_sysfont

    @property
    def cpu_dependent(self) -> tuple[Curve, ...]:
        """The curves that the game has drawn, whose pixels differ between CPU families."""
        return self._lifecycle.cpu_dependent

    # Input, in device pixels. It reaches the game inside its next pump.

    def use_pointer(self, touch: bool) -> None:
        """Go on as if the device had always had a touch screen, or a mouse."""
        self._mouse.become(touch)

    def move(self, at: Pixel, finger: int = 0) -> None:
        """Move the mouse, or drag the finger, to `at`."""
        self._mouse.move(at, finger)

    def press(self, at: Pixel, parts: TouchParts = "both", finger: int = 0) -> None:
        """Press at `at`. `parts` can keep to the finger's or the mouse's events of a touch."""
        self._mouse.press(at, parts, finger)

    def release(self, finger: int = 0) -> None:
        """Lift the finger, or release the mouse button."""
        self._mouse.release(finger)

    def press_button(self, at: Pixel, button: OtherButton) -> None:
        """Move the mouse to `at`, and press its middle or right button."""
        self._mouse.press_button(at, button)

    def release_button(self, button: OtherButton) -> None:
        """Release the mouse's middle or right button."""
        self._mouse.release_button(button)

    def turn_wheel(self, at: Pixel, x: int, y: int, unscaled: bool = False) -> None:
        """Move the mouse to `at`, and turn its wheel by that many notches."""
        self._mouse.turn_wheel(at, x, y, unscaled)

    def pad(self, controls: str, down: bool) -> None:
        """Press or release the gamepad's `controls`, such as "lb+a"."""
        self._gamepad.send(pad_controls(controls), down)

    def forget_clicks(self) -> None:
        """Have the next press count as a single click, however soon it follows the last."""
        self._mouse.forget_clicks()

    def key_down(self, key: int | str) -> None:
        """Press a key or a combination: `pygame.K_s`, "s" or "ctrl+s"."""
        self._keyboard.down(key_codes(key))

    def key_up(self, key: int | str) -> None:
        """Release a key or a combination."""
        self._keyboard.up(key_codes(key))

    def type(self, character: str) -> None:
        """Press and release the keys that type one character."""
        self._keyboard.type(character)

    @property
    def pending(self) -> bool:
        """Whether any input has yet to be delivered."""
        return bool(self._events.input)

    @property
    def event_readers(self) -> tuple[str, ...]:
        """Two lines of the game that both empty the event queue in each frame, or none."""
        return self._events.readers.rivals()

    def stop_noting_event_readers(self) -> None:
        """Spare each frame that work, in a game whose `event_readers` will not be asked for."""
        self._events.notes_readers = False

    # What the game's next frames may depend on, besides its own data.

    @property
    def influences(self) -> int | None:
        """How often it has read the time or used the mixer. None if more may happen by itself."""
        is_alone = self._clock.game_has_loop and not _thread._count()
        return self._clock.times_read if is_alone and not self._events.may_get_more else None

    @property
    def milliseconds(self) -> int:
        """The time since `boot`."""
        return self._clock.now // MILLISECOND

    @property
    def queued_events(self) -> list[pygame.Event]:
        """The events that the game has yet to take."""
        return self._events.queued

    # Forks.

    @property
    def forkable(self) -> bool:
        """Whether `fork` is safe: the system has it, and no other thread is running."""
        return CAN_FORK and _thread._count() == 0

    def fork(self) -> int:
        """`os.fork`, but the child keeps its random numbers and its asyncio loop and tasks."""
        state = random.getstate()
        with keeping_asyncio():
            pid: int = os.fork()  # type: ignore[attr-defined, unused-ignore]
        if pid == 0:
            random.setstate(state)
        return pid
