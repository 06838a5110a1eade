"""The replacements for `pygame.Window` and `Renderer`, which the window manager sizes and shows."""

from collections.abc import Mapping
from contextlib import suppress
from operator import index as integer
from types import MappingProxyType
from typing import Any, ClassVar, Self
from weakref import WeakSet

import pygame
import pygame._sdl2.video
import pygame.window

from harness.in_game.fake_pygame.display import surfaces
from harness.in_game.fake_pygame.display.display_module import FakeDisplay, integer_size
from harness.in_game.fake_pygame.display.game_window import GameWindow, NativeWindow
from harness.in_game.fake_pygame.display.window_manager import WindowManager, prepare_video
from harness.in_game.fake_pygame.patching import replace, when_imported
from harness.in_game.observers.drawing.patching import put
from harness.viewport import Size

_open: WeakSet[object] = WeakSet()
_never_collected: set[object] = set()


def keep_from_collection() -> None:
    """Keep every window and renderer from being collected. Call it before SDL frees them all.

    Each would free its pointer again, and by then that may be a newer window's.
    """
    _never_collected.update(_open)


def install(window_manager: WindowManager, display: FakeDisplay) -> None:
    """Put `Window` and `Renderer` in place of pygame's."""
    Window._window_manager, Window._display = window_manager, display
    replace(pygame, Window=Window)
    replace(pygame.window, Window=Window)
    for module in (pygame._sdl2, pygame._sdl2.video):
        replace(module, Window=Window, Renderer=Renderer)
    when_imported("pygame._render", _lend_display_renderer)


def _lend_display_renderer(module: Any) -> None:
    """`set_mode` makes no real renderer here, so pygame's next `Renderer` must make its own."""
    native = module.Renderer.from_window

    def from_window(window: Any) -> Any:
        return (module.Renderer if getattr(window, "_from_display", False) else native)(window)

    put(module.Renderer, "from_window", from_window)


def _size_limit(name: str) -> Any:
    """The property `minimum_size` or `maximum_size`."""

    def set_limit(window: "Window", size: Any) -> None:
        # pygame checks it on a spare window, as the game's own must stay free to fit the screen.
        spare = NativeWindow(size=(1, 1), hidden=True)
        for limit, value in (*window._limits.items(), (name, size)):
            setattr(spare, limit, value)
        window._limits = {**window._limits, name: getattr(spare, name)}
        spare.destroy()
        window._game_window.maximum_size = window.maximum_size
        window._game_window.settled &= name != "maximum_size"
        if window._within_limits(asked := window._game_window.windowed_size) != asked:
            window.size = asked

    return property(lambda window: window._limits.get(name, (0, 0)), set_limit)


