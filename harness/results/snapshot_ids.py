"""The ids of snapshots: cells that a hand-written test takes, and that no scene file declares."""

from harness.support.errors import UsageError
from harness.support.names import require_id

LOOSE_PROGRAM = "program"
"""The scene id of a Program that a test gives directly."""
_JOINT = ".snapshot."


def snapshot_id(scene: str, name: str) -> str:
    """What stands for a scene's id in a snapshot of it. Raises UsageError for an unsafe `name`."""
    if not isinstance(name, str):
        raise UsageError(f'snapshot() takes a name, such as "paused", not {name!r}')
    id = f"{scene}{_JOINT}{name.lower()}"  # Letter case tells folders apart only on Linux.
    for part in (name, id):
        require_id(part, "snapshot()")
    return id


def snapshot_parts(id: str) -> tuple[str, str] | None:
    """The scene and the name in a snapshot's id. None for any other id."""
    scene, joint, name = id.partition(_JOINT)
    return (scene, name) if joint else None
