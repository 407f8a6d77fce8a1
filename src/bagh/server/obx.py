"""The OBX bot route, through which other Bagh Chal boards play our engine."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response
from pydantic import BaseModel, Field, ValidationError

from bagh.app.games import PERFECT, computer_choice
from bagh.app.refusals import Refusal
from bagh.app.visit import Visit
from bagh.records.obx import MalformedObxError, answer
from bagh.server.guards import OPEN_PATH
from bagh.server.operations import run

router = APIRouter(tags=["obx"])
_START = "TXXXT/XXXXX/XXXXX/XXXXX/TXXXT g @20 c0 - #"


class Question(BaseModel):
    """The line as a JSON body."""

    obx: str = Field(max_length=1000)


class Answer(BaseModel):
    """The bot's move."""

    input: str = Field(description="The line that was sent.")
    move: str = Field(description="As in a line's last-move field.")
    obx: str = Field(description="The line after the move.")


async def _line(
    request: Request,
    obx: Annotated[
        str | None, Query(description='Or send {"obx": line} as the body.', examples=[_START])
    ] = None,
) -> str:
    if obx is not None:
        return obx
    try:
        return Question.model_validate_json(await request.body()).obx
    except ValidationError:
        message = 'send the line as the query ?obx=… or as the JSON body {"obx": …}'
        raise Refusal(400, message, "obx-missing") from None


@router.get(OPEN_PATH)
@router.post(OPEN_PATH)
async def bot_move(
    line: Annotated[str, Depends(_line)],
    request: Request,
    level: Annotated[int, Query(ge=1, le=PERFECT)] = PERFECT,
) -> Answer:
    """Answer an OBX line under standard rules. It stores nothing."""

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
