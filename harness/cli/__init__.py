"""The `harness` command. Each subcommand is a module, imported only when it runs."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module

from harness.cli.arguments import parser
from harness.errors import UsageError


def main(argv: Sequence[str] | None = None) -> int:
    arguments = parser().parse_args(argv)
    # A name that this terminal cannot show is no reason to lose the rest.
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        status: int = import_module(f"harness.cli.{arguments.module}").run(arguments)
        sys.stdout.flush()
    except UsageError as error:
        print(f"harness: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 2
    return status
