"""Where a reference lies in a picture, when it is not where it should be."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from harness.imaging.placement.patches import (
    MATCH,
    Floats,
    Patches,
    Placement,
    Plane,
    errors,
    refine,
    support,
)

FEWEST = 3
"""Patches that make a layer: two can be fitted by almost any scale and offset."""
MOST_LAYERS = 4
"""Layers sought in one picture, such as a backdrop, the scene and two anchored pieces."""
REFINED = 4
"""How many of the best guesses are refined before one is chosen."""
ZOOMS = np.exp(np.r_[-0.6:-0.07:0.03, -0.06:0.065:0.01, 0.09:0.61:0.03])
"""Scales tried about the centre and the corner: 0.55 to 1.8, in steps of 3%, or 1% near 1."""
PROFILE = 256
"""The longest side at which the whole range of scales is searched."""

PAIRED_GUESSES = 2
"""Best scales of one axis that are also tried on the other. Tuned on examples."""
SHIFT_SIDE = 700
"""Pixels along the longest side at which shifts are sought: few, for speed."""
FFT_BLOCK = 64
"""Pixels to a multiple of which each side is padded, which makes the FFT quick."""
SHIFT_GUESSES = 8
"""Peaks of the phase correlation that are tried as shifts. Tuned on examples."""
SCALE_GUESSES = 5
"""Scales that are tried along each axis. Tuned on examples."""
OFFSET_GUESSES = 4
"""Offsets that are tried for a scale taken from the other axis. Tuned on examples."""
PROFILE_ROWS = 200
"""Rows sampled for a profile of edges: few, for speed."""
EPSILON = 1e-9
"""Added to a profile's length, so that a flat one is not divided by zero."""
MAIN_OF_SHOWN = 0.4
"""The share of the patches that it keeps on screen which a main layer has. Tuned on examples."""
MAIN_OF_ALL = 0.1
"""The share of all patches that a main layer has, however few are on screen. Tuned on examples."""
SIMPLER_RATIO = 1.05
"""Times the best error that a simpler placement may have and be preferred. Tuned on examples."""
SIMPLER_MARGIN = 1e-4
"""Error per patch added to that, for matches that are all but exact. Tuned on examples."""
COARSE_SCALES = np.exp(np.arange(-1.7, 1.7, 0.008))
"""Scales searched along an axis: about 0.18 to 5.5 times, in steps of 0.8%. Tuned on examples."""
FINE_SCALES = np.linspace(0.992, 1.008, 13)
"""Factors that search one coarse step to either side of a good scale."""
PEAK_REACH = 3
"""Coarse steps to either side of a good scale that count as the same guess. Tuned on examples."""
NEIGHBOURS = 10
"""Columns to either side against which a column's edges are measured. Tuned on examples."""


class FoundLayer(NamedTuple):
    """A part of the reference that was placed as one."""

    placement: Placement
    patches: Patches
    errors: Floats


def guesses(reference: Plane, picture: Plane, home: Placement) -> list[Placement]:
    """Placements worth trying: shifts, zooms, and whatever lines up the edges."""
    size = np.array(reference.shape[::-1], np.float64)
    zooms = [
        Placement.of(np.full(2, zoom), home.apply(pivot) - zoom * pivot)
        for zoom in ZOOMS
        for pivot in (size / 2, size * 0)
    ]
    across, down = _axis_guesses(reference, picture), _axis_guesses(reference.T, picture.T)
    lined_up = [Placement(sx, sy, x, y) for (sx, x), (sy, y) in product(across, down)]
    # One axis may show the scale clearly, while the other can only tell its offset.
    for scale, x in across[:PAIRED_GUESSES]:
        lined_up += [Placement(scale, scale, x, y) for y in _offsets(reference.T, picture.T, scale)]
    for scale, y in down[:PAIRED_GUESSES]:
        lined_up += [Placement(scale, scale, x, y) for x in _offsets(reference, picture, scale)]
    return [*_shifts(reference, picture, home), *zooms, *lined_up]


