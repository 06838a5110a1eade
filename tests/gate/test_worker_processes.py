"""`harness check` on several workers."""

WHERE = """
class Level{number}(Tile):
    def setup(self):
        raise RuntimeError(__import__("os").getcwd().encode().hex())
"""
IN_WORKERS = """
import os, sys
if "gate.worker" in " ".join(sys.orig_argv):
    from harness.checks.cell import CellChecker
    CellChecker.check = {check}
"""


def with_workers_that(project, check):
    site = project.write("../site/sitecustomize.py", IN_WORKERS.format(check=check)).parent
    return {"PYTHONPATH": str(site)}


def test_both_workers_have_some_cells(project):
    project.with_tiles().scenes("levels", "".join(WHERE.format(number=n) for n in range(3)))
    project.harness("check", "-n2", status=1)
    # Each worker has a copy of the project to itself, which the crash names.
    copies = [cell["findings"][0]["message"] for cell in project.results()["cells"]]
    assert (len(copies), len(set(copies))) == (6, 2)


def test_a_worker_that_dies_is_no_pass_and_nothing_is_recorded(recorded):
    recorded.edit("scenes/_tile.py", '"tomato"', '"cyan"')
    before, env = recorded.files(), with_workers_that(recorded, "lambda *_: os._exit(0)")
    assert "stopped before" in recorded.harness("update", "-n2", env=env, status=2).stdout
    assert recorded.files() == before


def test_a_fault_of_the_harness_in_a_worker_is_told_once(recorded):
    recorded.harness("check", "-n2", env=with_workers_that(recorded, "None"), status=2)
    [problem] = recorded.results()["problems"]
    assert problem.startswith("the harness failed on ")
    assert "TypeError" in problem


def test_the_command_does_not_load_pytest(recorded):
    said = recorded.python("-X", "importtime", "-m", "harness", "check", "-n0", status=0).stdout
    assert "harness.gate.run" in said
    assert "_pytest" not in said
