"""An evening for nine players in a browser, step by step as docs/tournaments.md tells it."""

import csv
import io
import re
from pathlib import Path

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from bagh.records import read
from tests.browsers import PHONES, in_view

MANUAL = Path(__file__).parents[2] / "docs" / "tournaments.md"
EARLY = ["Maya", "माया", "Zoé", "<b>Bo</b>", "李明", "سارة", "Ramesh Bahadur Shrestha Pradhan"]
WOODEN, LATE = "Hari", "Late"


class Evening:
    """The organiser's page and the players' phones. It notes each control that is used."""

    def __init__(self, url, new_page):
        self.new_page, self.phones, self.used = new_page, {}, set()
        self.desk = new_page(url)

    def press(self, label, within=None):
        self.used.add(label)
        within = within or self.desk
        within.locator("a, button, label").filter(
            has_text=re.compile(rf"^\s*{re.escape(label)}\s*$")
        ).last.click()

    def scan(self, picture):
        expect(picture).not_to_have_js_property("naturalWidth", 0)
        (code,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(picture.screenshot())))
        return code.text

    def join(self, link, name):
        phone = self.new_page(link, **PHONES[0])
        phone.get_by_label("Your name").fill(name)
        self.press("Join", phone)
        return phone

    def private_link(self, label):
        self.press(label)
        link = self.scan(self.desk.locator("dialog img"))
        self.desk.keyboard.press("Escape")
        return link

    def choose_player(self, name):
        self.desk.locator(".players button").filter(has_text=name).click()

    def give_name(self, name):
        self.desk.locator("dialog input").fill(name)
        self.press("OK")

    def board(self, pairing):
        return self.desk.locator(f'.pairing[data-board="{pairing["board"]}"]')

    def enter(self, pairing, result, label="Enter result"):
        self.press(label, self.board(pairing))
        self.press(result)
        self.save()

    def save(self):
        self.press("Save the result")
        expect(self.desk.locator("dialog")).to_have_count(0)

    def resign(self, phone):
        expect(phone.locator(".tap-shield")).to_have_count(0)
        self.press("Resign", phone)
        self.press("Resign", phone.locator("dialog"))

    def start_round(self, number):
        """Its pairings, once each phone has gone to its own board with no tap."""
        self.press(f"Start round {number}")
        expect(self.desk.get_by_text(f"Round {number} of 2 is being played")).to_be_visible()
        view = self.desk.request.get(self.desk.url.replace("/tourn", "/api/v1/tourn")).json()
        pairings = view["rounds"][-1]["pairings"]
        for pairing in (each for each in pairings if each["games"]):
            for side, name in zip(("goats", "tigers"), pairing["players"], strict=True):
                expect(self.phones[name]).to_have_url(re.compile(pairing["games"][0]))
                seat = self.phones[name].locator(f'.seat[data-side="{side}"] strong')
                expect(seat).to_have_text(f"{name} (you)")
        return pairings

    def download(self, label, folder):
        with self.desk.expect_download() as download:
            self.press(label)
        download.value.save_as(file := folder / download.value.suggested_filename)
        return file


def gather(evening, axe):
    """Make the tournament, and let eight join. Return its link and the projector's page."""
    desk = evening.desk
    evening.press("Online")
    evening.press("Tournaments")
    desk.get_by_label("Name of the tournament").fill("Thursday club")
    desk.get_by_label("Number of rounds").fill("4")
    axe(desk)
    evening.press("Create the tournament")
    with desk.context.expect_page() as opened:
        evening.press("Projector")
    wall = opened.value
    link = evening.scan(wall.locator(".join-code img"))
    for name in EARLY[:-1]:
        evening.phones[name] = evening.join(link, name)
    last = evening.phones[EARLY[-1]] = evening.join(link, "МАYА")
    last.allowed_errors.append("409")
    in_view(last, last.get_by_text("is here already"), board=False)
    last.get_by_label("Your name").fill("Rude")
    evening.press("Join", last)
    evening.choose_player("Rude")
    evening.press("Rename")
    evening.give_name(EARLY[-1])
    evening.press("Add a player")
    evening.give_name(WOODEN)
    evening.press("Change the rounds")
    evening.give_name("2")
    expect(wall.locator(".players li")).to_have_text([*EARLY, WOODEN])
    in_view(last, last.get_by_text("Keep this page open"), board=False)
    axe(desk)
    return link, wall


