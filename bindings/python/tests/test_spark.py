"""The job against the command, which must be on PATH beside spark-submit."""

import gzip
import io
import json
import os
import runpy
import subprocess
import sys
import zipfile
import zlib

import brotli
import metasplice
import pyarrow.parquet
import pytest
import zstandard
from project import CORPUS, ROOT, snippet

SHOP = CORPUS["shop.html"][0]
HTML = "Content-Type: text/html"
# Two workers of one core each, with an executor process apiece.
CLUSTER = """
spark.master local-cluster[2,1,1024]
spark.driver.host 127.0.0.1
spark.ui.enabled false
spark.eventLog.enabled true
spark.eventLog.compress false
spark.eventLog.rolling.enabled false
spark.scheduler.minRegisteredResourcesRatio 1
"""
ENVIRONMENT = {
    **os.environ,
    "PYSPARK_PYTHON": sys.executable,
    "SPARK_LOCAL_IP": "127.0.0.1",
    "SPARK_LOCAL_HOSTNAME": "localhost",
}
JOB = ROOT / "bindings/spark/warc_to_parquet.py"


def record(name, block, kind="response", content_type="application/http; msgtype=response"):
    head = f"WARC/1.1\r\nWARC-Type: {kind}\r\nWARC-Target-URI: https://example.com/{name}\r\n"
    head += f"Content-Type: {content_type}\r\nContent-Length: {len(block)}\r\n\r\n"
    return head.encode() + block + b"\r\n\r\n"


def response(name, body, *headers, status=200):
    return record(name, "\r\n".join([f"HTTP/1.1 {status} X", *headers, "", ""]).encode() + body)


def members(*records):
    return b"".join(map(gzip.compress, records))


def chunked(body):
    return b"%x\r\n%s\r\n0\r\n\r\n" % (len(body), body)


def wacz(warc):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("archive/data.warc.gz", warc)
    return file.getvalue()


def arc(url, block):
    return f"{url} 192.0.2.1 20100102030405 text/html {len(block)}\n".encode() + block + b"\n"


GZIP, CHUNKED = "Content-Encoding: gzip", "Transfer-Encoding: chunked"
GZIP_AND_CHUNKED = "Transfer-Encoding: gzip, chunked"
LEGACY = "<p itemscope itemtype=Product><b itemprop=name>Чай</b>".encode("koi8-r")
FILES = {
    "corpus.warc.gz": members(*(response(name, page, HTML) for name, (page, _) in CORPUS.items())),
    "codings [1].warc": b"".join(
        [
            response("gzip", chunked(gzip.compress(SHOP)), HTML, GZIP, CHUNKED),
            response("transfer", chunked(gzip.compress(SHOP)), HTML, GZIP_AND_CHUNKED),
            response("hints", f"HTTP/1.1 200 OK\r\n{HTML}\r\n\r\n".encode() + SHOP, status=103),
            response("switched", b"", status=101),
            response("undone", SHOP, HTML, GZIP, CHUNKED),
            response("bad", b"\x1f\x8b no gzip", HTML, GZIP),
            response("deflate", zlib.compress(SHOP), HTML, "Content-Encoding: deflate"),
            response("br", brotli.compress(SHOP), HTML, "Content-Encoding: br"),
            response("zstd", zstandard.compress(SHOP), HTML, "Content-Encoding: zstd"),
            response("long", gzip.compress(b" " * (65 << 20)), HTML, GZIP),
            response("deep", b"<p itemscope itemtype=A>" + b"<b itemprop=b itemscope>" * 300, HTML),
            response("legacy", LEGACY, HTML + "; charset=koi8-r"),
            response("pdf", b"%PDF-1.7" + SHOP, "Content-Type: application/pdf"),
            response("untyped", SHOP),
            response("range", SHOP, HTML, status=206),
            record("request", b"GET / HTTP/1.1\r\n\r\n", "request"),
            record("resource", SHOP, "resource", "text/html"),
        ]
    ),
    "odd.warc": b"".join(
        [
            b"\r\n",
            record("", b"GET / HTTP/1.1\r\n\r\n", "request").replace(b"WARC-Target-URI", b"X"),
            response("no-separator", SHOP, HTML)[:-4],
            response("two-types", LEGACY, "Content-Type: text/plain", HTML + "; charset=koi8-r"),
            response("bare-lf", b"%x\n%s\n0\n\n" % (len(SHOP), SHOP), HTML, CHUNKED),
            response("a space", SHOP, HTML).replace(b": response", b": Response", 1),
            response("scheme", SHOP, HTML).replace(b"https", b"HTTP", 1),
            response("latin", SHOP, HTML).replace(b"latin", b"caf\xe9", 1),
            record("no-http", SHOP),
            response("cut-gzip", gzip.compress(SHOP)[:30], HTML, GZIP),
            response("cut-br", brotli.compress(SHOP)[:-30], HTML, "Content-Encoding: br"),
            response("cut-chunk", chunked(SHOP)[:-30], HTML, CHUNKED),
            response("cut-after-head", SHOP, HTML).split(b"HTTP/")[0],
        ]
    ),
    "cut.warc.gz": members(response("before-gzip-cut", SHOP, HTML), response("x", SHOP, HTML))[
        :-99
    ],
    "gaps.warc.gz": b"".join(
        members(response("x", SHOP, HTML))[:99] + members(response(f"after-gap-{n}", SHOP, HTML))
        for n in range(2)
    ),
    "frames.warc.zst": zstandard.compress(response("frame", SHOP, HTML)),
    "zipped.wacz": wacz(members(response("zipped", SHOP, HTML))),
    "old.arc": arc("filedesc://old.arc", b"1 0 Example\n")
    + arc("http://example.com/old", b"HTTP/1.0 200 OK\r\n\r\n" + SHOP),
    "cut.warc": (response("before-cut", SHOP, HTML) + response("y", SHOP, HTML))[:-99],
}


