"""Serve the app's operations. FastAPI finds and describes a route; the app reads the request."""

import asyncio
import functools
import inspect
import json
import re
from collections.abc import Callable
from typing import Any, TypeVar

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import TypeAdapter

from bagh.app import api
from bagh.app.operations import Operation, all_operations
from bagh.app.schema import to_json
from bagh.app.visit import Visit

_FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
_T = TypeVar("_T")
_F = TypeVar("_F", bound=Callable[..., Any])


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


def _json_schema(kind: Any) -> Any:
    """With the parts that it refers to written out, since OpenAPI keeps those elsewhere."""
    whole = TypeAdapter(kind).json_schema(ref_template="{model}")
    parts = whole.pop("$defs", {})

    def written_out(node: dict[str, Any]) -> Any:
        name = node.pop("$ref", None)
        return json.loads(json.dumps(parts[name]), object_hook=written_out) | node if name else node

    return json.loads(json.dumps(whole), object_hook=written_out)


def _request_in_openapi(operation: Operation) -> dict[str, Any]:
    parameters = [
        {"name": name, "in": "path", "required": True, "schema": {"type": "string"}}
        for name in re.findall(r"\{(\w+)\}", operation.path)
    ]
    for each in operation.query:
        required = each.default is each.empty
        schema = _json_schema(each.annotation) | ({} if required else {"default": each.default})
        parameters.append(
            {"name": each.name, "in": "query", "required": required, "schema": schema}
        )
    if not operation.body:
        return {"parameters": parameters}
    kind = operation.body.annotation
    content = _FILE if kind is bytes else {"application/json": {"schema": _json_schema(kind)}}
    return {"parameters": parameters, "requestBody": {"required": True, "content": content}}


async def _asked(request: Request) -> api.Request:
    kind = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    is_json = kind.startswith("application/") and kind.endswith(("/json", "+json"))
    return api.Request(request.path_params, request.query_params, await request.body(), is_json)


def _add(router: APIRouter, operation: Operation, **openapi: Any) -> None:
    function, status = operation.function, operation.status

    async def of_the_app(request: Request) -> Response:
        job = functools.partial(api.perform, operation, request=await _asked(request))
        answer = await run(request, job, operation.heavy)
        return Response(answer.body, answer.status, media_type="application/json")

    async def of_the_server(request: Request) -> Response:
        result = await function(request, **api.checked_arguments(operation, await _asked(request)))
        if isinstance(result, Response):
            return result
        return Response(
            b"" if result is None else to_json(result), status, None, "application/json"
        )

    returned = inspect.signature(function).return_annotation
    router.add_api_route(
        operation.path,
        of_the_server if inspect.iscoroutinefunction(function) else of_the_app,
        methods=[operation.method],
        status_code=status,
        response_model=None if returned is Response else returned,
        name=function.__name__,
        description=inspect.getdoc(function),
        tags=[operation.path.split("/")[1]],
        openapi_extra=_request_in_openapi(operation),
        **openapi,
    )


def route(
    router: APIRouter, method: str, path: str, status: int = 200, **openapi: Any
) -> Callable[[_F], _F]:
    """Serve a coroutine like an operation. It takes the `Request`, and may give a `Response`."""

    def declare(function: _F) -> _F:
        _add(router, Operation.of(method, path, function, status), **openapi)
        return function

    return declare


router = APIRouter(prefix=api.PREFIX)
for _operation in all_operations():
    _add(router, _operation)
