"""Draw in design units, and take input back through the same transform.

A game can ship with this: it needs only pygame, upstream or -ce, and the standard library.
"""

from harness.canvas.camera import Camera
from harness.canvas.canvas import Canvas
from harness.canvas.layout import Layout
from harness.canvas.pen import Pen

__all__ = ["Camera", "Canvas", "Layout", "Pen"]
