"""A real `bagh serve` on every address, and a friend on a second host.

Both live in network namespaces that the test makes, joined by one cable and by nothing else. Run
as a script, this file is the host or the friend there.
"""

import json
import shutil
import subprocess
import sys
import time
from pathlib import Path

import httpx
import pytest
from websockets.sync.client import connect

pytestmark = pytest.mark.slow

HOST, FRIEND = "192.168.77.1", "192.168.77.2"
GAMES = "/api/v1/online/games"
SERVE = [sys.executable, "-m", "bagh", "serve", "--no-solve", "--port", "8000"]
UNSHARE = ["unshare", "--map-root-user", "--net"]


def ip(*commands):
    subprocess.run(["ip", "-batch", "-"], input="\n".join(commands), text=True, check=True)


def client(url, **headers):
    made = httpx.Client(base_url=url, headers=headers, trust_env=False, timeout=60)
    made.first = made.get("/")
    return made


def be_the_friend():
    print("ready", flush=True)
    link = input()
    ip(f"address add {FRIEND}/24 dev friend", "link set friend up")
    url, game = link.split("/online/")
    me = client(url)
    seen = me.get(f"{GAMES}/{game}").json()
    joined = me.post(f"{GAMES}/{game}/join").json()
    cookie = {"cookie": f"bagh_visitor={me.cookies['bagh_visitor']}"}
    address = f"{url.replace('http', 'ws')}{GAMES}/{game}/socket"
    with connect(address, additional_headers=cookie, origin=url, proxy=None) as socket:
        socket.send(json.dumps({"type": "move", "move": "c3", "id": "a", "seen": joined["n"]}))
        next(text for text in socket if json.loads(text)["type"] == "event")
    forged = client(url, **{"x-forwarded-proto": "https"}).first.headers["set-cookie"]
    print(json.dumps({"seat": joined["seat"], "made_at": seen["made_at"], "cookie": forged}))


def be_the_host(address):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(["unshare", "--net", sys.executable, __file__], **pipes) as friend:
        friend.stdout.readline()
        ip(
            "link set lo up",
            f"link add name host type veth peer name friend netns {friend.pid}",
            f"address add {HOST}/24 dev host",
            "link set host up",
        )
        subprocess.run(
            ["nsenter", f"-t{friend.pid}", "-n", "ip", "link", "set", "friend", "up"], check=True
        )
        deadline = time.monotonic() + 30
        while b"state UP" not in subprocess.check_output(["ip", "link", "show", "host"]):
            assert time.monotonic() < deadline, "the cable never came up"
        limit = ["--limit", "address-new-games-per-hour=1"]
        with subprocess.Popen([*SERVE, "--host", address, *limit], **pipes) as server:
            try:
                found = {"printed": server.stdout.readline()}
                found |= host_a_game(friend)
            finally:
                server.terminate()
    print(json.dumps(found))


def host_a_game(friend):
    me = client("http://127.0.0.1:8000")
    game = me.post(GAMES, json={"side": "tigers"}).json()
    path = f"{GAMES}/{game['id']}"
    mine = client(game["link"].split("/online/")[0]).get(path).json()["made_at"]
    answer, _ = friend.communicate(game["link"] + "\n", timeout=120)
    proxied = {"x-forwarded-for": "203.0.113.7", "x-forwarded-proto": "https"}
    pupils = [client("http://127.0.0.1:8000", **proxied) for _ in range(2)]
    return {
        **game,
        "mine": mine,
        "friend": json.loads(answer),
        "moves": me.get(path).json()["moves"],
        "proxied_cookie": pupils[0].first.headers["set-cookie"],
        "proxied": [pupil.post(GAMES, json={}).status_code for pupil in pupils],
    }


@pytest.mark.parametrize("address", ["0.0.0.0", "::"])
def test_a_second_host_joins_and_a_local_proxy_is_trusted(address):
    tools = all(map(shutil.which, ("unshare", "nsenter", "ip")))
    trial = [*UNSHARE, "ip", "link", "add", "name", "one", "type", "veth"]
    if not tools or subprocess.run(trial, capture_output=True, check=False).returncode:
        pytest.skip("needs Linux's network namespaces")
    if address == "::" and not Path("/proc/net/if_inet6").exists():
        pytest.skip("needs IPv6")
    found = json.loads(
        subprocess.check_output([*UNSHARE, sys.executable, __file__, address], timeout=300)
    )
    assert f"http://{HOST}:8000 and http://127.0.0.1:8000" in found["printed"]
    assert found["link"] == f"http://{HOST}:8000/online/{found['id']}"
    assert found["mine"] == f"http://127.0.0.1:8000/online/{found['id']}"
    assert (found["friend"]["seat"], found["friend"]["made_at"]) == ("goats", None)
    assert found["moves"] == ["c3"]
    assert "Secure" not in found["friend"]["cookie"]
    assert found["proxied_cookie"].endswith("; Secure")
    assert found["proxied"] == [201, 429]


if __name__ == "__main__":
    if sys.argv[1:]:
        be_the_host(sys.argv[1])
    else:
        be_the_friend()
