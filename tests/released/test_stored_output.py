"""What the release wrote opens whole today, and today's output can stand beside it."""

import gzip
import io

import metasplice
import pyarrow
import pyarrow.parquet
import pytest
from commands import CORPUS, NEW, OLD, ROOT, SHIPPED, assert_holds, crawl, lines, output

CRAWL = crawl(CORPUS)
PRODUCTS = ["--map", SHIPPED["products"]]
WAYS = [[], ["--keep-originals"], PRODUCTS, [*PRODUCTS, "--keep-own-tags", "--keep-originals"]]


def test_json_lines_have_all_that_they_had():
    new, old = (output(it, "extract", stdin=CRAWL) for it in (NEW, OLD))
    assert any(line["warnings"] for line in lines(old))
    assert_holds(new, old)


@pytest.mark.parametrize("flags", [[], PRODUCTS, [*PRODUCTS, "--keep-own-tags"]])
def test_bulk_lines_update_the_same_documents(flags):
    pages = crawl({**CORPUS, "long" * 200: CORPUS["shop.html"]})
    new, old = (output(it, "extract", "--format", "bulk", *flags, stdin=pages) for it in (NEW, OLD))
    assert new == old


@pytest.mark.parametrize("flags", WAYS)
def test_a_converted_crawl_is_read_whole_and_gains_nothing(flags):
    stored = output(OLD, "inject", *flags, stdin=CRAWL)
    assert gzip.decompress(stored) != gzip.decompress(CRAWL)
    assert_holds(output(NEW, "extract", stdin=stored), output(OLD, "extract", stdin=stored))
    for given in CRAWL, stored:
        assert gzip.decompress(output(NEW, "inject", *flags, stdin=given)) == gzip.decompress(
            stored
        )


@pytest.mark.parametrize("flags", WAYS[:2])
def test_the_tags_in_a_converted_crawl_can_be_replaced(flags):
    stored = output(OLD, "inject", "--max-value-chars", "3", *flags, stdin=CRAWL)
    renewed = output(NEW, "inject", "--replace", *flags, stdin=stored)
    assert gzip.decompress(renewed) == gzip.decompress(output(OLD, "inject", *flags, stdin=CRAWL))


@pytest.mark.parametrize("name", CORPUS)
def test_a_converted_page_gains_nothing(name):
    stored = output(OLD, "inject", stdin=CORPUS[name])
    assert output(NEW, "inject", stdin=CORPUS[name]) == stored
    assert output(NEW, "inject", stdin=stored) == stored
    assert output(NEW, "inject", "--replace", stdin=stored) == stored


@pytest.mark.parametrize("name", SHIPPED)
def test_parquet_has_the_columns_and_the_rows_that_it_had(name):
    """The release's job wrote those files for the corpus. `.ci/spark` reads them with Spark."""
    stored = pyarrow.parquet.read_table(ROOT / f"bindings/python/tests/parquet/{name}.parquet")

    def table(mapping):
        engine = metasplice.Engine(mapping=mapping, keep_own_tags=True)
        return pyarrow.table(engine.read_warc(io.BytesIO(CRAWL)))

    shipped = table(metasplice.Mapping.builtin(name))
    classes = {it.name: it.type.value_type for it in shipped["fields"].type}
    for stored_class in stored["fields"].type:
        assert classes[stored_class.name] == stored_class.type.value_type

    def rows(table):
        """Spark wrote a map's keys in no order."""
        found = table.select(["url", "tags", "warnings", "fields"]).to_pylist()
        return [{**row, "tags": dict(row["tags"])} for row in found]

    assert rows(table(metasplice.Mapping.from_toml(SHIPPED[name].read_bytes()))) == rows(stored)
    assert set(stored.column_names) <= set(shipped.column_names)


@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_class_keeps_its_type(name):
    old = metasplice.Mapping.from_toml(SHIPPED[name].read_bytes()).classes
    assert old.items() <= metasplice.Mapping.builtin(name).classes.items()
