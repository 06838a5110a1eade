import pytest

from tests.baselines.candidates import Project


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path / "José's game")
