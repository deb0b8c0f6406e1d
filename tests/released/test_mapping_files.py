"""A mapping file that the release read gives the same output today."""

import gzip
import json
import random
from pathlib import Path

import pytest
from commands import CORPUS, NEW, OLD, SHIPPED, crawl, lines, output, run

FILES = [*SHIPPED.values(), *sorted((Path(__file__).parent / "mappings").iterdir())]
# Each value takes one piece, or none, from each group of a row.
PIECES = [
    ['-|+|$|US$|€|Rs. |(|"', "0|7|007|12|1,299|1.299|1 299|1'299|12,34,567", ".5|,50|.000|.|e3"],
    ["Serves |about ", "4|4.0|19.90|19,9", " to 6|-6|/5|%|k| kg| EUR| €|,-| reviews)"],
    [
        "Sat, |Saturday |on |Published ",
        "2024-03-09|2024/3/9|20240309|9 Mar 2024|March 9th, 2024|9 mars 2024|9. März 2024|2024-03"
        "|25/12/2024|01.02.2024|2023-02-29|0001-01-01|1970-01-01|9999-12-31|9 de marzo de 2024",
        "T14:05| 14:05:06|T14:05:06.1234567891| at 2:05 PM|T140506|T25:00",
        "Z|+0100|-05:00| GMT| +0000 UTC| IST| (CET)",
    ],
    ["null|N/A|{{name}}|undefined|By Ada King|PT1H|<b>Mug</b>|1. Stir 2. Wait|in stock"],
]


def page_of_values(seed):
    """Much of what only a file with `types` may read, beside what any file reads."""
    choose = random.Random(seed).choice
    values = ["".join(choose(["", *it.split("|")]) for it in choose(PIECES)) for _ in range(20)]
    names = dict.fromkeys(["og:title", "meta:name", "page:title", "description"], choose(values))
    block = json.dumps({"@type": "Thing", "v": values, **names})
    return f"<title>A page</title><script type=application/ld+json>{block}</script>".encode()


CRAWL = crawl({**CORPUS, **{f"{seed}.html": page_of_values(seed) for seed in range(300)}})


@pytest.mark.parametrize("flags", ["", "--keep-own-tags --max-value-chars 5 --strip-markup"])
@pytest.mark.parametrize("file", FILES, ids=lambda path: path.stem)
def test_a_file_gives_the_same_documents_and_tags(file, flags):
    def both(*call):
        return (output(it, *call, "--map", file, *flags.split(), stdin=CRAWL) for it in (NEW, OLD))

    new, old = both("extract", "--format", "bulk")
    assert any(len(line) > 3 for line in lines(old))
    assert new.splitlines() == old.splitlines()
    new, old = both("inject")
    assert gzip.decompress(new).splitlines() == gzip.decompress(old).splitlines()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_so_does_one_that_was_saved_another_way(tmp_path, encoding, line_end):
    file = tmp_path / "saved.toml"
    file.write_text(FILES[3].read_text("utf-8"), encoding, newline=line_end)
    new, old = (output(it, "extract", "--map", file, stdin=crawl(CORPUS)) for it in (NEW, OLD))
    assert new == old


def test_so_does_the_starter_file_that_the_release_wrote(tmp_path):
    file = tmp_path / "starter.toml"
    file.write_bytes(output(OLD, "names", "--format", "mapping", stdin=CRAWL))
    new, old = (output(it, "extract", "--map", file, stdin=CRAWL) for it in (NEW, OLD))
    assert any(len(line) > 3 for line in lines(old))
    assert new.splitlines() == old.splitlines()


@pytest.mark.parametrize("name", ["auto", "events", "products"])
def test_a_files_name_means_what_it_meant(tmp_path, name):
    """`products` meant the shipped mapping, and any other name the file."""
    (tmp_path / name).write_text("[classes.mine]\nsources = '**.name'")
    new, old = (
        run(it, "extract", "--map", name, cwd=tmp_path, stdin=CORPUS["shop.html"])
        for it in (NEW, OLD)
    )
    assert (new[0], b'"mine"' in new[1]) == (old[0], b'"mine"' in old[1]) == (0, name != "products")


@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_mapping_keeps_its_classes_and_their_shapes(name):
    def shapes(command):
        documents = lines(output(command, "extract", "--map", name, stdin=crawl(CORPUS)))
        fields = [(key, it) for document in documents for key, it in document.items()]
        return {(key, type(it), type(value)) for key, it in fields for value in it}

    assert len(shapes(OLD)) > 8
    assert shapes(OLD) - shapes(NEW) == set()
