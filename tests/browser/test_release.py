from zipfile import ZipFile

from tests.browser.steps import TEXTS


def test_a_release_holds_only_the_ticked_fields(site, teacher):
    teacher.get_by_role("link", name="Prepare a release to publish").click()
    teacher.get_by_label("Titles").check()
    with teacher.expect_download() as started:
        teacher.get_by_role("button", name="Download the release").click()
    card = ZipFile(started.value.path()).read("README.md").decode()
    assert TEXTS[0].title in card
    assert "# class" not in card
