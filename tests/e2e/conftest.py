import contextlib
import os
import pty
import random
import resource
import subprocess
import threading

import pytest

# Gives the helpers' assertions full reports, provided that it precedes their import.
pytest.register_assert_rewrite("client", "contract", "product")

from client import PATIENCE
from product import NEVER, Server, start


def pytest_configure():
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))


def pytest_make_parametrize_id(val):
    """Keeps long bodies out of test names."""
    return ascii(val)[:60].strip("'") if isinstance(val, str | bytes | list | dict) else None


@pytest.fixture(scope="session")
def shared_server():
    with Server("--search-timeout", NEVER) as server:
        yield server


@pytest.fixture
def server(shared_server):
    """The server for tests that need no options of their own and leave no mark on it."""
    yield shared_server
    shared_server.close_connections()
    assert shared_server.process.poll() is None, shared_server.stderr_file.read_text()


@pytest.fixture
def serve():
    """Starts servers that last for one test."""
    with contextlib.ExitStack() as servers:
        yield lambda *options, **settings: servers.enter_context(Server(*options, **settings))


@pytest.fixture
def rng(request):
    return random.Random(request.node.name)


@pytest.fixture
def terminal():
    """A terminal's descriptor, and a function that gives all that it has shown so far."""
    screen, device = pty.openpty()
    os.set_blocking(screen, False)
    shown = bytearray()

    def read_screen():
        with contextlib.suppress(BlockingIOError):
            shown.extend(os.read(screen, 65536))
        return shown.decode(errors="replace")

    yield device, read_screen
    os.close(device)
    os.close(screen)


@pytest.fixture
def launch():
    """Starts commands to talk to through pipes. They are killed if they hang or are left over."""
    with contextlib.ExitStack() as cleanup:

        def launch_command(*arguments, **streams):
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
            command = cleanup.enter_context(start(*arguments, text=True, **pipes | streams))
            watchdog = threading.Timer(PATIENCE, command.kill)
            watchdog.start()
            cleanup.callback(watchdog.cancel)
            cleanup.callback(command.kill)
            return command

        yield launch_command
