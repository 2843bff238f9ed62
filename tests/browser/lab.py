"""Drive notebooks in a real JupyterLab, for tests, benchmarks and screenshots.

    with Lab(folder) as lab:
        nb = lab.open(["import ipywidgets as w", "s = w.IntSlider(); s"], wait="[role=slider]")
        nb.page.get_by_role("slider").press("ArrowRight")
        nb.wait_until("s.value == 1")

Outside pytest, put this folder on ``sys.path`` first. Playwright allows one open Lab a thread.
"""

import ast
import json
import os
import re
import secrets
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import nbformat
from playwright.sync_api import sync_playwright

from browsers import launch
from lab_server import LabServer
from slow_link import HOST, SlowLink

TIMEOUT = 90  # seconds
THEMES = {"light": "JupyterLab Light", "dark": "JupyterLab Dark"}
SETTINGS = {
    "@jupyterlab/apputils-extension:notification": {"checkForUpdates": False, "fetchNews": "false"},
    "@jupyterlab/docmanager-extension:plugin": {"autosave": False},
    # Otherwise cells outside the viewport are not in the page.
    "@jupyterlab/notebook-extension:tracker": {"windowingMode": "none"},
}


class KernelError(Exception):
    """Code raised an exception in the kernel. The message is its traceback."""


class Lab:
    """A JupyterLab server for the folder ``root``, and a browser to look at it.

    ``python`` runs the server and the kernels. ``browser`` is "chromium" or "firefox".
    ``settings`` are more JupyterLab user settings, by plugin id. With ``app="notebook"`` the front
    end is Notebook 7.
    """

    def __init__(
        self, root, python=sys.executable, browser="chromium", settings=None, app="jupyterlab"
    ):
        self.root = Path(root).resolve()
        self.settings = SETTINGS | (settings or {})
        self._python = python
        self._kind = browser
        self._app = app
        self._links = {}

    def __enter__(self):
        self.root.mkdir(parents=True, exist_ok=True)
        with ExitStack() as stack:
            self.server = stack.enter_context(LabServer(self.root, self._python, self._app))
            self.browser = launch(stack.enter_context(sync_playwright()), self._kind)
            stack.callback(self.browser.close)
            self.server.wait_until_up(TIMEOUT)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()
        self._links.clear()

    def open(self, source, wait=None, rtt=0, size=(1400, 1000), theme="light", scale=1):
        """Open a notebook on a new kernel and run it to the end; a failing cell is a KernelError.

        ``source`` is a list of code cells, one cell, or the path of a notebook, which is copied.
        ``wait`` is a CSS selector to wait for, ``rtt`` an added round trip in milliseconds,
        ``size`` the viewport and ``scale`` its device pixel ratio.
        """
        document = _document(source)
        settings = self.settings | {
            "@jupyterlab/apputils-extension:themes": {"theme": THEMES[theme]}
        }
        context = self.browser.new_context(
            viewport={"width": size[0], "height": size[1]}, device_scale_factor=scale
        )
        path = self.root / f"notebook-{secrets.token_hex(4)}.ipynb"
        nbformat.write(document, path)
        notebook = Notebook(self.server, context, path, settings, wait)
        try:
            notebook.load(self._port(rtt))
            notebook.run_all()
        except BaseException as error:
            error.add_note(f"Browser errors: {notebook.errors}")
            notebook.close()
            raise
        return notebook

    def _port(self, rtt):
        if not rtt:
            return self.server.port
        if rtt not in self._links:
            self._links[rtt] = self._stack.enter_context(SlowLink(self.server.port, rtt))
        return self._links[rtt].port


