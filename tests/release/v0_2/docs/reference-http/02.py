from starlette.applications import Starlette
from starlette.routing import Mount

games = create_app("sqlite:///games.db")
site = Starlette(routes=[Mount("/games", games)])  # With FastAPI: site.mount("/games", games)

assert TestClient(site).get("/games/api/games").status_code == 200
games.close()
