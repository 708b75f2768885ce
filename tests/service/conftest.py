import pytest

from tests.service.running import Server


@pytest.fixture(scope="session")
def server():
    """A service with the default limits, shared by the tests that leave its workers alone."""
    with Server("--workers", 2) as running:
        yield running
