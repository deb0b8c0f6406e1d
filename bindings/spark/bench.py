"""The job's cost for a page on one core, and its parts. Linux only."""

import gzip
import os
import sys
import tempfile
import time
from pathlib import Path

import metasplice
from pyspark.sql import SparkSession
from warc_to_parquet import Converter, write_parquet

HEAD = (
    b"WARC/1.1\r\nWARC-Type: resource\r\nWARC-Target-URI: https://example.com/%d\r\n"
    b"Content-Type: text/html\r\nContent-Length: %d\r\n\r\n"
)


def measure(pages, folder):
    warc = f"{folder}/pages.warc.gz"
    with open(warc, "wb") as file:
        for number, page in enumerate(pages):
            file.write(gzip.compress(HEAD % (number, len(page)) + page + b"\r\n\r\n", 6))

    spark = SparkSession.builder.master("local[1]").config("spark.ui.enabled", False).getOrCreate()
    files, mapping = (
        spark.sparkContext.parallelize([warc], 1),
        metasplice.Mapping.builtin("articles"),
    )
    outputs = (f"{folder}/{number}" for number in range(2))
    engine = Converter({}, mapping).engine
    stages = {
        "read and decompress": lambda: sum(1 for _ in Converter({}, None).records(warc)),
        "the engine": lambda: sum(engine.extract(page) is not None for page in pages),
        "the whole job": lambda: write_parquet(spark, files, next(outputs), {}, mapping)["pages"],
    }
    for name, stage in stages.items():
        stage()  # Warms up.
        start = time.perf_counter()
        assert stage() == len(pages)
        print(f"{name:24} {(time.perf_counter() - start) / len(pages) * 1e3:6.2f} ms a page")
    parquet = sum(path.stat().st_size for path in Path(folder, "1").glob("*.parquet"))
    sizes = {"HTML": sum(map(len, pages)), "WARC": os.path.getsize(warc), "Parquet": parquet}
    for name, size in sizes.items():
        print(f"{name:24} {size / len(pages) / 1e3:6.1f} KB a page")


if __name__ == "__main__":
    here = Path(__file__).absolute().parent
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    os.environ.update(
        PYSPARK_PYTHON=sys.executable, PYTHONPATH=str(here), SPARK_LOCAL_IP="127.0.0.1"
    )
    source = Path(os.environ.get("METASPLICE_PAGES", here.parents[1] / "corpus"))
    with tempfile.TemporaryDirectory() as scratch:
        measure([path.read_bytes() for path in sorted(source.glob("*.html"))], scratch)