class Window(pygame.Window):
    """Stands in for `pygame.Window`, under the same name."""

    _window_manager: ClassVar[WindowManager]
    _display: ClassVar[FakeDisplay]
    _from_display = False
    _limits: Mapping[str, Size] = MappingProxyType({})

    def __init__(
        self,
        title: str = "pygame window",
        size: Any = (640, 480),
        position: Any = pygame.WINDOWPOS_UNDEFINED,
        **flags: bool,
    ) -> None:
        if flags.get("vulkan"):
            self._window_manager.refuse("the game opens a Vulkan window, which cannot be drawn")
        opengl = flags.pop("opengl", False)
        exclusive, covering = flags.pop("fullscreen", False), flags.pop("fullscreen_desktop", False)
        resizable = flags.pop("resizable", False)
        self._display.init()
        prepare_video()
        super().__init__(title, size, position, **flags)
        _open.add(self)
        self._game_window = GameWindow(
            integer_size(size), pygame_window=self, exclusive=not covering
        )
        self._game_window.density = (
            self._window_manager.density if flags.get("allow_high_dpi") else 1
        )
        self._game_window.set_flag(pygame.FULLSCREEN, exclusive or covering)
        self._game_window.set_flag(pygame.RESIZABLE, resizable)
        if opengl:
            self._game_window.gl = self._display.opengl.new_framebuffer(integer_size(size))
        self._window_manager.open(self._game_window)
        self.size = size
        self._game_window.fit_viewport()

    @classmethod
    def from_display_module(cls) -> Self:
        window = cls._display.require_window("display.set_mode has not been called yet.")
        if not isinstance(window.pygame_window, cls):
            window.pygame_window = cls.__new__(cls)
            NativeWindow.__init__(
                window.pygame_window, pygame.display.get_caption()[0], window.size
            )
            _open.add(window.pygame_window)
            window.pygame_window._game_window, window.pygame_window._from_display = window, True
        return window.pygame_window

    def __repr__(self) -> str:
        return "<Window(From Display)>" if self._from_display else super().__repr__()

    @property
    def size(self) -> Size:
        self._window_manager.read_screen_size()
        return self._game_window.size

    @size.setter
    def size(self, size: Any) -> None:
        size = integer_size(size)
        if min(size) <= 0:
            raise ValueError("width or height should not be less than or equal to zero")
        if not self._game_window.scaled:
            self._window_manager.request(self._game_window, self._within_limits(size))

    minimum_size = _size_limit("minimum_size")
    maximum_size = _size_limit("maximum_size")

    def _within_limits(self, size: Size) -> Size:
        """`size`, kept to the window's limits. One that follows the screen is fitted later."""
        if self._game_window.follows_screen:
            return size
        width, height = (
            max(least, min(asked, most or asked))
            for least, asked, most in zip(self.minimum_size, size, self.maximum_size, strict=True)
        )
        return width, height

    @property
    def opengl(self) -> bool:
        return self._game_window.gl is not None

    @property
    def resizable(self) -> bool:
        return self._game_window.resizable

    @resizable.setter
    def resizable(self, on: bool) -> None:
        self._game_window.set_flag(pygame.RESIZABLE, on)

    @property
    def focused(self) -> bool:
        return True

    # pygame checks the arguments of these, and then the dummy driver refuses them.
    opacity: Any = 1.0

    def flash(self, operation: int, /) -> None:
        with suppress(pygame.error):
            super().flash(operation)

    def set_modal_for(self, parent: pygame.Window, /) -> None:
        with suppress(pygame.error):
            super().set_modal_for(parent)

    def focus(self, input_only: bool = False) -> None:
        with suppress(pygame.error):
            super().focus(input_only)

    def set_fullscreen(self, desktop: bool = False) -> None:
        self._game_window.exclusive = not desktop
        self._window_manager.set_fullscreen(self._game_window, True)

    def set_windowed(self) -> None:
        self._window_manager.set_fullscreen(self._game_window, False)

    def get_surface(self) -> pygame.Surface:
        if self._game_window not in self._window_manager.windows:
            raise pygame.error("Invalid window")
        return self._game_window.surface or self._game_window.new_surface()

    def flip(self) -> None:
        if self._game_window.surface is None and not self._game_window.gl:
            raise pygame.error(
                "the Window has no surface associated with it, "
                "did you forget to call Window.get_surface()"
            )
        self._window_manager.present(self._game_window)

    def destroy(self) -> None:
        self._window_manager.close(self._game_window)
        super().destroy()


class Renderer(pygame._sdl2.video.Renderer):
    """Stands in for `pygame._sdl2.video.Renderer`. It always renders in software."""

    def __init__(
        self,
        window: Window,
        index: int = -1,
        accelerated: int = -1,
        vsync: bool = False,
        target_texture: bool = False,
    ) -> None:
        integer(index), integer(accelerated)
        # There is only the software renderer, and its vsync would wait in real time.
        super().__init__(window, target_texture=target_texture)
        _open.add(self)
        self._game_window = window._game_window
        self._game_window.renderer = self
        surfaces.paint_unpainted(NativeWindow.get_surface(window))

    @classmethod
    def from_window(cls, window: Any) -> Any:
        return window._game_window.renderer or cls(window)

    def present(self) -> None:
        super().present()
        Window._window_manager.present(self._game_window, rendered=True)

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
