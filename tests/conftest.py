import gc
import os
import sys

import pytest
from hypothesis import HealthCheck, settings

from tests.passed_examples import unless_passed  # noqa: F401

# Hundreds of tests start a Python, and each would compile all the source again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Or each import of NumPy starts threads that spin.

# OpenSpiel has no build for Python 3.15. CI makes that comparison on 3.11.
collect_ignore_glob = ["*/test_*open_spiel.py"] if sys.version_info >= (3, 15) else []

# The same examples on every run, and no verdict that depends on how busy the machine is.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """What is imported here stays to the end, so the garbage collector need never look at it."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Slow tests first and quick ones last, so that the workers finish together."""
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("browser")
        if item.get_closest_marker("browser"):
            item.add_marker("slow")
    order = {"web": -1, "codec": 1, "core": 1}
    items.sort(key=lambda item: order.get(item.path.parent.name, 0))
