"""Seeded randomness, also for generators that a game leaves unseeded."""

import random
import sys
from typing import Any

from harness.running.machine.patching import replace, when_imported


class Randomness:
    def __init__(self) -> None:
        self._seed = 0
        self._entropy = entropy = random.Random(0)
        """Stands in for the system's entropy: each unseeded generator still gets its own stream."""
        real_seed = random.Random.seed

        def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
            real_seed(self, entropy.getrandbits(64) if a is None else a, version)

        replace(random.Random, seed=seed)
        replace(random, seed=vars(random)["_inst"].seed)
        when_imported("numpy.random", self._patch_numpy)

    def reset(self, seed: int) -> None:
        self._seed = seed
        self._entropy.seed(~seed << 1)
        random.seed(seed)
        if numpy_random := sys.modules.get("numpy.random"):
            self._seed_numpy(numpy_random)

    def _patch_numpy(self, numpy_random: Any) -> None:
        numpy_random.bit_generator.randbits = self._entropy.getrandbits
        self._seed_numpy(numpy_random)

    def _seed_numpy(self, numpy_random: Any) -> None:
        numpy_random.seed(self._seed % 2**32)
