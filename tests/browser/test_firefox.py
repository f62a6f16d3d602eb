"""A short run in a second browser. Playwright cannot drive Debian's Firefox, so Selenium does."""

import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
DRIVER = shutil.which("geckodriver")
pytestmark = pytest.mark.skipif(not (FIREFOX and DRIVER), reason="needs Firefox and geckodriver")


class Firefox:
    def __init__(self, driver, address, downloads):
        self.driver, self.address, self.downloads = driver, address, downloads

    def until(self, holds):
        return WebDriverWait(self.driver, 20, 0.1).until(lambda _: holds())

    def all(self, selector):
        return self.until(lambda: self.driver.find_elements(By.CSS_SELECTOR, selector))

    def open(self, path):
        self.driver.get(self.address + path)
        self.all(".bs-save")

    def click(self, element):
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
        element.click()


@pytest.fixture(scope="module")
def firefox(site, tmp_path_factory):
    downloads, options = tmp_path_factory.mktemp("downloads"), webdriver.FirefoxOptions()
    options.binary_location = FIREFOX
    options.add_argument("-headless")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(downloads))
    options.set_preference("network.dns.disabled", True)
    with webdriver.Firefox(options, webdriver.FirefoxService(DRIVER)) as driver:
        yield Firefox(driver, site("real")[0] + "us-2020-president/", downloads)


def test_charts_are_drawn(firefox):
    firefox.open("races/az/")
    assert len(firefox.all(".bs-chart[data-drawn] .mark-rect path")) == 3


def test_back_restores_a_filter(firefox):
    firefox.open("")
    firefox.all("article [type=search]")[-1].send_keys("Texas")
    firefox.click(firefox.all("tr[data-code=TX] a")[0])
    firefox.all("[rel=next]")
    firefox.driver.back()
    assert firefox.all("article [type=search]")[-1].get_property("value") == "Texas"
    assert len(firefox.all("tr[data-code]:not(.bs-away)")) == 1


def test_the_explorers_link_holds_the_selection(firefox):
    firefox.open("explorer/#races=fl")
    firefox.click(firefox.all(".bs-picks [value=oh]")[0])
    assert firefox.driver.current_url.endswith("#races=fl,oh")
    firefox.driver.refresh()
    firefox.until(lambda: firefox.all(".bs-status")[0].text.startswith("2 of 51"))


@pytest.mark.parametrize(
    ("path", "control", "suffix", "start"),
    [
        ("", "#figure-map-1 .bs-save button", "png", b"PNG"),
        ("sources/", "a[download][href$='.csv']", "csv", b"forecaster"),
    ],
)
def test_downloads(firefox, path, control, suffix, start):
    firefox.driver.get(firefox.address + path)
    firefox.click(firefox.all(control)[0])
    saved = firefox.until(
        lambda: b"".join(p.read_bytes() for p in firefox.downloads.glob(f"*.{suffix}"))
    )
    assert start in saved[:100]
