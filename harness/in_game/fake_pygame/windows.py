"""`Window` and `Renderer`: SDL's own, on its dummy driver, sized and shown by the host."""

from typing import Any, ClassVar, Self
from weakref import WeakSet

import pygame
import pygame._sdl2.video
import pygame.window

from harness.in_game.fake_pygame import surfaces
from harness.in_game.fake_pygame.display import Display, whole_pair
from harness.in_game.fake_pygame.panes import NativeWindow, Pane
from harness.in_game.fake_pygame.patching import replace, returning
from harness.in_game.fake_pygame.window_manager import WindowManager, prepare_video
from harness.viewport import Size

_living: WeakSet[object] = WeakSet()
_dead: set[object] = set()


def bury() -> None:
    """SDL is about to free every window and renderer, so Python must never collect ours.

    Each would free its pointer again, and by then that may be a newer window's.
    """
    _dead.update(_living)


def install(host: WindowManager, display: Display) -> None:
    Window._host, Window._display = host, display
    replace(pygame, Window=Window)
    replace(pygame.window, Window=Window)
    for module in (pygame._sdl2, pygame._sdl2.video):
        replace(module, Window=Window, Renderer=Renderer)


class Window(pygame.Window):
    _host: ClassVar[WindowManager]
    _display: ClassVar[Display]

    def __init__(
        self,
        title: str = "pygame window",
        size: Any = (640, 480),
        position: Any = pygame.WINDOWPOS_UNDEFINED,
        **flags: bool,
    ) -> None:
        if flags.get("opengl") or flags.get("vulkan"):
            self._host.refuse_opengl()
        exclusive, covering = flags.pop("fullscreen", False), flags.pop("fullscreen_desktop", False)
        resizable = flags.pop("resizable", False)
        self._display.init()
        prepare_video()
        super().__init__(title, size, position, **flags)
        _living.add(self)
        self._pane = Pane(whole_pair(size), window=self, exclusive=not covering)
        self._pane.density = self._host.density if flags.get("allow_high_dpi") else 1
        self._pane.set_flag(pygame.FULLSCREEN, exclusive or covering)
        self._pane.set_flag(pygame.RESIZABLE, resizable)
        self._host.open(self._pane)
        self.size = size

    @classmethod
    def from_display_module(cls) -> Self:
        pane = cls._display.pane("display.set_mode has not been called yet.")
        if pane.window is None:
            pane.window = cls.__new__(cls)
            NativeWindow.__init__(pane.window, pygame.display.get_caption()[0], pane.size)
            _living.add(pane.window)
            pane.window._pane = pane
        return pane.window  # type: ignore[no-any-return]

    @property
    def size(self) -> Size:
        self._host.consult()
        return self._pane.size

    @size.setter
    def size(self, size: Any) -> None:
        size = whole_pair(size)
        if min(size) <= 0:
            raise ValueError("width or height should not be less than or equal to zero")
        if not self._pane.scaled:
            self._host.request(self._pane, size)

    @property
    def resizable(self) -> bool:
        return self._pane.resizable

    @resizable.setter
    def resizable(self, on: bool) -> None:
        self._pane.set_flag(pygame.RESIZABLE, on)

    @property
    def focused(self) -> bool:
        return True

    # The screen is all that there is, so limits are kept for the game to read and bind nothing.
    minimum_size: Any = (0, 0)
    maximum_size: Any = (0, 0)

    # The dummy driver refuses these.
    opacity: Any = 1.0
    flash = set_modal_for = focus = returning(None)

    def set_fullscreen(self, desktop: bool = False) -> None:
        self._pane.exclusive = not desktop
        self._host.set_fullscreen(self._pane, True)

    def set_windowed(self) -> None:
        self._host.set_fullscreen(self._pane, False)

    def get_surface(self) -> pygame.Surface:
        return self._pane.surface or self._pane.new_surface()

    def flip(self) -> None:
        if self._pane.surface is None:
            raise pygame.error(
                "the Window has no surface associated with it, "
                "did you forget to call Window.get_surface()"
            )
        self._host.present(self._pane)

    def destroy(self) -> None:
        self._host.close(self._pane)
        super().destroy()


class Renderer(pygame._sdl2.video.Renderer):
    def __init__(
        self,
        window: Window,
        index: int = -1,
        accelerated: int = -1,
        vsync: bool = False,
        target_texture: bool = False,
    ) -> None:
        # There is only the software renderer, and its vsync would wait in real time.
        super().__init__(window, target_texture=target_texture)
        _living.add(self)
        self._pane = window._pane
        self._pane.renderer = self
        surfaces.paint_unpainted(NativeWindow.get_surface(window))

    @classmethod
    def from_window(cls, window: Any) -> Any:
        return window._pane.renderer or cls(window)

    def present(self) -> None:
        super().present()
        Window._host.present(self._pane, rendered=True)

    def to_surface(self, surface: Any = None, area: Any = None) -> pygame.Surface:
        logical_size = self.logical_size
        if not all(logical_size):
            return super().to_surface(surface, area)
        # pygame sizes its buffer in logical units, and SDL then writes pixels past the end.
        self.logical_size = (0, 0)
        try:
            return super().to_surface(surface, area)
        finally:
            self.logical_size = logical_size
