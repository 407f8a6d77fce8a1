"""`bagh serve` as its host meets it: options, the documented proxy, and the API's contract."""

import json
import re
import shutil
import socket
import ssl
import subprocess
from dataclasses import asdict
from pathlib import Path
from types import SimpleNamespace

import pytest

from bagh import InputError
from bagh.locales import FOLDER
from bagh.online.limits import Limits
from bagh.server.hosted.server import _addresses, serve
from bagh.server.launch import listen
from benchmarks.online_api import fuzz

pytestmark = pytest.mark.slow

MANUAL = Path(__file__).parents[2] / "docs" / "hosting.md"
GAMES = "/api/v1/online/games"


def test_bad_options_name_their_cause(run_bagh):
    done = run_bagh("serve", "--limit", "watcher=3")
    assert (done.returncode, done.stderr[:34]) == (2, "bagh: there is no limit 'watcher';")
    for setting in ("watchers", "watchers=0", "watchers=-1", "watchers=1e3"):
        with pytest.raises(InputError, match="whole number"):
            Limits().changed([setting])
    with listen(0) as taken:
        port = taken.getsockname()[1]
        for urls, proxies, cause in (
            ([], [], "cannot listen on '127.0.0.1'"),
            (["https://bagh.example/club"], [], "no path"),
            ([], ["nginx"], "IP address"),
        ):
            with pytest.raises(InputError, match=cause):
                serve("127.0.0.1", port, urls, proxies, Limits(), solve=False, access_log=False)


def test_links_use_the_address_that_others_are_likeliest_to_reach(monkeypatch):
    cards = {
        "lo": "127.0.0.1",
        "bridge": "172.17.0.1",
        "wifi": "192.168.1.20",
        "off": "192.168.9.9",
    }
    found = {n: [SimpleNamespace(family=socket.AF_INET, address=ip)] for n, ip in cards.items()}
    monkeypatch.setattr("psutil.net_if_addrs", lambda: found)
    stats = {name: SimpleNamespace(isup=name != "off") for name in cards}
    monkeypatch.setattr("psutil.net_if_stats", lambda: stats)
    assert _addresses("0.0.0.0", 80) == [f"http://{cards[n]}" for n in ("wifi", "bridge", "lo")]
    assert _addresses("::1", 8000) == ["http://[::1]:8000"]


def test_the_manual_states_every_limit():
    stated = re.findall(r"^\| `([a-z-]+)` \| ([\d,]+) \|", MANUAL.read_text("utf-8"), re.MULTILINE)
    read = {name.replace("-", "_"): int(number.replace(",", "")) for name, number in stated}
    assert read == asdict(Limits())


def test_every_refusal_has_words():
    words = json.loads((FOLDER / "en" / "online.json").read_text("utf-8"))
    source = "".join(file.read_text("utf-8") for file in FOLDER.parent.rglob("*.py"))
    codes = {f"error.{code}" for code in re.findall(r'"(online-[a-z-]+)"', source)}
    assert codes == {key for key in words if key.startswith("error.online")}


def test_schemathesis_finds_no_fault_in_the_online_routes(home):
    assert fuzz(home, ["--include-path-regex=/v1/(online|tournaments)", "--max-examples=10"]) == 0


@pytest.fixture
def nginx(host, tmp_path, wait_until):
    """The manual's configuration in a real nginx. Gives its address and its certificate."""
    if not (shutil.which("nginx") and shutil.which("openssl")):
        pytest.skip("needs nginx and openssl")
    certificate, key = tmp_path / "certificate.pem", tmp_path / "key.pem"
    request = "openssl req -x509 -nodes -newkey rsa:2048 -days 1 -subj /CN=bagh"
    options = ["-addext", "subjectAltName=IP:127.0.0.1", "-out", certificate, "-keyout", key]
    subprocess.run([*request.split(), *options], check=True, capture_output=True)
    with listen(0) as free:
        port = free.getsockname()[1]
    block = re.search(r"```nginx\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1]
    for documented, here in (
        ("listen 443", f"listen 127.0.0.1:{port}"),
        ("127.0.0.1:8000", f"127.0.0.1:{host.port}"),
        ("/etc/ssl/bagh/fullchain.pem", certificate),
        ("/etc/ssl/bagh/privkey.pem", key),
    ):
        assert documented in block
        block = block.replace(documented, str(here))
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {tmp_path}/{kind};" for kind in kinds)
    (tmp_path / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {tmp_path}/pid; events {{}}"
        f"http {{ access_log {tmp_path}/access.log; {scratch} {block} }}"
    )
    with subprocess.Popen(["nginx", "-e", "stderr", "-c", tmp_path / "nginx.conf"]) as process:

        def listening():
            with socket.socket() as probe:
                return process.poll() is not None or not probe.connect_ex(("127.0.0.1", port))

        wait_until(listening, "nginx never listened")
        yield f"https://127.0.0.1:{port}", certificate
        process.terminate()


def test_a_game_through_nginx_with_tls(nginx, visit, tmp_path):
    url, certificate = nginx
    secure = {"ssl": ssl.create_default_context(cafile=certificate), "origin": url}
    one, other = visit(url), visit(url)
    assert one.get("/").headers["set-cookie"].endswith("; Secure")
    game = one.create(side="goats")
    assert game["link"] == f"{url}/online/{game['id']}"
    assert other.post(f"{GAMES}/{game['id']}/join", headers={"origin": url}).status_code == 200
    goats, tigers = one.open(game["id"], **secure), other.open(game["id"], **secure)
    goats.play("c1")
    assert tigers.until("event")["event"]["move"] == "c1"
    assert tigers.do("resign")["outcome"]["winner"] == "goats"
    log = (tmp_path / "access.log").read_text()
    assert game["id"] in log
    assert one.cookies["bagh_visitor"][2:] not in log
