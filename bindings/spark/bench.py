"""The job's cost for a page on one core, against that of the first release. Linux only.

Each side has a process and a JVM of its own. They take turns on each file, after a warm-up. The
pages repeat until a file has as many as it should.
"""

import argparse
import gzip
import itertools
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).absolute().parents[2]
RELEASE = "426c2aa"
WARM_UP_PAGES = 2000
HEAD = (
    b"WARC/1.1\r\nWARC-Type: resource\r\nWARC-Target-URI: https://example.com/%d\r\n"
    b"Content-Type: text/html\r\nContent-Length: %d\r\n\r\n"
)


def release():
    """A folder with that commit's job and package, which is built once."""
    folder = ROOT / "bindings/target" / RELEASE
    if not (folder / "site").exists():
        folder.mkdir(parents=True, exist_ok=True)
        files = subprocess.check_output(["git", "-C", ROOT, "archive", RELEASE])
        subprocess.run(["tar", "-xC", folder], input=files, check=True)
        install = [sys.executable, "-m", "pip", "install", "--quiet", "--target", folder / "site"]
        subprocess.run([*install, folder / "bindings/python"], check=True)
    return f"{folder}/site:{folder}/bindings/spark"


def write_warc(path, members, count):
    with open(path, "wb") as file:
        file.writelines(itertools.islice(itertools.cycle(members), count))


def serve():
    """Runs the job for each line of input, and answers with its seconds and pages."""
    import metasplice
    from pyspark.sql import SparkSession
    from warc_to_parquet import write_parquet

    builder = SparkSession.builder.master("local[1]").config("spark.ui.enabled", False)
    spark = builder.config("spark.ui.showConsoleProgress", False).getOrCreate()
    mapping = metasplice.Mapping.builtin("articles")
    for line in sys.stdin:
        warc, output = line.rstrip("\n").split("\t")
        start = time.perf_counter()
        counts = write_parquet(
            spark, spark.sparkContext.parallelize([warc], 1), output, {}, mapping
        )
        print(time.perf_counter() - start, counts["pages"], flush=True)


def start(search_path):
    environment = {
        **os.environ,
        "PYTHONPATH": search_path,
        "PYSPARK_PYTHON": sys.executable,
        "SPARK_LOCAL_IP": "127.0.0.1",
    }
    # As a script, it would find the job beside it before that on the search path.
    code = f"import runpy; runpy.run_path({__file__!r})['serve']()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    return subprocess.Popen([sys.executable, "-c", code], env=environment, cwd="/", **pipes)


def run(side, warc, output, count):
    print(warc, output, sep="\t", file=side.stdin, flush=True)
    seconds, pages = side.stdout.readline().split()
    assert int(pages) == count
    return float(seconds)


def reading(warc, count):
    """The seconds that the job's batches take without Spark."""
    from warc_to_parquet import Converter, read_mapping

    began = time.perf_counter()
    assert sum(map(len, Converter({}, read_mapping("articles")).batches(str(warc)))) == count
    return time.perf_counter() - began


def compare(sides, warc, count, rounds):
    times = {name: [] for name in sides}
    for turn, (name, side) in itertools.product(range(rounds), sides.items()):
        times[name].append(run(side, warc, f"{warc}-{name}-{turn}", count))
    best = {name: min(seconds) for name, seconds in times.items()}
    best["its batches alone"] = reading(warc, count)
    print(f"{count} pages, {warc.stat().st_size / 1e6:.0f} MB, best of {rounds}")
    for name, seconds in best.items():
        print(f"  {name:20} {seconds / count * 1e3:6.2f} ms a page {seconds / best[RELEASE]:6.3f}")
    parquet = sum(path.stat().st_size for path in Path(f"{warc}-today-0").glob("*.parquet"))
    print(f"  Parquet: {parquet / count / 1e3:.1f} KB a page", flush=True)


def measure(pages, counts, rounds, folder):
    paths = {RELEASE: release(), "today": str(ROOT / "bindings/spark")}
    records = (HEAD % (number, len(page)) + page + b"\r\n\r\n" for number, page in enumerate(pages))
    members = [gzip.compress(record, 6) for record in records]
    warc = folder / "warm.warc.gz"
    write_warc(warc, members, WARM_UP_PAGES)

    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    sides = {name: start(path) for name, path in paths.items()}
    for name, side in sides.items():
        run(side, warc, folder / name, WARM_UP_PAGES)
    for count in counts:
        warc = folder / f"{count}.warc.gz"
        write_warc(warc, members, count)
        compare(sides, warc, count, rounds)
    for side in sides.values():
        side.communicate()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, nargs="+", default=[857, 20_000], help="in each file")
    parser.add_argument("--rounds", type=int, default=1)
    args = parser.parse_args()
    source = Path(os.environ.get("METASPLICE_PAGES", ROOT / "corpus"))
    inputs = [path.read_bytes() for path in sorted(source.glob("*.html"))]
    with tempfile.TemporaryDirectory() as scratch:
        measure(inputs, args.pages, args.rounds, Path(scratch))
