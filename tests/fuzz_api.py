"""Schemathesis hooks. They aim requests at real things, and keep the server from dialling any made-up address."""

import itertools
import json
import os

import requests
import schemathesis

with open(os.environ["DEMO_READY_FILE"]) as file:
    DEMO = json.load(file)
API = DEMO["url"] + "/api/v1"
COOKIE = requests.post(f"{API}/auth/login", json={key: DEMO[key] for key in ["username", "password"]}).cookies.get_dict()
CLUSTER = requests.get(f"{API}/clusters", cookies=COOKIE).json()["items"][0]["id"]
REAL = {"queue": "DLQ", "target": "returns.requested", "node": "west"}
TURNS = itertools.count()
USER = requests.post(f"{API}/users", cookies=COOKIE, json={"username": "fuzzed", "password": os.urandom(12).hex(), "grants": []}).json()["id"]
ROLE = requests.post(f"{API}/roles", cookies=COOKIE, json={"name": "fuzzed", "permissions": ["cluster.read"]}).json()["name"]


@schemathesis.serializer("application/x-ndjson")
def lines(context, value):
    return value if isinstance(value, bytes) else (value if isinstance(value, str) else json.dumps(value)).encode()


def confine(body):
    """Every address that the server could dial becomes the demo's own, and no guess can lock its account."""
    for key in {"url", "urls"} & body.keys():
        body[key] = [DEMO["brokers"][0]["url"]] if key == "urls" else DEMO["brokers"][0]["url"]
    if not isinstance(body.get("core"), dict):
        body.pop("core", None)
    body.get("core", {}).pop("address", None)
    if "password" in body:
        body["username"] = "fuzzer"


@schemathesis.hook
def before_call(context, case, kwargs):
    case.cookies, case.query = dict(COOKIE), case.query or {}
    (case.headers or {}).pop("Authorization", None)
    of_cluster = case.path.removeprefix("/api/v1/clusters")
    if of_cluster != case.path:
        if isinstance(case.body, dict) and (of_cluster in ["", "/{id}"] or "/brokers" in of_cluster):
            confine(case.body)
        if "id" in (case.path_parameters or {}):
            case.path_parameters["id"] = CLUSTER
    # These would take away the cluster or the limits that the other routes are tested with.
    if (of_cluster == "/{id}" or "/settings/" in case.path) and case.method.upper() != "GET":
        case.query["dryRun"] = "true"
    if next(TURNS) % 2:
        for kind, key, real in [("/users/", "id", USER), ("/roles/", "name", ROLE)]:
            if kind in case.path and key in (case.path_parameters or {}):
                case.path_parameters[key] = real
                if case.method.upper() == "DELETE":
                    case.query["dryRun"] = "true"
        for fields in [case.query, case.body]:
            if isinstance(fields, dict):
                fields.update({key: REAL[key] for key in REAL.keys() & fields.keys()})
