"""Uploads are private, within the quota, and whole or absent."""

import errno
import os
import pathlib

import httpx2
import pytest

from app.cli import main
from app.store import Store


def table(rows):
    return (
        "x,y\n" + "".join(f"{row % 97},{'ab'[row % 97 > 40]}\n" for row in range(rows))
    ).encode()


def upload(client, content=None, name="a.csv"):
    return client.post("/api/datasets", params={"name": name}, content=content or table(100))


def grow(client, dataset):
    return client.post("/api/trees", json={"dataset": dataset})


def test_replicas_share_uploads_and_their_deletion(make_client):
    first, second = make_client(), make_client()
    made = upload(first).json()
    assert grow(first, made["id"]).json() == grow(second, made["id"]).json()
    assert grow(second, made["id"]).json()["rows"] == 100

    token = {"X-Delete-Token": made["delete_token"]}
    assert first.delete(f"/api/datasets/{made['id']}", headers=token).status_code == 204
    assert [grow(each, made["id"]).status_code for each in (first, second)] == [404, 404]


def test_only_the_uploader_can_delete(make_client, tmp_path):
    client = make_client()
    mine, theirs = upload(client).json(), upload(client).json()
    assert mine["id"] != theirs["id"], "an id must not follow from the file's content"
    for token in ("", mine["delete_token"], theirs["id"]):
        answer = client.delete(f"/api/datasets/{theirs['id']}", headers={"X-Delete-Token": token})
        assert answer.status_code == 403
    assert grow(client, theirs["id"]).is_success
    assert theirs["id"] not in client.get("/api/samples").text + client.get("/").text
    stored = (tmp_path / "data" / "uploads" / theirs["id"]).read_text()
    assert theirs["delete_token"] not in stored


@pytest.mark.parametrize("chunked", [False, True])
def test_the_quota_refuses_new_uploads_and_keeps_old_ones(make_client, chunked):
    client, content = make_client(quota_mb=0.25), table(20_000)
    kept = [upload(client, content).json() for _ in range(2)]
    answer = upload(client, iter([content]) if chunked else content)
    assert answer.status_code == 507
    assert "quota" in answer.json()["detail"]
    assert all(grow(client, each["id"]).is_success for each in kept)

    token = {"X-Delete-Token": kept[0]["delete_token"]}
    client.delete(f"/api/datasets/{kept[0]['id']}", headers=token)
    assert upload(client, content).status_code == 201


def test_a_file_of_many_batches_is_stored_whole_and_in_order(live_server):
    content = b"x,y\n" + b"".join(b"%d.5,%d\n" % (row, row % 2) for row in range(400_000))
    pieces = (content[start : start + 70_001] for start in range(0, len(content), 70_001))
    made = httpx2.post(f"{live_server.url}/api/datasets", content=pieces, trust_env=False).json()
    assert made["rows"] == 400_000
    assert Store(live_server.data_dir, 1).get(made["id"]).read() == content


def test_a_refused_file_is_not_kept(make_client, tmp_path):
    assert upload(make_client(), b"%PDF-1.7\n\x00\x01").is_client_error
    assert not list(tmp_path.glob("data/*/*"))


@pytest.mark.parametrize(
    "step", [(pathlib.Path, "write_text"), (os, "fsync"), (pathlib.Path, "replace")]
)
def test_a_disk_that_fills_at_any_step_leaves_nothing(make_client, tmp_path, monkeypatch, step):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    client = make_client()
    with monkeypatch.context() as patch:
        patch.setattr(*step, full)
        assert upload(client).status_code == 507
    assert not list(tmp_path.glob("data/*/*"))
    assert upload(client).status_code == 201


def test_uploads_can_be_turned_off_and_samples_added(make_client, tmp_path):
    sample = tmp_path / "tables" / "lecture.csv"
    sample.parent.mkdir()
    sample.write_bytes(table(50))
    client = make_client(no_uploads=True, samples_dir=sample.parent)
    assert upload(client).status_code == 403
    assert "lecture" in client.get("/api/samples").text


def test_an_upload_from_a_newer_release_is_refused_not_misread(make_client, tmp_path):
    dataset = upload(make_client()).json()["id"]
    path = tmp_path / "data" / "uploads" / dataset
    path.write_bytes(path.read_bytes().replace(b'"format": 1', b'"format": 2'))
    assert "newer cartlens" in grow(make_client(), dataset).json()["detail"]


def test_the_operator_lists_and_removes_uploads(make_client, tmp_path, capsys):
    client, folder = make_client(), ["--data-dir", str(tmp_path / "data")]
    gone, kept = (upload(client, name=name).json()["id"] for name in ("\x1b[2J.csv", "成绩.csv"))
    main(["list", *folder])
    lines = {line.split()[0]: line.split()[-1] for line in capsys.readouterr().out.splitlines()}
    assert lines == {gone: "?[2J.csv", kept: "成绩.csv"}

    assert grow(client, gone).is_success
    main([*folder, "remove", gone])
    assert [grow(client, each).status_code for each in (gone, kept)] == [404, 200]
    with pytest.raises(SystemExit, match="no such upload"):
        main(["remove", "../lock", *folder])
