"""Turns what a game gave `gl_set_attribute` into EGL's terms, and answers `gl_get_attribute`."""

from collections.abc import Mapping
from ctypes import byref, c_int, c_void_p

import pygame

from harness.in_game.fake_pygame.display.opengl import mesa

_IN_CONFIG = {
    pygame.GL_BUFFER_SIZE: 0x3020,
    pygame.GL_ALPHA_SIZE: 0x3021,
    pygame.GL_BLUE_SIZE: 0x3022,
    pygame.GL_GREEN_SIZE: 0x3023,
    pygame.GL_RED_SIZE: 0x3024,
    pygame.GL_DEPTH_SIZE: 0x3025,
    pygame.GL_STENCIL_SIZE: 0x3026,
    pygame.GL_MULTISAMPLESAMPLES: 0x3031,
    pygame.GL_MULTISAMPLEBUFFERS: 0x3032,
}
"""EGL's names for the attributes that describe the pixels."""
_DEFAULTS = {
    pygame.GL_DEPTH_SIZE: 16,
    pygame.GL_DOUBLEBUFFER: 1,
    pygame.GL_ACCELERATED_VISUAL: 1,
    pygame.GL_CONTEXT_MAJOR_VERSION: 2,
    pygame.GL_CONTEXT_MINOR_VERSION: 1,
}
"""SDL's. The others are 0."""
_SURFACE_TYPE, _PBUFFER, _RENDERABLE_TYPE, _OPENGL_BIT = 0x3033, 1, 0x3040, 8
_MAJOR, _MINOR, _FLAGS, _PROFILE = 0x3098, 0x30FB, 0x30FC, 0x30FD
_COLOUR_SPACE, _SRGB = 0x309D, 0x3089
_OPENGL_ES_API, OPENGL_API = 0x30A0, 0x30A2
_DEBUG_AND_FORWARD = pygame.GL_CONTEXT_DEBUG_FLAG | pygame.GL_CONTEXT_FORWARD_COMPATIBLE_FLAG
_SAMPLES = 4
"""The one kind of multisampling that every Mesa has. A graphics card would grant any."""
_DEPTH_BITS = 24
"""What graphics cards give, whatever depth is asked for."""
_MOST_CONFIGS = 512


class Attributes:
    """What one window was asked to be, and the EGL `config` that is nearest to it."""

    def __init__(self, asked: Mapping[int, int]) -> None:
        self._asked = _DEFAULTS | dict(asked)
        self._mesa = mesa.load()
        self.config = self._choose_config()

    def _wish(self, attribute: int) -> int:
        return self._asked.get(attribute, 0)

    def _choose_config(self) -> int:
        wish = self._wish
        exact = {
            **dict.fromkeys((pygame.GL_RED_SIZE, pygame.GL_GREEN_SIZE, pygame.GL_BLUE_SIZE), 8),
            pygame.GL_ALPHA_SIZE: 8 if wish(pygame.GL_ALPHA_SIZE) else 0,
            pygame.GL_STENCIL_SIZE: 8 if wish(pygame.GL_STENCIL_SIZE) else 0,
            pygame.GL_DEPTH_SIZE: (
                _DEPTH_BITS if wish(pygame.GL_DEPTH_SIZE) or wish(pygame.GL_STENCIL_SIZE) else 0
            ),
            pygame.GL_MULTISAMPLESAMPLES: _SAMPLES if wish(pygame.GL_MULTISAMPLESAMPLES) > 1 else 0,
        }
        kind = mesa.attribute_list({_SURFACE_TYPE: _PBUFFER, _RENDERABLE_TYPE: _OPENGL_BIT})
        configs, count = (c_void_p * _MOST_CONFIGS)(), c_int()
        self._mesa.eglChooseConfig(self._mesa.display, kind, configs, len(configs), byref(count))
        for config in filter(None, configs[: count.value]):
            if all(self._of_config(config, name) == value for name, value in exact.items()):
                return config
        raise pygame.error("Mesa's software renderer has no pixel format with these GL attributes")

    def _of_config(self, config: int, attribute: int) -> int:
        value = c_int()
        self._mesa.eglGetConfigAttrib(
            self._mesa.display, config, _IN_CONFIG[attribute], byref(value)
        )
        return value.value

    def granted(self, attribute: int) -> int:
        """What `gl_get_attribute` gives."""
        if attribute in _IN_CONFIG:
            return self._of_config(self.config, attribute)
        return self._wish(attribute)

    @property
    def version(self) -> tuple[int, int]:
        wish = self._wish
        return wish(pygame.GL_CONTEXT_MAJOR_VERSION), wish(pygame.GL_CONTEXT_MINOR_VERSION)

    @property
    def api(self) -> int:
        """OpenGL or OpenGL ES, for `eglBindAPI`."""
        embedded = self._wish(pygame.GL_CONTEXT_PROFILE_MASK) == pygame.GL_CONTEXT_PROFILE_ES
        return _OPENGL_ES_API if embedded else OPENGL_API

    def for_context(self) -> dict[int, int]:
        """The attributes for `eglCreateContext`."""
        (major, minor), profile = self.version, self._wish(pygame.GL_CONTEXT_PROFILE_MASK)
        if self.api != OPENGL_API:
            return {_MAJOR: major, _MINOR: minor if major > 2 else 0}
        flags = self._wish(pygame.GL_CONTEXT_FLAGS) & _DEBUG_AND_FORWARD
        if major < 3:
            return {_FLAGS: flags & pygame.GL_CONTEXT_DEBUG_FLAG}
        # With no profile, a player's driver keeps the old functions.
        profile = profile or pygame.GL_CONTEXT_PROFILE_COMPATIBILITY
        return {_MAJOR: major, _MINOR: minor, _FLAGS: flags, _PROFILE: profile}

    def for_surface(self) -> dict[int, int]:
        """The attributes for `eglCreatePbufferSurface`, besides its size."""
        return {_COLOUR_SPACE: _SRGB} if self._wish(pygame.GL_FRAMEBUFFER_SRGB_CAPABLE) else {}
