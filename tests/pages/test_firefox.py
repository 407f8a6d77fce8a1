"""Downloads and the clipboard, in real Firefox."""

from xml.etree import ElementTree

from bagh import records
from tests.firefox import CONTROL


def test_downloads_and_the_clipboard(firefox, app_url):
    firefox.goto(f"{app_url}/analysis?moves=c1.a1b2")
    firefox.wait_for(".chip")
    firefox.click("button", "Export")
    firefox.click("dialog button", "Download")
    (record,) = records.read(firefox.downloaded("bagh-chal.pgn"))
    assert list(map(str, record.game().moves)) == ["c1", "a1b2"]
    firefox.click("dialog button", "SVG diagram")
    picture = ElementTree.fromstring(firefox.downloaded("bagh-chal.svg"))
    assert [each.get("href") for each in picture.iter()].count("#tigers") == 4
    firefox.click("dialog button", "PNG diagram")
    png = firefox.downloaded("bagh-chal.png")
    assert png.startswith(b"\x89PNG") and len(png) > 100_000  # A blank one is far smaller.

    for name, move in (("Copy", "c3"), ("Copy link", "d4")):
        firefox.goto("about:blank")  # On the site, a new address alone would not load a new page.
        firefox.goto(f"{app_url}/analysis?moves={move}")
        firefox.wait_for(".chip")
        firefox.click("button", "Export")
        firefox.wait_for("dialog button", "Download")
        firefox.click("dialog button", name)
        firefox.wait_for("dialog [role=status]", "Copied.")
        firefox.click(".dialog-close")
        firefox.click("nav a", "Analyse")
        firefox.wait_for(".tree", "Make a move")
        firefox.press(CONTROL, "v")
        firefox.wait_for(".tree", move)
