"""Serve the app's operations. FastAPI finds and describes a route; the app reads the request."""

import asyncio
import inspect
from collections.abc import Callable
from typing import Annotated, Any, TypeVar

from fastapi import APIRouter, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.routing import APIRoute

from bagh.app import api
from bagh.app.operations import Operation, all_operations
from bagh.app.visit import Visit

_FILE = {"schema": {"type": "string", "format": "binary", "examples": ["1. c1 a1b2"]}}
_FILE_BODY = {"requestBody": {"content": {"application/octet-stream": _FILE}}}
_T = TypeVar("_T")
_TAGS = {"status": "server"}


async def at_once(visit: Visit, job: Callable[[Visit], _T], heavy: bool) -> _T:
    """The schedule of an app with one visitor."""
    return await run_in_threadpool(job, visit)


async def run(request: Request, job: Callable[[Visit], _T], heavy: bool = False) -> _T:
    """Do a request's work in a thread, in its turn. Heavy work ends if its caller hangs up."""
    state = request.app.state
    visit = Visit(state.app, state.identify(request))
    await request.body()

    async def notice_hang_up() -> None:
        await request.receive()  # After the body, the only message is the disconnection.
        visit.work.abandoned = True

    watch = asyncio.create_task(notice_hang_up()) if heavy else None
    try:
        result: _T = await state.schedule(visit, job, heavy)
        return result
    finally:
        if watch:
            watch.cancel()


class _OperationRoute(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Any]:
        operation: Operation = vars(self.endpoint)["operation"]

        async def handle(request: Request) -> Response:
            kind = request.headers.get("content-type", "").partition(";")[0].strip().lower()
            is_json = kind.startswith("application/") and kind.endswith(("/json", "+json"))
            asked = api.Request(
                request.path_params, request.query_params, await request.body(), is_json
            )
            answer = await run(
                request, lambda visit: api.perform(operation, visit, asked), operation.heavy
            )
            return Response(answer.body, answer.status, media_type="application/json")

        return handle


def _add(router: APIRouter, operation: Operation) -> None:
    function = operation.function
    signature = inspect.signature(function)
    _, *parameters = signature.parameters.values()
    described = []
    for parameter in parameters:
        for schema in getattr(parameter.annotation, "__metadata__", ()):
            query = Query(description=schema.keywords.get("description"))
            parameter = parameter.replace(annotation=Annotated[parameter.annotation, query])
        if parameter.annotation is not bytes:
            described.append(parameter)

    def endpoint() -> None:
        """Never called: FastAPI only reads its signature."""

    vars(endpoint).update(
        operation=operation, __signature__=signature.replace(parameters=described)
    )
    takes_file = len(described) < len(parameters)
    module = function.__module__.rpartition(".")[2]
    router.add_api_route(
        operation.path,
        endpoint,
        methods=[operation.method],
        status_code=operation.status,
        name=function.__name__,
        description=inspect.getdoc(function),
        tags=["coach" if operation.path.startswith("/coach") else _TAGS.get(module, module)],
        openapi_extra=_FILE_BODY if takes_file else None,
    )


router = APIRouter(prefix=api.PREFIX, route_class=_OperationRoute)
for _operation in all_operations():
    _add(router, _operation)
