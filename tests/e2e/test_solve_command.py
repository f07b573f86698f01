"""`tilepath solve`, and the command line's other one-off uses."""

import json
import subprocess

import pytest
from client import MIB, SANITIZED
from contract import VERSION
from product import memory, run

FILE = "123405786\n213456780\n123456780\n"


def test_standard_input_is_answered_as_the_judges_expect():
    result = run("solve", "eight", stdin=FILE)
    assert (result.returncode, result.stdout, result.stderr) == (0, "rd\nunsolvable\n\n", "")


def test_json_gives_the_servers_answers_one_to_a_line(server):
    lines = run("solve", "eight", "--json", stdin=FILE).stdout.splitlines()
    expected = server.post("/eight/batch", FILE.split()).json()["results"]
    assert [json.loads(line) for line in lines] == expected


def test_goal():
    assert run("solve", "eight", "--goal", "7568X4123", stdin="564178X23").stdout == "urrulldr\n"


def test_a_pipe_is_answered_line_by_line(launch):
    command = launch("solve", "eight")
    for board, answer in [("123405786\n", "rd\n"), ("1 2 3\r\n4 5 6\r\n7 x 8\r\n", "r\n")]:
        command.stdin.write(board)
        command.stdin.flush()
        assert command.stdout.readline() == answer
    command.stdin.close()
    assert command.wait() == 0


@pytest.mark.parametrize("good_lines", [1, 100_000])
def test_a_bad_line_ends_the_run_after_all_earlier_answers(good_lines):
    result = run("solve", "eight", stdin="123405786\n" * good_lines + "oops\n123405786\n")
    assert result.returncode == 1
    assert result.stdout.split() == ["rd"] * good_lines
    assert f"line {good_lines + 1}" in result.stderr.lower()


def test_input_beyond_the_servers_limits_takes_constant_memory(launch):
    command = launch("solve", "eight", stdout=subprocess.DEVNULL)
    for _ in range(11):
        command.stdin.write("1, 2, 3, 4, 0, 5, 7, 8, 6  # a board\n" * 100_000)
    assert SANITIZED or memory(command, "VmHWM") < 32 * MIB
    command.stdin.close()
    assert command.wait() == 0


def test_an_endless_line_is_refused():
    result = run("solve", "eight", stdin=" " * (2 * MIB) + "123405786\n")
    assert result.returncode == 1
    assert "1 MiB" in result.stderr


def test_answers_that_cannot_be_written_are_a_failure():
    with open("/dev/full", "w") as full_disk:
        result = run("solve", "eight", stdin=FILE, stdout=full_disk)
    assert result.returncode == 1
    assert "write" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "mention"),
    [
        (["solve"], "puzzle"),
        (["solve", "nine"], "magicboard"),
        (["solve", "eight", "missing.txt"], "missing.txt"),
        (["solve", "eight", "."], "directory"),
        (["solve", "eight", "--goal", "123"], "goal"),
        (["solve", "eight", "--gaol", "123456780"], "--gaol"),
        (["slove"], "slove"),
    ],
)
def test_a_mistake_in_the_arguments_is_named(arguments, mention):
    result = run(*arguments, stdin=FILE)
    assert result.returncode > 0
    assert result.stdout == ""
    assert mention in result.stderr.lower()


@pytest.mark.parametrize(
    ("arguments", "mentions"),
    [
        (["--version"], [VERSION]),
        (["--help"], ["serve", "solve", "healthcheck"]),
        (["solve", "--help"], ["--goal", "--json", "magicboard"]),
        (["serve", "--help"], ["--port", "TILEPATH_PORT", "--search-timeout"]),
    ],
)
def test_help_and_version(arguments, mentions):
    result = run(*arguments)
    assert result.returncode == 0
    assert [mention for mention in mentions if mention not in result.stdout] == []
