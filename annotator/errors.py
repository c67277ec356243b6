from http import HTTPStatus


class RefusalError(Exception):
    """A request that cannot be met, in words for the person who made it.

    The API answers with its status and message, and with `reason` where a program must tell one
    refusal from another. A page shows the message, and a command prints it.
    """

    def __init__(
        self, message: str, status: HTTPStatus = HTTPStatus.UNPROCESSABLE_ENTITY, reason: str = ""
    ) -> None:
        super().__init__(message)
        self.status, self.reason = status, reason
