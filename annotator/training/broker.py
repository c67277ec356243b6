"""A folder as Celery's broker."""

import time
import uuid
from pathlib import Path
from typing import Any

from kombu.transport import filesystem
from kombu.utils.json import dumps


class Channel(filesystem.Channel):  # type: ignore[misc]
    def _put(self, queue: str, payload: Any, **kwargs: Any) -> None:
        """Publish by renaming. kombu writes in place, and a worker that reads too soon exits."""
        message = Path(self.data_folder_out, f"{time.time_ns()}_{uuid.uuid4()}.{queue}.msg")
        draft = message.with_suffix(".draft")
        draft.write_text(dumps(payload))
        draft.rename(message)


class Transport(filesystem.Transport):  # type: ignore[misc]
    Channel = Channel
