"""Chromium, without the parts that cost time and that no page can see."""

from contextlib import contextmanager

import pytest

from tests.tools import require

# Each window would load its address bar's pop-ups, which takes longer than most tests do.
_POP_UPS = ["WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup"]
# The flag replaces Playwright's own list. These are the entries of it that matter here.
_PLAYWRIGHTS = [
    *("AimEnabled", "AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose"),
    *("HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "LensOverlay", "MediaRouter"),
    *("NetworkTimeServiceQuerying", "OptimizationHints", "PaintHolding", "PreconnectToSearch"),
]
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    f"--disable-features={','.join(_POP_UPS + _PLAYWRIGHTS)}",
]


@contextmanager
def chromium():
    path = require("chromium")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=FLAGS)
        try:
            yield browser
        finally:
            browser.close()
