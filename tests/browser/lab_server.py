"""A JupyterLab server on 127.0.0.1 that neither reads nor changes the user's configuration."""

import json
import os
import secrets
import socket
import subprocess
import tempfile
import time
from contextlib import closing, suppress
from http.client import HTTPConnection
from pathlib import Path

from slow_link import HOST

PRIVATE_FOLDERS = [
    "IPYTHONDIR",
    "JUPYTER_CONFIG_DIR",
    "JUPYTER_DATA_DIR",
    "JUPYTER_RUNTIME_DIR",
    "JUPYTERLAB_SETTINGS_DIR",
    "JUPYTERLAB_WORKSPACES_DIR",
]


def free_port():
    with socket.create_server((HOST, 0)) as placeholder:
        return placeholder.getsockname()[1]


class LabServer:
    """Serve the folder ``root`` with the ``app``, "jupyterlab" or "notebook", of ``python``."""

    def __init__(self, root, python, app="jupyterlab"):
        self.app = app
        self.token = secrets.token_hex()
        self.port = free_port()
        self._home = tempfile.TemporaryDirectory(prefix="lab-", ignore_cleanup_errors=True)
        self._log = Path(self._home.name, "server.log")
        self._folders = {name: Path(self._home.name, name.lower()) for name in PRIVATE_FOLDERS}
        options = {
            "ServerApp.ip": HOST,
            "ServerApp.port": self.port,
            "ServerApp.port_retries": 0,
            "ServerApp.root_dir": root,
            "ServerApp.allow_root": True,
            "LabApp.open_browser": False,
            "LabApp.expose_app_in_browser": True,
            "JupyterNotebookApp.open_browser": False,
            "JupyterNotebookApp.expose_app_in_browser": True,
            # These three keep the server off the internet.
            "LabApp.extension_manager": "readonly",
            "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
            "LabApp.news_url": None,
        }
        with self._log.open("w") as log:
            self._process = subprocess.Popen(
                [python, "-m", app, *(f"--{k}={v}" for k, v in options.items())],
                env={
                    **os.environ,
                    **{name: str(path) for name, path in self._folders.items()},
                    "JUPYTER_TOKEN": self.token,
                },
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        # Asked this way, the server stops its kernels first on every platform.
        try:
            self.request("POST", "shutdown")
            self._process.wait(30)
        except (OSError, subprocess.TimeoutExpired):
            self._process.kill()
            self._process.wait()
        self._home.cleanup()

    def wait_until_up(self, timeout):
        deadline = time.monotonic() + timeout
        while self._process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError):
                return self.request("GET", "status")
            time.sleep(0.05)
        raise RuntimeError(f"{self.app} did not start:\n{self.log()}")

    def route(self, path):
        """Where a notebook opens. In JupyterLab that is a workspace of its own."""
        if self.app == "notebook":
            return f"notebooks/{path.name}"
        return f"lab/workspaces/{path.stem}/tree/{path.name}"

    def log(self):
        return self._log.read_text(encoding="utf-8", errors="replace")

    def request(self, method, path):
        """Call the REST API and return its decoded answer."""
        with closing(HTTPConnection(HOST, self.port, timeout=60)) as connection:
            connection.request(
                method, f"/api/{path}", headers={"Authorization": f"token {self.token}"}
            )
            response = connection.getresponse()
            body = response.read()
        if response.status >= 400:
            raise OSError(f"{method} /api/{path} answered {response.status}: {body!r}")
        return json.loads(body) if body else None

    def configure(self, settings):
        """Store user settings, by plugin id, for the pages that load from now on."""
        for plugin, values in settings.items():
            name = plugin.replace(":", "/") + ".jupyterlab-settings"
            file = self._folders["JUPYTERLAB_SETTINGS_DIR"] / name
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps(values), encoding="utf-8")
