"""Drive a stock Firefox, such as Debian's, over WebDriver BiDi. Playwright needs its own build."""

import contextlib
import itertools
import json
import subprocess
import time

from websockets.sync.client import connect

CONTROL = "\ue009"


class Driven:
    """What tests do in a browser that Playwright cannot drive, given its `evaluate`."""

    def until(self, condition, what):
        deadline = time.monotonic() + self._patience
        while not (value := condition()):
            assert time.monotonic() < deadline, f"gave up waiting for {what}"
            time.sleep(0.1)
        return value

    def wait_for(self, selector, text="", uncovered=False):
        """Wait until a visible, enabled element holds a text. If `uncovered`, give its middle."""
        script = f"""[...document.querySelectorAll({json.dumps(selector)})]
            .filter((e) => e.textContent.includes({json.dumps(text)}))
            .filter((e) => e.checkVisibility() && e.ariaDisabled !== "true")
            .slice(0, 1)
            .map((e) => {{
                if (!{json.dumps(uncovered)}) return true;
                for (const block of ["nearest", "end", "center"]) {{ // The board may stick over it.
                    e.scrollIntoView({{block}});
                    const box = e.getBoundingClientRect();
                    const [x, y] = [box.x + box.width / 2 | 0, box.y + box.height / 2 | 0];
                    if (e.contains(document.elementFromPoint(x, y))) return {{x, y}};
                }}
            }})[0]"""
        return self.until(lambda: self.evaluate(script), f"{selector} with {text!r}")

    def api(self, path, body=None):
        """Call the API as the page does: a GET, or a POST if there is a body."""
        module = 'import(new URL("core/api.js", document.querySelector("[type=module]").src))'
        call = f"post('{path}', {json.dumps(body)})" if body else f"get('{path}')"
        return self.evaluate(f"(await {module}).{call}")


class Firefox(Driven):
    """One tab. Its profile outlives `stop`, so `start` finds what was stored."""

    def __init__(self, program, folder, patience):
        self._program, self._patience = program, patience
        self._profile, self.downloads = folder / "profile", folder / "downloads"
        self._ids = itertools.count()
        self._profile.mkdir()
        self.downloads.mkdir()
        preferences = {
            "browser.download.folderList": 2,
            "browser.download.dir": str(self.downloads),
            "browser.download.alwaysOpenPanel": False,
            "intl.accept_languages": "en",
            "network.dns.disabled": True,  # It reaches nothing but the test's own 127.0.0.1.
            "ui.prefersReducedMotion": 1,
        }
        lines = (f'user_pref("{name}", {json.dumps(v)});\n' for name, v in preferences.items())
        (self._profile / "user.js").write_text("".join(lines), encoding="utf-8")

    def start(self):
        note = self._profile / "WebDriverBiDiServer.json"
        note.unlink(missing_ok=True)
        flags = ["--headless", "--no-remote", "--remote-debugging-port=0", "--profile"]
        self._process = subprocess.Popen([self._program, *flags, self._profile])
        self._open = contextlib.ExitStack()
        text = self.until(lambda: note.exists() and note.read_text("utf-8"), "Firefox to start")
        url = f"ws://127.0.0.1:{json.loads(text)['ws_port']}/session"
        options = {"proxy": None, "max_size": None, "ping_interval": None}
        self._socket = self._open.enter_context(
            connect(url, open_timeout=self._patience, **options)
        )
        self.send("session.new", capabilities={})
        self.tab = self.send("browsingContext.create", type="tab")["context"]

    def stop(self):
        """End the process with no warning, as a phone does."""
        self._process.kill()
        self._process.wait()
        self._open.close()

    def send(self, method, **params):
        """Any command of the protocol."""
        number = next(self._ids)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (answer := json.loads(self._socket.recv(self._patience))).get("id") != number:
            pass
        assert answer["type"] == "success", f"{method}: {answer}"
        return answer["result"]

    def goto(self, url):
        self.send("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def evaluate(self, expression):
        """The value of a JavaScript expression, awaited, as JSON carries it."""
        script = f"(async () => JSON.stringify((await ({expression})) ?? null))()"
        target = {"context": self.tab}
        answer = self.send("script.evaluate", expression=script, target=target, awaitPromise=True)
        assert answer["type"] == "success", answer["exceptionDetails"]["text"]
        return json.loads(answer["result"]["value"])

    def click(self, selector, text=""):
        move = {"type": "pointerMove", **self.wait_for(selector, text, uncovered=True)}
        presses = [{"type": f"pointer{way}", "button": 0} for way in ("Down", "Up")]
        self._act("pointer", [move, *presses])

    def press(self, *keys):
        """Hold the keys down together: press(CONTROL, "v")."""
        self._act("key", [{"type": f"key{w}", "value": k} for w in ("Down", "Up") for k in keys])

    def downloaded(self, name):
        """The bytes of a download, once it is whole."""
        file = self.downloads / name

        def whole():
            return file.exists() and not any(self.downloads.glob("*.part")) and file.read_bytes()

        return self.until(whole, f"the download of {name}")

    def _act(self, kind, actions):
        source = {"type": kind, "id": kind, "actions": actions}
        self.send("input.performActions", context=self.tab, actions=[source])
        self.send("input.releaseActions", context=self.tab)
