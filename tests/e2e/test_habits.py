"""What real clients send out of habit or by mistake never gives the answer to another question."""

import time

import pytest
from bulk import printed
from client import request

FORM = {"Content-Type": "application/x-www-form-urlencoded"}


@pytest.mark.parametrize("text", ["# boards\n123405786\n", "123405786 # first\n123456708\n"])
def test_a_comment_does_not_swallow_a_file_whose_lines_curl_joined(server, text):
    response = server.post("/eight/batch", text.replace("\n", ""), FORM)
    response.expect_problem(400, "invalid_board", "--data-binary")
    assert server.post("/eight/batch", text, FORM).lines()[0] == "rd"


def test_parameters_in_the_body_of_a_get_are_not_ignored(server):
    response = server.send(request("GET", "/eight", "goal=123045786", FORM, board="123405786"))
    response.expect_problem(400, "invalid_request", "query")


def test_a_json_array_without_its_label_is_told_to_add_it(server):
    response = server.post("/eight/batch", '["123405786","123456708"]')
    response.expect_problem(400, "invalid_board", "application/json")


@pytest.mark.parametrize(
    "text",
    [
        '{"boards": ["123405786"]}',
        '{\n  "boards": [\n    "123405786"\n  ]\n}',
        '{"board":"123405786"}\n{"board":"123456708"}',
        "{{1,2,3},{4,0,5},{7,8,6}}",
    ],
)
@pytest.mark.parametrize("fence", ["```\n{}\n```", "\ufeff\r\n```json\r\n{}\r\n```\r\n"])
def test_a_code_fence_changes_nothing(server, text, fence):
    expected = printed("solve", "eight", stdin=text)
    assert "rd" in expected
    assert printed("solve", "eight", stdin=fence.format(text)) == expected
    for body in [text, fence.format(text)]:
        assert server.post("/eight/batch", body, FORM).text == expected


def test_a_fault_in_json_is_placed_from_the_start_of_the_body(server):
    response = server.post("/eight", "\n" * 100 + '{"board":?}')
    response.expect_problem(400, "invalid_request", "near byte 110")


def test_null_stands_for_a_field_left_out(server):
    body = {"board": "123405786", "moves": "rd", "tiles": None, "goal": None}
    assert server.post("/eight/verify", body).json()["solved"] is True


def test_only_a_file_may_have_any_name(server, tmp_path):
    (tmp_path / "board").write_text("123405786")
    assert '"moves":"rd"' in server.curl("/eight", "-F", f"upload=@{tmp_path / 'board'}")
    assert "is unknown" in server.curl("/eight/batch", "-F", "gaol=123045786")


@pytest.mark.parametrize(
    ("accept", "media_type"),
    [
        ("application/json,", "application/json"),
        ("application/json, text/plain, */*", "application/json"),
        ("text/plain;q=0.5, application/json", "application/json"),
        ("application/json;q=0", "text/plain"),
        ("text/html, image/gif, *; q=.2, */*; q=.2", "text/plain"),
        ("json", "text/plain"),
    ],
)
def test_any_accept_header_will_do(server, accept, media_type):
    response = server.post("/eight/batch", "123405786", {"Accept": accept})
    assert (response.status, response.media_type) == (200, media_type)


def test_an_empty_line_after_a_body_begins_no_request(serve):
    connection = serve("--client-timeout", 0.2).connect()
    post = request("POST", "/eight", "123405786")
    assert connection.send(post).send_more(b"\r\n").receive().status == 200
    time.sleep(0.5)
    assert connection.send(post).receive().status == 200
