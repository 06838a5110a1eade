"""Python runs this as it starts in a process that a game launched, to isolate that process too.

Its folder is on such a process's `PYTHONPATH`, and so must hold nothing else.
"""

import importlib
import os
import sys


def _isolate(here: str) -> None:
    sys.path.append(os.path.normpath(os.path.join(here, *[os.pardir] * 4)))
    from harness.in_game.isolation import ProjectCopy

    ProjectCopy.join()
    sys.path.pop()


def _main() -> None:
    here = os.path.dirname(__file__)
    sys.path[:] = [entry for entry in sys.path if entry != here]
    if sys.version_info >= (3, 11):  # noqa: UP036  An older Python counts as any other program.
        try:
            _isolate(here)
        except Exception as error:  # Python would only print it, and run the program unguarded.
            sys.exit(f"the harness could not isolate this process: {error!r}")
    this = sys.modules.pop(__name__)
    try:
        importlib.import_module(__name__)  # The one that this file hides.
    except ModuleNotFoundError:
        sys.modules[__name__] = this


_main()
