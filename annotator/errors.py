from http import HTTPStatus


class RefusalError(Exception):
    """A request that cannot be met, in words for the person who made it.

    The API answers with its status and message; a command prints the message.
    """

    def __init__(self, message: str, status: HTTPStatus = HTTPStatus.UNPROCESSABLE_ENTITY) -> None:
        super().__init__(message)
        self.status = status
