"""Ending a game's processes together on Windows, which has no process groups to kill."""

import ctypes
import struct
import sys

_EXTENDED_LIMITS = 9
_KILL_ON_JOB_CLOSE = 0x2000
_DIE_ON_UNHANDLED_EXCEPTION = 0x400
"""Otherwise a crash in C code would wait behind a dialog."""
_LIMITS = "qqI0PNNINII0q6Q4N"
"""JOBOBJECT_EXTENDED_LIMIT_INFORMATION, of which the third field holds the flags."""


def end_children_with_this_process() -> None:
    """Have Windows kill all that this process starts once it has ended, however it ends."""
    if sys.platform == "win32":
        kernel = ctypes.WinDLL("kernel32", use_last_error=True)
        kernel.CreateJobObjectW.restype = kernel.GetCurrentProcess.restype = ctypes.c_void_p
        # The handle is never closed: the end of the process does that.
        job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
        flags = _KILL_ON_JOB_CLOSE | _DIE_ON_UNHANDLED_EXCEPTION
        limits = struct.pack(_LIMITS, 0, 0, flags, *[0] * 16)
        # Should Windows refuse, the runner still kills the processes whose parents live.
        if kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, limits, len(limits)):
            kernel.AssignProcessToJobObject(job, ctypes.c_void_p(kernel.GetCurrentProcess()))
