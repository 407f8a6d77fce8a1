"""Each motif, in positions that show it and in positions that only come close."""

import itertools
from xml.etree import ElementTree

import pytest

import bagh
from bagh import Game, Position
from bagh.coach import LANGUAGES, MOTIFS, find_motifs, plausible_games
from bagh.rules import keys

START = "T3T/5/5/5/T3T g 20 0"
THREAT = "T4/4T/4G/5/T3T g 19 0"
CORNER_FOLD = "G1TGG/GTGG1/GTGGG/T2GG/GGGG1 g 0 4"
FULL_EDGE = "GTGGG/G3G/G1TTG/T3G/GGGGG t 5 1"

SHOWN = [
    ("defence", THREAT, "e2", "e2 stops the threat to the goat on e3."),
    ("block", "GGTGG/GTGGG/GTGGG/G1TGG/GGGG1 g 0 1", "a1b2", "a1b2 blocks all four tigers."),
    ("edge", START, "c1", "on the edge"),
    ("pair", THREAT, "e2", "with the goat on e3"),
    (
        "pair",
        "T3T/5/5/5/T1G1T g 19 0",
        "d1",
        "with the goat on c1, so that no tiger can jump along their line from e1",
    ),
    ("centre-entry", "GTGGG/G4/G1T1G/T2TG/GGG2 g 9 0", "d4", "enters the centre"),
    ("sheepfold", "GGGGG/GTTTG/GG2G/TGG1G/GGGGG g 0 2", "e2d2", "a sheepfold of e2,"),
    ("sheepfold", "TT1TT/5/G4/GG3/1GG2 g 15 0", "c3", "a sheepfold of a1,"),
    (
        "pair-near-tiger",
        "GGGGG/GGT1G/G1GTG/TGGTG/GGGGG g 0 1",
        "a3b3",
        "c3 against the tiger on d3",
    ),
    ("split", "GG1GG/GTTGG/GT1TG/GGGGG/GGGGG g 0 1", "b2c3", "into 2 groups"),
    ("tempo", "GGGGG/GTTTG/GG2G/TGG1G/GGGGG g 0 2", "e1d2", "after e2e1 and d2e2"),
    ("waiting", CORNER_FOLD, "d1e1", "waits safely"),
    ("zugzwang", "G2GG/1GGGG/GGG1G/GTTTG/TGGG1 g 0 4", "a5a4", "give up ground"),
    ("sacrifice", "GGGGG/GGTTT/GG1GG/GTGGG/GGGGG g 0 0", "b4c3", "offers the goat on b3"),
    ("capture", "T3T/5/5/5/TG2T t 19 0", "a1c1", "a1xc1 captures the goat on b1."),
    ("fork", "T3T/5/1G1G1/2T2/4T t 18 0", "c2c3", "the goats on b3 and d3 at once"),
    ("fork", "GTGGG/G3G/G1T1G/T2GG/GGG1T t 7 0", "e1d1", "d2 from more than one side"),
    ("exposing-threat", "T3T/5/4G/2G2/T2T1 t 18 0", "a1b2", "c2, whose only defence, d2,"),
    ("full-border", FULL_EDGE, "c3b2", "leaves the edge full"),
    ("trap-zone", "T3T/5/4G/5/T3T t 19 0", "a1b1", "a trap on c1 and d1"),
    ("trap-zone", "T3T/5/4G/5/T3T t 19 0", "a1b2", "a trap on c3 and d4"),
    ("big-triangle", "5/1T2T/G3G/4G/T3T t 17 0", "a1b1", "on b1, b4 and e1"),
    ("spare-tiger", "T3T/5/4G/5/1T2T t 19 0", "a5b5", "those on b1 and e1 keep"),
    ("sliding-fork", "G1TGG/GTGG1/GTGGG/1G1TG/GGGGG t 0 3", "d2c2", "b2 and c3 at once"),
    ("guard", "GGGGG/GGT1G/GG1TG/TGGTG/GGGGG t 0 1", "d2c3", "next to every empty point"),
    ("no-wedge", "GGGGG/GGTTG/G1G1G/TGGTG/GGGGG t 0 1", "d2d3", "two tigers on d3"),
    ("together", "GGTGG/GT1GG/GT1TG/GGGGG/GGGGG t 0 1", "b3c3", "in one group"),
    ("strong-point", "GGGGG/GGT1G/GG1TG/TGGTG/GGGGG t 0 1", "d2c3", "c3, where 8 lines meet"),
    ("squeeze", "GGTGG/GT1GG/GT1TG/GGGGG/GGGGG t 0 1", "b3c3", "only steps that allow a jump."),
    ("immobilise", "GGGGG/GGGGG/GGGGG/T1GGG/TTTGG t 0 0", "a1b2", "without a step"),
]
NOT_SHOWN = [
    ("defence", THREAT, "c1", "the threat stays"),
    ("defence", START, "c1", "there was no threat"),
    ("block", "GGTGG/GTGGG/GTGGG/G1TGG/GGGG1 g 0 1", "d1e1", "b2 is still free"),
    ("edge", START, "c3", "the centre"),
    ("edge", "GTGGG/G4/G1T1G/T2TG/GGG2 g 9 0", "e1", "the twelfth goat"),
    ("pair", START, "c1", "alone"),
    ("pair", "T3T/5/5/2G2/T3T g 19 0", "b2", "a1 jumps it"),
    ("centre-entry", START, "c3", "no support"),
    ("centre-entry", "T3T/5/5/5/T1G1T g 19 0", "b2", "a1 jumps it"),
    ("centre-entry", "TT1TT/5/G4/GG3/1GG2 g 15 0", "c2", "not the first"),
    ("sheepfold", "TT1TT/5/G4/GG3/1GG2 g 15 0", "e2", "a tiger on c3 would jump in"),
    ("sheepfold", CORNER_FOLD, "d1e1", "no larger than before"),
    ("pair-near-tiger", CORNER_FOLD, "d1e1", "far from the tigers"),
    ("split", CORNER_FOLD, "d1e1", "the groups stay"),
    ("tempo", "GGGGG/GTTTG/GG2G/TGG1G/GGGGG g 0 2", "c2d2", "the tigers can step in"),
    ("waiting", CORNER_FOLD, "b1b2", "out of the fold"),
    ("zugzwang", CORNER_FOLD, "d1e1", "the tigers can wait too"),
    ("sacrifice", "GGG1G/T1GGG/G1TGG/G1TG1/GGTGG g 0 4", "a3b4", "a goat for nothing"),
    ("capture", "T3T/5/5/5/TG2T t 19 0", "a1a2", "a step"),
    ("fork", "T3T/5/1G3/2T2/4T t 19 0", "c2c3", "one threat"),
    ("fork", "4T/5/2G2/T4/1G1TT t 18 0", "a2a1", "one threat"),
    ("exposing-threat", "T3T/5/4G/5/T3T t 19 0", "e5e4", "e2 defends safely"),
    ("full-border", FULL_EDGE, "a2b2", "it frees a point of the edge"),
    ("trap-zone", "T3T/5/5/5/T1G1T t 19 0", "a1b1", "a goat stands between"),
    ("trap-zone", "4T/1T3/G4/5/T3T t 19 0", "e5d5", "b4 and e1 held one already"),
    ("big-triangle", "5/1T2T/G3G/4G/T1G1T t 16 0", "a1b1", "a goat on one side"),
    ("spare-tiger", "T3T/5/4G/5/1T2T t 19 0", "b1a1", "a holder moves"),
    ("sliding-fork", "GGGGG/GGT1G/GG1TG/TGGTG/GGGGG t 0 1", "d2c3", "no threat"),
    ("guard", "G1TGG/GTGG1/GTGGG/T2GG/GGG1G t 0 4", "a2b2", "d1 and e4 are unguarded"),
    ("no-wedge", "GGTGG/GT1GG/GT1TG/GGGGG/GGGGG t 0 1", "b4c4", "c3 stays open"),
    ("together", "GGGGG/GGT1G/GG1TG/TGGTG/GGGGG t 0 1", "d2c3", "a2 is cut off"),
    ("strong-point", "GGTGG/GT1GG/GT1TG/GGGGG/GGGGG t 0 1", "c5c4", "four lines"),
    ("squeeze", "G1TGG/GTGG1/GTGGG/T2GG/GGG1G t 0 4", "a2b2", "the goats can wait"),
    ("immobilise", "GGGGG/GGGGG/GGGGG/T1GGG/TTTGG t 0 0", "a2b2", "a3 can step to a2"),
]


