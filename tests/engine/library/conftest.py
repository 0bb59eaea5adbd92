import pytest

from tests.engine.library.heroes import library_at


@pytest.fixture
def library(data_dir):
    return library_at(data_dir)
