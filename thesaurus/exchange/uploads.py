from datetime import timedelta

from django.contrib.auth.models import User
from django.utils import timezone

from thesaurus.exchange.models import Upload
from thesaurus.models import Thesaurus

ABANDONED_AFTER = timedelta(days=7)


def upload_store(*, thesaurus: Thesaurus, name: str, content: bytes, by: User) -> Upload:
    thesaurus.uploads.filter(at__lt=timezone.now() - ABANDONED_AFTER).only("pk").delete()
    return thesaurus.uploads.create(name=name, content=content, by=by)
