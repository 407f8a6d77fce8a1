"""Play by message: two devices, and nothing between them but links."""

import base64
import random
import zlib
from urllib.parse import quote

import pytest


class Person:
    """Somebody with one game open."""

    def __init__(self, device):
        self.device, self.game = device, None

    def start(self, **terms):
        self.game = self.device.post("/games", by_message=True, **terms)
        return self

    def do(self, action, **body):
        self.game = self.device.act(self.game, action, **body)
        return self

    def play(self, move):
        return self.do("moves", move=move)

    def send(self):
        return f"https://example.org/bagh/#/m/{self.do('sent').game['message']['code']}"

    def open(self, text, **options):
        answer = self.device.post("/messages", text=text, **options)
        self.game = answer["game"]
        return answer["news"]

    def refuses(self, text):
        before = self.device.get("/transfer")
        _, answer = self.device.send("POST", "/messages", {"text": text})
        assert self.device.get("/transfer") == before
        return answer["error"]

    def story(self):
        game = self.device.get(f"/games/{self.game['id']}")
        return game["moves"], game["outcome"]


@pytest.fixture
def pair(new_device):
    """The goats have played c1, and the tigers have opened the link."""
    goats, tigers = Person(new_device()), Person(new_device())
    assert tigers.open(goats.start().play("c1").send()) == "new"
    return goats, tigers


@pytest.mark.parametrize("seed", range(3))
def test_a_whole_duel_with_old_links_opened_at_random(new_device, seed):
    chance, links = random.Random(seed), []
    rules = ["traditional", "standard,captures=3", "traditional,repetition=ban-both"][seed]
    mover = Person(new_device()).start(duel=True, rules=rules, names={"goats": "माया"})
    other = Person(new_device())
    while mover.game["duel"]["score"] is None:
        if mover.game["outcome"]:
            mover.do("second-game")
        if mover.game["your_move"]:
            mover.play(chance.choice(mover.game["state"]["legal"]))
        links.append(mover.send())
        assert other.open(links[-1]) in ("new", "moved")
        assert other.story() == mover.story()
        assert other.game["side"] != mover.game["side"]
        stranger, story = chance.choice([mover, other]), mover.story()
        assert Person(stranger.device).open(chance.choice(links)) in ("old", "own", "same")
        assert stranger.story() == story
        mover, other = other, mover
    assert mover.game["duel"] == other.game["duel"]
    assert mover.game["names"] == other.game["names"] == {"goats": "", "tigers": "माया"}
    assert [person.device.get("/games")["total"] for person in (mover, other)] == [2, 2]
    assert max(map(len, links)) < 250
    newcomer = Person(new_device())
    assert newcomer.open(links[-1]) == "new"
    assert newcomer.game["duel"] == mover.game["duel"]


def test_only_ones_own_side_moves_and_a_sent_move_stands(pair):
    goats, tigers = pair
    move = {"revision": goats.game["revision"], "move": "a1b2"}
    assert goats.device.refusal(f"/games/{goats.game['id']}/moves", move) == (422, "not-your-turn")
    assert not goats.game["can_take_back"] and not tigers.game["can_take_back"]
    assert tigers.play("a1b2").game["unsent"]
    assert (tigers.do("take-back").game["moves"], tigers.game["unsent"]) == (["c1"], False)
    waiting = [each.device.get("/games?waiting=true")["total"] for each in (goats, tigers)]
    assert waiting == [0, 1]


def test_two_games_between_the_same_people_stay_apart(pair):
    goats, tigers = pair
    first = goats.game["id"]
    reply = tigers.play("a1b2").send()
    assert tigers.open(goats.start().play("c1").send()) == "new"
    assert (goats.open(reply), goats.game["id"]) == ("moved", first)


def test_ones_own_link_in_a_new_browser_is_put_right_by_changing_sides(pair, new_device):
    goats, tigers = pair
    browser = Person(new_device())
    assert (browser.open(goats.send()), browser.game["side"]) == ("new", "tigers")
    assert browser.open(tigers.play("a1b2").send()) == "elsewhere"
    assert browser.do("seat", side="goats", name=" A\u202e\nB ").game["names"]["goats"] == "A B"
    tigers.open(browser.play("c5").send())
    assert goats.open(tigers.play("b2a1").send()) == "elsewhere"
    assert goats.story() == tigers.story()


