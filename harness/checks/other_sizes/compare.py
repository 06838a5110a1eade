"""Compare the screen on one device with the same screen at a size where it should be right.

A rule looks at one screen, and says of each thing that it knows whether that is flawed or sound.
A flaw is a fault only if the same thing is sound at the other size. A game that overlaps its labels
on purpose, or draws lines between its tiles, does so at every size.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import TypeAlias

from msgspec.structs import replace

from harness.checks.other_sizes.backdrops import backdrops, ground_strips
from harness.checks.other_sizes.covered_labels import covered_labels
from harness.checks.other_sizes.crossed_labels import crossed_labels
from harness.checks.other_sizes.dragged_things import dragged_things
from harness.checks.other_sizes.labels_in_view import labels_in_view
from harness.checks.other_sizes.tile_seams import tile_seams
from harness.checks.sight import Sight
from harness.checks.text.suspect import Suspect

Rule: TypeAlias = Callable[[Sight], Mapping[Hashable, Suspect | None]]
"""Gives each thing's flaw, or None if it is sound, by a key that is the same on any device."""

RULES: Sequence[Rule] = (
    covered_labels,
    crossed_labels,
    labels_in_view,
    backdrops,
    ground_strips,
    tile_seams,
    dragged_things,
)


def flaws_of_this_size(
    here: Sight, elsewhere: Iterable[Sight], rules: Sequence[Rule] = RULES
) -> list[Suspect]:
    """The flaws `here` of things that are sound in one of the sights `elsewhere`.

    The next of those is taken only while some flaw is undecided, as each costs a launch.
    """
    undecided = {(rule, key): flaw for rule in rules for key, flaw in rule(here).items() if flaw}
    found = []
    for there in elsewhere if undecided else ():
        judged = {rule: rule(there) for rule, _ in undecided}
        for rule, key in list(undecided):
            if key in judged[rule] and judged[rule][key] is None:
                found.append(_with_contrast(undecided.pop((rule, key)), there))
        if not undecided:
            break
    # The pieces of one dragged thing, and the kinds of tile in one map, share a finding.
    return list(
        {(flaw.finding.code, flaw.finding.kind, flaw.labels): flaw for flaw in found}.values()
    )


def _with_contrast(flaw: Suspect, there: Sight) -> Suspect:
    width, height = there.view.screen.size
    what = f"{flaw.finding.what} That is not so on a screen of {width}x{height}."
    return flaw._replace(finding=replace(flaw.finding, what=what))
