"""Shorter ways through the gateway for the three requests that a whole class makes at once.

Django's middleware and routing take twice as long as a ballot itself, and a request that waits in
a view holds a thread, so few can share a commit. Here a ballot or a request for work joins the
group commit straight from the event loop. Only a success is answered so: anything else has changed
nothing, and goes to Django as usual. The pulse is answered from a short-lived cache.
"""

import asyncio
import json
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from typing import Any
from urllib.parse import parse_qsl

from cachetools import LRUCache
from django.conf import settings
from ninja.errors import AuthenticationError
from pydantic_core import to_json

from annotator.server.gateway import Answer, Body, Gateway
from annotator.server.limits import DEFAULT_LIMIT
from annotator.voting import api, group_commit

Action = Callable[[api.Bearer], dict[str, Any]]

BALLOT_PATH = re.compile(r"/api/ballots/([0-9]{1,18})")
# The middleware decides by these alone whether to serve a student, and with which headers.
DECIDING_HEADERS = ("host", "x-forwarded-proto", "accept-language", "cookie")
PULSE_SECONDS = 0.25


class VotingGateway(Gateway):
    def __init__(self, application: Callable[..., Any]) -> None:
        super().__init__(application)
        self._accepted = LRUCache[tuple[str, ...], dict[str, str]](1000)
        self._bearers = LRUCache[str, api.Bearer](20_000)
        self._pulses: dict[tuple[str, ...], asyncio.Future[Answer]] = {}

    async def ask(self, scope: Any, body: Body) -> Answer:
        path = scope.path.removeprefix(settings.SUBPATH)
        if path.startswith("/api/pulse/") and scope.method == "GET" and not body.length:
            return await self._pulse(scope, body)
        if not (action := _action(scope, path, body)):
            return await super().ask(scope, body)
        key = tuple(map(scope.headers.get, DECIDING_HEADERS))
        if headers := self._accepted.get(key):
            with suppress(Exception):  # Django will meet it too, and explain or log it
                work = await self._do(action, scope, headers["Content-Language"])
                return Answer(HTTPStatus.OK, list(headers.items()), to_json(work))
        answer = await super().ask(scope, body)
        if answer.status == HTTPStatus.OK:
            self._accepted[key] = _without(answer, "Content-Length", "Set-Cookie")
        return answer

    async def _do(self, action: Action, scope: Any, language: str) -> dict[str, Any]:
        scheme, token = scope.headers.get("authorization").split(" ")
        # It is put back only on success, since a refused token may come to belong to another study.
        bearer = self._bearers.pop(token, None) or await asyncio.wrap_future(
            self.students.submit(api.bearer_of, token)
        )
        if scheme != "Bearer" or not bearer:
            raise AuthenticationError
        done = group_commit.submit(
            bearer.study_id, partial(action, bearer), language, self.students
        )
        work = await asyncio.wrap_future(done)
        self._bearers[token] = bearer
        return work

    async def _pulse(self, scope: Any, body: Body) -> Answer:
        """Every phone in a study polls one address each second, and all get the same answer."""
        key = (scope.path, scope.query_string, *map(scope.headers.get, DECIDING_HEADERS[:2]))
        if key not in self._pulses:
            later = asyncio.get_running_loop().call_later
            self._pulses[key] = asyncio.ensure_future(super().ask(scope, body))
            self._pulses[key].add_done_callback(
                lambda _: later(PULSE_SECONDS, self._pulses.pop, key)
            )
        asked = self._pulses[key]
        answer = asked.result() if asked.done() else await asyncio.shield(asked)
        return answer._replace(headers=list(_without(answer, "Set-Cookie").items()))


def _action(scope: Any, path: str, body: Body) -> Action | None:
    """Return what a well-formed request asks for, if it has a shortcut."""
    if not body.complete or body.length > DEFAULT_LIMIT:
        return None
    with suppress(ValueError, RecursionError):
        if scope.method == "PUT" and (match := BALLOT_PATH.fullmatch(path)):
            ballot = api.BallotIn.model_validate(json.loads(body.content()))
            return partial(api.vote, text_id=int(match[1]), ballot=ballot)
        if scope.method == "GET" and path == "/api/next":
            query = dict(parse_qsl(scope.query_string, keep_blank_values=True))
            return partial(api.resume, query=api.NextIn.model_validate(query))
    return None


def _without(answer: Answer, *names: str) -> dict[str, str]:
    return {name: value for name, value in answer.headers if name not in names}
