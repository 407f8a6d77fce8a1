"""An online game as a record, with its result, its cause and the time of each move."""

import json
from collections.abc import Iterable
from datetime import UTC, datetime

from bagh.online.live import LENGTH, LiveGame
from bagh.online.store import StoredEvent, Summary
from bagh.records import Record
from bagh.rules import Outcome, Reason


def _time(seconds: int) -> str:
    return f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}"


def record_of(stored: Summary, events: Iterable[StoredEvent], plies: int | None = None) -> Record:
    """Each move's comment has the time that it took (`%emt`), and the time left (`%clk`)."""
    setup, comments, began = stored.setup, [], stored.created
    live = LiveGame(setup)
    for at, text in events:
        event = json.loads(text)
        live.apply(event)
        if event["type"] == "move":
            left = f"[%clk {_time(event['clock'][event['side']] // 1000)}] " if live.clock else ""
            comments.append(f"{left}[%emt {_time(max(0, at - began))}]")
        if event["type"] in ("join", "move", "takeback"):
            began = at
            del comments[live.game.ply :]
    tags = {"Date": f"{datetime.fromtimestamp(stored.created, UTC):%Y.%m.%d}"}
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
