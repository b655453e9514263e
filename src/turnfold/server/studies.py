"""The routes for studies. Whoever may create a match may use them."""

import asyncio

from starlette.requests import Request
from starlette.responses import Response

from turnfold.server.compression import compressed
from turnfold.server.problems import HEADERS
from turnfold.server.requests import body_of
from turnfold.server.routes import call_of


async def work(request: Request) -> Response:
    raw = await body_of(request)
    service, caller, _ = await call_of(request)
    operation = request.scope["path"].rpartition("/")[2]
    await service.login.check_may_create(caller, "study a match")
    service.study_limit.admit(caller.address)
    status, text = await service.studies.answer(caller.name, operation, raw)
    if status != 200:
        return Response(text, status, HEADERS, "application/problem+json")
    return await asyncio.to_thread(compressed, request, text.encode())
