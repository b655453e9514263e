from tests.release.releases import differences, each_release, recorded
from tests.release.routes import http_api


@each_release
def test_the_routes_and_the_websocket_answer_as_they_did(release):
    assert differences(recorded(release / "routes.json"), http_api()) == []
