"""Run the rules on targets given in design units."""

import math

from harness.checks.layout.check import check_layout
from harness.declare.settings import Settings
from harness.devices import Device, catalogue
from harness.targets import Affine, PlacedTarget

PLAIN = Device(size=(400, 800), scale=1, insets=(0, 0, 0, 0))


def check(*targets, on=PLAIN, design=None, policy=None, texts=(), **settings):
    """With no `design`, units are the device's pt. A `PlacedTarget` is taken as it is."""
    device = catalogue()[on] if isinstance(on, str) else on
    policy = policy or ("fit" if design else "screen")
    screen = device.screen(design, policy)
    to_device = Affine.of(screen.viewport)
    placed = [t if isinstance(t, PlacedTarget) else PlacedTarget(t, to_device) for t in targets]
    return check_layout(device, screen, policy, placed, texts, Settings(**settings))


def findings(*targets, **options):
    return check(*targets, **options)[0]


def codes(*targets, **options):
    return [finding.code for finding in findings(*targets, **options)]


def turned(target, degrees):
    (x, y), angle = target.rect.center, math.radians(degrees)
    cos, sin = math.cos(angle), math.sin(angle)
    return PlacedTarget(target, Affine(tx=-x, ty=-y).then(Affine(cos, -sin, sin, cos, x, y)))
