from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from annotator.models import Study


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    Study.objects.exists()  # fails, and so answers 500, unless the database can be read
    return HttpResponse("ok\n", content_type="text/plain")
