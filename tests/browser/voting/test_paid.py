from dataclasses import replace

import pytest
from playwright.sync_api import expect

from annotator.accounts import credentials
from annotator.models import Answers, Ballot, Credential
from tests.browser.steps import answer_consent, assert_accessible, expect_screen, vote
from tests.samples import make_text

pytestmark = pytest.mark.sqlite

BACK = "https://app.prolific.com/submissions/complete?cc=C0DE1234"


def test_a_paid_participant_goes_from_the_link_to_the_code(make_class, address, open_page):
    check = replace(make_text(12, seed=9, title="Text C"), reference=[7, 8])
    study = make_class([make_text(12, title="Text A"), check], consent_text="May we?")
    token = credentials.issue(credentials.administrator(), Credential.Kind.SIGN_IN)
    staff = open_page(f"{address}/signin/{token}")
    staff.get_by_role("button", name="Sign in as admin").click()
    staff.wait_for_url(f"{address}/")
    staff.goto(f"{address}/studies/class/settings/")
    staff.get_by_role("link", name="Questions, paid participants and checks").click()
    typed = {"text0": "First language?", "choices0": "Thai\nCzech", "completion_link": BACK}
    for name, value in (typed | {"texts_per_student": "2", "checks": "1"}).items():
        staff.fill(f"#id_{name}", value)
    staff.check("#id_paid")
    staff.get_by_label("Text C").check()
    staff.get_by_role("button", name="Save").click()
    shown = staff.get_by_label("URL for Prolific").input_value()
    link = study.link + shown.partition(study.join_code)[2].replace("{{%PROLIFIC_PID%}}", "5f3a9c")

    phone = open_page(link, phone=True)
    phone.get_by_role("button", name="Start").click()
    answer_consent(phone, "I agree")
    assert_accessible(phone, "A few questions")
    phone.get_by_label("First language?").select_option("Czech")
    phone.get_by_role("button", name="Go on").click()
    expect(phone.locator("#turn")).to_have_text("Text 1 of 2")
    vote(phone, 0, 1)

    laptop = open_page(link)
    laptop.get_by_role("button", name="Start").click()
    expect(laptop.locator("#turn")).to_have_text("Text 2 of 2")
    assert "C0DE1234" not in laptop.content()
    vote(laptop, 0, 1)
    phone.reload()
    for page in (laptop, phone):
        expect_screen(page, "Thank you")
        expect(page.locator("#completion-code")).to_have_text("C0DE1234")
        expect(page.get_by_role("link", name="Go back")).to_have_attribute("href", BACK)

    staff.reload()
    expect(staff.get_by_role("row", name="5f3a9c")).to_contain_text("Failed: 1")
    assert_accessible(staff, "class")
    assert Answers.objects.get().given == {"First language?": "Czech"}
    assert Ballot.objects.counted().get().text.title == "Text A"
