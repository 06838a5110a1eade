"""`summary.md`, for a pull request or a CI job's page."""

import re

from harness.report.content import Content
from harness.report.groups import Group
from harness.report.notes import Section
from harness.report.same_cause import stop_cause
from harness.report.words import printable, tail
from harness.results.output import DEFAULT
from harness.results.run import Results
from harness.support.wording import count

STEP_SUMMARY_BYTES = 2**20
"""The most that GitHub takes from one step."""

# Together these keep the summary under that limit, whatever the run.
_MOST_ITEMS = 40
_MOST_CHARACTERS = 500
_MOST_OUTPUTS = 5
_MOST_SECTIONS = 12
_MOST_OUTPUT_LINES = 30


def markdown(results: Results, content: Content) -> str:
    """The Markdown summary of `results`, of which `content` is to be said."""
    groups, sections = content.groups, (content.opening + content.sections)[:_MOST_SECTIONS]
    failures = [group for group in groups if group.fails]
    warnings = [group for group in groups if not group.fails]
    outputs: dict[object, Group] = {}
    for group in failures:
        if group.finding.output:
            outputs.setdefault(stop_cause(group.finding) or group.finding.output, group)
    blocks = [
        f"## Visual check: {content.verdict.lower()}",
        f"{content.tally}.",
        _bullets([f"**Problem:** {_code(problem)}" for problem in content.problems]),
        _table(failures),
        *map(_output, list(outputs.values())[:_MOST_OUTPUTS]),
        _folded(count(len(warnings), "warning"), _table(warnings)),
        *map(_section, sections),
    ]
    if failures:
        blocks.append("To review, download and unpack the results, and open `report.html`.")
    if any(group.acceptable for group in failures):
        blocks.append(_how_to_accept(results))
    return "\n\n".join(filter(None, blocks)) + "\n"


def _section(section: Section) -> str:
    title = f"{section.title}: " if section.title else ""
    if section.minor:
        return _folded(section.title, _bullets([_code(item) for item in section.items]))
    return _bullets([_code(title + item) for item in section.items])


def _how_to_accept(results: Results) -> str:
    if results.shard:
        return "This is one shard. The merged run's summary has the command that accepts changes."
    return (
        "If all the changes are intended, accept them from the download:\n\n"
        f"```sh\nharness accept --from {DEFAULT}.zip --run {results.run_id}\n```"
    )


def _table(groups: list[Group]) -> str:
    if not groups:
        return ""
    rows = ["| Scene | Finding | What | Where | Code |", "|---|---|---|---|---|"]
    for group in groups[:_MOST_ITEMS]:
        what = f"{group.finding.what} {group.spread}"
        places = ", ".join(line.place for line in group.lines)
        texts = (group.scene, group.finding.code, what, group.extent, places)
        spans = (text and _code(text).replace("|", r"\|") for text in texts)
        rows.append(f"| {' | '.join(spans)} |")
    return "\n".join(rows) + _rest(len(groups))


def _bullets(items: list[str]) -> str:
    return "\n".join(f"- {item}" for item in items[:_MOST_ITEMS]) + _rest(len(items))


def _rest(total: int) -> str:
    return f"\n\nThe report has {total - _MOST_ITEMS:,} more." if total > _MOST_ITEMS else ""


def _output(group: Group) -> str:
    text = "\n".join(tail(printable(group.finding.output), _MOST_OUTPUT_LINES))
    fence = _fence(text, at_least=3)
    body = f"{_code(group.cells[0].id)}\n\n{fence}text\n{text}\n{fence}"
    return _folded("The game's output", body)


def _folded(title: str, body: str) -> str:
    return body and f"<details><summary>{title}</summary>\n\n{body}\n\n</details>"


def _code(text: str) -> str:
    """A code span: the one place where GitHub makes no link, mention or emoji out of text."""
    line = " ".join(printable(text).split())
    if len(line) > _MOST_CHARACTERS:
        line = f"{line[:_MOST_CHARACTERS]}..."
    fence = _fence(line, at_least=1)
    return f"{fence} {line} {fence}" if "`" in line or not line else f"`{line}`"


def _fence(text: str, at_least: int) -> str:
    return "`" * max([at_least, *(len(run) + 1 for run in re.findall("`+", text))])
