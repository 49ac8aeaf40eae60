"""Firefox, driven by WebDriver BiDi. Playwright cannot drive the one that Debian ships."""

import json
import shutil
import subprocess
import time
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect


def program():
    return shutil.which("firefox-esr") or shutil.which("firefox")


@contextmanager
def launched(profile):
    profile.mkdir()
    (profile / "user.js").write_text('user_pref("ui.prefersReducedMotion", 1);')
    flags = ["--headless", "--no-remote", "--remote-debugging-port", "0", "--profile", profile]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([program(), *flags], **quiet) as process:
        try:
            with connect(_address(profile, process), proxy=None, max_size=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()


def _address(profile, process):
    notice, deadline = profile / "WebDriverBiDiServer.json", time.monotonic() + 90
    while not (notice.exists() and notice.stat().st_size):
        assert process.poll() is None and time.monotonic() < deadline, "Firefox did not start."
        time.sleep(0.1)
    return "ws://{ws_host}:{ws_port}/session".format(**json.loads(notice.read_text()))


class Firefox:
    def __init__(self, socket):
        self._socket, self._ids, self.faults = socket, count(1), []
        self.call("session.new", capabilities={})
        self.call("session.subscribe", events=["log.entryAdded"])

    def call(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        while (reply := json.loads(self._socket.recv(timeout=60)))["type"] == "event":
            logged = reply["params"]
            if logged["type"] == "javascript" and "ws://" not in logged["text"]:  # A cut line.
                self.faults.append(logged["text"])
        assert reply["type"] == "success", reply
        return reply["result"]

    def open(self, url, size, *, touch):
        context = self.call("browsingContext.create", type="window")["context"]
        self.call("browsingContext.setViewport", context=context, viewport=size)
        self.call("browsingContext.navigate", context=context, url=url, wait="complete")
        return Window(self, context, touch)


class Window:
    def __init__(self, firefox, context, touch):
        self._firefox, self._context = firefox, context
        self._pointer = "touch" if touch else "mouse"

    def evaluate(self, function, argument=None):
        source = f"JSON.stringify(({function})({json.dumps(argument)}) ?? null)"
        where = {"target": {"context": self._context}, "awaitPromise": False}
        reply = self._firefox.call("script.evaluate", expression=source, **where)
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def press_at(self, x, y):
        moves = [{"type": "pointerMove", "x": round(x), "y": round(y)}]
        moves += [{"type": it, "button": 0} for it in ("pointerDown", "pointerUp")]
        device = {"type": "pointer", "parameters": {"pointerType": self._pointer}}
        actions = [device | {"id": self._pointer, "actions": moves}]
        self._firefox.call("input.performActions", context=self._context, actions=actions)
