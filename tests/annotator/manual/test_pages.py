"""The manual as the site serves it, and the links that lead into it."""

from functools import cache
from urllib.parse import unquote, urljoin, urlsplit

import pytest
from django.test import Client
from django.urls import clear_script_prefix, resolve, set_script_prefix
from lxml import html

from annotator.manual.links import PLACES
from annotator.manual.pages import files, read_page
from annotator.models import Study
from tests.annotator.test_routes import ROUTES, request_for, world  # noqa: F401

pytestmark = pytest.mark.sqlite


@cache
def opened(path):
    """What someone who has not signed in gets: a page's tree, or None for a picture."""
    response = Client().get(path, follow=True)
    assert response.status_code == 200, path
    return None if response["Content-Type"] == "image/png" else html.fromstring(response.text)


def assert_leads_somewhere(url):
    parts = urlsplit(url)
    page = opened(parts.path)
    assert not parts.fragment or unquote(parts.fragment) in page.xpath("//@id"), url


def test_every_link_and_picture_in_the_manual_is_served_from_here():
    assert "docs/tutorials/first-lesson.md" in files()
    for path in (f"/manual/{name}" for name in files() if name.endswith(".md")):
        article = opened(path).find(".//article")
        assert not article.xpath(".//script | .//style | .//@style")
        assert not [source for source in article.xpath(".//@src") if urlsplit(source).netloc]
        for target in article.xpath(".//@href | .//@src"):
            if not urlsplit(target).netloc:
                assert_leads_somewhere(urljoin(path, target))


def test_headings_have_the_anchors_that_github_gives_them(tmp_path):
    page = tmp_path / "page.ja.md"
    headings = ["# 授業", "## `mc`, and [Groups' links](x.md)", "## A & B", "## API", "### API"]
    page.write_text("\n".join(headings), encoding="utf-8")
    read = read_page(page)
    anchors = ["授業", "mc-and-groups-links", "a--b", "api", "api-1"]
    assert html.fromstring(read.html).xpath("//@id") == anchors
    assert (read.title, read.language) == ("授業", "ja")


@pytest.mark.parametrize(
    "name", ["pyproject.toml", "docs/screenshots.py", "docs/../manage.py", "docs", "docs/none.md"]
)
def test_nothing_but_the_manual_is_served(client, name):
    assert client.get(f"/manual/{name}").status_code == 404


def test_every_staff_page_has_one_link_to_its_guide(world, signed_in):  # noqa: F811
    linked = set()
    for route, roles in ROUTES.items():
        method, path = request_for(world, route)
        is_for_staff = "stranger" not in roles or path == "/"
        if method == "GET" and is_for_staff and not path.startswith("/api/"):
            response = signed_in.get(path)
            if response.status_code == 200 and "base.html" in [t.name for t in response.templates]:
                links = html.fromstring(response.text).xpath("//a[@id='help']/@href")
                if (name := resolve(path).view_name) == "preview":  # shows what students see
                    continue
                assert links == [f"/manual/{PLACES[name]}"]
                assert_leads_somewhere(links[0])
                linked.add(name)
    assert linked == set(PLACES)


@pytest.mark.parametrize("language", ["en", "ja"])
def test_home_offers_the_tutorial_until_there_is_a_real_study(signed_in, study, language):
    def offered():
        page = html.fromstring(signed_in.get("/", headers={"Accept-Language": language}).text)
        return page.xpath("//main//a[contains(@href, '/manual/')]/@href")

    assert offered() == []
    Study.objects.update(simulated=True)
    (tutorial,) = offered()
    assert opened(tutorial).find(".//article").get("lang") == language


def test_the_links_stay_under_a_subpath(signed_in, request):
    request.addfinalizer(clear_script_prefix)
    set_script_prefix("/vote/")  # as the server does; the test client does not
    assert signed_in.get("/manual/").url == "/vote/manual/docs/README.md"
    links = html.fromstring(signed_in.get("/").text).xpath("//@href[contains(., '/manual/')]")
    assert [link.partition("docs/")[0] for link in links] == ["/vote/manual/"] * 2
