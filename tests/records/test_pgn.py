"""Our record format: round trips, games as people type them, and faults."""

import gc
import io
import itertools
import pickle
import sys
import tracemalloc
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bagh
from bagh.records import FORMATS, Ply, Record, RecordError, read, read_file, scan, write

WHOLE = """\
[Goats "Éloïse \\"Lo\\" d'Arc"]
[Tigers "राम श्रेष्ठ"]
[Rules "standard,captures=3"]
[FEN "T3T/5/5/5/TG2T t 19 0"]
[Result "0-1"]
[Termination "time"]

{A start.} 1... a1xc1! {Takes \\{one\\}.} (1... {Or} a1a2 2. c3 (2. c2 $2)) 2. c3
e1e2 0-1
"""
CLEAN = "1. c1 a1b2 2. c2 b2xd2 1-0"
GOOD = '[Goats "Maya"]\n\n1. c3 a1a2 *\n'


def one(source, *arguments, **options):
    (record,) = read(source, *arguments, **options)
    return record


def test_a_whole_record_reads_and_writes_back():
    record = one(WHOLE)
    assert record.tags == {"Goats": 'Éloïse "Lo" d\'Arc', "Tigers": "राम श्रेष्ठ"}
    assert record.rules == bagh.Rules(3, "draw")
    first = record.plies[0]
    assert (record.comment, first.mark, first.comment) == ("A start.", "!", "Takes {one}.")
    assert first.variations[0][0].before == "Or"
    assert first.variations[0][1].variations == [[Ply(bagh.Move.parse("c2"), mark="$2")]]
    assert record.position.fen() == "T3T/5/2G2/4T/2T2 g 18 1"
    assert record.game().outcome() == bagh.Outcome(bagh.TIGERS, bagh.Reason.TIME)
    assert str(record) == WHOLE


NOTES = st.text(
    st.characters(codec="utf-8", exclude_characters="\0\r\x1a\ufeff")
    | st.sampled_from('{}[]()\\";\n%# 1.c'),
    max_size=12,
).map(str.strip) | st.sampled_from(["", 'x\n[Goats "y"]', "a\n\n1. c1 {b", "1-0", "\\"])


@st.composite
def lines(draw, game, depth=0):
    plies = []
    while game.legal_moves and len(plies) < 6 and (not plies or draw(st.integers(0, 4))):
        count = draw(st.sampled_from([0, 0, 0, 1, 2])) if depth < 2 else 0
        variations = [draw(lines(game.copy(), depth + 1)) for _ in range(count)]
        move = draw(st.sampled_from(game.legal_moves))
        mark = draw(st.sampled_from(["", "!", "??", "$14", "!? $3"]))
        plies.append(Ply(move, draw(NOTES), variations, mark, draw(NOTES)))
        game.play(move)
    return plies


@st.composite
def records(draw):
    rules = draw(st.sampled_from(["traditional", "standard", "traditional,captures=2"]))
    start = draw(st.sampled_from([None, "T1GGT/GGGGG/GG1GG/GGG1G/TG1GT t 0 3"]))
    game = bagh.Game(rules if start is None else rules.split(",")[0], start)
    plies = draw(lines(game))
    if not game.outcome():
        draw(st.sampled_from([game.copy, game.resign, game.agree_draw]))()
    names = st.sampled_from(["Goats", "Tigers", "Date", "Title", "Chèvres", "बाघ"])
    tags = draw(st.dictionaries(names, NOTES.map(lambda text: text.replace("\n", ""))))
    return Record(plies, game.rules, game.start, tags, game.outcome(), draw(NOTES))


@settings(max_examples=60)
@given(st.lists(records(), min_size=1, max_size=2))
def test_any_records_survive_a_round_trip(games):
    assert list(read("\n".join(map(write, games)).encode())) == games


@pytest.mark.parametrize("rules", ["traditional", "standard", "standard,captures=20"])
def test_games_survive_with_their_outcome(rules, random_game):
    for seed in range(20):
        game = random_game(seed, rules)
        again = one(write(game)).game()
        assert (again.moves, again.outcome()) == (game.moves, game.outcome())


