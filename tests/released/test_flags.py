"""Each of the release's flags does today what it did then."""

import gzip
import re

import pytest
from commands import CORPUS, NEW, OLD, ROOT, SHIPPED, SOURCE, assert_holds, crawl, run

# Every flag that changes tags changes this page's.
PAGE = """<head><div></div></head>
<p itemscope itemtype=Product><a itemprop=url href=mug>Чашка</a><i itemprop=offers itemscope><b
itemprop=seller itemscope><b itemprop=name>Moor</b></b></i></p>
<script type=application/ld+json>
[{"@type": "Product", "name": "<b>Mug</b>", "brand": {"@id": "#m"}},
{"@type": "Brand", "@id": "#m", "name": "Moor",}]</script>""".encode("koi8-r")
PRODUCTS = str(SHIPPED["products"])

# A call, and the flags whose effect on it is compared.
CALLS = [
    *(
        (f"{command} page.html", flags)
        for command in ("inject", "extract", "names")
        for flags in (
            f"--map {PRODUCTS}",
            "--only-url *.htm",
            "--content-type text/plain",
            "--charset koi8-r",
            "--only microdata",
            "--only jsonld",
            "--keep-references",
            "--strip-markup",
            "--max-value-chars 2",
            "--max-held-bytes 100",
            "--max-tag-bytes 100",
            "--max-open-elements 3",
            "--max-item-depth 1",
            "--max-json-bytes 100B",
            "--max-json-depth 1",
        )
        if (command, flags) != ("names", f"--map {PRODUCTS}")
    ),
    (f"names site --map {PRODUCTS}", "--format json"),
    (f"extract page.html --map {PRODUCTS}", "--keep-own-tags"),
    (f"inject page.html --map {PRODUCTS}", "--keep-own-tags"),
    ("extract page.html --resolve-urls", "--base-url https://example.com/a/"),
    ("inject site -o out --base-url https://example.com/a/", "--resolve-urls"),
    ("inject page.html", "--strict-head"),
    ("inject site", "--output out"),
    ("inject site", "--in-place"),
    ("inject crawl.warc.gz -o out.warc", "--keep-originals"),
    ("inject crawl.warc.gz", "-o out.warc.gz"),
    ("extract site", "--format text"),
    ("extract site crawl.warc.gz --jobs 1 --quiet", "--format bulk"),
    ("extract crawl.warc.gz --format json -j 3 -q", "--only-url */shop.html --only-url */n?ws*"),
    ("names site --format text", "--jobs 0"),
]


@pytest.fixture
def result(tmp_path_factory):
    """Makes a call in a new folder. Gives its status, its output and the folder's files."""

    def call(command, arguments):
        folder = tmp_path_factory.mktemp("call")
        (folder / "site").mkdir()
        site = {f"site/{name}": page for name, page in CORPUS.items()}
        for name, content in {"page.html": PAGE, "crawl.warc.gz": crawl(CORPUS), **site}.items():
            (folder / name).write_bytes(content)
        status, written = run(command, *arguments.split(), cwd=folder)
        paths = [path for path in folder.rglob("*") if path.is_file()]
        return (
            status,
            plain(written),
            {it.relative_to(folder): plain(it.read_bytes()) for it in paths},
        )

    return call


def plain(content):
    """How well it is compressed is no promise, but that it is."""
    return ("gzip", gzip.decompress(content)) if content.startswith(b"\x1f\x8b") else content


@pytest.mark.parametrize(("call", "flags"), CALLS)
def test_a_flag_has_its_effect(result, call, flags):
    assert result(OLD, call) != result(OLD, f"{call} {flags}"), "the flags show nothing here"
    for arguments in call, f"{call} {flags}":
        old_status, old_output, old_files = result(OLD, arguments)
        status, output, files = result(NEW, arguments)
        assert (status, files) == (old_status, old_files)
        if old_output[:1] == b"{":
            assert_holds(output, old_output)
        else:
            assert output == old_output


def words_of_help(command, subcommand):
    """Its flags and their values."""
    status, text = run(command, subcommand, "--help")
    assert status == 0
    flags = re.findall(r"^ +(?:(-\w), )?(--[\w-]+)", text.decode(), re.MULTILINE)
    values = re.findall(r"^ +- (\w+):|possible values: ([^]]+)", text.decode(), re.MULTILINE)
    return {word for found in flags + values for it in found for word in it.split(", ") if word}


@pytest.mark.parametrize("subcommand", ["inject", "extract", "names", "completions"])
def test_no_flag_or_value_is_gone(subcommand):
    assert words_of_help(OLD, subcommand) - words_of_help(NEW, subcommand) == set()


def test_the_calls_have_every_flag():
    flags = set().union(*(words_of_help(OLD, it) for it in ("inject", "extract", "names")))
    called = {word for call in CALLS for word in " ".join(call).split()}
    # test_mapping_files.py has the starter file.
    assert flags - called == {"-h", "--help", "mapping"}


def test_the_spark_job_has_its_arguments():
    old, new = (
        re.findall(r'add_argument\(\s*"([\w-]+)"', job.read_text("utf-8"))
        for job in (root / "bindings/spark/warc_to_parquet.py" for root in (SOURCE, ROOT))
    )
    assert old and [name for name in new if name in old or not name.startswith("--")] == old
