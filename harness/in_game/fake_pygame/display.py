"""`pygame.display`, answering for the device."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import pygame

from harness.in_game.fake_pygame import hints, modes
from harness.in_game.fake_pygame.events import require_video
from harness.in_game.fake_pygame.panes import Pane
from harness.in_game.fake_pygame.patching import adopt, replace, returning
from harness.in_game.fake_pygame.presenting import updated_areas
from harness.in_game.fake_pygame.window_manager import WindowManager, prepare_video
from harness.viewport import Size

_native_info = pygame.display.Info
_native_init = pygame.display.init
_REFRESH_RATE = 60


def whole_pair(size: Any) -> Size:
    try:
        width, height = size
        return int(width), int(height)
    except (TypeError, ValueError):
        raise TypeError("size must be two numbers") from None


class Display:
    def __init__(self, host: WindowManager, on_init: Callable[[], None]) -> None:
        """`on_init` is called whenever SDL would start its video, if it were not yet running."""
        self._host, self._on_init = host, on_init
        self._pane: Pane | None = None
        self._scaled_by_toggle = False
        questions = "Info get_desktop_sizes list_modes mode_ok get_window_size get_surface"
        adopt(pygame.display, self, f"{questions} get_active is_fullscreen")
        adopt(pygame.display, self, "init set_mode flip update toggle_fullscreen")
        replace(
            pygame.display,
            get_current_refresh_rate=returning(_REFRESH_RATE),
            get_desktop_refresh_rates=lambda: [_REFRESH_RATE],
            _get_renderer_info=returning(("software", 1)),
            iconify=returning(False),
            message_box=returning(0),
        )

    def reset(self) -> None:
        self._pane, self._scaled_by_toggle = None, False

    def open_for_scene(self) -> pygame.Surface:
        prepare_video()
        self._host.settle()  # After a resize, the scene is owed the events.
        size = self._host.screen.size
        surface = self._pane.surface if self._pane else None
        self._pane = Pane(size, pygame.FULLSCREEN, size, presented=True, surface=surface)
        self._host.panes = [self._pane]
        surface = self._pane.new_surface()
        self._pane.on_screen.flip(surface, keep=False)  # A scene is seen as it draws.
        return surface

    def pane(self, complaint: str = "No open window") -> Pane:
        require_video()
        if self._pane is None:
            raise pygame.error(complaint)
        return self._pane

    # What follows is pygame's own interface.

    def init(self) -> None:
        self._on_init()
        _native_init()

    def set_mode(
        self, size: Any = (0, 0), flags: int = 0, depth: int = 0, display: int = 0, vsync: int = 0
    ) -> pygame.Surface:
        size = whole_pair(size)
        if hints.forces_scale():
            flags |= pygame.SCALED
        if flags & pygame.OPENGL:
            self._host.refuse_opengl()
        if min(size) < 0:
            raise pygame.error("Cannot set negative sized display mode")
        if flags & pygame.SCALED and not all(size):
            raise pygame.error("Cannot set 0 sized SCALED display mode")
        self.init()
        prepare_video()
        size = (max(size[0], 1), max(size[1], 1)) if any(size) else self._host.consult()
        if self._pane is None:
            self._pane = Pane(size)
            self._host.open(self._pane)
        pane = self._pane
        # Without its surface for now, so that the pixels are made only once.
        surface, pane.surface = pane.surface, None
        pane.flags, pane.rendered, self._scaled_by_toggle = flags, False, False
        pane.exclusive = size != self._host.screen.size
        pane.fractional, pane.vsync = hints.allows_fractions(), bool(vsync)
        self._host.request(pane, size)
        pane.surface = surface
        return pane.new_surface()

    def flip(self) -> None:
        self._host.present(self.pane("Display mode not set"))

    def update(self, *rectangles: Any) -> None:
        pane = self.pane("Display mode not set")
        if pane.scaled or pane.vsync:
            self.flip()  # pygame shows these through a renderer, which presents everything.
        else:
            self._host.present(pane, areas=updated_areas(rectangles, pygame.Rect(0, 0, *pane.size)))

    def toggle_fullscreen(self) -> int:
        pane = self.pane()
        if not pane.follows_screen and pane.size != self._host.consult():
            # pygame keeps the surface, and has a renderer scale it to the screen.
            pane.flags |= pygame.SCALED
            self._scaled_by_toggle = True
        elif self._scaled_by_toggle:
            pane.flags &= ~pygame.SCALED
            self._scaled_by_toggle = False
        self._host.set_fullscreen(pane, not pane.fullscreen)
        return 1

    def get_surface(self) -> pygame.Surface | None:
        if self._pane is None:
            return None
        self._host.consult()
        return self._pane.surface

    def Info(self) -> SimpleNamespace:
        native = _native_info()
        facts = {name: getattr(native, name) for name in dir(native) if name[0] != "_"}
        screen = self._host.consult()
        width, height = self._pane.picture_size if self._pane else screen
        return SimpleNamespace(**facts | {"current_w": width, "current_h": height})

    def get_desktop_sizes(self) -> list[Size]:
        require_video()
        return [self._host.consult()]

    def list_modes(self, depth: int = 0, flags: int = 0, display: int = 0) -> list[Size]:
        (screen,) = self.get_desktop_sizes()
        return modes.offered(screen) if self._host.desktop else [screen]

    def mode_ok(self, size: Any, flags: int = 0, depth: int = 0, display: int = 0) -> int:
        screen, size = self._host.consult(), whole_pair(size)
        fits = size in modes.offered(screen) if self._host.desktop else modes.holds(screen, size)
        return 32 if fits or not flags & pygame.FULLSCREEN else 0

    def get_window_size(self) -> Size:
        self._host.consult()
        return self.pane().size

    def get_active(self) -> bool:
        return self._pane is not None

    def is_fullscreen(self) -> bool:
        return self.pane().fullscreen
