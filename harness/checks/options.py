"""How a run of the checks is to be made."""

from typing import NamedTuple


class Options(NamedTuple):
    """The choices, from the command line, that hold for every cell of a run."""

    strict: bool = False
    """Whether warnings fail too, and nothing is forgiven."""
    gallery: bool = False
    """Whether passing cells keep their pictures too."""
    recording: bool = False
    """Whether new pictures are to be accepted, so that nobody need see the device's own frame."""
    pictures: bool = True
    """Whether any cell keeps its pictures."""
