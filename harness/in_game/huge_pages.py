"""Making a forked copy's first frame cheap."""

import ctypes
import mmap
import sys

import pygame

_HUGE_PAGE = 2**21
_LIBC = ctypes.CDLL(None) if sys.platform == "linux" else None


def take_pages(window: pygame.Surface) -> None:
    """Give this process its own copy of the memory that the next frame will write to.

    Linux would copy it anyway, 4 KB at each first write, which costs five times as much as drawing
    the frame. Memory that has been given back comes again in huge pages.
    """
    start = window._pixels_address
    end = start + window.get_pitch() * window.get_height()
    pages = range(start + -start % _HUGE_PAGE, end - _HUGE_PAGE + 1, _HUGE_PAGE)
    if sys.platform != "linux" or _LIBC is None or not pages:
        return
    if hasattr(_LIBC, "malloc_trim"):
        _LIBC.malloc_trim(0)  # The free memory that a frame's passing surfaces will take.
    for page in pages:
        pixels = ctypes.string_at(page, _HUGE_PAGE)
        _LIBC.madvise(ctypes.c_void_p(page), ctypes.c_size_t(_HUGE_PAGE), mmap.MADV_DONTNEED)
        ctypes.memmove(page, pixels, _HUGE_PAGE)
