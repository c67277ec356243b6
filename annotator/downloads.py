import mimetypes

from django.http import HttpResponse
from django.utils.http import content_disposition_header


def attachment(name: str) -> dict[str, str]:
    """Return the headers that make a browser save an answer under this name."""
    return {"Content-Disposition": content_disposition_header(True, name) or "attachment"}


def download(name: str, content: str) -> HttpResponse:
    # Without the byte-order mark, Excel reads a CSV file in the machine's own encoding.
    encoded = content.encode("utf-8-sig" if name.endswith(".csv") else "utf-8")
    kind = mimetypes.guess_type(name)[0] or "text/plain"
    return HttpResponse(encoded, f"{kind}; charset=utf-8", headers=attachment(name))
