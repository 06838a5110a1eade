"""What a frame shows: mapped back to design space, compared, described and placed.

Pure functions of pixels. Only finding the regions of a change imports SciPy and scikit-image.
"""

from harness.pictures.comparison import Difference, compare
from harness.pictures.description import describe
from harness.pictures.inference import infer_stage
from harness.pictures.mapping import find_grid, map_back, scale_forward
from harness.pictures.placement import check_placement
from harness.pictures.regions import diff_picture

__all__ = [
    "Difference",
    "check_placement",
    "compare",
    "describe",
    "diff_picture",
    "find_grid",
    "infer_stage",
    "map_back",
    "scale_forward",
]
