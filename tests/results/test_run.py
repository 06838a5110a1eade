import json

import pytest

from harness.results.cell import CellResult
from harness.results.findings import Finding
from harness.results.run import FILE, Results, read_results
from harness.support.errors import UsageError


def test_results_whose_findings_have_only_a_message_must_be_run_again(tmp_path):
    finding = Finding("crashed", "error", "It broke.", fix="Mend it.")
    results = Results(version=1, cells=[CellResult("menu", "tv", "landscape", "failed", [finding])])
    results.write(tmp_path)
    assert read_results(tmp_path) == results

    older = json.loads((tmp_path / FILE).read_text())
    written = older["cells"][0]["findings"][0]
    del written["what"], written["fix"]
    (tmp_path / FILE).write_text(json.dumps(older))
    with pytest.raises(UsageError, match=r"older pygame-harness.*run `harness check` again"):
        read_results(tmp_path)
