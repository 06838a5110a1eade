"""Reading a surface's pixels without copying them."""

import pygame
from xxhash import xxh3_64_hexdigest


def raw_bytes(surface: pygame.Surface) -> memoryview:
    """The surface's own memory."""
    return memoryview(surface.get_buffer())  # type: ignore[arg-type]


def digest(surface: pygame.Surface | None) -> str:
    """A hash of the surface's bytes. Empty for None."""
    return xxh3_64_hexdigest(raw_bytes(surface)) if surface else ""
