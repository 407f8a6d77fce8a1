"""Reading what a client sends over its WebSocket. docs/online-protocol.md is the reference."""

import json
from typing import Any, NamedTuple

from bagh.errors import BaghError
from bagh.online.refusal import RefusalError

Json = dict[str, Any]
OFFERS = ("draw", "takeback", "rematch")
_COMMANDS = ("move", "resign", "cancel", "offer", "accept", "decline")
_ID_LENGTH = 32

encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Command(NamedTuple):
    """What a player asks for."""

    type: str
    #: Chosen by the client, and the same each time that the command is sent.
    id: str
    #: The number of the last event that the player had seen.
    seen: int
    #: The move, or the kind of offer.
    argument: str = ""


def _bad(cause: str) -> RefusalError:
    return RefusalError("online-bad-message", cause=cause)


def decode(text: str | None) -> Json:
    """The object in a message. None stands for a binary message."""
    try:
        message = json.loads(text or "")
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict):
        raise _bad("send one JSON object as text")
    return message


def command_id(message: Json) -> str | None:
    """The message's id, if it has a sound one."""
    found = message.get("id")
    sound = isinstance(found, str) and 0 < len(found) <= _ID_LENGTH and found.isascii()
    return found if sound else None


def read_command(message: Json) -> Command:
    """The command in a message, checked for its shape only."""
    kind, name, seen = message.get("type"), command_id(message), message.get("seen")
    if kind not in _COMMANDS:
        raise _bad(f"type must be one of {', '.join(_COMMANDS)} or pong")
    if name is None:
        raise _bad(f"id must be a string of 1 to {_ID_LENGTH} ASCII characters")
    if type(seen) is not int or seen < 0:
        raise _bad("seen must be the number of the last event received")
    argument = ""
    if kind == "move":
        argument = message.get("move", 0)
        if not isinstance(argument, str):
            raise _bad("move must be a string such as c1 or a1b2")
    elif kind not in ("resign", "cancel"):
        argument = message.get("offer", "")
        if argument not in OFFERS:
            raise _bad(f"offer must be one of {', '.join(OFFERS)}")
    return Command(kind, name, seen, argument)


def refused(error: BaghError, name: str | None = None) -> str:
    """The message that reports a refusal."""
    body = {"code": error.code, "message": str(error), "details": error.details}
    return encode({"type": "refused", "id": name, **body})
