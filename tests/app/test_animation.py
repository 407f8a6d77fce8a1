"""Animated GIFs, read back by Pillow."""

import base64
import io
import random
from functools import partial

import pytest
from PIL import Image, ImageSequence

from bagh import Game, records
from bagh.app import gif
from bagh.app.animation import animation
from bagh.rules import TIGERS, Outcome, Reason

GREYS = bytes(level for level in range(256) for _ in range(3))


def frames(data, mode="RGB"):
    with Image.open(io.BytesIO(data)) as picture:
        assert picture.info["loop"] == 0
        return [(f.convert(mode), f.info["duration"]) for f in ImageSequence.Iterator(picture)]


def played(plies, seed):
    game, chance = Game(), random.Random(seed)
    while game.ply < plies and not game.outcome():
        game.play(chance.choice(game.legal_moves))
    return game


def still(position):
    return frames(animation(Game(start=position)))[0][0]


@pytest.mark.parametrize("colours", [1, 2, 17, 255])
def test_any_pictures_come_back_as_they_went_in(colours):
    chance = random.Random(colours)
    # Rows of noise end at every code width, and the large picture fills the code table.
    for width, height in [(1, 1), (150, 90), *((n, 1) for n in range(250, 262)), (770, 1)]:
        pixels, sent = bytearray(chance.choices(range(1, colours + 1), k=width * height)), []
        for changes in (0, 0, 1, 40):
            for at in chance.choices(range(len(pixels)), k=changes):
                pixels[at] = chance.randint(1, colours)
            sent.append(bytes(pixels))
        rows = [[each[y * width : (y + 1) * width] for y in range(height)] for each in sent]
        read = frames(gif.write(GREYS, zip(rows, (5, 6, 7, 800), strict=True)), "L")
        assert [frame.tobytes() for frame, _ in read] == sent
        assert [time for _, time in read] == [50, 60, 70, 8000]


def test_it_shows_every_position_in_order_at_the_pace_asked_for():
    game = next(records.read("b1 a1xc1 c3 c1b2 b1 e5d4")).game()
    assert game.position.captured
    read = frames(animation(game, seconds=2))
    shown = iter(frame.tobytes() for frame, _ in read)
    stills = [still(position).tobytes() for position in game.positions]
    assert len(set(stills)) == len(stills)
    assert all(each in shown for each in stills)
    assert sum(time for _, time in read[1:-1]) == pytest.approx(2000 * game.ply, rel=0.05)


def test_pieces_stand_on_their_points():
    start, after = still(Game().start), still(Game().start.after("b4"))
    assert start.getpixel((152, 152)) != after.getpixel((152, 152))
    assert min(after.getpixel((152, 152))) > 200  # A goat's white face.
    assert start.crop((0, 200, 480, 480)) == after.crop((0, 200, 480, 480))


def test_each_result_ends_differently():
    endings = set()
    on_time = partial(Game.end, outcome=Outcome(TIGERS, Reason.TIME))
    for end in (
        Game.copy,
        Game.agree_draw,
        Game.resign,
        partial(Game.resign, side="tigers"),
        on_time,
    ):
        game = Game()
        end(game)
        endings.add(frames(animation(game))[-1][0].tobytes())
    assert len(endings) == 5


def test_the_api_draws_an_ending_off_the_board(device):
    game = Game()
    game.resign()
    answer = device.post("/teach/animation", outcome={"winner": "tigers", "reason": "resignation"})
    assert base64.b64decode(answer["gif"]) == animation(game)


def test_the_api_draws_the_same_and_only_the_end_of_a_long_game(device, monkeypatch):
    game = played(6, seed=1)
    line = {"moves": [str(move) for move in game.moves]}
    answer = device.post("/teach/animation", **line)
    assert (base64.b64decode(answer["gif"]), answer["plies"]) == (animation(game), 6)
    monkeypatch.setattr("bagh.app.animation.MAX_PLIES", 2)
    answer = device.post("/teach/animation", **line)
    assert answer["plies"] == 2
    assert frames(base64.b64decode(answer["gif"]))[0][0] == still(game.positions[4])
    assert device.refusal("/teach/animation", {"moves": ["a1"]}) == (422, "occupied-by-tiger")
