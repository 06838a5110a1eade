"""Faults to add to any game. Those that show only away from design size are the hardest."""

from pygame import Rect


class Gone:
    def hit_box(self, name):
        return Rect(0, 0, 0, 0) if name == "options" else super().hit_box(name)


class GoneWhenScaled:
    def hit_box(self, name):
        gone = name == "options" and self.size != self.design
        return Rect(0, 0, 0, 0) if gone else super().hit_box(name)


class SwappedWhenScaled:
    def hit_box(self, name):
        other = {"play": "options", "options": "play"}[name]
        return super().hit_box(name if self.size == self.design else other)


class Narrow:
    def hit_box(self, name):
        return super().hit_box(name).inflate(-30 * (name == "options"), 0)


class Wide:
    def hit_box(self, name):
        return super().hit_box(name).inflate(30 * (name == "options"), 0)


class Tall:
    """Only the very last of a run of stray taps finds it."""

    def hit_box(self, name):
        box = super().hit_box(name)
        return Rect(box.x, box.y, box.w, box.h + 8 * (name == "options"))