@pytest.mark.parametrize(
    "text",
    [
        "1. C1 A1B2 2. C2 B2XD2 1-0",
        "1. c1 a1b2 ; 2. c2 b2xd2 1-0",
        "c1 a1-b2 c2 b2d2 1-0",
        "1.c1 1...a1b2 2.c2 2…b2×d2 1–0",
        "7. c1 7. a1b2 3 c2 99. b2xd2 1 - 0",
        "1) c1 a1 – b2\n2) c2 b2 x d2\n1:0",
        "(1) c1, a1b2; (2) c2, b2xd2. 1-0",
        "1. c1 a1b2\n1. c2 b2xd2\nResult: 1-0",
        "१. c१ a१b२ २। c२ b२xd२ १-०",
        "1.\u00a0c1\ta1b2\r\r2.\u202fc2 b2xd2\u200b 1-0\x1a",
        "\n\n  1. c1\n\n a1b2\n\n2. c2\n\nb2xd2 #\n\n1-0\n\nSent from a phone\n",
        "[result “1–0”]\n[RULES « Traditional »]\n1. c1 a1b2 2. c2 b2xd2",
        "# A remark\nFEN: t3t/5/5/5/t3t G 20 0\n```\n1. c1 a1b2 2. c2 b2xd2 1-0\n```",
        "T3T/5/5/5/T3T g 20 0\n1. c1 a1b2 2. c2 b2xd2 1-0\nResult: 1-0",
    ],
)
def test_typed_games_read_like_a_clean_one(text):
    assert one(text) == one(CLEAN)


@pytest.mark.parametrize(
    "title",
    [
        "Club night",
        "12.03.2024",
        "बाघचाल खेल १",
        "U12 final, Q3",
        "Why 1. c1 wins here",
        "**Été**",
        "c3 opening",
    ],
)
@pytest.mark.parametrize("gap", ["\n", "\n=====\n\n"])
def test_a_title_is_kept(title, gap):
    first, second = read(f"{title}{gap}1. c3\n\n{title}{gap}{CLEAN}")
    assert first.tags == second.tags == {"Title": title}
    assert second.moves == one(CLEAN).moves


class Trickle(io.RawIOBase):
    """A pipe that gives three bytes at a time."""

    def __init__(self, data):
        self.data = io.BytesIO(data)

    def read(self, size=-1):
        return self.data.read(3)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(encoding, end, tmp_path):
    data = WHOLE.replace("\n", end).encode(encoding)
    (tmp_path / "game").write_bytes(data)
    assert one(data) == one(Trickle(data)) == one(tmp_path / "game") == one(WHOLE)
    assert list(read_file(str(tmp_path / "game"))) == [one(io.StringIO(WHOLE))]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-32"])
@pytest.mark.parametrize("title", ["", "बाघचाल खेल " * 9, "😀", "=====", "a" * 2047 + "😀"])
@pytest.mark.parametrize("moves", [CLEAN, "१. c१ a१b२ २। c२ b२xd२ १-०", "c1;a1b2;c2;b2d2"])
def test_wide_text_that_looks_like_no_language(encoding, title, moves):
    text = f"{title}\n{moves}\n"
    assert one(text.encode(encoding)) == one(text)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Иван", "cp1251"),
        ("Łukasz", "cp1250"),
        ("Jiří Dvořák", "cp1250"),
        ("Éloïse", "cp1252"),
        ("Søren", "cp1252"),
        ("Hélène", "cp1252"),
        ("Anaïs", "cp1252"),
        ("Γιώργος", "cp1253"),
        ("田中太郎", "cp932"),
        ("राम", "utf-8"),
    ],
)
@pytest.mark.parametrize("games_above", [0, 5, 2500])
def test_a_name_keeps_its_letters_among_any_number_of_moves(name, encoding, games_above):
    text = f'{GOOD * games_above}[Goats "{name}"]\n[Date "2024.01.02"]\n\n{CLEAN}\n{GOOD * 5}'
    assert list(read(text.encode(encoding)))[games_above].tags["Goats"] == name


def test_utf8_needs_no_detector(monkeypatch):
    monkeypatch.setitem(sys.modules, "chardet", None)
    assert one(WHOLE.encode("utf-8-sig")) == one(Trickle(WHOLE.encode())) == one(WHOLE)


