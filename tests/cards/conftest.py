import pytest

from tests.cards.heroes import library_at


@pytest.fixture
def library(data_dir):
    return library_at(data_dir)
