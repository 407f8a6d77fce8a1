"""The siege: its proofs against the plain rules, its players, its map and the game in the docs."""

import math
import random
import re
from pathlib import Path

import numpy as np
import pytest

import bagh
from bagh import Value
from bagh.players import Player
from bagh.players.perfect import warm_up
from bagh.players.siege import driver, room
from bagh.players.siege.plain import PlainWalk
from bagh.players.siege.status import siege_status
from bagh.players.siege.survey import siege_keys
from bagh.rules import keys
from bagh.rules.geometry import points_of
from bagh.rules.history import recent_keys
from bagh.tables import index
from bagh.tables.arrays import sliding
from bagh.tables.lookup import source_of

pytestmark = pytest.mark.slow

DOCS = Path(__file__).parents[2] / "docs" / "siege.md"


@pytest.fixture(scope="module")
def tables(traditional_tables):
    warm_up(traditional_tables)
    return traditional_tables


def perfect(tables):
    return lambda game: Player(seed=0, tables=tables).choose(game).move


def sieges(tables, captured, count):
    """Games that start from random sliding sieges, with the tigers to move."""
    chance = random.Random(captured)
    while count:
        found = siege_keys(
            source_of(tables), chance.randrange(len(index.CLASSES)), captured
        ).tolist()
        if found:
            count -= 1
            yield bagh.Game(start=bagh.Position.from_key(chance.choice(found)))


def play_out(game, tigers, goats, cap=400):
    while not game.outcome() and game.ply < cap:
        game.play((tigers if game.turn is bagh.TIGERS else goats)(game))
    return game.ply


def tigers_win_within(tables, game, plies):
    """Try every line through the rules library, as far as the siege lasts."""
    if game.outcome():
        return game.outcome().winner is bagh.TIGERS
    value, length = tables.probe_key(game.position.key)
    if value is not Value.SIEGE or not plies:
        return value is Value.TIGERS and length <= plies
    pressing = game.turn is bagh.TIGERS
    for move in game.legal_moves:
        game.play(move)
        won = tigers_win_within(tables, game, plies - 1)
        game.undo()
        if won == pressing:
            return won
    return not pressing


def test_proofs_hold_under_the_plain_rules(tables, monkeypatch):
    monkeypatch.setattr("bagh.players.siege.search.PROOF_VISITS", 10_000)
    player, checked = perfect(tables), set()
    for game in sieges(tables, 4, 12):
        while tables.probe(game).value is Value.SIEGE:
            status = siege_status(tables, game)
            if status.plies is not None and status.plies <= 7:
                assert tigers_win_within(tables, game, status.plies)
                assert not tigers_win_within(tables, game, status.plies - 1)
                checked.add((game.turn, status.plies))
            game.play(player(game))
    assert len(checked) >= 5
    assert {side for side, _ in checked} == {bagh.GOATS, bagh.TIGERS}


def test_a_proved_distance_is_kept_against_any_defence(tables, monkeypatch):
    monkeypatch.setattr("bagh.players.siege.search.PROOF_VISITS", 30_000)
    chance, proved = random.Random(0), 0
    for game in sieges(tables, 3, 12):
        limit = siege_status(tables, game).plies
        proved += limit is not None
        while limit and not game.outcome():
            status = siege_status(tables, game) if game.turn is bagh.TIGERS else None
            probe = tables.probe(game)
            game.play(status.move if status else chance.choice(probe.best_moves))
            assert game.ply <= limit
        assert not limit or game.outcome().winner is bagh.TIGERS
    assert proved >= 3


def test_pressing_shortens_a_siege_and_lasting_lengthens_it(tables, monkeypatch):
    monkeypatch.setattr("bagh.players.siege.search.PROOF_VISITS", 6000)
    chance, best = random.Random(0), perfect(tables)

    def keep(game):
        return chance.choice(tables.probe(game).best_moves)

    def total(tigers, goats):
        return sum(play_out(game, tigers, goats, 200) for game in sieges(tables, 2, 8))

    both = total(best, best)
    assert 1.5 * total(best, keep) < both < total(keep, best) / 1.5


def test_moves_do_not_depend_on_the_blocks_in_memory(tables, monkeypatch):
    def opening():
        game = bagh.Game()
        player = perfect(tables)
        play_out(game, player, player, 6)
        return game.moves

    expected = opening()
    monkeypatch.setattr(driver, "POOL_BYTES", 4 << 20)
    monkeypatch.setattr(driver, "_POOLS", {})
    assert opening() == expected


