import os

import pytest
from hypothesis import HealthCheck, settings

from tests.support import needs_shared

pytest.register_assert_rewrite("tests.pages.claims")

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """CI installs everything, so a test that would be skipped there fails instead.

    The corpus cannot be installed: it is not ours to distribute.
    """
    report = yield
    if report.skipped and os.environ.get("CI") and needs_shared.mark not in item.iter_markers():
        report.outcome = "failed"
        report.longrepr = f"Skipped in CI: {report.longrepr}"
    return report


@pytest.fixture(params=["as strings", "as codes"])
def either_size(request, monkeypatch):
    """A large text file is held in another form, which must behave alike."""
    if request.param == "as codes":
        monkeypatch.setattr("ballotscore.tabular.delimited.CODED_FROM", 0)
