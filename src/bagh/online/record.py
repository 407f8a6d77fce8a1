"""An online game as a record, with its result, its cause and the time of each move."""

import json
from collections.abc import Iterable

from bagh.online.live import LENGTH, LiveGame
from bagh.online.refusal import RefusalError
from bagh.online.store import DAMAGE
from bagh.online.stored_games import StoredEvent, Summary
from bagh.records import Record
from bagh.rules import Outcome, Reason


def _time(seconds: int) -> str:
    return f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}"


def record_of(stored: Summary, events: Iterable[StoredEvent], plies: int | None = None) -> Record:
    """Each move's comment has the time left (`%clk`), and the time that it took (`%emt`).

    That is what its clock was charged or, with no clock running, the server's uptime meanwhile.
    """
    setup, comments = stored.setup, []
    live, began = LiveGame(setup), stored.created_uptime
    clock_then: dict[str, int] = {}
    try:
        for uptime, text in events:
            event, charged = json.loads(text), live.timed_side
            live.apply(event)
            if event["type"] == "move":
                took, left = max(0, uptime - began), event.get("clock", {}).get(event["side"])
                if charged:
                    took = round((clock_then[charged] - left) / 1000) + setup.increment
                clock = "" if left is None else f"[%clk {_time(left // 1000)}] "
                comments.append(f"{clock}[%emt {_time(took)}]")
            if event["type"] in ("join", "move", "takeback"):
                began, clock_then = uptime, event.get("clock")
                del comments[live.game.ply :]
    except DAMAGE:
        raise RefusalError("online-damaged") from None
    tags = {"Date": f"{stored.created:%Y.%m.%d}"}
    tags |= {side.title(): name for side, name in setup.names.items() if name}
    if setup.duel:
        tags["DuelGame"] = str(setup.duel)
    if setup.seconds:
        tags["TimeControl"] = f"{setup.seconds}+{setup.increment}"
    record = Record.from_game(live.game, tags)
    for ply, comment in zip(record.plies, comments, strict=True):
        ply.comment = comment
    if plies is not None and plies < len(record.plies):
        record.plies, record.outcome = record.plies[:plies], None
    elif live.outcome and not record.outcome:  # An ending that the rules do not know.
        record.tags["Termination"] = live.outcome["reason"]
        if live.outcome["reason"] == LENGTH:
            record.outcome = Outcome(None, Reason.AGREEMENT)
    return record
