from contextlib import ExitStack

import pytest

from lab import Lab


@pytest.fixture(scope="session")
def lab(tmp_path_factory):
    with Lab(tmp_path_factory.mktemp("lab")) as running:
        yield running


@pytest.fixture
def notebook(lab):
    """``Lab.open``, for one test. Errors left in a notebook's ``errors`` fail that test."""
    opened = []
    with ExitStack() as stack:

        def open_notebook(*args, **kwargs):
            nb = lab.open(*args, **kwargs)
            stack.callback(nb.close)
            opened.append(nb)
            return nb

        yield open_notebook
    if errors := [error for nb in opened for error in nb.errors]:
        pytest.fail("Errors in the browser:\n" + "\n".join(errors), pytrace=False)
