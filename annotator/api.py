"""The HTTP API, put together from each part's endpoints."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI, Swagger
from ninja.errors import ValidationError
from ninja.renderers import JSONRenderer

from annotator.errors import RefusalError
from annotator.experiments.api import router as systems
from annotator.references.api import router as references
from annotator.results.api import router as results
from annotator.rounds.api import router as rounds
from annotator.students.api import router as students
from annotator.studies.copy_views import router as studies
from annotator.summaries.api import router as summaries
from annotator.texts.api import router as texts
from annotator.voting.api import router as voting
from annotator.workers.api import router as workers
from summarizer import InputError, __version__

MOST_ERRORS = 10


class CompactJSON(JSONRenderer):
    json_dumps_params = {"ensure_ascii": False, "separators": (",", ":")}


api = NinjaAPI(
    title="sumvote",
    version=__version__,
    urls_namespace="api",
    renderer=CompactJSON(),
    docs=Swagger(settings={"validatorUrl": None}),  # the validator is another host
)
api.add_router("", voting)
api.add_router("", workers)
for router in (references, results, rounds, students, studies, summaries, systems, texts):
    api.add_router("/studies", router)


@api.exception_handler(RefusalError)
def refuse(request: HttpRequest, error: RefusalError) -> HttpResponse:
    body = {"detail": str(error), **({"reason": error.reason} if error.reason else {})}
    return api.create_response(request, body, status=error.status)


@api.exception_handler(ValidationError)
def refuse_values(request: HttpRequest, error: ValidationError) -> HttpResponse:
    body = {"detail": error.errors[:MOST_ERRORS]}
    return api.create_response(request, body, status=HTTPStatus.UNPROCESSABLE_ENTITY)


@api.exception_handler(InputError)
def refuse_text(request: HttpRequest, error: InputError) -> HttpResponse:
    return refuse(request, RefusalError(str(error)))
