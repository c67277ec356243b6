from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from annotator.manual.pages import files, read_page


@require_safe
def manual_file(request: HttpRequest, file: str) -> HttpResponse:
    if (path := files().get(file)) is None:
        raise Http404
    if path.suffix == ".png":
        return HttpResponse(
            path.read_bytes(), "image/png", headers={"Cache-Control": "max-age=600"}
        )
    return render(request, "manual/page.html", {"page": read_page(path)})
