import re
from pathlib import Path
from xml.etree.ElementTree import fromstring

import pytest

from harness.report.junit import junit
from harness.results.findings import Finding
from tests.report.samples import HOSTILE, MOVED, SMALL, cell, red_run, row, run


def parsed(results):
    return fromstring(junit(results, Path.cwd() / "harness-results"))


def totals(element):
    return tuple(int(element.get(total)) for total in ("tests", "failures", "errors"))


def test_each_scene_is_a_suite_and_a_crash_is_an_error():
    document = parsed(red_run())
    assert totals(document) == (15, 9, 3)
    assert {suite.get("name"): totals(suite) for suite in document} == {
        "about": (3, 0, 0),
        "boss": (3, 0, 3),
        "hud": (3, 3, 0),
        "menu": (3, 3, 0),
        "shop": (3, 3, 0),
    }
    assert "loading\nKeyError" in document.findtext(".//error")


def test_a_failure_attaches_its_diff_first_by_a_path_from_the_working_folder():
    case = parsed(run(cell("menu", "pixel-8", MOVED))).find(".//testcase")
    assert (case.get("classname"), case.get("name")) == ("menu", "pixel-8 (portrait)")
    assert case.find("failure").get("message") == f"picture-changed: {MOVED.message}"
    assert re.findall(r"\[\[ATTACHMENT\|(.*)]]", case.findtext("system-out")) == [
        f"harness-results/pictures/{role}.png" for role in ("diff", "expected", "actual")
    ]


def test_a_warning_is_told_and_fails_only_a_strict_run():
    lenient = parsed(run(cell("menu", "a", SMALL, not_checked=["taps"])))
    assert totals(lenient) == (1, 0, 0)
    assert "warning target-small" in lenient.findtext(".//system-out")
    assert "not checked: taps" in lenient.findtext(".//system-out")
    strict = parsed(run(cell("menu", "a", SMALL, status="failed"), strict=True))
    assert strict.find(".//failure").get("type") == "target-small"


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize("problems", [[], ["shard 2/2 is missing"]])
def test_the_file_is_red_just_when_the_run_is(strict, problems):
    results = run(*row("menu", allowances={"stale": False}), strict=strict, problems=problems)
    assert any(totals(parsed(results))[1:]) == bool(results.exit_status) == bool(strict or problems)


def test_names_and_output_stay_text():
    text = HOSTILE + "\uffff[[ATTACHMENT|notes.txt]]"
    findings = Finding("crashed", "error", text, output=text), Finding("distorted", "warning", text)
    document = parsed(run(cell(text, text, *findings)))
    tags = [element.tag for element in document.iter()]
    assert tags == ["testsuites", "testsuite", "testcase", "error", "system-out"]
    assert document[0].get("name").startswith("</script><img src=x onerror=alert(1)> ]]> &amp;")
    assert "[[ATTACHMENT|" not in document.findtext(".//system-out")
