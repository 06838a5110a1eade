"""The device's window system: it sizes the game's windows and shows one on the screen."""

from functools import partial
from typing import NoReturn

import pygame

from harness.declare.within import Within, staged
from harness.devices.screen import Screen
from harness.in_game.fake_pygame.clock import Clock
from harness.in_game.fake_pygame.display import monitor_modes, surfaces
from harness.in_game.fake_pygame.display.game_window import GameWindow
from harness.in_game.fake_pygame.display.logical_scaling import LogicalScaling
from harness.in_game.fake_pygame.events import Events
from harness.in_game.isolation import side_effects
from harness.protocol.deeds import Deed
from harness.protocol.environment import Unsupported
from harness.viewport import Design, Policy, Rect, Size, Viewport

native_set_mode = pygame.display.set_mode
_native_surface = pygame.display.get_surface
_NO_SCREEN = Screen((1024, 768), 1, Rect(0, 0, 1024, 768), Viewport.of(None, (1024, 768), "screen"))


def prepare_video() -> None:
    """Give SDL a mode of its own, which `convert` needs. Nothing is ever drawn there."""
    if _native_surface() is None:
        native_set_mode((1, 1))


def _is_plain(window: GameWindow) -> bool:
    """Whether `set_mode` opened the window, and its surface is the same on every screen."""
    special = window.gl or window.pygame_window or window.renderer or window.resizable
    return not special and (window.scaled or not window.fullscreen)


