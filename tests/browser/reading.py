"""A visitor to a built site, who notes everything that goes wrong."""

PHONE = {"width": 320, "height": 640}
UNCOVERED = """part => {
    const { x, y, width, height } = part.getClientRects()[0];
    return part.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""

# One page of each kind, with the number of charts that it shows at first.
KINDS = {
    "real": {
        "": 0,
        "regions/": 0,
        "regions/ga/": 1,
        "track-record/fivethirtyeight/": 1,
        "us-2016-president/": 1,
        "us-2016-president/luck/": 2,
        "us-2016-president/rules/": 1,
        "us-2016-president/forecasters/": 0,
        "us-2016-president/forecasters/daily-kos/": 1,
        "us-2016-president/races/mi/": 1,
        "us-2016-president/explorer/": 0,
        "us-2016-president/method/": 0,
        "us-2016-president/sources/": 0,
        "us-2020-president/votes/": 1,
    },
    "deep": {
        "wards/": 1,
        "wards/campaign/": 1,
        "wards/whole-map/": 1,
        "wards/votes/": 1,
        "wards/races/ward-2/": 2,
    },
    "mixed": {
        "regions/": 0,
        "regions/hill/": 1,
        "mixed/totals/": 1,
        "mixed/head-to-head/": 0,
        "mixed/forecasters/total-4/": 0,
    },
    "picks": {
        "mixed/": 1,
        "mixed/forecasters/share-1/": 0,
        "mixed/races/ward-2-council/": 0,
        "mixed/explorer/": 0,
        "track-record/pick0/": 0,
    },
}

_HEADED = "text => document.querySelector('article h1')?.firstChild.textContent === text"
_SETTLED = """() => document.querySelector('.bs-live .bs-head[data-ready]') &&
    [...document.querySelectorAll('.bs-chart')].every(c => !c.clientWidth || c.dataset.drawn)"""


class Reader:
    def __init__(self, page, address, project):
        self.page, self.address, self.project = page, address, project
        self.faults = []
        page.set_default_timeout(20_000)
        page.on("console", self._heard)
        page.on("pageerror", lambda error: self._note(error.message))
        page.on("dialog", lambda dialog: (self._note("a dialog opened"), dialog.dismiss()))
        page.context.on("request", self._asked)

    def _asked(self, request):
        if not request.url.startswith((self.address, "blob:", "data:")):
            self._note(f"a request left the site for {request.url}")

    def _heard(self, message):
        if message.type in ("warning", "error"):
            self._note(f"{message.text} ({message.location['url']})")

    def _note(self, fault):
        self.faults.append(f"{self.page.url}: {fault}")

    def open(self, path=""):
        self.page.goto(self.address + path)
        return self.settled()

    def settled(self):
        self.page.wait_for_function(_SETTLED)
        return self.page

    def follow(self, link, heading):
        link.click()
        self.page.wait_for_function(_HEADED, arg=heading)
        return self.settled()

    def charts(self):
        """The visible charts that hold some data."""
        return self.page.locator(".bs-chart:visible:has(svg .role-mark > *)")

    def search(self, words):
        """The links that the theme's search box offers."""
        box = self.page.locator(".md-search__input")
        box.fill("")
        box.press_sequentially(words)
        return self.page.locator(".md-search-result__link")

    def save(self, button):
        with self.page.expect_download() as download:
            button.click()
        return download.value.path()


def rows(table):
    """The text of each cell in the rows that show, without the yardsticks."""
    shown = table.locator("tbody:not(.bs-yardsticks) tr:visible")
    return shown.evaluate_all("rows => rows.map(r => [...r.cells].map(c => c.textContent))")
