"""Devices: each is an app with a store of its own, and no server."""

import json

import pytest

from bagh.app.api import dispatch
from bagh.app.settings import Settings
from bagh.app.visit import App


class Device:
    def __init__(self, file, **settings):
        self.app = App(Settings(file, may_solve=False, **settings))

    def send(self, method, address, body=b""):
        path, _, query = f"/api/v1{address}".partition("?")
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        status, answer = dispatch(self.app, method, path, query, body)
        return status, json.loads(answer or "null")

    def get(self, address):
        status, answer = self.send("GET", address)
        assert status == 200, answer
        return answer

    def post(self, address, file=None, /, **body):
        status, answer = self.send("POST", address, body if file is None else file)
        assert status < 300, answer
        return answer

    def refusal(self, address, body):
        status, answer = self.send("POST", address, body)
        return status, answer["error"]["code"]

    def act(self, game, action, **body):
        return self.post(f"/games/{game['id']}/{action}", revision=game["revision"], **body)


@pytest.fixture
def new_device(home):
    devices = []

    def make(**settings):
        devices.append(Device(home / f"{len(devices)}.sqlite", **settings))
        return devices[-1]

    yield make
    for device in devices:
        device.app.close()


@pytest.fixture
def device(new_device):
    return new_device()
