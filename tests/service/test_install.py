"""A wheel and a git URL each give a `cartlens` that runs outside the checkout."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile

import httpx2
import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.servers import ROOT

PIP = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")
# The libraries come from this environment, so the test needs no network.
OFFLINE = ("--no-deps", "--no-build-isolation", "--no-index")


def run(*command, cwd=None):
    subprocess.run(command, cwd=cwd, check=True)


def shipped(root):
    paths = (path for package in ("app", "core") for path in (root / package).rglob("*"))
    files = (path for path in paths if path.is_file() and "__pycache__" not in path.parts)
    return {path.relative_to(root).as_posix() for path in files}


def test_the_wheel_holds_every_file_and_runs_elsewhere(tmp_path, start_server):
    run(*PIP, "wheel", *OFFLINE, "--wheel-dir", tmp_path, ROOT)
    (wheel,) = tmp_path.glob("cartlens-*.whl")
    assert shipped(ROOT) <= set(zipfile.ZipFile(wheel).namelist())

    site = tmp_path / "site"
    run(*PIP, "install", *OFFLINE, "--no-compile", "--target", site, wheel)
    server = start_server(
        command=[site / "bin" / "cartlens"], cwd=tmp_path, env={"PYTHONPATH": os.fspath(site)}
    )
    with httpx2.Client(base_url=server.url, timeout=60, trust_env=False) as client:
        linked = set(re.findall(r"static/\w+/[\w/.-]+\.\w+", client.get("/").text))
        assert len(linked) > 3
        assert all(client.get(address).is_success for address in linked)
        tree = client.post("/api/trees", json={"dataset": "iris"}).json()
    assert tree["nodes"][0]["counts"] == [50, 50, 50]


@pytest.mark.skipif(not shutil.which("git") or not (ROOT / ".git").exists(), reason="needs git")
def test_an_install_from_git_holds_every_committed_file(tmp_path):
    run(*PIP, "install", *OFFLINE, "--no-compile", "--target", tmp_path, f"git+{ROOT.as_uri()}")
    listing = ["git", "ls-tree", "-rz", "--name-only", "HEAD", "app", "core"]
    committed = subprocess.check_output(listing, cwd=ROOT, text=True).strip("\0").split("\0")
    assert shipped(tmp_path) == set(committed)
    assert (tmp_path / "bin" / "cartlens").exists()


def test_every_dependency_is_pinned():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    groups = [project["dependencies"], *project["optional-dependencies"].values()]
    wanted = {canonicalize_name(Requirement(each).name) for group in groups for each in group}
    pinned = set(re.findall(r"^([\w-]+)==", (ROOT / "constraints.txt").read_text(), re.MULTILINE))
    assert wanted <= pinned, "run `make constraints`"
