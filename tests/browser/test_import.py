from playwright.sync_api import expect

from tests.browser.steps import assert_accessible

TALLY = """No,genre,sentence,ann,bob,cy,teacher,Total
1,tally,The lake froze early.,○,○,○,,3
2,tally,Skaters came.,,,,○,1
3,tally,A stall sold tea.,,○,,○,2
4,tally,The ice held until March.,○,,○,,2
,,Total,2,2,2,2,8
"""


def test_a_tally_goes_from_upload_through_a_changed_column_to_its_dov(new_study, researcher):
    study = new_study()
    page = study.open("texts/", phone=True)
    page.locator("summary", has_text="Add texts").click()
    file = {"name": "lake.csv", "mimeType": "text/csv", "buffer": TALLY.encode("utf-8-sig")}
    page.set_input_files("#files", file)
    page.get_by_role("button", name="Add texts").click()
    expect(page.get_by_text("texts 1, sentences 4, ballots 4")).to_be_visible()
    expect(page.get_by_text("lake.csv, row 6: left out (totals)")).to_be_visible()
    assert_accessible(page, study.name)

    page.get_by_label("teacher").select_option(label="Leave out")
    page.get_by_role("button", name="Update the preview").click()
    expect(page.get_by_text("texts 1, sentences 4, ballots 3")).to_be_visible()
    expect(page.locator(".picks").first).to_have_text(
        "The lake froze early.The ice held until March."
    )
    page.get_by_role("button", name="Confirm and add").click()
    expect(page.get_by_text("Texts added: 1. Ballots added: 3.")).to_be_visible()
    dov = researcher.get(f"{study.site.url}/api/studies/{study.name}/dov").json()
    assert (dov["tally"]["votes"], dov["tally"]["ballots"]) == ([3, 0, 1, 2], 3)
