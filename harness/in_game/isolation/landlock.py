"""Uses Linux's Landlock to restrict what Python cannot intercept: C code and other programs.

A restriction binds the calling thread, and every thread and process that it starts, for good.
"""

import ctypes
import os
import stat
import struct
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from harness.in_game.isolation.interception import real_files

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446  # System calls, on x86 and ARM alike.
_PR_SET_NO_NEW_PRIVS = 38
_PATH_RULE, _PORT_RULE = 1, 2

# The kinds of access, from <linux/landlock.h>.
_WRITE = 1 << 1 | 1 << 14  # Write to a file, and truncate one.
_MOVE = 1 << 13
_CHANGE = _WRITE | _MOVE | 0x1FF << 4  # Also remove and make entries of every type.
_REACH_UNIX_PATH = 1 << 16
_CONNECT_TCP, _SEND_UDP = 1 << 1, 1 << 3
_ABSTRACT_UNIX = 1 << 0

# The version of Landlock that first had each.
_WRITES_FROM, _TCP_FROM, _ABSTRACT_UNIX_FROM, _UNIX_PATH_FROM, _UDP_FROM = 3, 4, 6, 9, 10


def version() -> int:
    """Landlock's version, or less than 1 on a system that lacks it or has turned it off."""
    return _system_call(_CREATE_RULESET, None, 0, 1) if sys.platform == "linux" else 0


def guards_writes() -> bool:
    """Whether this system's Landlock can refuse writes to files."""
    return version() >= _WRITES_FROM


def guards_network() -> bool:
    """Whether this system's Landlock can refuse TCP connections."""
    return version() >= _TCP_FROM


def write_only_in(*folders: str) -> None:
    """Refuse changes outside `folders`, but to devices, shared memory and the standard streams."""
    with _restriction(_CHANGE) as rules:
        for path in *folders, "/dev/shm":
            _allow_path(rules, path, _CHANGE)
        for path in "/dev", "/proc":
            _allow_path(rules, path, _WRITE)
        for stream in 1, 2:
            if stat.S_ISREG(os.fstat(stream).st_mode):
                _allow_path(rules, f"/proc/self/fd/{stream}", _WRITE)


def reach_only(ports: Iterable[int], folder: str) -> None:
    """Refuse to reach any but these ports, and the Unix sockets in `folder`."""
    known = version()
    # Any restriction forbids moves between folders, unless it allows them.
    files = _MOVE | (_REACH_UNIX_PATH if known >= _UNIX_PATH_FROM else 0)
    network = _CONNECT_TCP | (_SEND_UDP if known >= _UDP_FROM else 0)
    scopes = _ABSTRACT_UNIX if known >= _ABSTRACT_UNIX_FROM else 0
    with _restriction(files, network, scopes) as rules:
        _allow_path(rules, folder, files)
        for port in ports:
            _checked(
                _system_call(_ADD_RULE, rules, _PORT_RULE, struct.pack("QQ", network, port), 0)
            )


@contextmanager
def _restriction(files: int, network: int = 0, scopes: int = 0) -> Iterator[int]:
    """Forbid these kinds of access, but for the rules that the block adds."""
    kinds = struct.pack("QQQ", files, network, scopes)
    rules = _checked(_system_call(_CREATE_RULESET, kinds, len(kinds), 0))
    try:
        with real_files:
            yield rules
        _checked(ctypes.CDLL(None, use_errno=True).prctl(_PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0))
        _checked(_system_call(_RESTRICT_SELF, rules, 0))
    finally:
        os.close(rules)


def _allow_path(rules: int, path: str, access: int) -> None:
    if sys.platform == "linux" and os.path.exists(path):
        descriptor = os.open(path, os.O_PATH)
        rule = struct.pack("=Qi", access, descriptor)
        _checked(_system_call(_ADD_RULE, rules, _PATH_RULE, rule, 0))
        os.close(descriptor)


def _system_call(*args: int | bytes | None) -> int:
    wide = (ctypes.c_long(arg) if isinstance(arg, int) else arg for arg in args)
    result: int = ctypes.CDLL(None, use_errno=True).syscall(*wide)
    return result


def _checked(result: int) -> int:
    if result < 0:
        raise OSError(ctypes.get_errno(), f"Landlock: {os.strerror(ctypes.get_errno())}")
    return result
