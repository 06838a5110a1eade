"""Seeded randomness, also for what a game leaves unseeded: generators, `uuid` and `secrets`."""

import os
import random
import sys
import traceback
from os import urandom as real_urandom
from typing import Any

from harness.in_game.fake_pygame.patching import replace, returning, when_imported

# These make keys, or names that other processes must not share. OpenSSL has its own source.
_NEED_REAL_ENTROPY = frozenset(
    "tempfile multiprocessing ssl OpenSSL cryptography nacl Crypto Cryptodome paramiko".split()  # noqa: SIM905
)
_PASS_THROUGH_MODULES = frozenset({__name__, "random", "secrets", "uuid"})
_NETWORK_CARD = 0x02_00_00_00_00_01


class Randomness:
    """Replaces the entropy behind `random`, `os.urandom`, NumPy and `uuid` with seeded streams."""

    def __init__(self) -> None:
        self._seed = 0
        self._entropy = entropy = random.Random(0)
        """Stands in for the system's entropy: each unseeded generator still gets its own stream."""
        self._streams: dict[str, random.Random] = {}
        self._lineage, self._forks = "", 0
        real_seed = random.Random.seed

        def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
            if a is None and not _needs_real_entropy():
                a = entropy.getrandbits(64)
            real_seed(self, a, version)

        replace(random.Random, seed=seed)
        replace(random, seed=vars(random)["_inst"].seed, _urandom=self._urandom)
        replace(os, urandom=self._urandom)
        if hasattr(os, "getrandom"):
            replace(os, getrandom=self._urandom)
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(before=self._count_fork, after_in_child=self._reseed_child)
        when_imported("numpy.random", self._patch_numpy)
        when_imported("uuid", _patch_uuid)

    def reset(self, seed: int) -> None:
        """Start every stream again from `seed`."""
        self._seed = seed
        self._entropy.seed(~seed << 1)
        self._streams.clear()
        self._forks = 0
        random.seed(seed)
        if numpy_random := sys.modules.get("numpy.random"):
            self._seed_numpy(numpy_random)

    def _urandom(self, size: int, flags: int = 0) -> bytes:
        if size < 0 or _needs_real_entropy():
            return real_urandom(size)
        # Each module has a stream for its import, so that it does not matter when that happens,
        # and so that an id made at import is not made again after `reset`.
        frames = (frame for frame, _ in traceback.walk_stack(sys._getframe()))
        names = (f.f_globals.get("__name__", "") for f in frames if f.f_code.co_name == "<module>")
        name = next(names, "__main__")
        if name not in self._streams:
            self._streams[name] = random.Random(f"{self._seed} {self._lineage} {name}")
        return self._streams[name].randbytes(size)

    def _count_fork(self) -> None:
        self._forks += not _is_our_fork()

    def _reseed_child(self) -> None:
        """Give each process that the game forks numbers of its own, as the system would."""
        if not _is_our_fork():
            self._lineage += f"/{self._forks}"
            self._streams.clear()
            self._entropy.seed(f"{self._seed} {self._lineage}")
            random.seed(self._entropy.getrandbits(64))

    def _patch_numpy(self, numpy_random: Any) -> None:
        numpy_random.bit_generator.randbits = self._entropy.getrandbits
        self._seed_numpy(numpy_random)

    def _seed_numpy(self, numpy_random: Any) -> None:
        numpy_random.seed(self._seed % 2**32)


def _is_our_fork() -> bool:
    """Whether the fork under way comes from `FakePygame.fork`, rather than from the game."""
    return any(
        frame.f_code.co_qualname == "FakePygame.fork"
        for frame, _ in traceback.walk_stack(sys._getframe())
    )


def _needs_real_entropy() -> bool:
    names = (f.f_globals.get("__name__", "") for f, _ in traceback.walk_stack(sys._getframe()))
    asker = next((name for name in names if name not in _PASS_THROUGH_MODULES), "")
    return asker.partition(".")[0] in _NEED_REAL_ENTROPY


def _patch_uuid(uuid: Any) -> None:
    """Have `uuid1` read the virtual clock, and the same network card everywhere."""
    replace(uuid, _generate_time_safe=None, _UuidCreate=None, getnode=returning(_NETWORK_CARD))