def test_status_counts_safe_moves_and_is_none_outside_a_siege(tables, standard_tables):
    game = bagh.Game()
    assert siege_status(tables, game).as_dict() == {
        "safe_moves": 21,
        "plies": None,
        "move": None,
        "moves": {},
        "searched": False,
    }
    game.play("b1")
    fewest = min(
        len(probe.safe_moves)
        for probe in (tables.probe(game.position.after(move)) for move in game.legal_moves)
        if probe.value is Value.SIEGE
    )
    assert siege_status(tables, game).safe_moves == fewest
    assert game.ply == 1
    assert siege_status(tables, bagh.Game(start="TG2T/5/5/5/T3T t 15 4")) is None
    assert siege_status(standard_tables, bagh.Game("standard")) is None


def test_each_level_of_the_room_map_follows_from_the_next_turn(tables):
    def level(key):
        number, bits = index.frame(keys.tigers(key))
        holes = sum(bits[p] for p in points_of(keys.empty(key)))
        row = room.sliding_with_room(source_of(tables), number, keys.captured(key))
        return int(row[index.rank(holes)]) - room.SIEGE

    scale = room.STEP * room.DISCOUNT / (1 - room.DISCOUNT)
    found = []
    for game in (game for captured in range(5) for game in sieges(tables, captured, 20)):
        afters = map(game.position.after, tables.probe(game).safe_moves)
        lines = min(
            sum(math.exp(scale * level(p.after(m).key)) for m in tables.probe(p).safe_moves)
            for p in afters
        )
        found.append(level(game.position.key))
        assert abs(room.DISCOUNT * math.log(lines) / scale - found[-1]) < 1.1
    assert len(set(found)) > 6


def test_the_room_map_fits_the_tables_and_its_format(tables):
    levels = room.levels()
    for block in range(0, len(levels), 7):
        row = sliding(source_of(tables), *divmod(block, 5))
        assert len(levels[block]) == np.count_nonzero(row == 0)
        assert row.max() < room.SIEGE


def test_the_siege_in_the_docs_is_won_with_no_mistake(tables):
    record = re.search(r"```pgn\n(.*?)```", DOCS.read_text(encoding="utf-8"), re.DOTALL)[1]
    game = bagh.Game()
    for move, comment in re.findall(r"([a-e][1-5]\S*)(?:\s+\{(.*?)\})?", record, re.DOTALL):
        assert bagh.Move.parse(move) in tables.probe(game).safe_moves
        game.play(move)
        if claim := re.search(r"within\s+(\d+)", comment):
            assert siege_status(tables, game).plies == int(claim[1])
    assert game.outcome().winner is bagh.TIGERS
    assert f"{game.ply} plies" in DOCS.read_text(encoding="utf-8")


def test_house_rules_are_searched_without_the_map(home_with_tables):
    with bagh.open_tables("traditional,reprieve=off") as tables:
        warm_up(tables)
        start = bagh.Game(tables.rules, "GGGGG/GG1GG/GTTGG/G1GTG/TGGGG t 0 1")
        assert tables.probe(start).value is Value.SIEGE
        player = perfect(tables)
        play_out(start, player, player)
        assert start.outcome().winner is bagh.TIGERS


def test_the_plain_walk_equals_the_compiled_one(home_with_tables, tables):
    chance, worth, proved = random.Random(1), [1.0, 0.4, 0.2, 0.1, 0.03], 0
    with bagh.open_tables("traditional,reprieve=off") as unmapped:
        for start in (game for captured in (1, 2, 3) for game in sieges(tables, captured, 6)):
            game = bagh.Game(unmapped.rules, start.position)
            while game.ply < 6 and (probe := unmapped.probe(game)).value is Value.SIEGE:
                move, found = chance.choice(probe.safe_moves), []
                for kind in (PlainWalk, driver.CompiledWalk):
                    walk = kind(unmapped, recent_keys(game), worth)
                    walk.begin(10**6)
                    after = keys.after(game.position.key, move)
                    lines, proof = walk.lines(after, 2, 1.5, 500.0), walk.proof(after, 24, 1000.0)
                    found.append((lines, proof, walk.visits_left))
                assert found[0] == found[1]
                proved += proof < 1000
                game.play(move)
    assert proved > 5
