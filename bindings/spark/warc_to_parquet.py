"""A Spark job: reads WARC files, and writes each HTML page's URL, tags and fields to Parquet."""

from __future__ import annotations

import argparse
import gzip
import io
import json
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import fsspec
import metasplice
import urllib3
from pyspark import RDD, AccumulatorParam
from pyspark.sql import SparkSession
from pyspark.sql.types import ArrayType, DoubleType, MapType, StringType, StructType
from warcio.archiveiterator import WARCIterator
from warcio.bufferedreaders import ChunkedDataReader
from warcio.statusandheaders import StatusAndHeadersParser

COUNTERS = ["files", "records", "pages", "tags", "refused", "bad_records", "bad_files"]
# Real responses have one or two, and each may cost as much as the limit.
MAX_CODINGS = 4
HTTP_HEAD = StatusAndHeadersParser(["HTTP/"], verify=False)


class BadRecord(Exception):
    """A record's payload cannot be decoded. The records after it can still be read."""


class Converter:
    """Turns one partition's files into rows, and counts."""

    def __init__(self, options: dict[str, Any], mapping: metasplice.Mapping | None) -> None:
        self.engine = metasplice.Engine(**{**options, "keep_own_tags": True}, mapping=mapping)
        self.classes = mapping.classes if mapping else {}
        self.max_page_bytes: int = options.get("max_held_bytes") or 64 << 20
        self.counts: Counter[str] = Counter()

    def rows(self, path: str) -> Iterator[dict[str, Any]]:
        self.counts["files"] += 1
        for record, body in self.records(path):
            self.counts["records"] += 1
            url = record.rec_headers.get_header("WARC-Target-URI")
            hints = {"content_type": content_type(record), "url": url}
            # Asking first spares images and the like their decoding.
            if not holds_document(record) or not self.engine.extract(b"", **hints).is_html:
                continue
            try:
                page = decode(record, body, self.max_page_bytes + 1)
                if max(len(body), len(page)) > self.max_page_bytes:
                    self.fault("refused", path, f"{url}: too long; raise max_held_bytes")
                elif row := self.row(page, hints):
                    yield {"url": url, "warc": path, **row}
            except metasplice.Refusal as refusal:
                self.fault("refused", path, f"{url}: {refusal}")
            except BadRecord as error:
                self.fault("bad_records", path, f"{url}: {error}")

    def records(self, path: str) -> Iterator[tuple[Any, bytes]]:
        """Each whole record before any damage, with its body up to one byte past the limit."""
        filesystem, name = fsspec.url_to_fs(path)
        try:
            with filesystem.open(name) as file:
                for record in WARCIterator(Uncompressed(file)):
                    skip_interim_responses(record)
                    body = record.raw_stream.read(self.max_page_bytes + 1)
                    while record.raw_stream.read(1 << 20):
                        pass
                    if record.length is None or record.raw_stream.limit > 0:
                        raise EOFError("a record is cut off")
                    yield record, body
        except Exception as error:
            # Each file system and decoder has its own errors, and one file must not end the job.
            self.fault("bad_files", path, str(error))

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
        print(f"metasplice: {path!r}: {message!r}", file=sys.stderr)


class Uncompressed:
    """A file, gzip or plain, that raises at damage. warcio would stop there without an error."""

    def __init__(self, file: Any) -> None:
        is_gzip = file.read(2) == b"\x1f\x8b"
        file.seek(0)
        # `read1` never reads on into the next member, so it gives all that is before the damage.
        self._read = gzip.GzipFile(fileobj=file).read1 if is_gzip else file.read

    def read(self, size: int) -> bytes:
        try:
            return self._read(size)
        except EOFError as error:
            raise OSError("the gzip data is cut off") from error


def skip_interim_responses(record: Any) -> None:
    """One such as 103 Early Hints stands before the real response."""
    while record.rec_type == "response" and status(record).startswith("1"):
        stream = record.raw_stream
        record.http_headers = HTTP_HEAD.parse(stream) if stream.limit else None


def status(record: Any) -> str:
    return str(record.http_headers.get_statuscode()) if record.http_headers else ""


def holds_document(record: Any) -> bool:
    if record.rec_headers.get_header("WARC-Segment-Number"):
        return False
    if record.rec_type == "response" and record.http_headers:
        return status(record) not in ("204", "206", "304")
    return bool(record.rec_type == "resource")


def content_type(record: Any) -> str | None:
    """What the server said, or else what the crawler found."""
    declared: str | None = (record.http_headers or record.rec_headers).get_header("Content-Type")
    return declared or record.rec_headers.get_header("WARC-Identified-Payload-Type")


def decode(record: Any, body: bytes, max_bytes: int) -> bytes:
    """Undoes chunking and compression, unless the crawler did so and kept the header."""
    if not record.http_headers:
        return body
    for coding in reversed(codings(record.http_headers.headers)):
        body = undo(coding, body, max_bytes)
    return body


def codings(headers: list[tuple[str, str]]) -> list[str]:
    """In the order in which they were applied."""
    listed = (
        coding.strip().lower()
        for wanted in ("content-encoding", "transfer-encoding")
        for name, value in headers
        if name.lower() == wanted
        for coding in value.split(",")
    )
    found = [coding for coding in listed if coding not in ("", "identity", "none")]
    if len(found) > MAX_CODINGS:
        raise BadRecord(f"more than {MAX_CODINGS} codings")
    return found


def undo(coding: str, body: bytes, max_bytes: int) -> bytes:
    # A body that is past the limit stays so, and is refused.
    if not 0 < len(body) < max_bytes:
        return body
    if coding == "chunked":
        return bytes(ChunkedDataReader(io.BytesIO(body)).read())
    try:
        if coding not in urllib3.HTTPResponse.CONTENT_DECODERS:
            raise urllib3.exceptions.DecodeError
        headers = {"Content-Encoding": coding}
        response = urllib3.HTTPResponse(io.BytesIO(body), headers, preload_content=False)
        return response.read(max_bytes)
    except urllib3.exceptions.DecodeError as error:
        if body.removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"<"):
            return body
        raise BadRecord(f"cannot undo the coding {coding}") from error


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

    spark = SparkSession.builder.appName("metasplice").getOrCreate()
    files = spark.sparkContext.parallelize(paths, args.partitions or len(paths))
    counts = write_parquet(spark, files, args.output, options, mapping)
    spark.stop()
    print(json.dumps({name: counts[name] for name in COUNTERS}))
    return int(any(counts[name] for name in ("refused", "bad_records", "bad_files")))


if __name__ == "__main__":
    sys.exit(main())
