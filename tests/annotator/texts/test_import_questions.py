from django.core.files.uploadedfile import SimpleUploadedFile

from tests.annotator.helpers import export_lines, work


def test_the_page_asks_for_the_encoding_and_then_how_positions_count(study, staff, signed_in):
    table = "text_id,annotator,Position\nt0,山田,3\n".encode("euc-jp")
    sent = {"files": [SimpleUploadedFile("votes.csv", table)]}
    task = staff.post("/api/studies/class/imports", sent).json()
    page = f"/studies/class/imports/{task['id']}/"
    for shown, choice in [
        (["Which encoding reads", "euc-jp: 山田"], "euc-jp"),
        (["Which number does this table give"], "1"),
    ]:
        work()
        question = signed_in.get(page).text
        assert all(part in question for part in [*shown, f'value="{choice}"'])
        signed_in.post(f"{page}answer/", {"choice": choice})
    work()
    assert '"山田": [2]' in export_lines(study)[0]
