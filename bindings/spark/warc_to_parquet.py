"""A Spark job: reads WARC files, and writes each HTML page's URL, tags and fields to Parquet."""

from __future__ import annotations

import argparse
import json
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import fsspec
import metasplice
from metasplice._native import WarcReader, WarcRecord
from pyspark import RDD, AccumulatorParam
from pyspark.errors import AnalysisException
from pyspark.sql import SparkSession
from pyspark.sql.types import ArrayType, DoubleType, MapType, StringType, StructType

COUNTERS = ["files", "records", "pages", "tags", "refused", "bad_records", "bad_files"]


class Converter:
    """Turns one partition's files into rows, and counts."""

    def __init__(self, options: dict[str, Any], mapping: metasplice.Mapping | None) -> None:
        self.engine = metasplice.Engine(**{**options, "keep_own_tags": True}, mapping=mapping)
        self.classes = mapping.classes if mapping else {}
        self.counts: Counter[str] = Counter()

    def rows(self, path: str) -> Iterator[dict[str, Any]]:
        self.counts["files"] += 1
        for record in self.records(path):
            self.counts["records"] += 1
            url = record.url
            try:
                document = record.page(self.engine._native)
                if document is None:
                    continue
                page, warnings = document
                if row := self.row(page, {"content_type": record.content_type, "url": url}):
                    row["warnings"] = warnings + row["warnings"]
                    yield {"url": url, "warc": path, **row}
            except metasplice.Refusal as refusal:
                self.fault("refused", path, f"{url}: {refusal}")
            except ValueError as error:
                self.fault("bad_records", path, f"{url}: {error}")

    def records(self, path: str) -> Iterator[WarcRecord]:
        """Each sound record. A file counts as bad once, however many gaps it has."""
        is_bad = False
        try:
            filesystem, name = fsspec.url_to_fs(path)
            with filesystem.open(name) as file:
                reader = WarcReader(file, self.engine._native)
                while True:
                    try:
                        yield from reader
                        break
                    except OSError as gap:
                        is_bad = True
                        log(path, str(gap))
        except Exception as error:
            # Each file system has its own errors, and one file must not end the job.
            is_bad = True
            log(path, str(error))
        self.counts["bad_files"] += is_bad

    def row(self, page: bytes, hints: dict[str, Any]) -> dict[str, Any] | None:
        found = self.engine.extract(page, **hints)
        if not found.is_html:
            return None
        tags = grouped(found.tags)
        # What is left without the classes is the page's own tags.
        fields = {
            name: list(map(float, tags.pop(name))) if kind == "number" else tags.pop(name)
            for name, kind in self.classes.items()
            if name in tags
        }
        self.counts.update(pages=1, tags=sum(map(len, tags.values())))
        warnings = [warning.kind for warning in found.warnings]
        return {"tags": tags, "warnings": warnings, "fields": fields}

    def fault(self, counter: str, path: str, message: str) -> None:
        self.counts[counter] += 1
        log(path, message)


def log(path: str, message: str) -> None:
    print(f"metasplice: {path!r}: {message!r}", file=sys.stderr)


def grouped(tags: list[tuple[str, str]]) -> dict[str, list[str]]:
    values: dict[str, list[str]] = {}
    for name, value in tags:
        values.setdefault(name, []).append(value)
    return values


def schema(mapping: metasplice.Mapping | None) -> StructType:
    texts, numbers = ArrayType(StringType()), ArrayType(DoubleType())
    columns = StructType().add("url", StringType()).add("warc", StringType())
    columns.add("tags", MapType(StringType(), texts)).add("warnings", texts)
    if mapping:
        # Dates stay ISO 8601 text: a timestamp would invent a time or a zone for many of them.
        fields = StructType()
        for name, kind in mapping.classes.items():
            fields.add(name, numbers if kind == "number" else texts)
        columns.add("fields", fields)
    return columns


class Counts(AccumulatorParam[Counter[str]]):
    def zero(self, value: Counter[str]) -> Counter[str]:
        return Counter()

    def addInPlace(self, value1: Counter[str], value2: Counter[str]) -> Counter[str]:
        return value1 + value2


def write_parquet(
    spark: SparkSession,
    files: RDD[str],
    output: str,
    options: dict[str, Any],
    mapping: metasplice.Mapping | None,
) -> Counter[str]:
    counts = spark.sparkContext.accumulator(Counter[str](), Counts())

    def convert(partition: Iterable[str]) -> Iterator[dict[str, Any]]:
        converter = Converter(options, mapping)
        for path in partition:
            yield from converter.rows(path)
        counts.add(converter.counts)

    spark.createDataFrame(files.mapPartitions(convert), schema(mapping)).write.parquet(output)
    return counts.value


def read_list(path: str) -> list[str]:
    """Local paths become absolute, since an executor has a working folder of its own."""
    with fsspec.open(path, compression="infer") as file:
        data = file.read()
    text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    lines = filter(None, map(str.strip, text.splitlines()))
    return [line if "://" in line else str(Path(line).absolute()) for line in lines]


def read_mapping(name: str) -> metasplice.Mapping:
    """As for the command, a shipped mapping's name outranks a file's."""
    try:
        return metasplice.Mapping.builtin(name)
    except metasplice.MappingError:
        if name.isalpha() and not Path(name).exists():
            raise
    return metasplice.Mapping.from_toml(Path(name).read_bytes())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("list", help="a text file with one WARC file's path or URL a line")
    parser.add_argument("output", help="the Parquet folder, which must not exist yet")
    parser.add_argument("--map", help="a mapping file, or articles, products or recipes")
    parser.add_argument("--options", default="{}", help="the arguments of Engine, as a JSON object")
    parser.add_argument("--partitions", type=int, help="by default, one for each WARC file")
    args = parser.parse_args()
    try:
        paths, options = read_list(args.list), json.loads(args.options)
        mapping = read_mapping(args.map) if args.map else None
        # A wrong option is reported here, and not by every task.
        metasplice.Engine(**options, mapping=mapping)
    except (OSError, TypeError, ValueError) as error:
        parser.error(str(error))
    if not paths:
        parser.error(f"{args.list} names no WARC file")
    if (args.partitions or 0) < 0:
        parser.error("--partitions must not be negative")

    spark = SparkSession.builder.appName("metasplice").getOrCreate()
    files = spark.sparkContext.parallelize(paths, args.partitions or len(paths))
    try:
        counts = write_parquet(spark, files, args.output, options, mapping)
    except AnalysisException as error:
        if "already exists" not in str(error):
            raise
        parser.error(f"{args.output} exists already")
    finally:
        spark.stop()
    print(json.dumps({name: counts[name] for name in COUNTERS}))
    return int(any(counts[name] for name in ("refused", "bad_records", "bad_files")))


if __name__ == "__main__":
    sys.exit(main())
