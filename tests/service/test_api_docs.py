"""docs/api.md: its examples run as written, and it leaves out no route or option."""

import json
import os
import re
import shutil
import subprocess

import pytest

from app.trees.spec import Spec
from tests.servers import ROOT

GUIDE = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```sh\n(.*?)```\n```(json|text)\n(.*?)```", GUIDE, re.DOTALL)


def check(shown, actual, variables):
    """The guide shows the start of each list, some keys of each object, and four digits."""
    if isinstance(shown, dict):
        for key, value in shown.items():
            check(value, actual[key], variables)
    elif isinstance(shown, list) and shown:
        for pair in zip(shown, actual[: len(shown)], strict=True):
            check(*pair, variables)
    elif isinstance(shown, str) and shown.startswith("$"):
        variables[shown[1:]] = actual
    else:
        assert actual == (pytest.approx(shown, rel=1e-3) if isinstance(shown, float) else shown)


@pytest.mark.skipif(not shutil.which("curl"), reason="needs curl")
def test_the_examples_give_the_answers_shown(server_url, tmp_path):
    assert len(EXAMPLES) == GUIDE.count("```sh") > 0
    variables = os.environ | {"URL": server_url, "no_proxy": "*"}
    for commands, kind, shown in EXAMPLES:
        output = subprocess.run(
            ["sh", "-ec", commands], cwd=tmp_path, env=variables, capture_output=True, check=True
        ).stdout.decode()
        print(commands, output[:2000])
        if kind == "json":
            check(json.loads(shown), json.loads(output), variables)
        else:
            assert shown.strip() in output


def test_every_route_and_option_is_in_the_guide(client):
    paths = client.get("/openapi.json").json()["paths"]
    names = [f"{method.upper()} {path}" for path in paths for method in paths[path]]
    assert [name for name in [*names, *Spec.model_fields] if f"`{name}`" not in GUIDE] == []
