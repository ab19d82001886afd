import pytest

from tests.commands import measurements


@pytest.fixture
def file(tmp_path):
    measurements().to_csv(tmp_path / "lab.csv")
    return tmp_path / "lab.csv"
