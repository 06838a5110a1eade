"""The files that list a picture's text. Each is named for its content, as the PNGs are.

So cells with the same text share one file, and two branches never change the same one.
"""

from pathlib import Path

import msgspec
from xxhash import xxh3_64_hexdigest

from harness.baselines.files import write_whole
from harness.results.labels import ScreenText


def name_of(text: ScreenText | None) -> str | None:
    """The file that holds `text`. A picture with no text needs none."""
    if text is None or text == ScreenText():
        return None
    return f"labels-{xxh3_64_hexdigest(msgspec.json.encode(text))[:12]}.json"


def load(folder: Path, name: str) -> ScreenText | None:
    """The text in a file, or None if it is lost or was edited. The next update writes it again."""
    try:
        text = msgspec.json.decode((folder / name).read_bytes(), type=ScreenText)
    except (OSError, ValueError, msgspec.DecodeError):
        return None
    return text if name_of(text) == name else None


def save(folder: Path, text: ScreenText | None) -> None:
    """Write the file for `text`, a label to a line, unless it is there already."""
    if (name := name_of(text)) and load(folder, name) is None:
        lines = msgspec.json.encode(text).replace(b'{"text":', b'\n{"text":')
        write_whole(folder / name, lines + b"\n")
