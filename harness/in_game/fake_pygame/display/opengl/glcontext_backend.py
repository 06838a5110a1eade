"""Contexts in the form that moderngl expects of its glcontext package."""

from contextlib import nullcontext

import pygame

from harness.in_game.fake_pygame.display.opengl import mesa
from harness.in_game.fake_pygame.display.opengl.framebuffer import Framebuffer


class CurrentContext(nullcontext[None]):
    """The context that is current already: the window's."""

    def load(self, name: str) -> int:
        return mesa.load().address(name)

    load_opengl_function = load

    def release(self) -> None:
        """A context goes with its `Framebuffer`."""


class StandaloneContext(CurrentContext):
    """A context with no window, for a game that reads its pixels back into a surface."""

    def __init__(self, framebuffer: Framebuffer) -> None:
        self._framebuffer = framebuffer
        self._outer: list[mesa.Current] = []

    def __enter__(self) -> None:
        self._outer.append(mesa.load().current())
        self._framebuffer.make_current()

    def __exit__(self, *_: object) -> None:
        mesa.load().eglMakeCurrent(*self._outer.pop())


def core_profile(version: int) -> dict[int, int]:
    """The attributes that glcontext would ask for. It writes OpenGL 3.3 as 330."""
    return {
        pygame.GL_CONTEXT_MAJOR_VERSION: version // 100,
        pygame.GL_CONTEXT_MINOR_VERSION: version // 10 % 10,
        pygame.GL_CONTEXT_PROFILE_MASK: pygame.GL_CONTEXT_PROFILE_CORE,
    }
