"""Describing a running game to the harness."""

from collections.abc import Sequence

import pygame

from harness.in_game.driver import Driver
from harness.in_game.pixels import digest
from harness.protocol.messages import AfterStep, Observation


def observe(driver: Driver, trail: Sequence[AfterStep]) -> Observation:
    """The game as it is now. `trail` says where the scene's own steps led."""
    driver.draw()
    fake, player = driver.fake, driver.player
    return Observation(
        device=driver.device,
        screen=fake.screen,
        digest=digest(player.capture()),
        targets=driver.finder.placed(player.targets),
        texts=driver.finder.texts,
        fixed_size=player.fixed_size,
        activated=tuple(player.activated),
        trail=tuple(trail),
        forkable=fake.forkable,
        used_sysfont=fake.used_sysfont,
        cpu_dependent=fake.cpu_dependent,
        libraries=f"pygame-ce {pygame.__version__}, SDL {pygame.version.SDL}",
        inspected=driver.start.inspect() if driver.start.inspect else None,
    )
