import pytest
from playwright.sync_api import expect

from summarizer import Text, write_corpus
from tests.browser.steps import assert_accessible, ballots_on_first_text, pick, vote
from tests.samples import make_text


@pytest.fixture
def serve_options():
    return ["--no-worker", "--processes", "1"]  # voting needs no more


@pytest.mark.sqlite
def test_a_student_can_vote_with_the_keyboard_alone(site, link, open_page):
    page = open_page(link)
    expect(page.locator("#title")).to_be_focused()
    for key in ["Tab", "Space", "ArrowDown", "ArrowDown", "Enter", "Tab", "Enter"]:
        page.keyboard.press(key)
    expect(page.locator("#message")).to_contain_text("Saved")
    assert ballots_on_first_text(site) == [[0, 2]]


@pytest.mark.sqlite
def test_picks_survive_a_reload_and_a_ballot_survives_a_lost_connection(site, link, open_page):
    page = open_page(link, locale="ja")
    pick(page, 1, 5)
    page.reload()
    expect(page.get_by_role("checkbox", checked=True)).to_have_count(2)
    page.context.set_offline(True)
    vote(page, answer="まだ保存されていません")
    assert ballots_on_first_text(site) == []
    page.context.set_offline(False)
    expect(page.locator("#message")).to_contain_text("保存しました")
    assert ballots_on_first_text(site) == [[1, 5]]


def test_a_ballot_whose_answer_is_lost_is_sent_again_from_a_new_tab(site, link, open_page):
    page = open_page(link)
    page.route("**/api/ballots/*", lambda route: route.fetch() and route.abort())
    vote(page, 3, 4, answer="Not saved yet")
    page.unroute_all(behavior="ignoreErrors")
    context = page.context
    page.close()
    page = context.new_page()
    page.goto(link)
    expect(page.locator("#message")).to_have_text("Saved. Ballots so far: 1")
    assert ballots_on_first_text(site) == [[3, 4]]


def test_two_tabs_and_another_device_are_one_student(site, link, open_page):
    first = open_page(link)
    expect(first.locator("#title")).to_have_text("Unvoted")
    second = first.context.new_page()
    second.goto(link)
    device = open_page(first.input_value("#personal"), phone=True)
    for page in (second, device):
        expect(page.locator("#title")).to_have_text("Unvoted")
    assert "#" not in device.url
    vote(first, 0, 1)
    expect(second.locator("#title")).to_have_text("Untitled text")
    vote(device, 2, 3, answer="already sent")
    assert ballots_on_first_text(site) == [[0, 1]]


@pytest.mark.sqlite
def test_a_dead_personal_link_leaves_this_device_as_it_was(link, open_page):
    page = open_page(link)
    vote(page, 0, 1)
    personal = page.input_value("#personal")
    page.goto(f"{page.url}#{'0' * 40}")
    expect(page.locator("#message")).to_contain_text("no longer works")
    assert page.input_value("#personal") == personal


def test_picks_outlast_their_lease_and_an_erased_student_stays_out(site, teacher, open_page):
    write_corpus([make_text(title="Only")], site.folder / "one.jsonl")
    options = ("--ballots-per-text", 1, "--lease-seconds", 1)
    link = f"{site.url}/join/{site.add_study('one', site.folder / 'one.jsonl', *options)}"
    slow = open_page(link)
    pick(slow, 4, 5)
    vote(open_page(link), 0, 1)
    slow.reload()
    vote(slow)
    assert ballots_on_first_text(site, "one") == [[0, 1], [4, 5]]

    slow.goto(link)
    expect(slow.locator("#correct")).to_be_visible()
    teacher.goto(f"{site.url}/studies/one/students/")
    teacher.get_by_role("link", name=slow.locator("#student").text_content()).click()
    teacher.get_by_role("button", name="Erase…").click()
    teacher.get_by_role("button", name="Erase").click()
    expect(teacher.get_by_text("People erased: 1.")).to_be_visible()
    slow.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(slow.get_by_text("no longer known")).to_be_visible()


def test_the_last_ballot_can_be_corrected_and_a_text_skipped(site, link, open_page):
    page = open_page(link, phone=True)
    vote(page, 0, 1)
    page.click("#correct")
    expect(page.locator("#title")).to_have_text("Unvoted")
    vote(page, 1, 6)
    assert ballots_on_first_text(site) == [[0, 6]]
    prose = page.inner_text("#prose")
    page.click("#report summary")
    page.get_by_role("button", name="Report and skip").click()
    expect(page.locator("#prose")).not_to_have_text(prose, use_inner_text=True)


@pytest.mark.sqlite
def test_the_page_is_light_and_keeps_its_button_in_reach(site, link, open_page):
    arabic = Text(id="a", language="ar", paragraphs=[["هذه جملة أولى.", "وهذه ثانية."] * 40])
    write_corpus([arabic], site.folder / "arabic.jsonl")
    code = site.add_study("arabic", site.folder / "arabic.jsonl")
    page = open_page(f"{site.url}/join/{code}", phone=True)
    expect(page.locator("#send")).to_be_in_viewport(ratio=1)
    expect(page.locator("#prose p")).to_have_css("direction", "rtl")
    loaded = page.evaluate("performance.getEntries().map((entry) => entry.transferSize ?? 0)")
    assert 10_000 < sum(loaded) < 60_000


def test_every_screen_of_a_class_with_roster_and_consent_is_accessible(site, teacher, open_page):
    write_corpus([make_text(title="Only")], site.folder / "one.jsonl")
    code = site.add_study("one", site.folder / "one.jsonl", "--ballots-per-text", 1)
    teacher.goto(f"{site.url}/studies/one/students/")
    teacher.fill("#roster", "1001\n1002")
    teacher.get_by_role("button", name="Preview the class list").click()
    teacher.get_by_role("button", name="Add to the class list").click()
    teacher.get_by_role("link", name="Settings").click()
    teacher.get_by_label("Consent text").fill("May we use\nyour picks?")
    teacher.get_by_label("compare their picks").check()
    teacher.get_by_role("button", name="Save").click()
    teacher.get_by_role("button", name="Back to draft").click()

    pages = [open_page(site.url, phone=True) for _ in range(2)]
    for page in pages:
        assert_accessible(page, "Join a study")
        page.fill("#code", code.lower())
        page.keyboard.press("Enter")
        assert_accessible(page, "not opened yet")
    teacher.get_by_role("button", name="Open and show").click()
    for page, number, heading in zip(pages, ["1001", "1002"], ["Only", "wait"], strict=True):
        page.fill("#number", "9")
        page.keyboard.press("Enter")
        expect(page.get_by_role("alert")).to_contain_text("not on the class list")
        assert_accessible(page, "Join a study")
        page.fill("#number", number)
        page.keyboard.press("Enter")
        assert_accessible(page, "Your consent")
        page.click("#agree")
        assert_accessible(page, heading)
    pick(pages[0], 0, 1)
    assert_accessible(pages[0], "Only")
    vote(pages[0])
    assert_accessible(pages[1], "Thank you")

    teacher.goto(f"{site.url}/studies/one/settings/")
    teacher.get_by_role("button", name="Replace the code").click()
    teacher.get_by_role("button", name="Close voting").click()
    expect(teacher.locator("#study-status")).to_contain_text("Closed")
    pages[0].reload()
    expect(pages[0].locator("#comparison u")).to_have_count(2)
    assert_accessible(pages[0], "closed")
