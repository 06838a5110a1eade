"""The machine as the harness drives it."""

import _thread
import os
import random
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from harness.devices.screen import Screen
from harness.in_game.fake_pygame import surfaces, timekeeping, windows
from harness.in_game.fake_pygame.clock import Clock
from harness.in_game.fake_pygame.display import Display
from harness.in_game.fake_pygame.events import Events
from harness.in_game.fake_pygame.keyboard import Keyboard, chord
from harness.in_game.fake_pygame.logical import Pixel
from harness.in_game.fake_pygame.mixer import Mixer
from harness.in_game.fake_pygame.pointer import Mouse, Parts
from harness.in_game.fake_pygame.randomness import Randomness
from harness.in_game.fake_pygame.system import System
from harness.in_game.fake_pygame.window_manager import WindowManager
from harness.protocol import environment
from harness.protocol.curves import Curve
from harness.viewport import Design, Policy, Size, Viewport

if TYPE_CHECKING:
    from harness.devices import Device, Pointer


class FakePygame:
    """Making one patches the whole process, for good. Do so before the game imports anything."""

    UNPAINTED = environment.UNPAINTED
    ENVIRONMENT = environment.ENVIRONMENT
    _installed = False

    def __init__(self) -> None:
        if FakePygame._installed:
            raise RuntimeError("this process already has a machine")
        FakePygame._installed = True
        surfaces.keep_freed_memory()
        self._clock = Clock()
        self._randomness = Randomness()
        self._events = Events(self._clock)
        self._host = WindowManager(self._clock, self._events)
        self._mouse = Mouse(self._events, self._host, self._clock)
        self._display = Display(self._host, on_init=self._mouse.read_hints)
        self._keyboard = Keyboard(self._events, self._host)
        self._mixer = Mixer(self._clock, self._events)
        self._system = System(on_display_quit=self._close_windows)
        windows.install(self._host, self._display)
        timekeeping.install(self._clock)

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
    ) -> None:
        """Start afresh on a device. `on_frame` is called in the game's stack as each frame ends."""
        self._clock.reset(fps, on_frame)
        self._randomness.reset(seed)
        self._events.reset()
        desktop, density = (device.is_desktop, device.density) if device else (False, 1)
        self._host.reset(screen, design, policy, desktop, density)
        self._display.reset()
        self._mouse.reset(touch=pointer == "touch")
        self._keyboard.reset()
        self._mixer.reset()
        self._system.reset(fonts)

    def _close_windows(self) -> None:
        windows.bury()
        self._events.quit()
        self._display.reset()
        self._host.panes.clear()
        self._mouse.forget_hints()

    def forget_hints(self) -> None:
        """Read SDL's environment variables again when the game next starts the display."""
        self._mouse.forget_hints()

    # Scenes, which have no window or loop of their own.

    def open(self) -> pygame.Surface:
        """Initialise pygame, and return a black display surface of the screen's size."""
        self._system.init()
        return self._display.open_for_scene()

    def end_frame(self) -> None:
        self._clock.step()

    # The screen.

    @property
    def screen(self) -> Screen:
        """The screen, whose viewport says where the design should lie in the game's window."""
        return self._host.screen_as_used()

    def keep_presented(self) -> None:
        """Copy each flip from now on, so that later drawing cannot be taken for it."""
        self._host.keep_presented()

    @property
    def guessed(self) -> bool:
        """Whether a picture has been given that may hold drawing which was never presented.

        That takes a frame that is not flipped whole, after one that was. Run the game again with
        `keep_presented` to get the true one.
        """
        return self._host.guessed

    def capture(self) -> pygame.Surface:
        """What the screen shows, as XRGB. Valid until the game runs again."""
        return self._host.capture()

    def window(self) -> pygame.Surface | None:
        """The game's picture before it is scaled to the screen; None until it presents one."""
        return self._host.picture()

    def mark_unpainted(self) -> None:
        """Set the spare byte of each of the window's pixels to `UNPAINTED`, keeping its colour."""
        if pane := self._host.front:
            for picture in filter(None, (pane.drawn(), pane.on_screen.copy)):
                surfaces.set_spare_byte(picture, environment.UNPAINTED)

    def resize(self, screen: Screen) -> None:
        """Change the screen. Windows that follow it do so in the game's next pump."""
        self._host.change_screen(screen)

    @property
    def shown(self) -> Viewport | None:
        """How `window()` lies on the screen."""
        pane = self._host.front
        return self._host.shown(pane) if pane else None

    @property
    def fixed_size(self) -> Size | None:
        """The size of a window that ignores the screen."""
        pane, screen = self._host.front, self._host.screen.size
        if pane is None or pane.size == screen:
            return None
        # A resizable window may answer each resize with a size of its own choosing.
        chooses = pane.settled and not pane.scaled and not pane.fullscreen
        insists = chooses and set(pane.size).isdisjoint(screen)
        return pane.size if insists or not pane.follows_screen else None

    @property
    def consulted(self) -> bool:
        """Whether the game has asked about the screen, or opened a window, since `boot`."""
        return self._host.consulted

    @property
    def refusal(self) -> str | None:
        """The message of `Unsupported`, in case the game swallowed it."""
        return self._host.refusal

    def follows_quit(self, error: BaseException) -> bool:
        """Whether `error` arose after the game closed its display, and did not lead to that."""
        return not pygame.display.get_init() and error is not self._system.quit_during

    @property
    def used_sysfont(self) -> bool:
        return self._system.used_sysfont

    @property
    def cpu_dependent(self) -> tuple[Curve, ...]:
        """The curves that the game has drawn, whose pixels differ between CPU families."""
        return self._system.cpu_dependent

    # Input, in device pixels. It reaches the game inside its next pump.

    def move(self, at: Pixel) -> None:
        self._mouse.move(at)

    def press(self, at: Pixel, parts: Parts = "both") -> None:
        """`parts` sends only the finger's or only the mouse's half of a touch."""
        self._mouse.press(at, parts)

    def release(self) -> None:
        self._mouse.release()

    def flick(self, at: Pixel, parts: Parts = "both") -> None:
        """Press and release within one pump, which a game that polls never sees."""
        self._mouse.flick(at, parts)

    def forget_clicks(self) -> None:
        """Have the next press count as a single click, however soon it follows the last."""
        self._mouse.forget_clicks()

    def key_down(self, key: int | str) -> None:
        self._keyboard.down(chord(key))

    def key_up(self, key: int | str) -> None:
        self._keyboard.up(chord(key))

    def type(self, character: str) -> None:
        self._keyboard.type(character)

    @property
    def pending(self) -> bool:
        """Whether any input has yet to be delivered."""
        return bool(self._events.input)

    # Forks.

    @property
    def forkable(self) -> bool:
        return hasattr(os, "fork") and _thread._count() == 0

    def fork(self) -> int:
        """`os.fork`, but the child keeps its random numbers and its running asyncio loop."""
        state = random.getstate()
        asyncio = sys.modules.get("asyncio")
        loop = asyncio._get_running_loop() if asyncio else None
        pid = os.fork()
        if pid == 0:
            random.setstate(state)
            if asyncio and loop:
                asyncio._set_running_loop(loop)
                asyncio.set_event_loop(loop)
        return pid