@pytest.fixture(scope="module")
def job(tmp_path_factory):
    """Runs the manual's command. Gives its folder, its result, and its rows by URL."""
    folder = tmp_path_factory.mktemp("spark")
    for name, content in FILES.items():
        (folder / name).write_bytes(content)
    (folder / "warcs.txt").write_text(
        "\r\n".join([*FILES, "", "missing.warc", "fiel://x.warc"]), "utf-8-sig"
    )
    (folder / "bindings").symlink_to(ROOT / "bindings")
    (folder / "events").mkdir()
    (folder / "spark-defaults.conf").write_text(f"{CLUSTER}spark.eventLog.dir {folder}/events\n")
    environment = {**ENVIRONMENT, "SPARK_CONF_DIR": str(folder)}
    command = snippet("Spark", "sh")
    result = subprocess.run(
        command, shell=True, cwd=folder, env=environment, stdout=subprocess.PIPE
    )
    rows = pyarrow.parquet.read_table(folder / "pages.parquet").to_pylist()
    by_url = {row["url"]: row for row in rows}
    assert len(by_url) == len(rows)
    return folder, result, by_url


def extract(folder, *flags):
    command = ["metasplice", "extract", *flags, *FILES]
    output = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE).stdout
    return [json.loads(line) for line in output.splitlines()]


def test_tags_equal_the_commands(job):
    folder, _, rows = job
    expected = {line["source"]: line["tags"] for line in extract(folder)}
    assert {url: dict(row["tags"]) for url, row in rows.items()} == expected
    assert len(rows) == len(CORPUS) + 25


def test_fields_equal_the_commands(job):
    folder, _, rows = job
    expected = {line.pop("id"): line for line in extract(folder, "--map", "products")}
    assert expected["https://example.com/shop.html"]["price"]
    for url, row in rows.items():
        fields = {name: values for name, values in row["fields"].items() if values}
        assert fields == expected.get(url, {}), url


def test_faults_are_counted(job):
    _, result, rows = job
    assert result.returncode == 1
    assert json.loads(result.stdout.splitlines()[-1]) == {
        "files": 11,
        "records": len(CORPUS) + 36,
        "pages": len(rows),
        "tags": sum(len(values) for row in rows.values() for _, values in row["tags"]),
        "refused": 2,
        "bad_records": 2,
        "bad_files": 6,
    }
    assert dict(rows["https://example.com/two-types"]["tags"]) == {
        "microdata.schema-org.Product.name": ["Чай"]
    }
    assert "body_ends_early" in rows["https://example.com/cut-chunk"]["warnings"]
    assert "json_repaired" in rows["https://example.com/forum.html"]["warnings"]


def test_a_partition_has_one_engine_and_reads_each_page_once(tmp_path, monkeypatch):
    engines, pages = [], []

    class Recording(metasplice.Engine):
        def __init__(self, **options):
            super().__init__(**options)
            engines.append(self)

        def extract(self, page, **hints):
            pages.append(page)
            return super().extract(page, **hints)

    monkeypatch.setattr(metasplice, "Engine", Recording)
    converter = runpy.run_path(JOB)["Converter"]
    (tmp_path / "a.warc").write_bytes(response("a", SHOP, HTML))
    partition = converter({"max_value_chars": 3}, metasplice.Mapping.builtin("products"))
    rows = [row for _ in range(2) for row in partition.rows(str(tmp_path / "a.warc"))]

    assert (len(engines), pages.count(SHOP)) == (1, 2)
    assert rows[0] == rows[1]
    assert rows[0]["fields"]["price"] == [49.9]
    assert max(len(value) for values in rows[0]["tags"].values() for value in values) == 3


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["pages.parquet"], "pages.parquet exists already"),
        (["new", "--partitions", "-1"], "--partitions must"),
        (["new", "--options", '{"max_held_bytes": "lots"}'], "max_held_bytes must"),
    ],
)
def test_a_wrong_call_names_its_cause(job, arguments, words):
    command = [sys.executable, JOB, "warcs.txt", *arguments]
    result = subprocess.run(command, cwd=job[0], env=ENVIRONMENT, capture_output=True, text=True)
    assert (result.returncode, words in result.stderr) == (2, True), result.stderr


def test_tasks_ran_in_executor_processes(job):
    (log,) = (job[0] / "events").glob("app-*")
    events = map(json.loads, log.read_text().splitlines())
    executors = {event["Task Info"]["Executor ID"] for event in events if "Task Info" in event}
    assert executors and "driver" not in executors
