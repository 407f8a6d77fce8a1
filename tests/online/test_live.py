"""Whatever the players send, the stored events rebuild the same game."""

import json
import random

import pytest

from bagh import GOATS, TIGERS, BaghError
from bagh.online.live import LiveGame, Setup
from bagh.online.protocol import Command, encode


def standing(live):
    game = live.game
    return game.moves, game.outcome(), live.outcome, dict(live.offers), live.rematch, live.n


@pytest.mark.parametrize("rules", ["traditional", "standard", "traditional,captures=20"])
def test_events_rebuild_the_game_and_deciding_changes_nothing(rules):
    chance, kinds = random.Random(rules), set()
    for _ in range(20):
        setup = Setup("id", rules, 60, 1, "one", "other")
        live, rebuilt = LiveGame(setup, 80), LiveGame(setup, 80)
        for step in range(400):
            kind = chance.choices(
                ("move", "offer", "accept", "decline", "resign", "cancel"), (300, 90, 90, 30, 1, 1)
            )[0]
            moves = [str(move) for move in live.game.legal_moves]
            move, offer = (
                chance.choice([*moves, "c3"]),
                chance.choice(("draw", "takeback", "rematch")),
            )
            command = Command(
                type=kind, id=str(step), seen=live.n - (step % 9 == 0), move=move, offer=offer
            )
            before = standing(live)
            try:
                event = live.decide(chance.choice((GOATS, TIGERS)), command)
            except BaghError:
                event = None
            assert standing(live) == before
            if event:
                kinds.add(event["type"])
                live.number(event, step)
                rebuilt.apply(json.loads(encode(event)))
                live.apply(event)
                assert standing(rebuilt) == standing(live)
                assert rebuilt.clock.read(step) == live.clock.read(step)
        assert live.game.ply <= 80
    assert kinds == {"move", "offer", "decline", "takeback", "end", "rematch"}