def test_every_motif_has_both_kinds_of_position():
    assert {row[0] for row in SHOWN} == {row[0] for row in NOT_SHOWN} == set(MOTIFS)


@pytest.mark.parametrize(("motif", "fen", "move", "words"), SHOWN)
def test_a_move_shows_the_motif(motif, fen, move, words):
    finding = MOTIFS[motif].find(fen, move)
    assert words in str(finding.sentence)
    assert finding in find_motifs(fen, move)
    assert len({finding.sentence.say(lang) for lang in LANGUAGES}) == len(LANGUAGES)


@pytest.mark.parametrize(("motif", "fen", "move", "why"), NOT_SHOWN)
def test_a_move_does_not_show_the_motif(motif, fen, move, why):
    assert MOTIFS[motif].find(fen, move) is None, why


@pytest.mark.parametrize(("motif", "fen", "move", "words"), SHOWN)
def test_each_motif_draws_more_than_the_move(motif, fen, move, words):
    drawing = MOTIFS[motif].find(fen, move).drawing
    data = drawing.as_dict()
    assert data["position"] == Position(fen).after(move).fen()
    tones = {mark["tone"] for kind in ("points", "arrows", "regions") for mark in data[kind]}
    assert {"move"} < tones <= {"move", "threat", "safe", "note"}
    assert len(ElementTree.fromstring(drawing.svg())) > len(
        ElementTree.fromstring(drawing.position.svg())
    )


