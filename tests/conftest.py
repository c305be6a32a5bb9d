"""Fixtures for every test: the API in this process, and a real server."""

from contextlib import ExitStack

import pytest
from fastapi.testclient import TestClient

from app.main import create_app
from app.settings import Settings
from tests.servers import running_server


@pytest.fixture(scope="session")
def client(tmp_path_factory):
    """The API with default settings, shared by all tests."""
    with TestClient(create_app(Settings(data_dir=tmp_path_factory.mktemp("data")))) as shared:
        yield shared


@pytest.fixture
def make_client(tmp_path):
    """`make_client(max_rows=10)` is a new API. Those of one test share a data folder."""
    with ExitStack() as stack:

        def make(**settings):
            app = create_app(Settings(**{"data_dir": tmp_path / "data"} | settings))
            return stack.enter_context(TestClient(app))

        yield make


@pytest.fixture(scope="session")
def live_server(tmp_path_factory):
    """A real server with default settings, shared by all tests. Its address is `.url`."""
    with running_server(tmp_path_factory.mktemp("live")) as server:
        yield server


@pytest.fixture(scope="session")
def server_url(live_server):
    return live_server.url


@pytest.fixture
def start_server(tmp_path):
    """`start_server(no_uploads=True)` is a new server. Those of one test share a data folder."""
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(running_server(tmp_path / "data", **options))
