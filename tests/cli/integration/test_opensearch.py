"""A crawl of corpus pages goes into a real OpenSearch, by the commands of docs/indexing.md."""

import json
import os
import re
import subprocess
from urllib.request import Request, urlopen

import pytest
from crawl import CORPUS, ROOT, metasplice, write_warc


def product(name, brand, price):
    page = CORPUS["shop.html"].replace(b"kettle", name).replace(b"Kettle", name)
    return page.replace(b"Harbour Enamelware", brand).replace(b"49.90", price)


def call(path, body):
    data = body if isinstance(body, bytes) else json.dumps(body).encode()
    headers = {"Content-Type": "application/json"}
    with urlopen(Request(f"{os.environ['OPENSEARCH']}/{path}", data, headers)) as response:
        return json.load(response)


def pages(result):
    return sorted(hit["_id"].rsplit("/", 1)[1] for hit in result["hits"]["hits"])


def load(index, lines):
    result = call(f"{index}/_bulk?refresh", lines)
    assert [item for item in result["items"] if "error" in item["index"]] == []
    return len(result["items"])


@pytest.fixture
def crawl(tmp_path):
    site = {
        "mug.html": product(b"mug", b"Harbour Enamelware", b"12"),
        "teapot.html": product(b"teapot", b"Moor Pottery", b"19.99"),
        **CORPUS,
    }
    responses = [(f"https://shop.example.com/{name}", [], page) for name, page in site.items()]
    return write_warc(tmp_path / "crawl.warc.gz", responses)


def test_the_walk_in_the_manual(crawl):
    manual = (ROOT / "docs/indexing.md").read_text(encoding="utf-8")
    bash = ["bash", "-euo", "pipefail", "-c"]
    outputs = [
        subprocess.check_output([*bash, block], cwd=crawl.parent)
        for block in re.findall(r"```sh\n(.*?)```", manual, re.DOTALL)
    ]
    loaded, search, facet, price_range = map(json.loads, outputs[-4:])
    assert loaded == {"errors": False}
    assert pages(search) == ["shop.html"]
    buckets = facet["aggregations"]["brands"]["buckets"]
    counts = {bucket["key"]: bucket["doc_count"] for bucket in buckets}
    assert counts == {"Harbour Enamelware": 2, "Moor Pottery": 1}
    # A concert ticket costs 18.50, and the kettle 49.90.
    assert pages(price_range) == ["event.html", "mug.html", "teapot.html"]


def test_prices_keep_their_cents_after_a_whole_one(crawl):
    load("dynamic", metasplice("extract", crawl, "--map", "products", "--format", "bulk"))
    query = {"range": {"price": {"gt": 19.5, "lt": 20}}}
    assert pages(call("dynamic/_search", {"query": query})) == ["teapot.html"]


@pytest.mark.parametrize(
    ("field", "flags"), [("tags", []), ("own_tags", ["--map", "products", "--keep-own-tags"])]
)
def test_unmapped_tags_fit_the_default_mapping(tmp_path, field, flags):
    def script(**properties):
        block = json.dumps({"@type": "Thing", **properties})
        return f"<script type=application/ld+json>{block}</script>".encode()

    site = {
        "date": script(when="2026-01-02"),
        "no-date": script(when="soon"),
        "clash": b"<p itemscope itemtype=Person><a itemprop=url href=/me>Zebedee</a>",
        "many-names": script(**{f"name{n}": "x" for n in range(1200)}),
        "long" * 200: script(name="x"),
        **CORPUS,
    }
    responses = [(f"https://example.com/{name}", [], page) for name, page in site.items()]
    crawl = write_warc(tmp_path / "crawl.warc.gz", responses)
    assert load(field, metasplice("extract", crawl, "--format", "bulk", *flags)) == len(site)
    exact = {"term": {f"{field}.keyword": "microdata.schema-org.Person.url.href=/me"}}
    for query in exact, {"match": {field: "zebedee"}}:
        assert pages(call(f"{field}/_search", {"query": query})) == ["clash"]
