"""The benchmarks' rows as Markdown, and their places in the page on performance."""

import re

from benchmarks.timing import Row
from benchmarks.versions import REPOSITORY

PAGE = REPOSITORY / "docs/performance.md"
HEAD = "| Case | Ours | Beside | Ratio | Target |\n|---|---|---|---|---|"


def markdown(row: Row) -> str:
    """One line of a table. A target that the ratio misses is marked."""
    ratio, target = (re.match(r"([\d.]+)x", text) for text in (row.ratio, row.target))
    if ratio and target:
        found, wanted = float(ratio[1]), float(target[1])
        if found > wanted if row.ratio.endswith("the time") else found < wanted:
            row = row._replace(target=f"**{row.target}: missed**")
    return f"| {' | '.join(row)} |"


def write_table(part: str, lines: list[str]) -> None:
    """Replace the table that follows the comment naming `part`."""
    place = re.compile(rf"(?<=<!-- {part} -->\n)(\|.*\n)*")
    table = "\n".join((HEAD, *lines, ""))
    text, found = place.subn(lambda _: table, PAGE.read_text("utf-8"), count=1)
    if not found:
        raise SystemExit(f"{PAGE} has no line <!-- {part} -->")
    PAGE.write_text(text, "utf-8")
