"""What a scene knows about the screen that it is on."""

from dataclasses import dataclass

from harness.viewport import Rect, Size, Viewport


@dataclass(frozen=True)
class Screen:
    """The screen that a scene is on: a Scene's `self.screen`, and a `targets` function's input."""

    size: Size
    """Width and height in device pixels."""
    scale: float
    """Pixels for each pt or dp; 1 where the device's figure is unknown."""
    safe_area: Rect
    """The screen less its insets, in device pixels."""
    viewport: Viewport
    """The scene's design and policy on this screen."""

    @property
    def safe_design(self) -> Rect:
        """The safe area in design units."""
        return self.viewport.rect_to_design(self.safe_area)
