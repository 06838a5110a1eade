"""Jobs on several runners at once."""

import threading
from contextlib import closing

from harness.explore import runner_pool
from harness.explore.runner_pool import RunnerPool
from harness.project.project import Project


def test_only_jobs_that_overlap_get_more_runners_and_those_are_tidied_away(project, monkeypatch):
    monkeypatch.setattr(runner_pool, "cores", lambda: 2)
    both = threading.Barrier(2, timeout=60)

    def meet(runner, job):
        both.wait()
        return job, runner

    with closing(Project(project.root)) as opened:
        with closing(RunnerPool(opened)) as pool:
            for job in range(3):
                assert list(pool.map(lambda runner, _: runner, [job])) == [opened.runner]
            jobs, runners = zip(*pool.map(meet, range(4)), strict=True)
        assert jobs == (0, 1, 2, 3)
        (other,) = set(runners) - {opened.runner}
        assert not other.folder.exists()
        assert opened.runner.folder.exists()
