import pytest

from tests.release.releases import breaches, differences
from tests.release.routes import http_api


@pytest.mark.slow
def test_the_routes_and_the_websocket_answer_as_they_did():
    assert breaches("routes.json", http_api(), differences) == {}
