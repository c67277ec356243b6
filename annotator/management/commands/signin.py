from typing import Any

from annotator.accounts import credentials
from annotator.hosting.address import link
from annotator.management import base
from annotator.models import Credential


class Command(base.Command):
    help = "Print a link that signs the administrator in, once, within 24 hours."

    def handle(self, **_: Any) -> None:
        token = credentials.issue(credentials.administrator(), Credential.Kind.SIGN_IN)
        self.stdout.write(link("follow-link", token))