def test_a_fork_is_drawn_with_its_jumps():
    assert MOTIFS["fork"].find("T3T/5/1G1G1/2T2/4T t 18 0", "c2c3").drawing.as_dict() == {
        "position": "T3T/5/1GTG1/5/4T g 18 0",
        "points": [{"point": "b3", "tone": "threat"}, {"point": "d3", "tone": "threat"}],
        "arrows": [
            {"from": "c3", "to": "a3", "tone": "threat"},
            {"from": "c3", "to": "e3", "tone": "threat"},
            {"from": "c2", "to": "c3", "tone": "move"},
        ],
        "regions": [],
    }


@pytest.mark.parametrize(("fen", "move"), sorted({row[1:3] for row in SHOWN + NOT_SHOWN}))
def test_mirror_images_show_the_same_motifs(fen, move):
    position, move = Position(fen), bagh.Move.parse(move)
    found = {
        tuple(f.motif for f in find_motifs(position.transformed(s), move.transformed(s)))
        for s in range(8)
    }
    assert len(found) == 1


def test_history_turns_a_move_into_a_squeeze():
    game = Game(start="GGGGG/GGTGG/GGGT1/1TGGT/GGGGG t 0 1")
    game.play("e2e3")
    game.play("a3a2")
    assert MOTIFS["squeeze"].find(game.position, "e3e2") is None
    assert "allow a jump or repeat" in str(MOTIFS["squeeze"].find(game, "e3e2").sentence)


def test_the_winning_capture_shows_nothing_else():
    fen = "T3T/5/1G1G1/2G2/2T1T t 17 0"
    assert [f.motif for f in find_motifs(Game(start=fen), "c1c3")][:2] == ["capture", "fork"]
    last = Game("traditional,captures=1", fen)
    assert [f.motif for f in find_motifs(last, "c1c3")] == ["capture"]


def test_an_illegal_move_is_refused():
    with pytest.raises(bagh.IllegalMoveError, match="tiger"):
        find_motifs(START, "a1")


def test_motifs_keep_their_word(traditional_tables):
    """Their claims are checked with the plain rules, and with the tables."""
    checked = set()
    for played in itertools.islice(plausible_games(traditional_tables, 5), 25):
        for position in played.positions[:-1]:
            for move, motif in itertools.product(position.moves(), CLAIMS):
                if MOTIFS[motif].side is position.turn and MOTIFS[motif].find(position, move):
                    assert CLAIMS[motif](position.after(move), traditional_tables), (position, move)
                    checked.add(motif)
    assert checked == set(CLAIMS)


def _must_allow_a_jump(position, _):
    afters = map(position.after, position.moves())
    return all(any(move.jumped is not None for move in after.moves()) for after in afters)


def _is_blocked_soon(position, tables):
    probe = tables.probe(position)
    return probe.value == "goats" and probe.plies <= 6


def _has_a_point_out_of_reach(position, _):
    """Walk the tigers everywhere, putting back each goat that they jump."""
    goats, reached = position.goats, 0
    for tiger in (1 << point for point in range(25) if position.tigers >> point & 1):
        waiting = [tiger]
        while waiting:
            reached |= (at := waiting.pop())
            moves = keys.moves(keys.make_key(at, goats, 0, True))
            waiting += [1 << move.target for move in moves if not reached >> move.target & 1]
    return (reached | goats).bit_count() < 25


CLAIMS = {
    "sheepfold": _has_a_point_out_of_reach,
    "waiting": _has_a_point_out_of_reach,
    "fork": _must_allow_a_jump,
    "sliding-fork": _must_allow_a_jump,
    "exposing-threat": _must_allow_a_jump,
    "squeeze": _must_allow_a_jump,
    "sacrifice": _is_blocked_soon,
}
