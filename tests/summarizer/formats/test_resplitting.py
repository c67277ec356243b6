import json

from summarizer.formats import Source, read_sources


def test_a_text_without_an_id_is_recognised_however_it_was_split():
    def read(record, **options):
        return read_sources([Source("texts.jsonl", json.dumps(record).encode())], **options)[0]

    old = read({"paragraphs": [["The U.S.", "Geological Survey felt it."]], "language": "en"})
    again = {"text": "The U.S. Geological Survey felt it.", "language": "en"}
    assert read(again).id != old.id
    assert read(again, stored={old.id: old}).id == old.id
