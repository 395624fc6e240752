import ssl
from functools import cache

import pytest

from tests.push_service import PushService, diverted


@pytest.fixture(autouse=True)
def push_service(monkeypatch):
    monkeypatch.setattr(ssl, "create_default_context", _one_context)
    with PushService() as service, diverted(lambda: service.server_port):
        yield service
        assert service.strays == []


_one_context = cache(ssl.create_default_context)  # each room would read all the authorities' certificates again