@pytest.mark.parametrize("format", FORMATS)
def test_an_illegal_game_is_not_written(format):
    c1, c2 = (Ply(bagh.Move.parse(move)) for move in ("c1", "c2"))
    lost = one("Rules: standard,captures=1\n1. b1 a1c1")
    for record, words in (
        (Record([c1, c2]), r"move 1 \(c2\): tigers are not placed"),
        (Record([Ply(c1.move, variations=[[c2, c1]])]), r"move 1 \(c1\)"),
        (replace(lost, plies=[*lost.plies, c2]), r"move 2 \(c2\): the game is over"),
        (replace(lost, outcome=one(CLEAN).outcome), "the moves give 0-1"),
    ):
        with pytest.raises(bagh.InputError, match=words):
            write(record, format)
        with pytest.raises(bagh.InputError, match=words):
            str(record)


@pytest.mark.parametrize("zeros", [1, 2, 4000])
def test_zeros_left_by_a_crash_cost_only_what_follows(zeros):
    *games, error = scan(f"{GOOD * 3}".encode() + bytes(zeros) + b"1. c1")
    assert (games, error.code) == ([one(GOOD)] * 2, "record-binary")


def test_windows_western_text():
    record = one("[Goats “Éloïse”]\n1. c1 a1–b2".encode("cp1252"))
    assert (record.tags, len(record.plies)) == ({"Goats": "Éloïse"}, 2)


@pytest.mark.parametrize(
    "text",
    [
        "1. c1 a1b2 2. c2\n1. c3 a1a2",
        "1. c1 a1b2 2. c2 * 1. c3 a1a2",
        "Game 1\n1. c1 a1b2 2. c2\nGame 2\n1. c3 a1a2",
        '"1. c1 a1b2 2. c2"\n"1. c3 a1a2"',
        "c1 a1b2 c2 *\nc3 a1a2",
        "Game 1: 1. c1 a1b2 2. c2\nGame 2: 1. c3 a1a2",
        '[A "1"] 1. c1 a1b2 2. c2 [A "2"] 1. c3 a1a2',
        "\ufeff1. c1 a1b2 2. c2\n\ufeff1. c3 a1a2",
    ],
)
def test_where_one_game_ends(text):
    assert [len(record.plies) for record in read(text)] == [3, 2]


def test_comments_after_a_semicolon_and_after_the_result():
    record = one("1. c1 ; 1. c2 is good too\na1b2 1-0\n{Too soon.}")
    assert [ply.comment for ply in record.plies] == ["1. c2 is good too", "Too soon."]


def test_a_variation_of_move_one_may_begin_a_line():
    assert len(one("1. c1 (1. c2 a1a2 2. c3)\n(1. c3) a1b2").plies[0].variations) == 2


def test_words_after_the_result_are_a_comment():
    assert one("1. c1 a1b2 1-0 tigers resigned").plies[1].comment == "tigers resigned"


def test_a_comment_with_slashes_is_not_a_position():
    record = Record(comment="a/b/c/d/e")
    assert one(write(record)) == record


@pytest.mark.parametrize("layout", ["{n}. {g} {t} ", "{n}. {g} {t}\n", "{n}.{g}\n\n{t}\n\n"])
@pytest.mark.parametrize("typo", ["f1", "c9", "a1b", "a1b2c3", "11", "c", "oops", "c1c1"])
def test_no_typo_is_skipped_in_silence(layout, typo):
    for at in range(4):
        moves = ["c1", "a1b2", "c3", "e1e2"]
        moves[at] = typo
        text = "".join(layout.format(n=n + 1, g=moves[2 * n], t=moves[2 * n + 1]) for n in (0, 1))
        assert [type(item) for item in scan(text + "*")] == [RecordError], text


def test_rules_for_records_that_name_none():
    assert one(CLEAN).rules == bagh.TRADITIONAL
    assert one(CLEAN, rules="standard").rules == bagh.STANDARD
    assert one(f"Rules: traditional\n{CLEAN}", rules="standard").rules == bagh.TRADITIONAL


