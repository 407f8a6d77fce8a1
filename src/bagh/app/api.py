"""Check a request to the API and carry it out, for the server and the site's worker alike."""

import contextlib
import json
import re
from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple, get_args, get_origin
from urllib.parse import parse_qsl, unquote

from bagh.app import schema
from bagh.app.operations import Operation, all_operations
from bagh.app.refusals import Cause, Problem, Refusal, status_of, too_large
from bagh.app.settings import Settings
from bagh.app.visit import App, Visit
from bagh.errors import BaghError, TablesError
from bagh.tables.blocks import OutOfReachError

PREFIX = "/api/v1"
_TRANSFER_BYTES = 20_000_000


class Request(NamedTuple):
    """What a caller sent to an operation."""

    path: Mapping[str, str]
    query: Mapping[str, str]
    body: bytes = b""
    is_json: bool = True


class Answer(NamedTuple):
    """A status, and JSON in UTF-8 (or nothing, with 204)."""

    status: int
    body: bytes


def body_limit(settings: Settings, path: str) -> int:
    """The largest body for an address. On one's own device, all one's games may come at once."""
    whole_store = path == f"{PREFIX}/transfer" and not settings.hosted
    return _TRANSFER_BYTES if whole_store else settings.body_bytes


def refuse(error: BaghError) -> Answer:
    """The answer to an error."""
    return Answer(status_of(error), schema.to_json(Problem(error=Cause.of(error))))


def perform(operation: Operation, visit: Visit, request: Request) -> Answer:
    """Check a request and carry it out, or refuse it."""
    try:
        result = operation.function(visit, **checked_arguments(operation, request))
    except OutOfReachError:
        message = "this needs a part of the tables that cannot be fetched just now"
        return refuse(TablesError(message, "tables-out-of-reach"))
    except TablesError as error:
        # The message names a file, which on a server is the host's business.
        message = "this server's tables cannot be read" if visit.settings.hosted else str(error)
        return refuse(TablesError(message, "tables-unreadable"))
    except BaghError as error:
        return refuse(error)
    return Answer(operation.status, b"" if result is None else schema.to_json(result))


def dispatch(app: App, method: str, path: str, query: str = "", body: bytes = b"") -> Answer:
    """Answer a request with no server. The path and the query are as in an address."""
    if len(body) > (limit := body_limit(app.settings, path)):
        return refuse(too_large(limit))
    refusal = Refusal(404, "not found", "not-found")
    for operation in all_operations():
        pattern = PREFIX + operation.path.replace("{", "(?P<").replace("}", ">[^/]+)")
        if found := re.fullmatch(pattern, unquote(path)):
            if operation.method == method:
                values = dict(parse_qsl(query, keep_blank_values=True))
                request = Request(found.groupdict(), values, body)
                return perform(operation, Visit(app), request)
            refusal = Refusal(405, "method not allowed", "method")
    return refuse(refusal)


def checked_arguments(operation: Operation, request: Request) -> dict[str, Any]:
    """What a request gives for the parameters of an operation's function."""
    arguments: dict[str, Any] = dict(request.path)
    for parameter in operation.query:
        name, place = parameter.name, f"query.{parameter.name}"
        if name in request.query:
            value = _query_value(parameter.annotation, request.query[name])
            arguments[name] = schema.read(parameter.annotation, value, place)
        elif parameter.default is parameter.empty:
            raise schema.invalid(place, "is required")
    if body := operation.body:
        is_file = body.annotation is bytes
        arguments[body.name] = request.body if is_file else _read_body(body.annotation, request)
    return arguments


def _query_value(kind: Any, text: str) -> Any:
    """A query holds only text. A number or a switch is written there as in JSON."""
    kind = get_args(kind)[0] if get_origin(kind) is Annotated else kind
    if {int, float, bool} & {kind, *get_args(kind)}:
        with contextlib.suppress(ValueError, RecursionError):
            return json.loads(text)
    return text


def _read_body(kind: type, request: Request) -> Any:
    if not request.body:
        raise schema.invalid("body", "is required")
    if not request.is_json:
        raise schema.invalid("body", "send JSON, with the Content-Type application/json")
    try:
        given = json.loads(request.body)
    except json.JSONDecodeError as error:
        message = f"the body is not JSON: {error.msg} at character {error.pos}"
        raise Refusal(400, message, "unreadable-request") from None
    except (ValueError, RecursionError):
        raise Refusal(400, "there was an error parsing the body", "unreadable-request") from None
    return schema.read(kind, given, "body")
