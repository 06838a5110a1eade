import subprocess
import sys

SCRIPT = """
import sys
from pathlib import Path
from harness.report import terminal
from harness.report.files import write_reports
from harness.results.cell import CellResult
from harness.results.run import Results

results = Results(version=1, cells=[CellResult("menu", "pixel-8", "portrait", "passed")])
write_reports(results, Path(), Path())
terminal.summary(results, Path(), Path(), colour=False)
print(*sys.modules)
"""


def test_reporting_a_green_run_loads_no_heavy_library(tmp_path):
    loaded = subprocess.check_output([sys.executable, "-c", SCRIPT], cwd=tmp_path, text=True)
    assert (tmp_path / "report.html").exists()
    assert not {"numpy", "PIL", "pygame", "scipy", "skimage", "pytest"} & set(loaded.split())