def _shifts(reference: Plane, picture: Plane, home: Placement) -> Iterator[Placement]:
    """The strongest peaks of the phase correlation: one for each part that merely moved."""
    step = 1 + max(picture.shape) // SHIFT_SIDE
    one, other = (plane[::step, ::step].astype(np.float32) for plane in (reference, picture))
    shape = [
        -(-side // FFT_BLOCK) * FFT_BLOCK for side in np.maximum(one.shape, other.shape).tolist()
    ]
    spectra = [np.fft.rfft2(plane - plane.mean(), shape, (0, 1)) for plane in (one, other)]
    cross = spectra[1] * spectra[0].conj()
    peaks = np.fft.irfft2(cross / (abs(cross) + 1), shape, (0, 1))
    period = np.array(shape[::-1]) * step
    for _ in range(SHIFT_GUESSES):
        y, x = divmod(int(peaks.argmax()), shape[1])
        peaks[max(y - 1, 0) : y + 2, max(x - 1, 0) : x + 2] = 0
        moved = (np.array([x, y]) * step - home.offset + period / 2) % period - period / 2
        yield Placement.of(home.scale, home.offset + moved)


def _axis_guesses(reference: Plane, picture: Plane) -> list[tuple[float, float]]:
    """The scales and offsets along the rows that best line up the two pictures' edges."""
    one, other = _profile(reference), _profile(picture)
    shrink = 1 + max(len(one), len(other) // 2) // PROFILE
    coarse = [np.add.reduceat(side, np.arange(0, len(side), shrink)) for side in (one, other)]
    fit = _line_up(coarse[0], coarse[1], COARSE_SCALES)[0].max(axis=1)
    found = []
    for _ in range(SCALE_GUESSES):
        best = int(fit.argmax())
        fit[max(best - PEAK_REACH, 0) : best + PEAK_REACH + 1] = -np.inf
        near = COARSE_SCALES[best] * FINE_SCALES
        match, offsets = _line_up(one, other, near)
        row, column = divmod(int(match.argmax()), len(offsets))
        found.append((float(near[row]), float(offsets[column])))
    return found


def _offsets(reference: Plane, picture: Plane, scale: float) -> Floats:
    match, offsets = _line_up(_profile(reference), _profile(picture), np.array([scale]))
    return offsets[np.argsort(-match[0])[:OFFSET_GUESSES]]


def _profile(plane: Plane) -> Floats:
    """How much edge each column has, above that of its neighbours."""
    rows = np.pad(plane[:: 1 + len(plane) // PROFILE_ROWS], ((0, 0), (1, 1)), "edge")
    edges = np.sqrt(abs(rows[:, 2:] - rows[:, :-2]).mean(axis=0))
    window = 2 * NEIGHBOURS + 1
    around = np.convolve(np.pad(edges, NEIGHBOURS, "edge"), np.full(window, 1 / window), "valid")
    profile: Floats = edges - around
    return profile


def _line_up(one: Floats, other: Floats, scales: Floats) -> tuple[Floats, Floats]:
    """How well `one` matches `other` at each scale and offset; and those offsets."""
    longest = int(len(one) * scales.max()) + 1
    length = 1 << (longest + len(other)).bit_length()
    at = (np.arange(longest) + 0.5) / scales[:, None] - 0.5
    scaled = np.interp(at, np.arange(len(one)), one, 0, 0)
    scaled /= np.linalg.norm(scaled, axis=1, keepdims=True) + EPSILON
    match = np.fft.irfft(np.fft.rfft(other, length) * np.fft.rfft(scaled, length).conj())
    offsets = np.arange(length, dtype=np.float64)
    return match, np.where(offsets < len(other), offsets, offsets - length)


def find_layers(
    patches: Patches, picture: Plane, home: Placement, tried: Sequence[Placement]
) -> Iterator[FoundLayer]:
    """The placement that finds most patches, then the best for the rest, and so on."""
    tried = [home, *tried]
    table = np.array([errors(patches, picture, placement) for placement in tried])
    for _ in range(MOST_LAYERS):
        if len(patches) < FEWEST:
            return
        likely = np.argsort([-support(row) for row in table], kind="stable")[:REFINED]
        fitted = [refine(patches, picture, tried[index]) for index in likely]
        best = max(fitted, key=lambda placement: support(errors(patches, picture, placement)))
        best = _simplest(patches, picture, best, home)
        error = errors(patches, picture, best)
        found = error < MATCH
        if np.count_nonzero(found) < FEWEST:
            return
        yield FoundLayer(best, patches.only(found), error[found])
        patches, table = patches.only(~found), table[:, ~found]


def is_main(found: int, on_screen: int, patches: int) -> bool:
    """Whether a layer has enough of the patches that it could show to speak for the picture."""
    return found >= max(MAIN_OF_SHOWN * on_screen, MAIN_OF_ALL * patches)


def _simplest(patches: Patches, picture: Plane, placement: Placement, home: Placement) -> Placement:
    """Undo any part of a placement that the picture gives no reason for, as along stripes."""
    error = errors(patches, picture, placement)
    patches, error = patches.only(error < MATCH), error[error < MATCH]
    if not len(patches):
        return placement
    middle = patches.centres.mean(axis=0)
    for axis in np.eye(2, dtype=np.bool_):
        scale = np.where(axis, home.scale, placement.scale)
        unscaled = placement.apply(middle) - scale * middle
        for offset in (np.where(axis, home.offset, placement.offset), unscaled):
            simpler = Placement.of(scale, offset)
            if errors(
                patches, picture, simpler
            ).sum() <= SIMPLER_RATIO * error.sum() + SIMPLER_MARGIN * len(error):
                placement = simpler
                break
    return placement
