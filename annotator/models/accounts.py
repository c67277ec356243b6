from django.conf import settings
from django.db import models


class Credential(models.Model):
    """An API token or a one-time sign-in link. Only its hash is kept."""

    class Kind(models.TextChoices):
        API = "api"
        SIGN_IN = "signin"

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="credentials")
    kind = models.CharField(max_length=10, choices=Kind)
    digest = models.CharField(max_length=64, unique=True)
    label = models.CharField(max_length=100, blank=True)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.kind} {self.digest[:8]}"
