"""What django-axes is told about failed sign-ins.

They count by name and address together. An address alone would lock out a whole office, or
everyone behind a proxy; a name alone would let anybody lock out anybody with five guesses.
"""

from typing import Any

from axes.models import AccessAttempt
from axes.utils import reset
from django.conf import settings
from django.contrib.auth.models import User
from django.db.models import Sum
from django.http import HttpRequest
from django.utils import timezone

FROM_ONE_ADDRESS = 5
FROM_ANYWHERE = 50  # holds even against many addresses, or forged ones


def name_tried(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    return str((credentials or {}).get("username", "")).casefold()


def failure_limit(request: HttpRequest, credentials: dict[str, Any] | None) -> int:
    recent = AccessAttempt.objects.filter(
        username=name_tried(request, credentials),
        attempt_time__gt=timezone.now() - settings.AXES_COOLOFF_TIME,
    )
    failures = recent.aggregate(all=Sum("failures_since_start", default=0))["all"]
    return FROM_ONE_ADDRESS if failures < FROM_ANYWHERE else 0


def failures_forget(user: User) -> None:
    reset(username=user.username.casefold())
