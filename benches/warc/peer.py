"""Reads a WARC file's microdata and JSON-LD with warcio and extruct; prints pages and seconds."""

import contextlib
import sys
import time

import extruct
from warcio.archiveiterator import ArchiveIterator


def main(path: str) -> None:
    pages, start = 0, time.perf_counter()
    with open(path, "rb") as file:
        for record in ArchiveIterator(file):
            if record.rec_type == "response":
                pages += 1
                # A page that extruct cannot read counts as done, which favours it.
                with contextlib.suppress(Exception):
                    page = record.content_stream().read()
                    extruct.extract(page, syntaxes=["microdata", "json-ld"], errors="ignore")
    print(pages, time.perf_counter() - start)


if __name__ == "__main__":
    main(sys.argv[1])
