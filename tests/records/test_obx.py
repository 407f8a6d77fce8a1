"""OBX lines and games, a bot's answer, and lists of FENs."""

import pytest

import bagh
from bagh.records import read, repetition, scan, write
from bagh.records.obx import IllegalObxError, MalformedObxError, answer

START = "TXXXT/XXXXX/XXXXX/XXXXX/TXXXT g @20 c0 - #"
PLACED = "TGXXT/XXXXX/XXXXX/XXXXX/TXXXT t @19 c0 mB1 #g1"
TAKEN = "XXTXT/XXXXX/XXXXX/XXXXX/TXXXT g @19 c1 mA1C1(B1) #t1"
GAME = f"{START}\n{PLACED}\n{TAKEN}\n"


def jump(game):
    return max(game.legal_moves, key=lambda move: move.jumped is not None)


@pytest.mark.parametrize(
    "text",
    [
        GAME,
        GAME.lower(),
        GAME.replace("\n", "\r\n\r\n"),
        GAME.replace("(B1)", "").replace("1", "१"),
        GAME.replace(" @19", "").replace(" @20", ""),
        GAME.replace("mB1 #g1", "- -").replace("#t1", ""),
        f"A title\n1. {PLACED}\n2. OBX: {TAKEN}",
    ],
)
def test_a_game_however_typed(text):
    (record,) = read(text)
    assert [move.notation() for move in record.moves] == ["b5", "a5xc5"]
    assert write(record, "obx") == GAME


def test_games_survive_a_round_trip(random_game):
    games = [random_game(seed) for seed in range(15)]
    games.append(random_game(1, start="T1GGT/GGGGG/GG1GG/GGG1G/TG1GT t 0 3"))
    for gap in ("\n", ""):
        records = read(gap.join(write(game, "obx") for game in games))
        for game, record in zip(games, records, strict=True):
            assert (record.start, record.moves) == (game.start, game.moves)
            assert record.outcome == game.outcome()


def test_no_repetition_is_refused():
    game = bagh.Game("standard", "T1GGT/GGGGG/GG1GG/GGGGG/TG1GT g 0 2")
    for move in ("c2c3", "a5b5", "c3c2", "b5a5"):
        game.play(move)
    first, *loop = write(game, "obx").splitlines()
    (record,) = read("\n".join([first, *loop * 5, loop[0]]))
    assert (len(record.plies), record.outcome) == (21, None)
    assert list(read(write(record))) == list(read(write(record, "obx"))) == [record]
    with pytest.raises(bagh.IllegalMoveError, match="goes on at move 5"):
        record.game()
    found = repetition(record)
    assert (found.allowed, found.before.game().outcome().reason) == (None, "repetition")
    short = found.without_loops.game()
    assert (short.ply, short.position, short.outcome()) == (5, record.position, None)
    assert next(read("\n".join([first, *loop * 2]))).outcome.reason == "repetition"


@pytest.mark.parametrize(
    ("line", "error", "words"),
    [
        ("TXXXT/XXXXX/XXXXX/TXXXT g @20 c0 -", MalformedObxError, "five rows"),
        (PLACED.replace("mB1", "mF9"), MalformedObxError, "not an OBX line"),
        ("TXXXT/XXXXX/XXXXX/XXXXX/TXXXT g -", MalformedObxError, "ambiguous"),
        (START.replace("TXXXT", "TXTXT", 1), IllegalObxError, "has 5"),
        (PLACED.replace("@19", "@20"), IllegalObxError, "add up to 20"),
        (PLACED.replace("mB1", "mC1"), IllegalObxError, "gives this board"),
        (PLACED.replace("#g1", "#t1"), IllegalObxError, "moved last"),
        (PLACED.replace("mB1", "mC1B1"), IllegalObxError, "gives this board"),
        (TAKEN.replace("(B1)", "(B2)"), IllegalObxError, "not a jump over B2"),
        (TAKEN.replace("@19 c1", "@20 c0"), IllegalObxError, "gives this board"),
        (TAKEN.replace("@19 c1", "@14 c6"), IllegalObxError, "fifth capture"),
    ],
)
def test_a_bad_line_is_refused_with_its_reason(line, error, words):
    with pytest.raises(error, match=words):
        answer(line, jump)
    first, fault, last = scan(f"{GAME}\n{line}\n\n{GAME}")
    assert words in fault.reason
    assert (fault.game, fault.line, first) == (2, 5, last)


def test_a_missing_line_is_reported():
    fault, record = scan(f"{START}\n{TAKEN}\n{GAME}")
    assert (fault.code, fault.line, fault.move) == ("obx-sequence", 2, "mA1C1(B1)")
    assert len(record.plies) == 2


def test_a_bots_answer():
    assert answer(PLACED, jump) == {"input": PLACED, "move": "mA1C1(B1)", "obx": TAKEN}
    assert answer(START[:-2], lambda game: bagh.Move.parse("b5"))["obx"] == PLACED
    with pytest.raises(IllegalObxError, match="game is over"):
        answer(TAKEN.replace("@19 c1", "@15 c5"), jump)


def test_a_game_past_the_fifth_capture_cannot_be_written(random_game):
    with pytest.raises(bagh.InputError, match="fifth capture"):
        write(random_game(1, "standard,captures=7", timid=0), "obx")


def test_each_fen_is_a_game():
    text = (
        "Positions\nT3T 5 5 5 T3T g 20 0\n“t3t/5/2g2/5/t3t t १९ 0”\noops\n2. T3T/5/5/5/T3T g 20 0"
    )
    bad, first, worse, second = scan(text)
    assert (bad.line, worse.line, worse.game) == (2, 4, 3)
    assert (write(first, "fen"), second.start) == ("T3T/5/2G2/5/T3T t 19 0\n", bagh.Position())
