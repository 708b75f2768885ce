import pytest

from tests.service.running import Server
from tests.service.samples import ALLOWED_ORIGIN


@pytest.fixture(scope="session")
def server():
    """A service with the default limits, shared by the tests that leave its workers alone."""
    with Server(
        "--workers", 1, "--cors-origin", ALLOWED_ORIGIN, "--cors-origin", "HTTPS://B.example:443/"
    ) as running:
        yield running
