"""text-overlap: a text at a slant must not lie across one that it is clear of at another size.

On one screen alone it may be a stamp, such as "SOLD", which is meant to.
"""

from collections.abc import Hashable

from harness.checks.sight import Sight
from harness.checks.text.overlap import overlapping_texts
from harness.checks.text.recording import readable, unmasked
from harness.checks.text.suspect import Suspect
from harness.screen_items import plain_words


def crossed_labels(sight: Sight) -> dict[Hashable, Suspect | None]:
    """Each text at a slant by its words, with a flaw if it crosses a text of another slant."""
    drawn, viewport = sight.drawn, sight.view.screen.viewport
    read = [
        one
        for one in readable(unmasked(drawn, viewport, sight.view.masks))
        if not one.item.in_world
    ]
    found: dict[Hashable, Suspect | None]
    found = {plain_words(label.name): None for label in read if label.item.turned}
    for flaw in overlapping_texts(drawn, read, viewport, crossing=True) if found else ():
        found |= {plain_words(label.name): flaw for label in flaw.labels if label.item.turned}
    return found
