"""Reading what a client sends over its WebSocket. docs/online-protocol.md is the reference."""

import json
from typing import Annotated, Any, Literal

from bagh.app import schema
from bagh.errors import BaghError, InputError
from bagh.online.refusal import RefusalError

Json = dict[str, Any]

encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Command(schema.View):
    """What a player asks for."""

    type: Literal["move", "resign", "cancel", "offer", "accept", "decline"]
    #: Chosen by the client, and the same each time that the command is sent.
    id: Annotated[str, schema.Schema(pattern=r"[\x00-\x7f]{1,32}")]
    #: The number of the last event that the player had seen.
    seen: Annotated[int, schema.Schema(minimum=0)]
    move: str = ""
    offer: Annotated[str, schema.Schema(enum=["draw", "takeback", "rematch"])] = ""

    def __post_init__(self) -> None:
        if self.type not in ("offer", "accept", "decline"):
            self.offer = ""
        elif not self.offer:
            raise ValueError("must name an offer")


def read_command(text: str) -> Command | None:
    """The command in a message, or None for a pong. A refusal's details have the command's id."""
    name = ""
    try:
        message = json.loads(text)
        name = str(message.get("id", ""))
        return None if message.get("type") == "pong" else schema.read(Command, message, "message")
    except (ValueError, RecursionError, AttributeError, InputError) as error:
        cause = str(error) if isinstance(error, InputError) else "send one JSON object as text"
        raise RefusalError("online-bad-message", cause=cause, id=name) from None


def refused(error: BaghError, name: str | None = None) -> str:
    """The message that reports a refusal."""
    body = {"code": error.code, "message": str(error), "details": error.details}
    return encode({"type": "refused", "id": name or error.details.get("id") or None, **body})
