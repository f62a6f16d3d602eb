"""Names that mean something in HTML, Markdown, Jinja2 or a path stay text, under every builder."""

import csv

import pytest
from playwright.sync_api import expect

from tests.browser.reading import PHONE, rows
from tests.pages.synthetic import AWKWARD

TITLE = " ".join(AWKWARD)
builders = pytest.mark.parametrize("builder", ["ballotscore", "mkdocs", "zensical"])


def intact(page):
    return page.locator("img[src=x]").count() == 0


@builders
def test_names_stay_text_in_pages_nav_charts_and_tooltips(reader, builder):
    visitor = reader("awkward", builder)
    page = visitor.open()
    assert page.locator(".bs-lead h2, .bs-cards h3").all_text_contents() == [
        TITLE,
        "1. *x* Synthetic offices",
    ]
    visitor.follow(page.locator(".bs-lead a").first, TITLE)
    assert page.title().startswith(TITLE)
    assert TITLE in map(str.strip, page.locator(".md-nav__link").all_text_contents())
    assert set(AWKWARD) <= set(page.locator(".bs-tabs").first.locator("option").all_inner_texts())
    assert {row[1] for row in rows(page.locator(".bs-table").first)} == set(AWKWARD)
    assert {row[0] for row in rows(page.locator(".bs-table").last)} == set(AWKWARD)
    assert intact(page)

    link = page.locator(".bs-table").last.get_by_role("link", name=AWKWARD[0], exact=True)
    visitor.follow(link, AWKWARD[0])
    assert visitor.charts().count() == 2
    labels = page.locator(".bs-bars .role-axis-label text").all_text_contents()
    assert set(AWKWARD[1:]) <= set(labels)
    order = [label if label in AWKWARD else AWKWARD[0] for label in labels[-len(AWKWARD) :]]
    for name in (AWKWARD[0], AWKWARD[-1]):
        page.locator(".bs-bars .mark-rect").first.locator("path").nth(order.index(name)).hover()
        expect(page.locator("#vg-tooltip-element")).to_contain_text(f"{name}:")
        assert intact(page)

    table = visitor.open("offices/").locator(".bs-table").last
    assert {row[1] for row in rows(table)} == set(AWKWARD)
    assert set(AWKWARD) <= set(page.locator("option").all_inner_texts())
    assert intact(page)

    visitor.open("vote/explorer/").get_by_label("Start from").select_option(label=AWKWARD[0])
    expect(page.locator(".bs-status")).to_contain_text("2 of 12 races chosen")


@pytest.mark.parametrize("builder", ["ballotscore", "mkdocs"])
def test_names_stay_text_in_search(reader, builder):
    visitor = reader("awkward", builder)
    page = visitor.open()
    expect(visitor.search("onerror").filter(has_text=AWKWARD[0]).first).to_be_visible()
    assert intact(page)


def test_names_stay_text_in_zensicals_search(reader):
    page = reader("awkward", "zensical").open()
    page.locator(".md-search__button").click()
    page.keyboard.type("onerror")
    expect(page.locator("ol a[href*='/races/']", has_text=AWKWARD[0]).first).to_be_visible()
    assert intact(page)


@builders
def test_every_name_has_a_page_of_its_own(reader, builder):
    visitor = reader("awkward", builder)
    page = visitor.open("vote/")
    for table in (page.locator(".bs-table").first, page.locator(".bs-table").last):
        found = table.locator("tbody th a").evaluate_all(
            """links => Promise.all(links.map(async link => {
                const html = await (await fetch(link.href)).text();
                const page = new DOMParser().parseFromString(html, 'text/html');
                return [link.textContent, page.querySelector('article h1').firstChild.textContent];
            }))"""
        )
        assert sorted(found) == sorted([name, name] for name in AWKWARD)


def test_the_other_pages_keep_names_as_text_and_fit_a_phone(reader):
    visitor = reader("awkward", viewport=PHONE)
    topics = ["", "luck/", "rules/", "campaign/", "forecasters/", "method/", "sources/"]
    for path in ["", *(f"vote/{topic}" for topic in topics), "vote/forecasters/index/"]:
        page = visitor.open(path)
        assert AWKWARD[0] in page.locator("article").text_content(), path
        assert intact(page), path
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"], path


def test_a_downloaded_csv_keeps_names_and_disarms_formulas(reader):
    visitor = reader("awkward")
    link = visitor.open("vote/sources/").locator("a[href$='/race-scores.csv']")
    with visitor.save(link).open(encoding="utf-8", newline="") as file:
        table = list(csv.DictReader(file))
    for column in ("race", "forecaster"):
        assert {row[column] for row in table} == set(AWKWARD) - {"=1+1"} | {"'=1+1"}
