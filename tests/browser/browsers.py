"""Find a browser and start it. Run as a script, it exits with 0 if that works."""

import os
import shutil
import sys
from pathlib import Path

from playwright.sync_api import Error, sync_playwright

SETTING = "IPYTHRESHOLD_BROWSER"
COMMANDS = {
    "chromium": ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"],
    "firefox": ["firefox", "firefox-esr"],
}
NO_PHONING_HOME = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
]


def launch(playwright, kind="chromium"):
    """Start the program named by IPYTHRESHOLD_BROWSER, else one on PATH, else Playwright's own."""
    if kind not in COMMANDS:
        raise ValueError(f"The browser must be one of {list(COMMANDS)}, got {kind!r}.")
    if chosen := os.environ.get(SETTING):
        program = shutil.which(chosen)
        if program is None:
            raise FileNotFoundError(f"{SETTING} is {chosen!r}, which is not a program.")
        kind = "firefox" if "firefox" in Path(program).name.lower() else "chromium"
    else:
        program = next(filter(None, map(shutil.which, COMMANDS[kind])), None)
    if kind == "chromium":
        return playwright.chromium.launch(executable_path=program, args=NO_PHONING_HOME)
    # A stock Firefox lacks Playwright's patches; this channel drives it by WebDriver BiDi instead.
    # With Firefox ESR 153 that works in Playwright 1.63, but 1.66 sends a command that it lacks.
    return playwright.firefox.launch(executable_path=program, channel=program and "moz-firefox")


if __name__ == "__main__":
    with sync_playwright() as driver:
        try:
            launch(driver).close()
        except (Error, FileNotFoundError) as error:
            sys.exit(str(error).splitlines()[0])
