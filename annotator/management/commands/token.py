from typing import Any

from annotator.accounts import credentials
from annotator.management import base
from annotator.models import Credential


class Command(base.Command):
    help = "Print a new API token for the administrator."

    def handle(self, **_: Any) -> None:
        self.stdout.write(credentials.issue(credentials.administrator(), Credential.Kind.API))
