from starlette.testclient import TestClient
from turnfold.server import create_app

with TestClient(create_app("sqlite:///:memory:")) as http:
    made = http.post("/api/matches", json={"game": "kuhn-poker", "players": ["Ann", "Bo"]}).json()
    url = f"/api/matches/{made['id']}"
    ann = {"Authorization": f"Bearer {made['tokens'][0]}"}

    with http.websocket_connect(f"{url}/live") as live:
        live.send_json({"token": made["tokens"][1]})
        steps = live.receive_json()["steps"]  # Bo's log so far.

        table = http.get(url, headers=ann).json()
        move = {"action": table["legal"][0]["action"], "revision": table["revision"], "key": "a1"}
        assert http.post(f"{url}/actions", json=move, headers=ann).json() == {"revision": 1}

        change = live.receive_json()
        steps[change["keep"] :] = change["steps"]
        print(*steps[-1]["narration"])
