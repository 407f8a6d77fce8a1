"""The OBX bot route, through which other Bagh Chal boards play our engine."""

import json
from typing import Annotated

from fastapi import APIRouter, Request, Response

from bagh.app.games import computer_choice
from bagh.app.refusals import Refusal
from bagh.app.schema import Schema, View, read
from bagh.app.visit import Visit
from bagh.errors import InputError
from bagh.players.levels import PERFECT
from bagh.records.obx import MalformedObxError, answer
from bagh.server.guards import OPEN_PATH
from bagh.server.operations import route, run

router = APIRouter()
_START = "TXXXT/XXXXX/XXXXX/XXXXX/TXXXT g @20 c0 - #"


class Answer(View):
    """The line that was sent, the bot's move as in a line's last field, and the line after it."""

    input: str
    move: str
    obx: str


@route(router, "GET", OPEN_PATH)
@route(router, "POST", OPEN_PATH)
async def bot_move(
    request: Request,
    obx: Annotated[str, Schema('Or send {"obx": line} as the body.', examples=[_START])] = "",
    level: Annotated[int, Schema(minimum=1, maximum=PERFECT)] = PERFECT,
) -> Answer:
    """Answer an OBX line under standard rules. It stores nothing."""
    try:
        line = obx or read(str, json.loads(await request.body())["obx"], "body.obx")
    except (ValueError, LookupError, TypeError, RecursionError, InputError):
        message = 'send the line as the query ?obx=… or as the JSON body {"obx": …}'
        raise Refusal(400, message, "obx-missing") from None

    def play(visit: Visit) -> Answer:
        return Answer(**answer(line, lambda game: computer_choice(visit, level, game).move))

    try:
        return await run(request, play, heavy=True)
    except MalformedObxError as error:
        raise Refusal(400, str(error), error.code, **error.details) from None


@router.options(OPEN_PATH, include_in_schema=False)
async def preflight() -> Response:
    """The guards add the CORS headers."""
    return Response(status_code=204)