def first_round(evening, click_move, axe):
    """A duel, a dead phone, a no-show and a wooden board. Return the points that they give."""
    desk, phones, pairings = evening.desk, evening.phones, evening.start_round(1)
    played, dead, absent = (each for each in pairings if each["games"])
    (wooden,) = (each for each in pairings if not each["games"])

    first, second = (phones[name] for name in played["players"])
    click_move(first, "c1")
    expect(evening.board(played)).to_have_attribute("data-position", "T3T/5/5/5/T1G1T t 19 0")
    in_view(second, ".seats")
    evening.resign(first)
    in_view(first, first.get_by_role("link", name="Play the second game"))
    for phone in (first, second):
        evening.press("Play the second game", phone)
    in_view(second, second.locator(".to-beat"))
    # Until the opponent has arrived, the page may still shift under a tap.
    expect(second.locator('.seat[data-presence="here"]')).to_have_count(2)
    evening.resign(second)
    in_view(first, first.get_by_role("heading", name="You won the duel"))
    axe(first)
    evening.press("Back to the tournament", first)

    name = dead["players"][0]
    phones[name].close()
    expect(evening.board(dead)).to_contain_text("Not connected")
    axe(desk)
    evening.choose_player(name)
    phones[name] = evening.new_page(evening.private_link("Give the seat back"), **PHONES[0])
    evening.press("Continue on this device", phones[name])
    click_move(phones[name], "c3")
    expect(evening.board(dead)).to_have_attribute("data-position", "T3T/5/2G2/5/T3T t 19 0")
    axe(first)
    evening.enter(dead, "It was a tie")
    evening.enter(dead, f"{name} won", "Correct")
    evening.enter(absent, f"{absent['players'][1]} did not play")

    evening.press("Enter result", evening.board(wooden))
    evening.press("Work it out from the two games")
    for moves, field in zip((31, 22), desk.get_by_label("Moves by the goats").all(), strict=True):
        field.fill(str(moves))
    axe(desk)
    evening.save()
    return {name: 1 - place for each in pairings for place, name in enumerate(each["players"])}


def test_an_evening_for_nine(make_host, new_page, click_move, axe, run_bagh, tmp_path):
    host = make_host()
    evening = Evening(host.url, new_page)
    link, wall = gather(evening, axe)
    points = first_round(evening, click_move, axe) | {LATE: 0}

    evening.phones[LATE] = evening.join(link, LATE)
    evening.press("Admit")
    old, evening.desk = evening.desk, new_page(evening.private_link("Move to another device"))
    evening.press("Continue on this device")
    expect(old.get_by_text("You are the organiser")).to_have_count(0)
    desk, pairings = evening.desk, evening.start_round(2)
    assert [len(pairing["players"]) for pairing in pairings] == [2, 2, 2, 2, 1]
    for phone in evening.phones.values():
        phone.close()
    for pairing in pairings:
        points[winner := pairing["players"][0]] += 1
        if len(pairing["players"]) == 2:
            evening.enter(pairing, f"{winner} won")
    evening.choose_player(LATE)
    evening.press("Remove")
    evening.press("Remove", desk.locator("dialog"))

    expect(wall.get_by_text("The tournament is over")).to_be_visible()
    lines = wall.locator("table:has(thead) tbody tr")
    expect(lines.locator(".points")).to_have_text([str(n) for n in sorted(points.values())][::-1])
    in_view(wall, lines.last, ".tie-break", ".join-code img", board=False)
    axe(wall)
    desk.evaluate("window.print = () => (window.printed = true)")
    evening.press("Print")
    assert desk.evaluate("window.printed")
    desk.emulate_media(media="print")
    expect(desk.locator(".standings")).to_be_visible()
    expect(desk.locator("button:visible")).to_have_count(0)
    axe(desk)
    desk.emulate_media(media="screen")

    table = evening.download("Standings as CSV", tmp_path).read_text("utf-8-sig")
    assert {row["name"]: int(row["points"]) for row in csv.DictReader(io.StringIO(table))} == points
    file = evening.download("All the games", tmp_path)
    games = list(read(run_bagh("convert", file).stdout))
    assert [game.tags["Round"] for game in games] == ["1"] * 6 + ["2"] * 4
    assert {game.tags[side] for game in games for side in ("Goats", "Tigers")} <= set(points)
    assert evening.used >= set(re.findall(r"\*\*(.+?)\*\*", MANUAL.read_text("utf-8")))