def test_a_changed_history_is_named_and_may_be_kept_beside_the_game(pair, new_device):
    goats, tigers = pair
    second_thoughts = Person(new_device())
    second_thoughts.open(goats.send())
    goats.open(tigers.play("a1b2").send())
    changed = second_thoughts.play("e5d4").send()
    error = goats.refuses(changed)
    assert error["code"] == "link-differs"
    assert error["details"] == {
        "game": goats.game["id"],
        "number": 1,
        "ours": "a1b2",
        "theirs": "e5d4",
    }
    fork = Person(goats.device)
    fork.open(changed, keep_both=True)
    assert (fork.story()[0], goats.story()[0]) == (["c1", "e5d4"], ["c1", "a1b2"])
    assert fork.game["side"] == "goats"


def test_a_resignation_that_crosses_a_move_ends_both_copies_alike(pair):
    goats, tigers = pair
    resignation, move = goats.do("resign").send(), tigers.play("a1b2").send()
    assert goats.open(move) == tigers.open(resignation) == "crossed"
    ended = ["c1", "a1b2"], {"winner": "tigers", "reason": "resignation"}
    assert goats.story() == tigers.story() == ended
    assert not goats.game["can_take_back"]


def test_a_resignation_cannot_be_withdrawn_by_playing_on(pair, new_device):
    goats, tigers = pair
    again = Person(new_device())
    again.open(goats.send())
    goats.open(tigers.do("resign").send())
    assert goats.refuses(again.play("a1b2").send())["code"] == "link-ends-otherwise"


def test_a_draw_goes_with_a_move_and_is_declined_by_one_or_accepted(pair):
    goats, tigers = pair
    assert not tigers.do("draw").game["unsent"]
    goats.open(tigers.play("a1b2").send())
    assert goats.game["message"]["offer"] == "tigers"
    plain = goats.play("c5").send()
    tigers.open(plain)
    assert tigers.game["message"]["offer"] is goats.game["message"]["offer"] is None
    assert goats.do("draw").game["unsent"] and not goats.game["can_take_back"]
    tigers.open(goats.send())
    tigers.open(plain)
    assert goats.open(tigers.do("draw").send()) == "moved"
    assert goats.story()[1] == {"winner": None, "reason": "agreement"}


def test_a_deleted_game_comes_back_by_its_link_and_stays(pair, new_device):
    goats, tigers = pair
    tigers.device.send("DELETE", f"/games/{tigers.game['id']}")
    old_file = tigers.device.get("/transfer")
    assert tigers.open(goats.send()) == "new"
    assert tigers.device.post("/transfer", old_file)["games_deleted"] == 0
    tablet = Person(new_device())
    tablet.device.post("/transfer", tigers.play("a1b2").device.get("/transfer"))
    goats.open(tigers.send())
    assert tablet.open(goats.play("c5").send()) == "moved"


@pytest.mark.parametrize(
    "mangle",
    [
        lambda link: f"[12:01] माया: your turn! {link}. Good luck",
        lambda link: f"<{link}>thanks",
        lambda link: f"*{link}*?fbclid=abc",
        lambda link: f"> {link[:45]}\r\n> {link[45:]}",
        lambda link: f"{link[:45]}\u200b{link[45:50]}-\n{link[50:]}",
        lambda link: f"https://example.org/out?u={quote(link, safe='')}&h=1",
        str.upper,
    ],
)
def test_a_link_outlives_what_chat_apps_do_to_it(pair, mangle):
    goats, tigers = pair
    assert goats.open(mangle(tigers.play("a1b2").send())) == "moved"


def test_every_cut_and_every_changed_letter_is_named(pair):
    goats, tigers = pair
    link = tigers.play("a1b2").send()
    start = link.index("/m/") + 4
    for at in range(start, len(link)):
        assert goats.refuses(link[:at])["code"] == "link-cut"
        changed = link[:at] + ("q" if link[at] < "q" and link[at].isalpha() else "a")
        assert goats.refuses(changed + link[at + 1 :])["code"] in ("link-damaged", "link-cut")
    assert goats.refuses(link.replace("/m/1", "/m/2"))["code"] == "address-newer"
    assert goats.refuses("see you at five")["code"] == "link-missing"


def test_nonsense_with_a_sound_checksum_is_refused_or_is_a_game(pair):
    goats, _ = pair
    code, chance = goats.game["message"]["code"][1:], random.Random(1)
    sound = base64.b32decode(code + "=" * (-len(code) % 8), casefold=True)[:-4]
    statuses = set()
    for _ in range(200):
        data = bytearray(sound)
        data[chance.randrange(8, len(data))] = chance.choice([1, 2, 3, 8, 12, 255])
        text = "/m/1" + base64.b32encode(data + zlib.crc32(data).to_bytes(4)).decode()
        statuses.add(goats.device.send("POST", "/messages", {"text": text})[0])
    assert statuses == {200, 409, 422}
