"""A Voila server on 127.0.0.1 for one notebook, apart from the user's configuration."""

import os
import secrets
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from lab_server import PRIVATE_FOLDERS, free_port
from slow_link import HOST


@contextmanager
def voila_server(notebook, python, theme="light", timeout=90):
    """Serve a notebook with the Voila that is installed for ``python``, and yield its address."""
    port, token = free_port(), secrets.token_hex()
    options = [f"--Voila.ip={HOST}", f"--port={port}", f"--token={token}", f"--theme={theme}"]
    with tempfile.TemporaryDirectory(prefix="voila-", ignore_cleanup_errors=True) as home:
        log = Path(home, "server.log")
        with log.open("w") as output:
            process = subprocess.Popen(
                [python, "-m", "voila", "--no-browser", *options, notebook.name],
                cwd=notebook.parent,
                env=os.environ | {name: str(Path(home, name.lower())) for name in PRIVATE_FOLDERS},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
        try:
            if not _listens(process, port, timeout):
                raise RuntimeError(f"Voila did not start:\n{log.read_text(errors='replace')}")
            yield f"http://{HOST}:{port}/?token={token}"
        finally:
            # Voila stops its kernels on this signal.
            process.terminate()
            try:
                process.wait(30)
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()


def _listens(process, port, timeout):
    deadline = time.monotonic() + timeout
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), socket.create_connection((HOST, port)):
            return True
        time.sleep(0.05)
    return False
