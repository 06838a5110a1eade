from contextlib import closing

import pytest

from tests.corpus.bench import Bench


@pytest.fixture(scope="session")
def bench(tmp_path_factory):
    bench = Bench(tmp_path_factory.mktemp("corpus"))
    with closing(bench.runner):
        yield bench


@pytest.fixture
def check(bench):
    return bench.check


@pytest.fixture(params=["scene", "program"])
def kind(request):
    return request.param
