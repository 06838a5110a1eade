"""The OpenGL parts of `pygame.display`, and the hooks that lead OpenGL libraries to our context.

Mesa and the `opengl` package are loaded only once a game asks for OpenGL.
"""

import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING

import pygame

from harness.in_game.fake_pygame.display.window_manager import WindowManager
from harness.in_game.fake_pygame.events import require_video
from harness.in_game.fake_pygame.patching import replace, replace_with_methods, when_imported
from harness.protocol.environment import Unsupported
from harness.viewport import Size

if TYPE_CHECKING:
    from harness.in_game.fake_pygame.display.opengl.framebuffer import Framebuffer

_native_set_attribute = pygame.display.gl_set_attribute


class OpenGLSupport:
    """Keeps the attributes that the game sets, and makes its framebuffers."""

    def __init__(self, manager: WindowManager) -> None:
        self._manager = manager
        self._asked: dict[int, int] = {}
        replace_with_methods(pygame.display, self, "gl_set_attribute gl_get_attribute")
        if sys.platform == "linux":
            when_imported("OpenGL", self._prepare_pyopengl)
            when_imported("glcontext", self._prepare_glcontext)

    def reset(self) -> None:
        """Forget the attributes, as SDL does when its video stops."""
        self._asked = {}

    def new_framebuffer(self, size: Size, asked: Mapping[int, int] | None = None) -> "Framebuffer":
        """A framebuffer with the attributes `asked`, or the game's. No driver means a refusal."""
        from harness.in_game.fake_pygame.display.opengl.framebuffer import Framebuffer

        with self._refusing():
            framebuffer = Framebuffer(size, asked or self._asked)
        self._manager.gl_renderer = framebuffer.renderer
        return framebuffer

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        try:
            yield
        except Unsupported as error:
            self._manager.refuse(str(error))

    def _prepare_pyopengl(self, _: object) -> None:
        """It picks a platform as it is imported, and fails obscurely if that has no driver."""
        from harness.in_game.fake_pygame.display.opengl import mesa

        os.environ["PYOPENGL_PLATFORM"] = "egl"
        with self._refusing():
            mesa.load()

    def _prepare_glcontext(self, glcontext: object) -> None:
        """moderngl gets its contexts from glcontext, which would ask X11 or a graphics card."""
        from harness.in_game.fake_pygame.display.opengl import glcontext_backend

        def backend(mode: str = "detect", glversion: int = 330, **_: object) -> object:
            if mode == "detect":
                return glcontext_backend.CurrentContext()
            if mode == "share":
                self._manager.refuse("the harness cannot give moderngl a context with share=True")
            asked = glcontext_backend.core_profile(glversion)
            return glcontext_backend.StandaloneContext(self.new_framebuffer((1, 1), asked))

        replace(glcontext, default_backend=lambda: backend, get_backend_by_name=lambda _: backend)

    # What follows is pygame's own interface.

    def gl_set_attribute(self, flag: int, value: int, /) -> None:
        _native_set_attribute(flag, value)  # For its errors.
        self._asked[flag] = value

    def gl_get_attribute(self, flag: int, /) -> int:
        require_video()
        for window in reversed(self._manager.windows):
            if window.gl:
                return window.gl.attributes.granted(flag)
        raise pygame.error("No GL driver has been loaded")
