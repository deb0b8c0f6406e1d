"""The binding against extruct, in turns on one thread. The best round counts."""

import logging
import sys
import time
from pathlib import Path

import extruct
import metasplice

ROUNDS = 4


def with_extruct(page):
    # Only the two syntaxes that we read. A page that extruct fails on still counts for it.
    found = extruct.extract(page, syntaxes=["microdata", "json-ld"], errors="ignore")
    return sum(map(len, found.values()))


# Each gives a count of what it found.
CONTESTANTS = {
    "extruct": with_extruct,
    "metasplice.extract": lambda page: len(metasplice.extract(page).tags),
    "metasplice.inject": lambda page: len(metasplice.inject(page)) - len(page),
}


def main(folder):
    logging.disable()
    pages = [path.read_bytes() for path in sorted(Path(folder).glob("*.html"))]
    megabytes = sum(map(len, pages)) / 1e6
    best = dict.fromkeys(CONTESTANTS, 0.0)
    for _ in range(ROUNDS):
        for name, contestant in CONTESTANTS.items():
            start = time.perf_counter()
            found = sum(map(contestant, pages))
            best[name] = max(best[name], megabytes / (time.perf_counter() - start))
            assert found > 0, f"{name} found nothing in {folder}"
    print(f"{len(pages)} pages, {megabytes:.1f} MB, best of {ROUNDS}")
    for name, rate in best.items():
        print(f"{name:20} {rate:7.0f} MB/s {rate / best['extruct']:6.1f}x")


if __name__ == "__main__":
    main(sys.argv[1])
