"""Starting and stopping pygame without SDL's threads, joysticks or sound card."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import pygame
import pygame.sysfont

from harness.running.machine.patching import adopt, replace, returning, when_imported

_native_quit = pygame.quit
_native_display_quit = pygame.display.quit


class System:
    def __init__(self, on_display_quit: Callable[[], None]) -> None:
        self.used_sysfont = False
        self._on_display_quit = on_display_quit
        self._initialised = False
        self._freetype: Any = None
        adopt(pygame, self, "init quit get_init")
        replace(pygame.display, quit=self._quit_display)
        _unplug(pygame.joystick)
        when_imported("pygame._sdl2.controller", _unplug)
        when_imported("pygame.freetype", self._adopt_freetype)
        for name in ("SysFont", "match_font"):
            noted = self._noting_sysfont(getattr(pygame.sysfont, name))
            setattr(pygame.sysfont, name, noted)
            setattr(pygame.font, name, noted)

    def init(self) -> tuple[int, int]:
        """pygame's own would start SDL's timer thread, which a fork loses and then waits for."""
        modules = [pygame.display, pygame.font, pygame.mixer, self._freetype]
        for module in filter(None, modules):
            module.init()
        self._initialised = True
        return 5, 0

    def quit(self) -> None:
        self._initialised = False
        self._on_display_quit()
        pygame.mixer.quit()
        _native_quit()

    def get_init(self) -> bool:
        return self._initialised

    def _quit_display(self) -> None:
        self._on_display_quit()
        _native_display_quit()

    def _adopt_freetype(self, freetype: Any) -> None:
        self._freetype = freetype
        if self._initialised:
            freetype.init()

    def _noting_sysfont(self, function: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(function)
        def noted(name: Any, *args: Any, **kwargs: Any) -> Any:
            # With no name it is pygame's own font, which is the same on every machine.
            self.used_sysfont |= bool(name)
            return function(name, *args, **kwargs)

        return noted


def _unplug(module: Any) -> None:
    nothing = returning(None)
    replace(module, init=nothing, quit=nothing, get_init=returning(True), get_count=returning(0))
