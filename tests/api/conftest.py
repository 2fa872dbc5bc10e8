import pytest
from django.core.cache import cache

from tests.api.caller import Caller


@pytest.fixture(autouse=True)
def _unthrottled():
    cache.clear()


@pytest.fixture
def api(thesaurus, curator):
    return Caller(curator, thesaurus)


@pytest.fixture
def admin_api(thesaurus, admin):
    return Caller(admin, thesaurus)
