"""Spreadsheets' rows, results in words, links, and adding to a file."""

import codecs

import pytest

import bagh
from bagh import GOATS, TIGERS, Outcome, Reason
from bagh.records import Record, RecordError, open_for_appending, read, scan, write

MOVES = ["c1", "a1b2", "c5", "b2c3"]
GAME = "1. c1 a1b2 2. c5 b2c3"


def one(source):
    (record,) = read(source)
    return record


def rows(moves, between):
    return f"1{between}{moves[0]}{between}{moves[1]}\r\n2{between}{moves[2]}{between}{moves[3]}"


LAYOUTS = [
    lambda moves, between: between.join(moves),
    lambda moves, between: between.join(f'"{move}"' for move in moves),
    lambda moves, between: between.join(moves) + between * 2,
    rows,
    lambda moves, between: f"{between * 2}\r\n{rows(moves, between)}\r\n{between * 2}\r\n",
]


@pytest.mark.parametrize("between", [";", " ; ", "; ", " ;", ",", " , ", "\t"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_separator_gives_every_move_or_an_error_at_the_typo(layout, between):
    assert one(layout(MOVES, between)) == one(GAME)
    for typo in ("c6", "f1", "a1b", "a1b2c3"):
        for at in range(4):
            text = layout([*MOVES[:at], typo, *MOVES[at + 1 :]], between)
            (error,) = scan(text)
            assert isinstance(error, RecordError), text
            assert error.move.startswith(typo), text


@pytest.mark.parametrize("text", ["c1;oops;c5;b2c3", "c1;a1b2;c;b2c3", "c1;a1b2;55", "c1;a1b2;c"])
def test_a_cell_that_is_no_move_is_an_error(text):
    assert [type(item) for item in scan(text)] == [RecordError]


@pytest.mark.parametrize(
    "text",
    [
        "Coup;Chèvres;Tigres\n1;c1;a1b2\n2;c5;b2c3;1-0",
        "sep=;\n;c1;a1b2\n;c5;b2c3\n;1-0",
        '"1";"c1";"a1b2"\n"2";"c5";"b2c3"\nLes tigres abandonnent;;',
        "c1;a1b2;c5;b2c3;Tigers resigned",
    ],
)
def test_a_sheet_with_a_header_or_a_result(text):
    record = one(text)
    assert (record.moves, record.outcome.winner) == (one(GAME).moves, GOATS)


@pytest.mark.parametrize("between", ",;\t")
def test_rows_numbered_from_one_again_are_another_game(between):
    text = f"{rows(MOVES, between)}\n1{between}a3{between}e5e4"
    assert [len(record.plies) for record in read(text)] == [4, 2]


@pytest.mark.parametrize("remark", ["ok", "or c3", "c3 is good too", "good; very", "0:59", "!?"])
def test_a_semicolon_still_begins_a_comment(remark):
    record = one(f"; 1. c2 a1a2\n1. c1 ; {remark}\na1b2")
    assert (record.comment, [p.comment for p in record.plies]) == ("1. c2 a1a2", [remark, ""])


@pytest.mark.parametrize("comment", ["[%clk 0:01:00]", 'Good.\n[%clk 0:01:00]\n[%a "b"]', "[sic]"])
def test_commands_in_comments_are_written_as_they_came(comment):
    record = one(f"1. c1 {{{comment}}} *")
    assert f"{{{comment}}}" in write(record)
    assert one(write(record)) == record


@pytest.mark.parametrize("gap", [" ", "\n", "\n\n"])
@pytest.mark.parametrize(
    ("words", "outcome"),
    [
        ("Tigers resigned", Outcome(GOATS, Reason.RESIGNATION)),
        ("the goats resign.", Outcome(TIGERS, Reason.RESIGNATION)),
        ("Goats lost on time", Outcome(TIGERS, Reason.TIME)),
        ("Tigers win!", Outcome(TIGERS, Reason.RESIGNATION)),
        ("Draw agreed", Outcome(None, Reason.AGREEMENT)),
        ("Les chèvres ont abandonné.", Outcome(TIGERS, Reason.RESIGNATION)),
        ("Les che\u0300vres abandonnent", Outcome(TIGERS, Reason.RESIGNATION)),
        ("Partie nulle", Outcome(None, Reason.AGREEMENT)),
        ("बाघले हार माने।", Outcome(GOATS, Reason.RESIGNATION)),
        *((str(o), o) for o in (Outcome(GOATS, Reason.TIME), Outcome(TIGERS, Reason.FORFEIT))),
    ],
)
def test_a_result_in_words(words, outcome, gap):
    assert one(f"{GAME}{gap}{words}\n").outcome == outcome


def test_a_result_in_words_belongs_to_the_game_above_and_must_be_true():
    first, second = read(f"{GAME}\nTigers resigned\n\n1. c3")
    assert (first.outcome.winner, second.tags) == (GOATS, {})
    first, second = read(f"{GAME}\n\nTigers win\n1. c3")
    assert (first.outcome, second.tags) == (None, {"Title": "Tigers win"})
    (error,) = scan("Rules: standard,captures=1\n1. b1 a1c1\nTigers resigned")
    assert error.code == "record-result"


@pytest.mark.parametrize(
    "link",
    [
        "http://127.0.0.1:8420/analysis?v=1&rules=standard&moves=c1.a1b2.c5.b2c3&ply=2",
        "http://127.0.0.1:8420/review?v=1&rules=standard&moves=c1.a1b2.c5.b2c3&side=goats",
        "Look: <https://example.org/bagh/#/review?v=1&amp;rules=standard&amp;moves=c1.a1b2.c5.b2c3>",
        "My game\n(https://example.org/review?v=1&rules=standard&moves=c1.a1b2.c5.b2c3).\nBye",
    ],
)
def test_the_apps_links(link):
    assert one(link) == one(f"Rules: standard\n{GAME}")


def test_links_to_a_position_to_a_bad_game_and_from_a_newer_bagh():
    home = "http://localhost/editor?v="
    position, bad, newer = scan(
        f"{home}1&rules=standard,captures=3&start=T3T/5/2G2/5/T3T_t_19_0\n"
        f"{home}1&moves=c1.c1\n{home}2&moves=c1"
    )
    assert (position.rules.captures, position.start.fen()) == (3, "T3T/5/2G2/5/T3T t 19 0")
    assert (bad.game, bad.move, newer.code) == (2, "c1", "address-newer")


def test_obx_with_no_empty_point_is_still_obx():
    (error,) = scan("TGGGT/GGGGG/GGGGG/GGGGG/TGGGT g @0 c0 - #")
    assert "21" in error.reason
    assert "four fields" not in error.reason


def add(path, record):
    with open_for_appending(path) as file:
        file.write(write(record) + "\n")


NEW = Record.from_game(bagh.Game("standard"), {"Goats": "राम"})


@pytest.mark.parametrize("end", ["", "\n", " *\r\n\r\n", " ; a remark"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        *((b"", name) for name in ("utf-8-sig", "cp1252", "utf-16", "utf-16-be", "utf-32")),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
    ],
)
def test_games_added_to_a_file_read_back(tmp_path, mark, encoding, end):
    path, text = tmp_path / "games", f'[Goats "Éloïse"]\n{GAME}{end}'
    path.write_bytes(mark + text.encode(encoding))
    add(path, NEW)
    add(path, NEW)
    assert list(read(path)) == [one(text), NEW, NEW]


@pytest.mark.parametrize(
    "content",
    [
        b"TXXXT/XXXXX/XXGXX/XXXXX/TXXXT t @19 c0 mC3\n",
        b"T3T/5/5/5/T3T g 20 0\n" * 2,
        b"PK\3\4\0\0\0\0",
        b'[Event "tags that the next game would take"]\n',
        GAME.encode("utf-16")[:-1],
    ],
)
def test_a_file_that_would_swallow_new_games_is_refused(tmp_path, content):
    path = tmp_path / "games"
    path.write_bytes(content)
    with pytest.raises(bagh.InputError, match="cannot add games"):
        add(path, NEW)
    assert path.read_bytes() == content
