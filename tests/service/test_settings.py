import re
import socket

import pytest

from app import cli, server
from app.settings import Settings
from tests.servers import ROOT


def test_every_setting_is_documented_with_its_default():
    guide = (ROOT / "docs" / "classroom.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `--([a-z-]+)` \| (.+?) \|", guide, re.MULTILINE)
    documented = {flag.replace("-", "_"): default for flag, default in rows}
    assert set(documented) == set(Settings.model_fields)
    for name in set(documented) - {"cores", "data_dir"}:  # these depend on the machine
        default = Settings.model_fields[name].default
        assert documented[name] in ([f"`{default}`"] if default else ["none", "off"]), name


def test_a_flag_wins_over_its_variable(monkeypatch):
    served = []
    monkeypatch.setattr(server, "serve", served.append)
    monkeypatch.setenv("CARTLENS_PORT", "9001")
    monkeypatch.setenv("CARTLENS_NO_BROWSER", "1")
    monkeypatch.setenv("CARTLENS_PUBLIC_URL", "")
    cli.main([])
    cli.main(["--port", "9002", "--no-uploads"])
    assert [(each.host, each.port, each.no_browser, each.no_uploads) for each in served] == [
        ("127.0.0.1", 9001, True, False),
        ("127.0.0.1", 9002, True, True),
    ]


def test_a_start_that_cannot_work_says_why(tmp_path):
    with pytest.raises(SystemExit, match=r"--port \(CARTLENS_PORT\)"):
        cli.main(["--port", "high"])
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(SystemExit, match="--port"):
        cli.main(["--data-dir", str(tmp_path), "--port", str(taken.getsockname()[1])])
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit, match="--data-dir"):
        cli.main(["--port", "0", "--data-dir", str(tmp_path / "file")])
