"""Spreadsheets' rows, results in words, links, and adding to a file."""

import codecs
import subprocess
import sys

import pytest

import bagh
from bagh import GOATS, TIGERS, Outcome, Reason
from bagh.players.match.referee import BOOK
from bagh.records import (
    Record,
    RecordError,
    open_for_appending,
    read,
    read_openings,
    read_position,
    scan,
    write,
)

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
        *((b"", name) for name in ("utf-8-sig", "utf-8", "utf-16", "utf-16-be", "utf-32")),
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


def test_a_file_in_a_windows_encoding_takes_the_names_that_it_can_hold(tmp_path):
    path = tmp_path / "games"
    path.write_bytes(f'[Goats "Иван"]\n{GAME} *\n'.encode("cp1251"))
    add(path, Record(tags={"Goats": "Ольга"}))
    with pytest.raises(bagh.InputError, match="cp1251, has no 'र'"):
        add(path, NEW)
    assert [record.tags["Goats"] for record in read(path)] == ["Иван", "Ольга"]


@pytest.mark.skipif(sys.platform == "win32", reason="it has no limit on a file's size")
def test_a_full_disk_leaves_no_half_of_a_game(tmp_path):
    script = """import resource, sys, bagh.records
with bagh.records.open_for_appending(sys.argv[1]) as file:
    resource.setrlimit(resource.RLIMIT_FSIZE, (30, 30))
    for _ in "12":
        file.write("1. c1 a1b2 2. c5 *\\n")"""
    done = subprocess.run([sys.executable, "-c", script, tmp_path / "games"], capture_output=True)
    assert b"too large" in done.stderr
    assert (tmp_path / "games").read_text() == "1. c1 a1b2 2. c5 *\n"


@pytest.mark.parametrize("between", [",", ";", "\t", " | ", "   "])
@pytest.mark.parametrize(
    "note", ["ok", "a long and careful note", "राम्रो चाल", "not c3 (too slow)"]
)
def test_a_score_sheet_with_a_column_of_notes(between, note):
    sheet = [["No", "Goats", "Tigers", "Notes"], ["1", "c1", "a1b2", note], ["2", "c5", "b2c3", ""]]
    sheet.append(["3", "e3", "c3c4", "Goats resigned"])
    record = one("\n".join(between.join(row) for row in sheet))
    assert [ply.comment for ply in record.plies] == ["", note, "", "", "", ""]
    assert record.outcome == Outcome(TIGERS, Reason.RESIGNATION)


def test_a_note_in_quotes_and_one_beside_a_last_move():
    record = one('1,c1,a1b2,"c3, said ""Maya"""\n2,c5,,out of time')
    assert [ply.comment for ply in record.plies] == ["", 'c3, said "Maya"', "out of time"]


@pytest.mark.parametrize(
    "head",
    [
        "बाख्रा: माया\nबाघः राम\nनियम: मानक\nनतिजा: बाघले हार माने",
        "Chèvres : माया\nTIGRES : राम\nRègles : Standard\nRésultat : 1-0",
    ],
)
def test_tags_in_french_and_nepali(head):
    assert one(f"{head}\n{GAME}") == one(f"Goats: माया\nTigers: राम\nRules: standard\n{GAME} 1-0")


def test_a_note_in_a_spreadsheets_cell_may_have_several_lines():
    record = one('1,c1,a1b2,"a ""good"" start\nthough c3\nis better"\n2,c5,b2c3,')
    assert list(map(str, record.moves)) == MOVES
    assert record.plies[1].comment == 'a "good" start though c3 is better'
    assert list(map(str, one('1,c1,a1b2,"never closed\n2,c5,b2c3,"nor this').moves)) == MOVES


@pytest.mark.parametrize("moves", ["1. c3 a1a2", "c3 a1a2"])
def test_a_title_may_begin_with_a_move(moves):
    record = one(f"c3 opening\n{moves}")
    assert (record.tags, len(record.plies)) == ({"Title": "c3 opening"}, 2)


@pytest.mark.parametrize(
    "after",
    [
        "",
        ",",
        ";",
        "; name",
        " # name",
        ", c3 opening",
        "\tname",
        ",7,x",
        " (name)",
        " - name",
        ".",
    ],
)
@pytest.mark.parametrize("around", ['"{}"', "3. FEN: {}", "My first: {}", "first,{}"])
@pytest.mark.parametrize(
    "text",
    [
        "T3T/5/2G2/5/T3T t 19 0",
        "t3t/5/2g2/5/t3t\tT\t१९\t0",
        "B3B/5/2G2/5/B3B B 1",
        "TXXXT/XXXXX/XXGXX/XXXXX/TXXXT t @19 c0 mC3 #g1",
    ],
)
def test_a_position_reads_alike_alone_and_in_a_file(text, around, after):
    line, expected = around.format(text) + after, bagh.Position().after("c3")
    assert read_position(line) == one(line).position == expected
    assert [game.position for game in read_openings(f"{line}\n{line}", bagh.STANDARD)] == [
        expected
    ] * 2


@pytest.mark.parametrize(
    "text",
    [
        "c1 a1b2\nc5 e5d4",
        "1. c1 a1b2\n1. c5 e5d4",
        "1. c1 a1b2\n2. c5 e5d4",
        "My book\n\n1) c1 a1b2 # the edge\n\n2) c5 e5d4 *\n",
        '[Event "a"]\n1. c1\na1b2\n[Event "b"]\n1. c5\ne5d4',
    ],
)
def test_each_line_is_an_opening(text):
    found = [" ".join(map(str, game.moves)) for game in read_openings(text, bagh.STANDARD)]
    assert found == ["c1 a1b2", "c5 e5d4"]


def test_our_own_book_and_an_opening_that_wraps():
    assert [game.ply for game in read_openings(BOOK, bagh.TRADITIONAL)] == [4] * 1000
    wrapped = read_openings(f"{GAME}\n3. e3\n{GAME}\n{GAME}", bagh.TRADITIONAL)
    assert [game.ply for game in wrapped] == [5, 4, 4]
