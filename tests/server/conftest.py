import pytest

from support.server import Server


@pytest.fixture
def serve():
    """Starts a server with these arguments, and fails the test if it prints a traceback."""
    servers = []

    def start(*arguments):
        servers.append(Server(*arguments))
        return servers[-1]

    yield start
    for server in servers:
        server.close()
