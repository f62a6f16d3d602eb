import struct

import pytest

from ballotscore import InputError
from ballotscore.publish.shells import without_text
from tests.pages.synthetic import deep, election
from tests.support import refusal, write


@pytest.fixture
def project(tmp_path):
    return election(tmp_path, {"Ann": [0.8, 0.2, 0.8], "Bob": [0.6, 0.4, 0.6]})


def test_a_template_overrides_one_block_and_keeps_the_rest(project):
    own = '{% extends "default/race.md" %}{% block facts %}\nOur *view* of {{ title }}.\n\n'
    write(project.root, {"templates/race.md": own + "{% endblock %}"}).build()
    page = (project.root / "site/vote/races/north/index.html").read_text("utf-8")
    assert "Our <em>view</em> of North." in page
    assert "Counted in" not in page
    assert "Where the numbers came from" in page


@pytest.mark.parametrize(
    ("line", "said"),
    [("{% if %}", "TemplateSyntaxError"), ("{{ nonesuch }}", "nonesuch"), ("{{ 1 / 0 }}", "zero")],
)
def test_a_broken_template_gives_its_file_and_line(project, line, said):
    own = f'{{% extends "default/race.md" %}}\n{{% block facts %}}\n{line}\n{{% endblock %}}\n'
    with pytest.raises(InputError, match=rf"(?s)templates/race\.md, line 3.*{said}"):
        write(project.root, {"templates/race.md": own}).build()


def test_a_template_that_extends_itself_is_told_of_the_prefix(project):
    with pytest.raises(InputError, match=r"default/NAME\.md"):
        write(project.root, {"templates/race.md": '{% extends "race.md" %}'}).build()


def test_race_pages_share_one_shell(tmp_path):
    deep(tmp_path).generate()
    pages = list(tmp_path.glob("reports/wards/races/*/index.md"))
    assert len(pages) == 6
    assert len({without_text(page.read_text("utf-8")).markdown for page in pages}) == 1


def test_the_link_preview_has_the_finding_and_an_image(project):
    settings = "INHERIT: reports/.mkdocs.yml\nsite_name: Mine\nsite_url: https://example.org/x/\n"
    write(project.root, {"mkdocs.yml": settings}).build()
    page = (project.root / "site/vote/index.html").read_text("utf-8")
    assert '"og:description" content="Ann scored best in this election' in page
    assert '"og:image" content="https://example.org/x/vote/preview.png"' in page
    image = (project.root / "site/vote/preview.png").read_bytes()
    assert struct.unpack(">II", image[16:24]) == (1200, 630)


def test_a_misspelt_block_is_refused(project):
    own = '{% extends "default/race.md" %}\n'
    own += "{% block foter %}{% block mine %}{% endblock %}{% endblock %}"
    with pytest.raises(InputError, match=r"(?s)race\.md, line 2: .*Did you mean 'footer'"):
        write(project.root, {"templates/race.md": own}).build()
    write(project.root, {"templates/race.md": own.replace("foter", "footer")}).build()


def test_a_template_in_pages_becomes_a_page_of_each_election(project):
    election(project.root, {"Cy": [0.8, 0.2, 0.8]}, name="other")
    own = """
        {% extends "base.md" %}
        {% set title = "Best & worst" %}
        {% block content %}
        {{ table("scores")[0].forecaster }} led in {{ e.races | length }} races.
        {% endblock %}
    """
    write(project.root, {"templates/pages/our-take.md": own}).build()
    for name, leader in (("vote", "Ann"), ("other", "Cy")):
        site = project.root / "site" / name
        assert f"{leader} led in 3 races." in (site / "our-take/index.html").read_text("utf-8")
        assert '<a href="our-take/">Best &#38; worst</a>' in (site / "index.html").read_text(
            "utf-8"
        )


def test_a_page_of_ones_own_cannot_take_one_of_our_addresses(project):
    write(project.root, {"templates/pages/luck.md": "x"})
    assert "the address luck/ is taken" in refusal(project)


def test_a_misnamed_override_is_pointed_out_by_check_and_by_every_build(project):
    used = {"templates/race.md": '{% include "mine.md" %}', "templates/mine.md": "x"}
    write(project.root, {"templates/races.md": "x", **used})
    for said in (
        project.check()["cautions"][0],
        project.build().warnings,
        project.build().warnings,
    ):
        (caution,) = said
        assert "templates/races.md replaces no default" in caution
        assert "Did you mean 'race.md'?" in caution


def test_a_footer_on_race_pages_keeps_them_in_one_shell(tmp_path):
    own = '{% extends "default/race.md" %}{% block footer %}\nA mistake in {{ race.name }}?\n'
    deep(tmp_path)
    write(tmp_path, {"templates/race.md": own + "{% endblock %}"}).generate()
    pages = tmp_path.glob("reports/wards/races/*/index.md")
    assert len({without_text(page.read_text("utf-8")).markdown for page in pages}) == 1


@pytest.mark.parametrize("name", ["race.md", "home.md", "track-record.md", "pages/a.md"])
def test_check_finds_what_would_stop_a_build(project, name):
    write(project.root, {f"templates/{name}": "{{ nonesuch }}"})
    assert f"templates/{name}, line 1" in refusal(project)


def test_races_and_forecasters_print_as_their_names(project):
    own = "{{ e.forecasters | join(' & ') }} in {{ e.races[0] }}"
    write(project.root, {"templates/pages/a.md": own}).generate()
    assert (project.root / "reports/vote/a/index.md").read_text() == "Ann &#38; Bob in East\n"
