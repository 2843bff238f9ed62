import pytest

from ipythreshold.engine import areas, factorize, runs, search, sorting, threads


@pytest.fixture(scope="module", params=["plain", "tiny chunks on threads"])
def any_path(request):
    """Run a test as small data does, and again through the paths that only large data takes."""
    with pytest.MonkeyPatch.context() as patch:
        if request.param != "plain":
            patch.setattr(threads, "CHUNK", 8)
            patch.setattr(threads, "MIN_ROWS", 1)
            patch.setattr(threads, "WORKERS", 3)
            patch.setattr(search, "MIN_ROWS_TO_PRUNE", 1)
            patch.setattr(sorting, "MIN_ROWS", 1)
            patch.setattr(areas, "MIN_KEYS_TO_MERGE", 1)
            patch.setattr(runs, "STRIDE", 2)
            patch.setattr(runs, "MIN_ROWS_TO_PROBE", 1)
            patch.setattr(factorize, "SAMPLE", 4)
        yield