class Notebook:
    """An open notebook, made by ``Lab.open``.

    ``page`` is its Playwright page. ``errors`` lists console errors, uncaught page errors, and
    kernel exceptions that no call could raise: those of widget callbacks and ``wait=False``.
    """

    def __init__(self, server, context, path, settings, wait):
        self.path = path
        self.errors = []
        self._server = server
        self._settings = settings
        self._wait = wait
        self._bytes_before_reload = 0
        context.set_default_timeout(TIMEOUT * 1000)
        context.add_init_script(path=Path(__file__).with_suffix(".js"))
        self.page = context.new_page()
        self.page.on("console", self._on_console)
        self.page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))
        self.page.on("dialog", lambda dialog: dialog.accept())

    def run(self, code, wait=True):
        """Run code in the kernel and return what it printed.

        With ``wait=False``, return None as soon as the kernel has begun, leaving it busy.
        """
        if not wait:
            return self._call("start", code)
        return _checked(self._call("execute", code, {}))["stdout"]

    def value(self, expression):
        """Evaluate a Python expression in the kernel, by way of JSON. NumPy values are fine."""
        dump = f"__import__('json').dumps(({expression}), default=lambda item: item.tolist())"
        reply = _checked(self._call("execute", "", {"value": dump}))
        result = _checked(reply["user_expressions"]["value"])
        return json.loads(ast.literal_eval(result["data"]["text/plain"]))

    def wait_until(self, expression, timeout=20):
        """Wait for a Python expression to hold: ``run`` can overtake messages from widgets."""
        deadline = time.monotonic() + timeout
        while not self.value(f"bool({expression})"):
            if time.monotonic() > deadline:
                raise TimeoutError(f"Still false after {timeout} s: {expression}")

    def received_bytes(self):
        """Count the bytes that have come from the kernel so far, replies to ``run`` included."""
        return self._bytes_before_reload + self._call("receivedBytes")

    def command(self, name, /, **args):
        """Run a JupyterLab command, such as "notebook:interrupt-kernel", to its end."""
        self._call("command", name, args)

    def run_all(self):
        """Run every cell and wait for the selector given to ``open``."""
        self.command("notebook:run-all-cells")
        if failures := self._call("cellErrors"):
            raise KernelError(_plain("\n".join(failures)))
        self._wait_for_output()

    def load(self, port):
        """Go to the notebook and wait for its kernel."""
        self._server.configure(self._settings)
        route = self._server.route(self.path)
        self.page.goto(f"http://{HOST}:{port}/{route}?token={self._server.token}")
        self._wait_for_lab()
        self.run("")

    def reload(self):
        """Save, reload the page on the same kernel, and wait for the selector given to ``open``."""
        self.command("docmanager:save")
        self._bytes_before_reload = self.received_bytes()
        self._server.configure(self._settings)
        self.page.reload()
        self._wait_for_lab()
        self._wait_for_output()

    def restart_kernel(self):
        """Restart the kernel and wait until it answers. No cell is run again."""
        self._call("restart")
        self.page.wait_for_function("labHarness.connected()")
        self.run("")

    def close(self):
        """Close the page, stop the kernel and delete the notebook. A second call does nothing."""
        if not self.path.exists():
            return
        # Requests that closing cuts short are not errors of the page.
        self.page.remove_listener("console", self._on_console)
        self.page.context.close()
        for session in self._server.request("GET", "sessions"):
            if session["path"] == self.path.name:
                self._server.request("DELETE", f"sessions/{session['id']}")
        self.path.unlink()

    def _call(self, name, *args):
        return self.page.evaluate("args => labHarness.call(...args)", [name, list(args), TIMEOUT])

    def _wait_for_lab(self):
        self.page.wait_for_function("labHarness.connected()")
        self._call("prepare")
        # The splash screen would swallow the first clicks.
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")

    def _wait_for_output(self):
        if self._wait:
            self.page.wait_for_selector(self._wait, state="attached")

    def _on_console(self, message):
        if message.type == "error":
            self.errors.append(f"{_plain(message.text)} ({message.location.get('url')})")


def _document(source):
    if isinstance(source, os.PathLike) or (isinstance(source, str) and source.endswith(".ipynb")):
        document = nbformat.read(source, as_version=4)
    else:
        cells = [source] if isinstance(source, str) else source
        document = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(c) for c in cells])
    # Without a kernel's name, JupyterLab opens a dialog to ask for one.
    document.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    return document


def _checked(reply):
    if reply["status"] != "ok":
        raise KernelError(_plain("\n".join(reply.get("traceback", [reply["status"]]))))
    return reply


def _plain(text):
    """Strip the terminal colours from a traceback."""
    return re.sub(r"\x1b\[[\d;]*m", "", text)
