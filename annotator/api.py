"""The HTTP API, put together from each part's endpoints."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI, Swagger
from ninja.errors import ValidationError
from ninja.renderers import JSONRenderer

from annotator.dashboard.api import router as dashboard
from annotator.errors import RefusalError
from annotator.exchange.api import router as exchange
from annotator.teaching.api import router as teaching
from annotator.training.api import router as training
from annotator.voting.api import router as voting
from summarizer import CorpusError, __version__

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
api.add_router("", training)
api.add_router("/studies", dashboard)
api.add_router("/studies", exchange)
api.add_router("/studies", teaching)


@api.exception_handler(RefusalError)
def refuse(request: HttpRequest, error: RefusalError) -> HttpResponse:
    body = {"detail": str(error), **({"reason": error.reason} if error.reason else {})}
    return api.create_response(request, body, status=error.status)


@api.exception_handler(ValidationError)
def refuse_values(request: HttpRequest, error: ValidationError) -> HttpResponse:
    body = {"detail": error.errors[:MOST_ERRORS]}
    return api.create_response(request, body, status=HTTPStatus.UNPROCESSABLE_ENTITY)


@api.exception_handler(CorpusError)
def refuse_text(request: HttpRequest, error: CorpusError) -> HttpResponse:
    return refuse(request, RefusalError(str(error)))
