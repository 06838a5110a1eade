"""The device's window system: it sizes the game's windows and shows one on the screen."""

from typing import NoReturn

import pygame

from harness.devices.screen import Screen
from harness.in_game.fake_pygame import modes, surfaces
from harness.in_game.fake_pygame.clock import Clock
from harness.in_game.fake_pygame.events import Events
from harness.in_game.fake_pygame.logical import Logical
from harness.in_game.fake_pygame.panes import Pane
from harness.protocol.environment import Unsupported
from harness.viewport import Design, Policy, Rect, Size, Viewport

_native_set_mode = pygame.display.set_mode
_native_surface = pygame.display.get_surface
_NO_SCREEN = Screen((1024, 768), 1, Rect(0, 0, 1024, 768), Viewport.of(None, (1024, 768), "screen"))


def prepare_video() -> None:
    """Give SDL a mode of its own, which `convert` needs. Nothing is ever drawn there."""
    if _native_surface() is None:
        _native_set_mode((1, 1))


class WindowManager:
    def __init__(self, clock: Clock, events: Events) -> None:
        self._clock = clock
        self._events = events
        self._composed: pygame.Surface | None = None
        self.panes: list[Pane] = []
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
        self.screen, self._design, self._policy = screen, design, policy
        self.desktop, self.density = desktop, density
        self.keeps_presented = self.guessed = False
        self._flipping: Pane | None = None
        self.consulted = False
        self.refusal: str | None = None
        self.panes = []

    @property
    def front(self) -> Pane | None:
        """The window on show: the first one that has presented anything."""
        return min(self.panes, key=lambda pane: not pane.presented, default=None)

    @property
    def focus(self) -> object:
        """The `Window` that input events carry, if the game has one."""
        return self.front.window if self.front else None

    def consult(self) -> Size:
        """The screen's size, for the game."""
        self.consulted = True
        return self.screen.size

    def refuse_opengl(self) -> NoReturn:
        self.refusal = (
            "the game opens an OpenGL window, which cannot be rendered headless; "
            "only games that draw on pygame surfaces or with a Renderer can be checked"
        )
        raise Unsupported(self.refusal)

    def open(self, pane: Pane) -> None:
        self.panes.append(pane)
        emit, window = self._events.emit, pane.window
        emit(pygame.WINDOWSHOWN, window=window)
        emit(pygame.ACTIVEEVENT, gain=1, state=pygame.APPINPUTFOCUS)
        emit(pygame.WINDOWFOCUSGAINED, window=window)
        emit(pygame.ACTIVEEVENT, gain=1, state=pygame.APPMOUSEFOCUS)
        emit(pygame.WINDOWENTER, window=window)
        self._expose(pane)

    def close(self, pane: Pane) -> None:
        if pane in self.panes:
            self.panes.remove(pane)

    def request(self, pane: Pane, size: Size) -> None:
        """The game asks for a size. The host overrules it later, unless this is its reply."""
        self.consult()
        read = self._events.resize_read_in_frame
        in_reply = pane.settled and read is not None and self._clock.frames - read <= 1
        pane.windowed_size = size
        if pane.scaled and pane.resizable and not pane.fullscreen and not in_reply:
            size = self._scaled_window(pane)
        elif pane.scaled or pane.fullscreen:
            size = self._settled_size(pane)
        pane.resize(size)
        pane.settled = in_reply

    def set_fullscreen(self, pane: Pane, on: bool) -> None:
        pane.set_flag(pygame.FULLSCREEN, on)
        self.consult()
        self._resize(pane, self._settled_size(pane) if pane.follows_screen else pane.windowed_size)

    def change_screen(self, screen: Screen) -> None:
        self.screen = screen
        for pane in self.panes:
            pane.settled = False

    def settle(self) -> None:
        """Fit to the screen every window that allows it."""
        for pane in self.panes:
            if not pane.settled and pane.follows_screen:
                self._resize(pane, self._settled_size(pane))
            pane.settled = True

    def _settled_size(self, pane: Pane) -> Size:
        """The size of a window that follows the screen. A resizable one is maximised."""
        if self._changes_mode(pane):
            return modes.closest(pane.windowed_size, self.screen.size)
        if self.desktop and pane.scaled and not pane.resizable and not pane.fullscreen:
            return self._scaled_window(pane)
        return self.screen.size

    def _changes_mode(self, pane: Pane) -> bool:
        return self.desktop and pane.fullscreen and pane.exclusive and not pane.scaled

    def _scaled_window(self, pane: Pane) -> Size:
        """The size at which pygame opens a `SCALED` window."""
        policy = "fit" if pane.fractional else "integer"
        return Viewport.of(pane.windowed_size, self.screen.size, policy).stage[2:]

    def present(
        self, pane: Pane, rendered: bool = False, areas: list[pygame.Rect] | None = None
    ) -> None:
        """Show `areas` of what the game has drawn, or all of it, and end the frame."""
        pane.presented, pane.rendered = True, rendered
        drawn = pane.drawn()
        assert drawn is not None
        if areas is None:
            pane.on_screen.flip(drawn, self.keeps_presented)
            self._flipping = pane
        else:
            self.keeps_presented = True
            pane.on_screen.update(drawn, areas)
        try:
            self._clock.presented()
        finally:
            self._flipping = None

    def keep_presented(self) -> None:
        self.keeps_presented = True
        if (pane := self._flipping) and (drawn := pane.drawn()):
            pane.on_screen.flip(drawn, keep=True)

    def _resize(self, pane: Pane, size: Size) -> None:
        if size == pane.size:
            return
        pane.resize(size)
        if pane.scaled and not pane.resizable and not pane.fullscreen:
            return  # For all that the game knows, this window never changes.
        (width, height), emit = size, self._events.emit
        emit(pygame.WINDOWSIZECHANGED, x=width, y=height, window=pane.window)
        emit(pygame.VIDEORESIZE, size=size, w=width, h=height)
        emit(pygame.WINDOWRESIZED, x=width, y=height, window=pane.window)
        self._expose(pane)

    def _expose(self, pane: Pane) -> None:
        self._events.emit(pygame.VIDEOEXPOSE)
        self._events.emit(pygame.WINDOWEXPOSED, window=pane.window)

    def shown(self, pane: Pane) -> Viewport:
        """How the pane's picture lies on the screen."""
        if pane.scaled:
            return self._scaled(pane, pane.picture_size)
        return Viewport.onto(pane.picture_size, self.screen.size, self.window_place(pane).stage)

    def window_place(self, pane: Pane) -> Viewport:
        """How the window itself, in the units that the pointer moves in, lies on the screen."""
        size, screen = pane.size, self.screen.size
        if size == screen or pane.scaled:
            left, top = (screen[0] - size[0]) // 2, (screen[1] - size[1]) // 2
            return Viewport.onto(size, screen, (left, top, *size))
        if self._changes_mode(pane):
            return Viewport.of(size, screen, "fit")
        declared = Viewport.of(self._design, screen, self._policy, self.screen.scale)
        if size[0] * declared.design[1] == size[1] * declared.design[0]:
            return Viewport.onto(size, screen, declared.stage)
        hostable = self._policy in ("fill", "stretch", "integer")
        return Viewport.of(size, screen, self._policy if hostable else "fit")

    def _scaled(self, pane: Pane, size: Size) -> Viewport:
        return Viewport.of(size, self.screen.size, "integer" if self._scales_whole(pane) else "fit")

    def screen_as_used(self) -> Screen:
        """The screen, with the policy applied inside a window or mode that takes part of it."""
        pane, screen = self.front, self.screen
        if pane is None or (self._policy == "screen" and not self.desktop):
            return screen
        if pane.scaled and self._scales_whole(pane):
            outer = self._scaled(pane, pane.windowed_size)
        elif self._changes_mode(pane):
            outer = self.window_place(pane)
        else:
            return screen
        inner = Viewport.of(self._design, outer.design, self._policy, screen.scale)
        safe_area = Rect(*pygame.Rect(screen.safe_area).clip(outer.stage))
        return Screen(screen.size, screen.scale, safe_area, inner.within(outer))

    def logical(self, pane: Pane) -> Logical | None:
        """SDL's own scaling inside the window, if there is any."""
        if pane.scaled:
            return Logical.of(pane.windowed_size, pane.size, self._scales_whole(pane))
        if pane.renderer is not None and all(pane.renderer.logical_size):
            return Logical.of(pane.renderer.logical_size, pane.size)
        return None

    def _scales_whole(self, pane: Pane) -> bool:
        if pane.fullscreen or pane.fractional:
            return False
        if self.desktop:
            return not pane.resizable  # Maximising a window turns whole-number scaling off.
        if pane.resizable:
            return modes.holds(self.screen.size, pane.windowed_size)
        return self._policy == "integer"

    def picture(self) -> pygame.Surface | None:
        """What the front window shows. Sets `guessed` if its surface has had to stand in."""
        pane = self.front
        if pane is None or not pane.presented or (drawn := pane.drawn()) is None:
            return None
        if not pane.on_screen.known and pane is not self._flipping and self._clock.game_has_loop:
            self.guessed = True
        return pane.on_screen.picture(drawn)

    def capture(self) -> pygame.Surface:
        pane, picture, size = self.front, self.picture(), self.screen.size
        if pane is None or picture is None:
            black = self._whole_screen()
            black.fill(0)
            return black
        shown = self.shown(pane)
        if picture.size == size and not shown.bars:
            return picture
        if pane.density > 1:
            picture = surfaces.averaged(picture, pane.size)
        # Games colour the bars of SCALED through the display's renderer.
        bars = pane.renderer.draw_color if pane.scaled and pane.renderer else 0
        surfaces.show(picture, shown, self._whole_screen(), bars)
        return self._whole_screen()

    def _whole_screen(self) -> pygame.Surface:
        """The one surface on which captures are composed."""
        if self._composed is None or self._composed.size != self.screen.size:
            self._composed = None  # Free the old pixels first, so that they can be used again.
            self._composed = surfaces.blank(self.screen.size)
        return self._composed
