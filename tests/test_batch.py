import csv
import errno
import gzip
import json
import os
import subprocess
import sys
import time

import psutil
import pytest
from distributed import LocalCluster
from made_up import REASON, read_lines, write_lines

from discparse import Parser
from discparse.batch import plan
from discparse.batch.folder import BatchFolder


@pytest.fixture
def texts(tmp_path, story):
    (tmp_path / "in/sub").mkdir(parents=True)
    (tmp_path / "in/a.txt").write_text(story)
    (tmp_path / "in/sub/=b.txt").write_text("We left because it rained.", encoding="utf-16")
    (tmp_path / "in/.DS_Store").write_bytes(b"\0\1")
    records = [{"id": f"../../{number}", "text": story * (number % 3)} for number in range(12)]
    (tmp_path / "in/c.jsonl.gz").write_bytes(gzip.compress("\n".join(map(json.dumps, records)).encode()))
    return tmp_path / "in"


def results(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and ".discparse" not in path.parts)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def table(folder):
    with (folder / "documents.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["doc_id"]: row for row in csv.DictReader(file)}


def test_a_file_for_each_input_and_a_table(run, texts, tmp_path):
    run("batch", texts, "-o", tmp_path / "out")
    assert set(results(tmp_path / "out")) == {"a.json", "sub/=b.json", "c.json", "documents.csv"}
    assert results(tmp_path / "out")["a.json"] == run(texts / "a.txt").stdout_bytes
    rows = table(tmp_path / "out")
    assert len(rows) == 14
    assert [rows["sub/=b"][name] for name in ("words", "sentences", "Explicit", "Implicit", REASON)] == list("51101")


def test_only_changed_inputs_are_redone(run, texts, tmp_path):
    run("batch", texts, "-o", tmp_path / "out")
    (texts / "a.txt").write_text("It broke when I sat on it.")
    assert "2 files were done before" in run("batch", texts, "-o", tmp_path / "out").stderr
    assert [r["Connective"]["RawText"] for r in read_lines((tmp_path / "out/a.json").read_text())] == ["when"]


def test_settings_are_not_mixed(run, refusal, texts, tmp_path):
    run("batch", texts, "-o", tmp_path / "out")
    assert "convention gdtb" in refusal("batch", texts, "-o", tmp_path / "out", "--convention", "pdtb2")


def test_a_shared_id_is_refused_before_any_work(refusal, texts, tmp_path):
    write_lines(texts / "d.jsonl", [{"id": "a", "text": "Hello."}])
    assert "DocID 'a'" in refusal("batch", texts, "-o", tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_bad_documents_are_listed(run, texts, tmp_path, monkeypatch):
    def relate(self, documents, real=Parser.relate):
        if any(document.id == "../../4" for document in documents):
            raise RuntimeError("a surprise")
        return real(self, documents)

    monkeypatch.setattr(Parser, "relate", relate)
    (texts / "scan.txt").write_bytes(b"%PDF-1.4")
    run("batch", texts, "-o", tmp_path / "out", status=1)
    errors = {name: row["error"] for name, row in table(tmp_path / "out").items() if row["error"]}
    assert sorted(errors) == ["../../4", "scan"]
    assert "a surprise" in errors["../../4"]
    assert int(table(tmp_path / "out")["../../5"]["relations"]) > 0


@pytest.mark.parametrize("fault", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space left on device")], ids=repr)
@pytest.mark.parametrize("writes", [2, 7, 12])
def test_an_interrupted_batch_goes_on(fault, writes, run, texts, tmp_path, monkeypatch):
    monkeypatch.setattr(plan, "_TASK_CHARACTERS", 1000)
    run("batch", texts, "-o", tmp_path / "whole")
    left = iter(range(writes, -99, -1))

    def fsync(_):
        if next(left) <= 0:
            raise fault

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fsync)
        run("batch", texts, "-o", tmp_path / "out", status=1)
    assert results(tmp_path / "out").items() < results(tmp_path / "whole").items()
    run("batch", texts, "-o", tmp_path / "out")
    assert results(tmp_path / "out") == results(tmp_path / "whole")


def test_local_workers_listen_on_loopback_only(run, texts, tmp_path):
    run("batch", texts, "-o", tmp_path / "alone")
    command, addresses = [sys.executable, "-m", "discparse", "batch", texts, "-o", tmp_path / "out"], set()
    with psutil.Popen([*command, "--workers", "2"], stderr=subprocess.PIPE, text=True) as process:
        while process.poll() is None:
            try:
                sockets = [s for one in (process, *process.children(recursive=True)) for s in one.net_connections()]
            except psutil.Error:
                continue
            addresses |= {socket.laddr.ip for socket in sockets if socket.status == "LISTEN"}
            time.sleep(0.05)
        [summary] = process.stderr.read().splitlines()
    assert summary.startswith("14 documents")
    assert addresses == {"127.0.0.1"}
    assert results(tmp_path / "out") == results(tmp_path / "alone")


def test_a_killed_worker_loses_nothing(run, texts, tmp_path, monkeypatch):
    monkeypatch.setattr(plan, "_TASK_CHARACTERS", 300)
    run("batch", texts, "-o", tmp_path / "alone")
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "worker_dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as cluster:
        doomed = [cluster.workers[0].pid]

        def store(self, piece, outcomes, real=BatchFolder.store):
            if doomed:
                psutil.Process(doomed.pop()).kill()
            real(self, piece, outcomes)

        monkeypatch.setattr(BatchFolder, "store", store)
        run("batch", texts, "-o", tmp_path / "out", "--scheduler", cluster.scheduler_address)
    assert not doomed
    assert results(tmp_path / "out") == results(tmp_path / "alone")
