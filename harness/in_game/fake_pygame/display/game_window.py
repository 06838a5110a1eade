"""The state of one of the game's windows, whether `set_mode` or `pygame.Window` opened it."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import pygame

from harness.in_game.fake_pygame.display.presented_pixels import PresentedPixels
from harness.in_game.fake_pygame.display.surfaces import WindowSurface, set_spare_byte
from harness.protocol.environment import UNPAINTED
from harness.viewport import Size

if TYPE_CHECKING:
    from harness.in_game.fake_pygame.display.opengl.framebuffer import Framebuffer

NativeWindow = pygame.Window


@dataclass(eq=False)
class GameWindow:
    """A window's size, flags, drawing surface and presented pixels."""

    size: Size
    """The window's own size. With `SCALED`, its surface has another."""
    flags: int = 0
    """`FULLSCREEN`, `RESIZABLE` and the rest, as `set_mode` takes them."""
    windowed_size: Size = (0, 0)
    """What the game asked for, and goes back to on leaving the full screen."""
    first_size: Size | None = None
    """What the game first asked for."""
    maximum_size: Size = (0, 0)
    """How large a desktop may make it. A side of 0 has no limit."""
    settled: bool = False
    """Whether the window manager has fitted it, since the window or the screen changed."""
    presented: bool = False
    surface: WindowSurface | None = None
    pygame_window: Any = None
    """The `Window` object, if the game has one."""
    renderer: Any = None
    rendered: bool = False
    """Whether the last picture came from the renderer, rather than the surface."""
    on_screen: PresentedPixels = field(default_factory=PresentedPixels)
    exclusive: bool = False
    """Whether its full screen changes the monitor's mode, rather than covering the desktop."""
    fractional: bool = False
    """Whether the game has let `SCALED` take any scale in a window."""
    vsync: bool = False
    density: float = 1
    """Its pixels for each unit of `size`: more than 1 in a Mac's high-DPI window."""
    gl: "Framebuffer | None" = None
    """An OpenGL window's pixels. Its `surface` is then never shown, and never resized."""

    @property
    def asks_scaling(self) -> bool:
        return bool(self.flags & pygame.SCALED)

    @property
    def scaled(self) -> bool:
        """Whether SDL scales its picture and input. With OpenGL, `SCALED` only sizes the window."""
        return self.asks_scaling and not self.gl

    @property
    def fullscreen(self) -> bool:
        return bool(self.flags & pygame.FULLSCREEN)

    @property
    def resizable(self) -> bool:
        return bool(self.flags & pygame.RESIZABLE)

    @property
    def follows_screen(self) -> bool:
        """Whether its size depends on the screen's."""
        return self.asks_scaling or self.fullscreen or self.resizable

    @property
    def picture_size(self) -> Size:
        """The size in pixels of what the game draws on."""
        return self.windowed_size if self.scaled and not self.rendered else self._pixels

    @property
    def _pixels(self) -> Size:
        return round(self.size[0] * self.density), round(self.size[1] * self.density)

    def drawn(self) -> pygame.Surface | None:
        """The surface that the game draws on. It may hold drawing that is not yet presented."""
        if self.gl and not self.rendered:
            return self.gl.read()
        # SDL's software renderer draws straight into its window's surface.
        return NativeWindow.get_surface(self.pygame_window) if self.rendered else self.surface

    def set_flag(self, flag: int, on: bool) -> None:
        """Turn a display flag on or off, so that the window is fitted to the screen again."""
        self.flags = self.flags | flag if on else self.flags & ~flag
        self.settled = False
        if self.surface is not None:
            self.surface.window_flags = self.flags

    def new_surface(self) -> WindowSurface:
        """Give a black, unpainted surface: the same object as before, if there was one."""
        if self.surface is None:
            self.surface = WindowSurface(self.picture_size)
        else:
            self.surface.renew(self.picture_size)
        if self.gl:
            self.surface.renew(self.windowed_size)
            self.surface.fill(0)  # A game may upload it, spare bytes and all.
        self.surface.window_flags = self.flags
        self.on_screen = PresentedPixels()
        return self.surface

    def resize(self, size: Size) -> None:
        """Change the window's size. Unless it is `SCALED`, that clears its surface."""
        changed, self.size = size != self.size, size
        if self.pygame_window is not None:
            vars(NativeWindow)["size"].__set__(self.pygame_window, self._pixels)
        if self.rendered:
            self.on_screen = PresentedPixels()
        if self.gl:
            self.gl.resize(self._pixels)
            self.on_screen = PresentedPixels()
            if changed and self.resizable and self.flags & pygame.OPENGL:
                self.fit_viewport()
        elif self.surface is not None and not self.scaled:
            self.new_surface()

    def fit_viewport(self) -> None:
        """Set OpenGL's viewport, as pygame does for `set_mode`'s window but not for a `Window`."""
        if self.gl:
            self.gl.fit_viewport(self.windowed_size if self.asks_scaling else None)

    def mark_unpainted(self) -> None:
        """Mark each pixel as unpainted. All but OpenGL's keep their colours."""
        if self.gl:
            self.gl.clear_to_unpainted()
        for picture in filter(None, (self.drawn(), self.on_screen.copy)):
            set_spare_byte(picture, UNPAINTED)
