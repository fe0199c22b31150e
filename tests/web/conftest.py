import pytest

from tests.support import run_server


@pytest.fixture(scope="module")
def address():
    with run_server("saltmarrow") as address:
        yield address
