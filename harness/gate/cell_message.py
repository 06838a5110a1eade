"""What a worker tells of each cell. As JSON it crosses any link, even one to another machine."""

import msgspec

from harness.checks.cell import CellChecker
from harness.declare.scene_spec import Cell
from harness.results.cell import CellResult
from harness.support.errors import legible


class CellMessage(msgspec.Struct):
    """A cell's result, and the picture files that this worker has not sent before."""

    result: CellResult
    files: dict[str, bytes]


def check_cell(checker: CellChecker, cell: Cell) -> CellMessage:
    """Check `cell`, and take the pictures that this has made."""
    return CellMessage(checker.check(cell), checker.pictures.take_new())


def to_json(value: object) -> str:
    """`value` as JSON, with the undecodable bytes of file names escaped."""
    try:
        return msgspec.json.encode(value).decode()
    except UnicodeEncodeError:
        return msgspec.json.encode(legible(msgspec.to_builtins(value))).decode()
