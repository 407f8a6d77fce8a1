"""The API: one table of operations, which the server and the site's worker both answer from.

An operation is a function. It takes a `Visit`, then the names in its path, the body (a
`Body`, or bytes) and the query's parameters. Its docstring and its types describe it in OpenAPI.
"""

import functools
import importlib
import inspect
import json
import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, unquote

from bagh.app import schema
from bagh.app.refusals import Cause, Problem, Refusal, status_of, too_large
from bagh.app.settings import Settings
from bagh.app.visit import App, Visit
from bagh.errors import BaghError, TablesError
from bagh.tables.blocks import OutOfReachError

PREFIX = "/api/v1"
_TRANSFER_BYTES = 20_000_000


class Operation(NamedTuple):
    """`name` is `module.function` in this package, imported on first use to shorten the start."""

    method: str
    path: str
    name: str
    status: int = 200
    #: Whether it may search or take long. A server lets such work take turns.
    heavy: bool = False


OPERATIONS = (
    Operation("GET", "/app", "status.about"),
    Operation("GET", "/tables", "status.tables_status"),
    Operation("POST", "/tables", "status.build_tables"),
    Operation("POST", "/position", "positions.position"),
    Operation("POST", "/setup", "positions.check_setup"),
    Operation("POST", "/line", "positions.check_line"),
    Operation("POST", "/refusal", "positions.refusal"),
    Operation("POST", "/analysis", "positions.analysis", heavy=True),
    Operation("POST", "/reprieve", "positions.forced_block"),
    Operation("POST", "/games", "games.create_game", 201),
    Operation("GET", "/games", "games.list_games"),
    Operation("GET", "/games/{game_id}", "games.get_game"),
    Operation("DELETE", "/games/{game_id}", "games.delete_game", 204),
    Operation("POST", "/games/{game_id}/moves", "games.play_move"),
    Operation("POST", "/games/{game_id}/reply", "games.reply", heavy=True),
    Operation("POST", "/games/{game_id}/hint", "games.hint", heavy=True),
    Operation("POST", "/games/{game_id}/take-back", "games.take_back"),
    Operation("POST", "/games/{game_id}/resign", "games.resign"),
    Operation("POST", "/games/{game_id}/draw", "games.offer_draw", heavy=True),
    Operation("POST", "/games/{game_id}/settle", "games.settle"),
    Operation("POST", "/records/read", "records.read_records", heavy=True),
    Operation("POST", "/records/write", "records.write_record", heavy=True),
    Operation("GET", "/games/{game_id}/record", "records.game_record"),
    Operation("GET", "/transfer", "transfer.export_file", heavy=True),
    Operation("POST", "/transfer", "transfer.import_file", heavy=True),
    Operation("POST", "/coach/review", "advice.review_game", heavy=True),
    Operation("POST", "/coach/retry", "advice.retry", heavy=True),
    Operation("POST", "/coach/warning", "advice.warn", heavy=True),
    Operation("POST", "/coach/hint", "advice.give_hint", heavy=True),
    Operation("POST", "/coach/exercises/{name}/attempt", "exercises.attempt", heavy=True),
    Operation("POST", "/coach/exercises/{name}/hint", "exercises.exercise_hint", heavy=True),
    Operation("GET", "/coach/puzzles", "puzzles.overview"),
    Operation("GET", "/coach/next-puzzle", "puzzles.next_puzzle"),
    Operation("GET", "/coach/puzzles/{name}", "puzzles.read_puzzle"),
    Operation("POST", "/coach/puzzles/{name}/result", "puzzles.record_result"),
    Operation("POST", "/coach/puzzles/{name}/skip", "puzzles.skip_puzzle"),
    Operation("DELETE", "/coach/progress", "puzzles.forget_progress"),
    Operation("GET", "/coach/openings", "lessons.read_openings"),
    Operation("GET", "/coach/lessons", "lessons.contents"),
    Operation("GET", "/coach/lessons/{name}", "lessons.read_lesson"),
    Operation("POST", "/teach/pick", "sets.pick"),
    Operation("POST", "/teach/position", "sets.position_puzzle", heavy=True),
    Operation("POST", "/teach/set", "sets.read_set"),
    Operation("POST", "/teach/answers", "sets.answers", heavy=True),
    Operation("POST", "/teach/animation", "animation.animate", heavy=True),
)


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


@functools.cache
def function_of(operation: Operation) -> Callable[..., Any]:
    """The function that does an operation."""
    module, _, name = operation.name.partition(".")
    function: Callable[..., Any] = getattr(importlib.import_module(f"bagh.app.{module}"), name)
    return function


def body_limit(settings: Settings, path: str) -> int:
    """The largest body for an address. On one's own device, all one's games may come at once."""
    whole_store = path == f"{PREFIX}/transfer" and not settings.hosted
    return _TRANSFER_BYTES if whole_store else settings.body_bytes


def refuse(error: BaghError) -> Answer:
    """The answer to an error."""
    return Answer(status_of(error), schema.to_json(Problem(error=Cause.of(error))))


def perform(operation: Operation, visit: Visit, request: Request) -> Answer:
    """Check a request and carry it out, or refuse it."""
    function = function_of(operation)
    try:
        result = function(visit, **_arguments(function, request))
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
    for operation in OPERATIONS:
        pattern = PREFIX + operation.path.replace("{", "(?P<").replace("}", ">[^/]+)")
        if found := re.fullmatch(pattern, unquote(path)):
            if operation.method == method:
                values = dict(parse_qsl(query, keep_blank_values=True))
                request = Request(found.groupdict(), values, body)
                return perform(operation, Visit(app), request)
            refusal = Refusal(405, "method not allowed", "method")
    return refuse(refusal)


def _is_body(kind: Any) -> bool:
    return inspect.isclass(kind) and issubclass(kind, schema.Body)


def _arguments(function: Callable[..., Any], request: Request) -> dict[str, Any]:
    arguments: dict[str, Any] = dict(request.path)
    _, *parameters = inspect.signature(function).parameters.values()
    for parameter in sorted(parameters, key=lambda each: _is_body(each.annotation)):
        name, kind = parameter.name, parameter.annotation
        if kind is bytes:
            arguments[name] = request.body
        elif _is_body(kind):
            arguments[name] = _read_body(kind, request)
        elif name not in request.path and name in request.query:
            arguments[name] = schema.read(kind, request.query[name], f"query.{name}")
        elif name not in request.path and parameter.default is parameter.empty:
            raise schema.invalid(f"query.{name}", "Field required")
    return arguments


def _read_body(kind: type, request: Request) -> Any:
    if not request.body:
        raise schema.invalid("body", "Field required")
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
