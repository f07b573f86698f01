"""What surrounds the solver: the list of puzzles, the API's description, HEAD, caching and CORS."""

from collections import Counter
from urllib.parse import urlencode

import contract
import pytest
from client import request
from oracle import FIFTEEN, SMALL_PUZZLES, solutions

CACHEABLE = ["/eight?board=123405786", "/eight/random?seed=a", "/puzzles"]
UNCACHEABLE = ["/eight/random", "/healthz", "/metrics", "/eight?board=1", "/nine"]
ORIGIN = "https://game.example"
PREFLIGHT = {
    "Origin": ORIGIN,
    "Access-Control-Request-Method": "POST",
    "Access-Control-Request-Headers": "content-type",
}


def test_the_list_of_puzzles(server):
    def entry(puzzle, **facts):
        shape = {"name": puzzle.name, "rows": puzzle.rows, "columns": puzzle.columns}
        return shape | {"goal": list(puzzle.goal)} | facts

    def counted_entry(puzzle):
        counts = list(Counter(map(len, solutions(puzzle).values())).values())
        most = len(counts) - 1
        return entry(puzzle, max_steps=most, max_random_steps=most, boards_by_steps=counts)

    assert server.get("/puzzles").json()["puzzles"] == [
        *map(counted_entry, SMALL_PUZZLES),
        entry(FIFTEEN, max_steps=80, max_random_steps=60),
    ]


def test_the_description_is_served_unchanged(server):
    assert server.get("/openapi.yaml").body == (contract.ROOT / "openapi.yaml").read_bytes()


def body_examples():
    for path, item in contract.SPEC["paths"].items():
        content = item["post"]["requestBody"]["content"] if "post" in item else {}
        for media_type, described in content.items():
            if "example" in described:
                yield path.format(puzzle="eight"), media_type, described


@pytest.mark.parametrize(("path", "media_type", "described"), list(body_examples()))
def test_the_descriptions_examples_work(server, path, media_type, described):
    example = described["example"]
    contract.validate(example, described["schema"])
    body = urlencode(example) if media_type.endswith("urlencoded") else example
    assert server.post(path, body, {"Content-Type": media_type}).status == 200


@pytest.mark.parametrize("path", [*CACHEABLE, "/", "/openapi.yaml", "/healthz", "/nine"])
def test_head_is_get_without_the_body(server, path):
    connection = server.connect()
    head = connection.send(request("HEAD", path)).receive()
    get = connection.send(request("GET", path)).receive()
    assert (head.status, head.media_type) == (get.status, get.media_type)
    assert int(head.headers["Content-Length"]) == len(get.body) > 0


@pytest.mark.parametrize("path", CACHEABLE + UNCACHEABLE)
def test_only_answers_that_never_change_may_be_cached(server, path):
    expected = "public, max-age=86400" if path in CACHEABLE else "no-store"
    assert server.get(path).headers.get_all("Cache-Control") == [expected]


@pytest.mark.parametrize(
    ("method", "path", "headers", "status"),
    [
        ("GET", "/eight?board=123405786", {}, 200),
        ("GET", "/eight?board=1", {}, 400),
        ("GET", "/nine", {}, 404),
        ("PUT", "/eight", {}, 405),
        ("POST", "/eight", {"Content-Length": 10**9}, 413),
        ("GET", "/eight?board=" + "1" * 20_000, {}, 414),
        ("GET", "/eight", {"Cookie": "a" * 20_000}, 431),
        ("POST", "/eight", {"Transfer-Encoding": "gzip"}, 400),
    ],
)
def test_any_origin_may_read_any_answer(server, method, path, headers, status):
    response = server.send(request(method, path, None, {"Origin": ORIGIN} | headers))
    assert response.status == status
    assert response.headers.get_all("Access-Control-Allow-Origin") == ["*"]


def test_a_page_may_read_retry_after(server):
    headers = server.get("/eight", {"Origin": ORIGIN}).headers
    assert "Retry-After" in headers["Access-Control-Expose-Headers"]


# A page can read the 404 of a misspelt path only if the preflight passes.
@pytest.mark.parametrize("path", ["/eight", "/fifteen/batch", "/magicboard/verify", "/nine"])
def test_preflight(server, path):
    response = server.send(request("OPTIONS", path, None, PREFLIGHT))
    assert response.status == 204
    assert response.headers["Access-Control-Allow-Origin"] == "*"
    assert "POST" in response.headers["Access-Control-Allow-Methods"]
    assert "Content-Type" in response.headers["Access-Control-Allow-Headers"]


@pytest.mark.parametrize(
    ("options", "env"),
    [
        (["--cors-origin", "https://a.example", "--cors-origin", ORIGIN], {}),
        (["--cors-origin", f"https://a.example,{ORIGIN}"], {}),
        ([], {"TILEPATH_CORS_ORIGIN": f"https://a.example,{ORIGIN}"}),
    ],
)
def test_origins_can_be_restricted(serve, options, env):
    server = serve(*options, env=env)
    for method in ["GET", "OPTIONS"]:
        for origin in ["https://a.example", ORIGIN, f"{ORIGIN}.example", "null"]:
            sent = request(method, "/puzzles", None, PREFLIGHT | {"Origin": origin})
            headers = server.send(sent).headers
            listed = origin in ("https://a.example", ORIGIN)
            assert headers["Access-Control-Allow-Origin"] == (origin if listed else None)
            assert "Origin" in headers["Vary"]


def test_an_encoded_line_break_cannot_add_a_header(server):
    injected = {name: f"{value}%0d%0aSet-Cookie: a=b" for name, value in PREFLIGHT.items()}
    response = server.send(request("OPTIONS", "/eight", None, injected))
    assert "Set-Cookie" not in response.headers
