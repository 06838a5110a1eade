"""What the command takes."""

from argparse import Action, ArgumentParser, ArgumentTypeError


def parser() -> ArgumentParser:
    top = ArgumentParser(
        prog="harness",
        description="Check a pygame game's picture and tap targets on a whole matrix of devices.",
        epilog="Exit status: 0 passed, 1 errors found, 2 bad usage or nothing checked.",
    )
    top.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, does: str, module: str = "") -> ArgumentParser:
        one = commands.add_parser(name, help=does, description=f"{does[0].upper()}{does[1:]}.")
        one.set_defaults(module=module or name)
        return one

    for run in (
        command("check", "check every scene on every device"),
        command("update", "record missing and changed goldens, and no others", "check"),
    ):
        _filters(run)
        run.add_argument("--strict", action="store_true", help="fail on warnings; forgive nothing")
        run.add_argument("--gallery", action="store_true", help="keep passing pictures too")
        run.add_argument("--shard", metavar="I/N", help="only the Ith of N parts of the matrix")
        run.add_argument(
            "-n", type=_workers, metavar="N", help="workers; by default, as many as will help"
        )
        _output(run)

    accept = command("accept", "take the new pictures of the last run, without rendering")
    _filters(accept)
    accept.add_argument(
        "--cell", action="append", default=[], metavar="SCENE/DEVICE/ORIENTATION", help="repeatable"
    )
    accept.add_argument("--from", dest="source", metavar="PATH", help="a results folder or zip")

    _output(command("report", "open the last report"))

    prune = command("prune", "remove baselines that no declared cell owns")
    prune.add_argument("--dry-run", action="store_true", help="only list them")

    merge = command("merge", "join shards into one result")
    merge.add_argument("folders", nargs="+", metavar="DIR", help="each shard's folder or zip")
    _output(merge)

    init = command("init", "start a project, changing no file that is there")
    init.add_argument("folder", nargs="?", default=".", metavar="DIR", help="by default, this one")

    devices = command("devices", "list the catalogue")
    devices.add_argument("names", nargs="*", metavar="ID", help="only these devices or groups")
    return top


def _filters(command: ArgumentParser) -> None:
    for name, takes in ("scene", "an id, or a pattern with *"), ("device", "an id or a group"):
        command.add_argument(
            f"--{name}", action="append", default=[], metavar="ID", help=f"{takes}; repeatable"
        )


def _output(command: ArgumentParser) -> None:
    command.add_argument("--output", metavar="DIR", help="the results folder (harness-results)")


def _workers(text: str) -> int | None:
    if text != "auto" and not (text.isdecimal() and int(text) <= 1024):
        raise ArgumentTypeError(f"expected auto or a number up to 1024, not {text!r}")
    return None if text == "auto" else int(text)


class _Version(Action):
    def __call__(self, parser: ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(f"pygame-harness {version('pygame-harness')}")
        parser.exit()
