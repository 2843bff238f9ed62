import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# The same examples on every run, and no verdict that depends on the machine's load.
settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=60,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")


def pytest_collection_modifyitems(items):
    # Browser tests go last: they are slow, and Playwright keeps the thread's event loop occupied.
    items.sort(key=lambda item: item.path.parent.name == "browser")


@pytest.fixture(scope="session")
def reference():
    """The folder of outside data with published values, which is not ours to distribute."""
    folder = os.environ.get("IPYTHRESHOLD_REFERENCE")
    if not folder:
        pytest.skip("IPYTHRESHOLD_REFERENCE does not name a folder of reference data")
    return Path(folder)
