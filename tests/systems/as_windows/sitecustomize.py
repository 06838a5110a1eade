"""Makes each Python process that has this folder on its path look like Windows to the harness.

Python's own modules and other libraries keep what they need: on Windows they have other code.
"""

import _socket
import builtins
import contextlib
import ctypes
import errno
import faulthandler
import os
import posix
import signal
import sys
import time

MODULES = {"fcntl", "grp", "posix", "pty", "pwd", "resource", "termios", "tty"}
NAMES = {
    os: "fork forkpty register_at_fork killpg setsid setpgid setpgrp getpgid getuid geteuid getgid "
    "uname nice sched_getaffinity getloadavg sysconf pread pwrite wait wait3 wait4 WNOHANG mkfifo "
    "chown fchmod statvfs posix_spawn posix_spawnp O_NONBLOCK O_CLOEXEC O_PATH O_ACCMODE",
    signal: "SIGALRM SIGKILL SIGHUP SIGCHLD SIGPIPE SIGQUIT SIGSTOP SIGUSR1 SIGUSR2 alarm pause "
    "setitimer pthread_kill pthread_sigmask",
    faulthandler: "register unregister",
    time: "tzset clock_gettime",
}
PROCESSES = os.environ["AS_WINDOWS_PROCESSES"]
"""A folder in which each process leaves a file that is named for its id."""


def ours(scope):
    return scope.get("__name__", "").partition(".")[0] == "harness"


def hide(module, names, **instead):
    real = {name: vars(module).pop(name) for name in [*names, *instead] if name in vars(module)}

    def look_up(name):
        known = instead if ours(sys._getframe(1).f_globals) else real
        if name not in known:
            raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
        return known[name]

    module.__getattr__ = look_up


def import_module(name, *args, real=builtins.__import__, **options):
    if name in MODULES and ours(sys._getframe(1).f_globals):
        raise ModuleNotFoundError(f"No module named {name!r}")
    return real(name, *args, **options)


def in_use():
    for pid in posix.listdir(PROCESSES):
        with contextlib.suppress(OSError):
            for link in ["cwd", *(f"fd/{fd}" for fd in posix.listdir(f"/proc/{pid}/fd"))]:
                with contextlib.suppress(OSError):
                    yield posix.readlink(f"/proc/{pid}/{link}")


def refuse(event, args):
    if event in ("os.fork", "os.symlink"):
        raise OSError(f"Windows does not allow {event}")
    if event in ("os.remove", "os.rmdir", "os.rename") and "filelock" not in caller():
        paths = args[: 1 + (event == "os.rename")]
        if not {os.path.abspath(path) for path in paths}.isdisjoint(in_use()):
            raise PermissionError(errno.EACCES, "the file is in use", paths[-1])
        if event == "os.remove" and posix.access(args[0], os.F_OK) and read_only(args[0]):
            raise PermissionError(errno.EACCES, "the file is read-only", args[0])


def caller():
    return sys._getframe(2).f_globals.get("__name__", "")


def read_only(path):
    return not posix.lstat(path).st_mode & 0o200


class Kernel:
    """Stands in for kernel32, and for each of its functions."""

    def __getattr__(self, name):
        return self

    def __call__(self, *args, **options):
        return 1


open(os.path.join(PROCESSES, str(os.getpid())), "w").close()
del _socket.socketpair  # `socket` then makes a pair by TCP, as it does on Windows.
NAMES[__import__("socket")] = NAMES[_socket] = "AF_UNIX"
os.__all__[:] = [name for name in os.__all__ if name not in NAMES[os].split()]
for module, names in NAMES.items():
    hide(module, names.split(), **({"name": "nt"} if module is os else {}))
hide(sys, [], platform="win32")
ctypes.WinDLL = lambda *args, **options: Kernel()
builtins.__import__ = import_module
sys.addaudithook(refuse)