class WindowManager:
    """Holds the device's screen and the game's windows, and composes the picture of the screen."""

    def __init__(self, clock: Clock, events: Events) -> None:
        self._clock = clock
        self._events = events
        self._composed: pygame.Surface | None = None
        self.windows: list[GameWindow] = []
        self.reset(_NO_SCREEN, None, "screen")
        events.on_pump.append(self.settle)

    def reset(
        self,
        screen: Screen,
        design: Design | None,
        policy: Policy,
        desktop: bool = False,
        density: float = 1,
    ) -> None:
        """Start on a new screen, with no windows."""
        self.screen, self._design, self._policy = screen, design, policy
        self.within: Within | None = None
        self.desktop, self.density = desktop, density
        self.keeps_presented = self.guessed = False
        self._flipping: GameWindow | None = None
        self.consulted = self.revealed = False
        """Whether the game depends on a screen; and whether it has been told that one's size."""
        self.felt_device = False
        """Whether the game could have gone otherwise on another device, though it was not told."""
        self.felt_pointer = False
        """Whether it could have gone otherwise with a finger in place of a mouse."""
        self._least_screen = (0, 0)
        self.refusal: str | None = None
        self.gl_renderer = ""
        self._mode: tuple[Size, bool] | None = None
        """The size that the game last asked for, and whether it asked for the full screen."""
        self.windows = []

    @property
    def front(self) -> GameWindow | None:
        """The window on show: the first one that has presented anything."""
        return min(self.windows, key=lambda window: not window.presented, default=None)

    @property
    def shows_whole_frames(self) -> bool:
        """Whether the screen shows just what the front window's surface held at its last flip.

        What a game shows in parts, or by way of a texture, may be of an earlier frame.
        """
        front = self.front
        return bool(front and not (front.gl or front.rendered or self.keeps_presented))

    @property
    def focus(self) -> object:
        """The `Window` that input events carry, if the game has one."""
        return self.front.pygame_window if self.front else None

    def read_screen_size(self) -> Size:
        """Give the screen's size, and note that the game now depends on it."""
        self.consulted = self.revealed = True
        return self.screen.size

    def refuse(self, why: str) -> NoReturn:
        """Raise `Unsupported`, and keep its message in case the game catches it."""
        self.refusal = why
        raise Unsupported(self.refusal)

    def open(self, window: GameWindow) -> None:
        """Add a window, and post the events that SDL does for a new one."""
        self.windows.append(window)
        emit, shown = self._events.emit, window.pygame_window
        emit(pygame.WINDOWSHOWN, window=shown)
        emit(pygame.ACTIVEEVENT, gain=1, state=pygame.APPINPUTFOCUS)
        emit(pygame.WINDOWFOCUSGAINED, window=shown)
        emit(pygame.ACTIVEEVENT, gain=1, state=pygame.APPMOUSEFOCUS)
        emit(pygame.WINDOWENTER, window=shown)
        self._expose(window)

    def close(self, window: GameWindow) -> None:
        """Remove a window. Its surface can no longer be used, unless a scene is drawn on it."""
        if window in self.windows:
            self.windows.remove(window)
            if window.surface is not None and self._clock.game_has_loop:
                window.surface.close()

    def request(self, window: GameWindow, size: Size) -> None:
        """Apply the size that the game asks for.

        Unless the game is answering a resize event, `settle` may then fit it to the screen.
        """
        self.consulted = True
        read = self._events.resize_read_in_frame
        in_reply = window.settled and read is not None and self._clock.frames - read <= 1
        window.windowed_size, window.first_size = size, window.first_size or size
        self._note_needs(window)
        self._note_mode(window, in_reply)
        if window.asks_scaling and window.resizable and not window.fullscreen and not in_reply:
            size = self._scaled_window(window)
        elif window.asks_scaling or window.fullscreen:
            size = self._settled_size(window)
        window.resize(size)
        window.settled = in_reply

    def set_fullscreen(self, window: GameWindow, on: bool) -> None:
        """Enter or leave the full screen, and post the resize events."""
        window.set_flag(pygame.FULLSCREEN, on)
        self.felt_device = True
        self._note_mode(window)
        self.consulted = True
        self._resize(
            window, self._settled_size(window) if window.follows_screen else window.windowed_size
        )

    def _note_mode(self, window: GameWindow, in_reply: bool = False) -> None:
        """Note a change of size or of full screen as a deed, since the picture may not show it."""
        before, self._mode = self._mode, (window.windowed_size, window.fullscreen)
        follows_resize = in_reply and before is not None and before[1] == window.fullscreen
        if self._mode != before and not follows_resize:
            side_effects.note(Deed("window", "full screen" if window.fullscreen else ""))

    def _note_needs(self, window: GameWindow) -> None:
        if window.scaled:
            (width, height), (across, down) = self._least_screen, window.windowed_size
            self._least_screen = max(width, across), max(height, down)
        self.felt_device |= not _is_plain(window)

    @property
    def least_screen(self) -> Size | None:
        """The game would have gone the same on any screen of this size or more. None if it may not.

        That takes a fixed or `SCALED` window, and no question about the screen.
        """
        if self.revealed or self.felt_device or not all(map(_is_plain, self.windows)):
            return None
        fits = monitor_modes.holds(self.screen.size, self._least_screen)
        return self._least_screen if fits else None

    def move_to(self, screen: Screen, desktop: bool, density: float) -> None:
        """Go on as if the game had been on another device all along, as `least_screen` allows."""
        self.screen = staged(screen, self._design, self._policy, self.within)
        self.desktop, self.density = desktop, density
        for window in self.windows:
            window.exclusive = window.windowed_size != screen.size
            if window.scaled:
                window.resize(self._settled_size(window))

    def redesign(self, screen: Screen, design: Design | None, policy: Policy) -> None:
        """Stage another design on the same screen. No window changes."""
        self._design, self._policy = design, policy
        self.screen = staged(screen, design, policy, self.within)

    def change_screen(self, screen: Screen) -> None:
        """Switch to another screen. Windows follow at the next `settle`."""
        self.screen = staged(screen, self._design, self._policy, self.within)
        for window in self.windows:
            window.settled = False

    def settle(self) -> None:
        """Fit to the screen every window that allows it."""
        for window in self.windows:
            if not window.settled and window.follows_screen:
                self._resize(window, self._settled_size(window))
            window.settled = True

    def _settled_size(self, window: GameWindow) -> Size:
        """The size of a window that follows the screen. A resizable one is maximised."""
        if self._changes_mode(window):
            return monitor_modes.closest(window.windowed_size, self.screen.size)
        keeps_shape = window.asks_scaling and (self.desktop or window.gl)
        if keeps_shape and not window.resizable and not window.fullscreen:
            return self._scaled_window(window)
        return self.screen.size if window.scaled else self.maximised_size(window)

    def maximised_size(self, window: GameWindow) -> Size:
        """The screen's size, or less for a resizable window that has a limit on a desktop."""
        (width, height), (across, down) = self.screen.size, window.maximum_size
        if not (self.desktop and window.resizable) or window.fullscreen:
            return width, height
        return min(width, across or width), min(height, down or height)

    def is_at_its_limit(self, window: GameWindow) -> bool:
        """Whether the window is as large as the game lets it be, and smaller than the screen."""
        return window.size == self.maximised_size(window) != self.screen.size

    def _changes_mode(self, window: GameWindow) -> bool:
        return self.desktop and window.fullscreen and window.exclusive and not window.asks_scaling

    def _scaled_window(self, window: GameWindow) -> Size:
        """The size at which pygame opens a `SCALED` window."""
        policy = "fit" if window.fractional or window.gl else "integer"
        return Viewport.of(window.windowed_size, self.screen.size, policy).stage[2:]

    def present(
        self, window: GameWindow, rendered: bool = False, areas: list[pygame.Rect] | None = None
    ) -> None:
        """Show `areas` of what the game has drawn, or all of it, and end the frame."""
        window.presented, window.rendered = True, rendered
        if window.gl and not rendered:
            with window.gl.flipping(window.on_screen.items, partial(self._picture_of, window)):
                if self.keeps_presented:
                    window.on_screen.flip(window.gl.read(), keep=True)
                else:
                    window.on_screen.flip_unkept()  # Reading the pixels is slow.
                self._end_frame(flipped=window)
            return
        drawn = window.drawn()
        assert drawn is not None
        window.on_screen.items.present(window.renderer if rendered else drawn, areas)
        if areas is None:
            window.on_screen.flip(drawn, self.keeps_presented)
        else:
            self.keeps_presented = True
            window.on_screen.update(drawn, areas)
        self._end_frame(flipped=window if areas is None else None)

    def _end_frame(self, flipped: GameWindow | None) -> None:
        self._flipping = flipped
        try:
            self._clock.presented()
        finally:
            self._flipping = None

    def keep_presented(self) -> None:
        """Copy each flip from now on, including one that is under way."""
        self.keeps_presented = True
        if (window := self._flipping) and (drawn := window.drawn()):
            window.on_screen.flip(drawn, keep=True)

    def _resize(self, window: GameWindow, size: Size) -> None:
        if size == window.size:
            return
        window.resize(size)
        if window.scaled and not window.resizable and not window.fullscreen:
            return  # For all that the game knows, this window never changes.
        self.revealed = True
        (width, height), emit = size, self._events.emit
        emit(pygame.WINDOWSIZECHANGED, x=width, y=height, window=window.pygame_window)
        emit(pygame.VIDEORESIZE, size=size, w=width, h=height)
        emit(pygame.WINDOWRESIZED, x=width, y=height, window=window.pygame_window)
        self._expose(window)

    def _expose(self, window: GameWindow) -> None:
        self._events.emit(pygame.VIDEOEXPOSE)
        self._events.emit(pygame.WINDOWEXPOSED, window=window.pygame_window)

    def shown(self, window: GameWindow) -> Viewport:
        """How the window's picture lies on the screen."""
        if window.scaled:
            return self._scaled(window, window.picture_size)
        return Viewport.onto(window.picture_size, self.screen.size, self.window_place(window).stage)

    def window_place(self, window: GameWindow) -> Viewport:
        """How the window itself, in the units that the pointer moves in, lies on the screen."""
        size, screen = window.size, self.screen.size
        if size == screen or window.scaled or self.is_at_its_limit(window):
            left, top = (screen[0] - size[0]) // 2, (screen[1] - size[1]) // 2
            return Viewport.onto(size, screen, (left, top, *size))
        if self._changes_mode(window):
            return Viewport.of(size, screen, "fit")
        part = self.screen.viewport.part
        designed = Viewport.of(self._design, screen, self._policy, self.screen.scale, part)
        if size[0] * designed.design[1] == size[1] * designed.design[0]:
            return Viewport.onto(size, screen, designed.stage)
        hostable = self._policy in ("fill", "stretch", "integer")
        return Viewport.of(size, screen, self._policy if hostable else "fit")

    def _scaled(self, window: GameWindow, size: Size) -> Viewport:
        return Viewport.of(
            size, self.screen.size, "integer" if self._scales_whole(window) else "fit"
        )

    def screen_as_used(self) -> Screen:
        """The screen, with the policy applied inside a window or mode that takes part of it."""
        window, screen = self.front, self.screen
        if window is None or (self._policy == "screen" and not self.desktop):
            return screen
        if window.scaled and self._scales_whole(window):
            outer = self._scaled(window, window.windowed_size)
        elif self._changes_mode(window) or self.is_at_its_limit(window):
            outer = self.window_place(window)
        else:
            return screen
        inner = Viewport.of(self._design, outer.design, self._policy, screen.scale)
        own = Screen(outer.design, screen.scale, Rect(0, 0, *outer.design), inner)
        inner = staged(own, self._design, self._policy, self.within).viewport
        safe_area = Rect(*pygame.Rect(screen.safe_area).clip(outer.stage))
        return Screen(screen.size, screen.scale, safe_area, inner.within(outer))

    def logical(self, window: GameWindow) -> LogicalScaling | None:
        """SDL's own scaling inside the window, if there is any."""
        if window.scaled:
            return LogicalScaling.of(window.windowed_size, window.size, self._scales_whole(window))
        if window.renderer is not None and all(window.renderer.logical_size):
            return LogicalScaling.of(window.renderer.logical_size, window.size)
        return None

    def _scales_whole(self, window: GameWindow) -> bool:
        if window.fullscreen or window.fractional:
            return False
        if self.desktop:
            return not window.resizable  # Maximising a window turns whole-number scaling off.
        if window.resizable:
            return monitor_modes.holds(self.screen.size, window.windowed_size)
        return self._policy == "integer"

    def picture(self) -> pygame.Surface | None:
        """What the front window shows. Sets `guessed` if its surface has had to stand in."""
        window = self.front
        return self._picture_of(window) if window and window.presented else None

    def listed(self, window: GameWindow) -> object:
        """What the drawing observer must read for the list of what `window` shows."""
        if self._clock.game_has_loop:
            return window.on_screen.items
        if window.gl:
            window.gl.list_on(window.on_screen.items, window.gl.read)
            return window.on_screen.items
        return window.surface

    def _picture_of(self, window: GameWindow) -> pygame.Surface:
        drawn = window.drawn()
        assert drawn is not None
        if window.gl and not self._clock.game_has_loop:
            return drawn  # A scene is seen as it draws.
        if (
            not window.on_screen.known
            and window is not self._flipping
            and self._clock.game_has_loop
        ):
            self.guessed = True
        return window.on_screen.picture(drawn)

    def capture(self) -> pygame.Surface:
        """What the whole screen shows: the front window in its place, with any bars."""
        window, picture, size = self.front, self.picture(), self.screen.size
        if window is None or picture is None:
            black = self._whole_screen()
            black.fill(0)
            return black
        shown = self.shown(window)
        if picture.size == size and not shown.bars:
            return picture
        if window.density > 1:
            picture = surfaces.averaged(picture, window.size)
        # Games colour the bars of SCALED through the display's renderer.
        bars = window.renderer.draw_color if window.scaled and window.renderer else 0
        surfaces.show(picture, shown, self._whole_screen(), bars)
        return self._whole_screen()

    def _whole_screen(self) -> pygame.Surface:
        """The one surface on which captures are composed."""
        if self._composed is None or self._composed.size != self.screen.size:
            self._composed = None  # Free the old pixels first, so that they can be used again.
            self._composed = surfaces.blank(self.screen.size)
        return self._composed
