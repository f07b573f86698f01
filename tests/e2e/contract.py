"""Checks responses against openapi.yaml."""

import json
from pathlib import Path

import yaml
from jsonschema import Draft202012Validator

ROOT = Path(__file__).resolve().parents[2]
SPEC = yaml.safe_load((ROOT / "openapi.yaml").read_text())
VERSION = SPEC["info"]["version"]
PUZZLE_NAMES = SPEC["components"]["schemas"]["PuzzleName"]["enum"]
# Validating a result costs far more than solving it, and long batches are compared by value.
RESULTS_TO_VALIDATE = 50


def validate(value, schema):
    Draft202012Validator({**schema, "components": SPEC["components"]}).validate(value)


def resolve(node):
    if "$ref" not in node:
        return node
    _, _, section, name = node["$ref"].split("/")
    return SPEC["components"][section][name]


def described_response(method, path, status):
    segments = path.split("/")
    if len(segments) > 1 and segments[1] in PUZZLE_NAMES:
        segments[1] = "{puzzle}"
    operation = SPEC["paths"].get("/".join(segments), {}).get(method.lower().replace("head", "get"))
    if operation is None:
        return SPEC["components"]["responses"]["Error"]
    responses = operation["responses"]
    return resolve(responses.get(str(status), responses["default"]))


def check(method, path, response):
    # Preflights and the page's own files are no part of the API.
    if response.status < 400 and (method == "OPTIONS" or path.startswith("/playground/")):
        return
    described = described_response(method, path, response.status)
    assert response.media_type in described["content"], response
    for name in described.get("headers", {}):
        assert name in response.headers, response
    if method == "HEAD" or not response.media_type.endswith("json"):
        return
    value = json.loads(response.text)
    if "results" in value:
        del value["results"][RESULTS_TO_VALIDATE:]
    validate(value, described["content"][response.media_type]["schema"])
    if response.status >= 400:
        assert value["status"] == response.status
