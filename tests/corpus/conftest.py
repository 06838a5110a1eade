import pytest

from tests.corpus.bench import Bench


@pytest.fixture(scope="session")
def check(tmp_path_factory):
    bench = Bench(tmp_path_factory.mktemp("corpus"))
    yield bench.check
    bench.runner.close()
