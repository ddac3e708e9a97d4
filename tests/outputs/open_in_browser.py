"""Opens reports in headless Chromium, uses their controls, and fails on any error or request.

usage: open_in_browser.py REPORT.html...    also saves screenshots beside each
"""

import base64
import contextlib
import json
import os
import pathlib
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from typing import Any

EXERCISE = pathlib.Path(__file__).with_name("exercise.js").read_text(encoding="utf-8")
DESKTOP, PHONE = 1100, 390


class Browser:
    """Chromium's DevTools protocol over its pipes, descriptors 3 and 4. No name resolves."""

    def __init__(self, profile: str) -> None:
        flags = ["--headless", "--remote-debugging-pipe", "--disable-gpu", "--window-size=1200,900",
                 "--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND",
                 f"--user-data-dir={profile}"]
        if os.geteuid() == 0:
            flags.append("--no-sandbox")  # Chromium's sandbox does not run as root
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec chromium "$@" 3<&0 4>&1 >/dev/null 2>&1', "sh", *flags],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        self.unread = b""
        self.events: list[Any] = []
        self.session: dict[str, str] = {}
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")

    def receive(self) -> Any:
        assert self.process.stdout
        while b"\0" not in self.unread:
            block = self.process.stdout.read(1 << 20)
            if not block:
                raise RuntimeError("Chromium ended")
            self.unread += block
        text, self.unread = self.unread.split(b"\0", 1)
        self.events.append(json.loads(text))
        return self.events[-1]

    def call(self, method: str, **params: Any) -> Any:
        assert self.process.stdin
        request = {"id": 1, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        while "id" not in (reply := self.receive()):
            pass
        return reply["result"]

    def evaluate(self, script: str) -> Any:
        result = self.call("Runtime.evaluate", expression=script, awaitPromise=True,
                           returnByValue=True)
        assert "exceptionDetails" not in result, result
        return result["result"].get("value")

    def faults_of(self, page: pathlib.Path, width: int) -> list[str]:
        """Leaves the page open."""
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=900,
                  deviceScaleFactor=1, mobile=width == PHONE)
        self.events.clear()
        self.call("Page.navigate", url=page.as_uri())
        while all(event.get("method") != "Page.loadEventFired" for event in self.events):
            self.receive()
        faults: list[str] = self.evaluate(EXERCISE)
        for event in self.events:
            if event.get("method") == "Network.requestWillBeSent":
                url = event["params"]["request"]["url"]
                if url != page.as_uri() and not url.startswith("data:"):
                    faults.append(f"request: {url}")
            elif event.get("method") in ("Log.entryAdded", "Runtime.consoleAPICalled",
                                         "Runtime.exceptionThrown"):
                faults.append(f"console: {event['params']}")
        return faults

    def screenshot(self, path: pathlib.Path) -> None:
        size = self.call("Page.getLayoutMetrics")["cssContentSize"]
        shot = self.call("Page.captureScreenshot", captureBeyondViewport=True,
                         clip={**size, "scale": 1})
        path.write_bytes(base64.b64decode(shot["data"]))

    def check(self, name: str, screenshots: bool = False) -> list[str]:
        """The faults on a phone and on a desktop, where the page is left open."""
        page = pathlib.Path(name).resolve()
        faults = []
        for width in (PHONE, DESKTOP):
            faults += [f"{name} at {width} px: {fault}" for fault in self.faults_of(page, width)]
            if screenshots:
                self.screenshot(page.with_suffix(f".{width}.png"))
        return faults

    def close(self) -> None:
        assert self.process.stdin
        self.process.stdin.close()
        self.process.wait()


@contextlib.contextmanager
def open_browser() -> Iterator[Browser]:
    with (tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile,
          contextlib.closing(Browser(profile)) as browser):
        yield browser


if __name__ == "__main__":
    with open_browser() as opened:
        found = [fault for name in sys.argv[1:] for fault in opened.check(name, screenshots=True)]
    sys.exit("\n".join(found) or 0)
