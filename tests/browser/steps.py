import json

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.samples import make_text, voted_texts

TEXTS = [make_text(12, seed=90, title="Unvoted"), *voted_texts(6, voters=2)]


def pick(page, *positions):
    for position in positions:
        page.get_by_role("checkbox").nth(position).click()


def vote(page, *positions, answer="Saved"):
    pick(page, *positions)
    page.click("#send")
    expect(page.locator("#message")).to_contain_text(answer)


def give_number(page, number):
    page.fill("#number", number)
    page.keyboard.press("Enter")
    expect(page.locator("#claimed")).to_have_text(number)
    page.click("#confirm")


def answer_consent(page, answer):
    page.get_by_label(answer).check()
    page.click("#answer")


def expect_screen(page, heading, *, picks=0, message=None):
    expect(page.get_by_role("heading", level=1)).to_contain_text(heading)
    expect(page.get_by_role("checkbox", checked=True)).to_have_count(picks)
    if message is not None:
        expect(page.locator("#message")).to_have_text(message)


def double_tap(page, first, heading, second):
    """Tap, and as the next screen appears tap where something on it is, with the clock stopped."""
    page.tap(first, trial=True)
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.tap(first)
    expect(page.get_by_role("heading", level=1)).to_have_text(heading)
    box = page.locator(second).first.bounding_box()
    page.touchscreen.tap(box["x"] + 9, box["y"] + 9)
    page.clock.resume()


def return_to_tab(page):
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def ballots_on_first_text(site, study="class"):
    first = site.run("export", "--study", study).split("\n")[0]
    return list(json.loads(first)["ballots"].values())


def assert_accessible(page, heading):
    expect(page.get_by_role("heading", level=1)).to_contain_text(heading)
    page.emulate_media(color_scheme="light")
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()
    page.emulate_media(color_scheme="dark")  # which changes only colours; axe is loaded by now
    rules = {"runOnly": ["color-contrast", "link-in-text-block"], "resultTypes": ["violations"]}
    assert not page.evaluate("async (rules) => (await axe.run(rules)).violations", rules)
    assert page.evaluate(
        "document.documentElement.scrollWidth <= document.documentElement.clientWidth"
    )
