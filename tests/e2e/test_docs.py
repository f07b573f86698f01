"""Runs the examples in the README and the docs.

In a `console` block, each `$ command` is followed by exactly what it prints. A page's commands run
in order in one empty folder, so an example can use a file that an earlier one wrote.
"""

import re
import subprocess

import pytest
from client import PATIENCE
from contract import ROOT
from product import BINARY, ENVIRONMENT


def examples(page):
    blocks = re.findall(r"^```console\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)
    command_and_output = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
    return [example for block in blocks for example in command_and_output.findall(block)]


def trimmed(output):
    return [line.rstrip() for line in output.rstrip().splitlines()]


PAGES = [page for page in [*ROOT.glob("README.md"), *ROOT.glob("docs/*.md")] if examples(page)]


@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: page.name)
def test_examples_print_what_the_page_shows(server, page, tmp_path):
    programs = tmp_path / "build"
    programs.mkdir()
    (programs / "tilepath").symlink_to(BINARY)
    # Off a terminal, curl would add its progress meter to the output.
    (tmp_path / ".curlrc").write_text("no-progress-meter\n")
    env = ENVIRONMENT | {"PATH": f"{programs}:{ENVIRONMENT['PATH']}", "CURL_HOME": str(tmp_path)}

    for command, expected in examples(page):
        result = subprocess.run(
            ["bash", "-c", command.replace("localhost:8080", f"{server.host}:{server.port}")],
            cwd=tmp_path,
            env=env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=PATIENCE,
            check=False,
        )
        assert trimmed(result.stdout) == trimmed(expected), command