def test_an_illegal_move_names_its_place():
    _, error, _ = scan(f"{GOOD}\n1. c1 a1b2\n2. B2 e1e2 *\n\n{GOOD}")
    assert str(error) == "game 2, line 6, move 2 (B2): b2 is occupied by a tiger"
    assert (error.game, error.line, error.number, error.move) == (2, 6, 2, "B2")
    assert (error.code, error.details["target"]) == ("occupied-by-tiger", "b2")
    assert str(pickle.loads(pickle.dumps(error))) == str(error)
    with pytest.raises(RecordError, match="game 1"):
        one("1. a1")


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("1. c1 z9 2. c2", "unreadable-move"),
        ("f6 a1b2 c2", "unreadable-move"),
        ("1. c1 a1b2 2. 33", "unreadable-move"),
        ("1. c1 -- 2. c2", "unreadable-move"),
        ("1. c1 a1xb2", "not-a-jump"),
        ("1. c1 a1b2 (1... a1c3)", "nothing-to-jump"),
        ("1. c1\n\nsome words\na1b2", "record-words"),
        ("then play c1\na1b2", "record-words"),
        ("1. c1 1-0 a1b2", "record-after-result"),
        ("1. c1 {oops a1b2 2. c2", "record-open-comment"),
        ("1. c1 {oops a1b2\n2. c2 {fine} *", "record-open-comment"),
        ("1. c1 (1. c2 a1b2 *", "record-open-variation"),
        ("1. (c1) c2", "record-variation"),
        ("1. c1 ) a1b2", "record-stray"),
        ("1. c1 [nice] a1b2", "record-tag"),
        ('[Goats "Maya\n\n1. c1', "record-tag"),
        ('[Goats "A"]\n[Goats "B"]\n1. c1', "record-tag-twice"),
        ('[Rules "chess"]\n1. c1', "rules-unknown"),
        ('[FEN "T3T/5/5/5/T4 g 20 0"]\n1. c1', "fen-tigers"),
        ('[Result "2-0"]\n1. c1', "record-bad-result"),
        ('[Result "0-1"]\n1. c1 1-0', "record-two-results"),
        ('[Rules "standard,captures=1"]\n1. b1 a1c1 1-0', "record-result"),
        ('[Rules "standard,captures=1"]\n1. b1 a1c1 2. c3', "game-over"),
        ('[Termination "blocked"]\n1. c1 1-0', "record-termination"),
        ('[BaghFormat "2"]\n1. c1', "record-version"),
        ("1. c1 " + "(c2 " * 65 + ")" * 65, "record-nesting"),
    ],
)
@pytest.mark.parametrize("good", [GOOD, "1. c3 a1a2 *\n"])
def test_a_fault_is_reported_and_costs_no_other_game(text, code, good):
    before, error, after = scan(f"{good}\n{text}\n\n{good}")
    assert (error.code, error.game) == (code, 2)
    assert before == after == one(good)


@pytest.mark.parametrize(
    ("source", "code"),
    [("", "record-empty"), ("hello", "record-no-game"), (b"PK\3\4\0\0\0\0", "record-binary")],
)
def test_a_source_without_a_game(source, code):
    assert [error.code for error in scan(source)] == [code]


class Endless(io.TextIOBase):
    def __init__(self, first, again):
        self.chunks = itertools.chain([first], itertools.repeat(again))

    def read(self, size=-1):
        return next(self.chunks)


@pytest.mark.parametrize(
    ("first", "again", "code"),
    [
        ("1. c1 ", "x" * 9999, "record-line"),
        ("1. c1 ", "{" + "x" * 9999 + "}\n", "record-size"),
        ("1. c1 ", "(c2 a1a2 c3 a2a1 c4 a1a2 d2 a2a1) " * 20 + "\n", "record-plies"),
        ("Words\n", "and more words\n", "record-no-game"),
    ],
    ids=["line", "size", "plies", "words"],
)
def test_limits_refuse_an_endless_source(first, again, code):
    assert next(scan(Endless(first, again))).code == code


def test_memory_does_not_grow_with_the_file():
    games = read(Endless(WHOLE, WHOLE))
    next(games)
    tracemalloc.start()
    try:
        assert sum(1 for _ in itertools.islice(games, 400)) == 400
        gc.collect()  # Empties Python's lists of freed objects, which count as in use.
        assert tracemalloc.get_traced_memory()[0] < 100_000
    finally:
        tracemalloc.stop()


SCRAPS = [*'{}()[]";*!\n\n  ', "1.", "2...", "c1", "a1b2", "G33", "B1122", "1-0", "Goats", "é"]
SCRAPS += ["T3T/5/5/5/T3T g 20 0", "TXXXT/XXXXX/XXGXX/XXXXX/TXXXT t @19 c0 mC3", "FEN", "२"]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(SCRAPS)).map(" ".join) | st.binary(), st.sampled_from(FORMATS))
def test_any_input_gives_errors_or_records_that_survive(source, format):
    for items in (list(scan(source)), list(scan(source, format))):
        assert items
        for item in items:
            assert isinstance(item, RecordError) or one(write(item)) == item
