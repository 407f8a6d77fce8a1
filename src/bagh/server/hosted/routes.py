"""The addresses of online play's operations."""

import functools
from collections.abc import Awaitable, Callable
from typing import Any

from fastapi import APIRouter, Request

from bagh.app.api import PREFIX
from bagh.app.refusals import Problem
from bagh.online import lobby
from bagh.online.tournaments import organising, watching
from bagh.server.hosted import files, health
from bagh.server.hosted.visitors import online_visit
from bagh.server.operations import route

_GAME = "/online/games/{game_id}"
_TOURNAMENT = "/tournaments/{tournament}"
_PLAYER = _TOURNAMENT + "/players/{player}"
_RESULT = _TOURNAMENT + "/rounds/{round}/boards/{board}/result"

_FAILING = {"model": Problem, "description": "The disk fails; nothing was changed."}
router = APIRouter(prefix=PREFIX, responses={503: _FAILING})


def _serve(
    method: str, path: str, operation: Callable[..., Awaitable[object]], status: int = 200
) -> None:
    @route(router, method, path, status)
    @functools.wraps(operation)
    async def translated(request: Request, **arguments: Any) -> object:
        return await operation(online_visit(request), **arguments)


_serve("GET", "/online/name", lobby.get_name)
_serve("PUT", "/online/name", lobby.choose_name)
_serve("GET", "/online/challenges", lobby.list_open_challenges)
_serve("GET", "/online/games", lobby.list_online_games)
_serve("POST", "/online/games", lobby.create_online_game, 201)
_serve("GET", _GAME, lobby.get_online_game)
_serve("POST", _GAME + "/join", lobby.join_online_game)
_serve("GET", "/tournaments", watching.list_tournaments)
_serve("POST", "/tournaments", organising.create_tournament, 201)
_serve("GET", _TOURNAMENT, watching.get_tournament)
_serve("PUT", _TOURNAMENT, organising.change_rounds)
_serve("GET", _TOURNAMENT + "/boards", watching.live_boards)
_serve("POST", _TOURNAMENT + "/players", organising.join_tournament, 201)
_serve("POST", _TOURNAMENT + "/claims", organising.claim_link)
_serve("POST", _TOURNAMENT + "/rounds", organising.start_round, 201)
_serve("PUT", _PLAYER, organising.change_player)
_serve("DELETE", _PLAYER, organising.remove_player)
_serve("PUT", _RESULT, organising.enter_result)
_serve("DELETE", _RESULT, organising.withdraw_result)
router.include_router(files.router)
router.include_router(health.router)
