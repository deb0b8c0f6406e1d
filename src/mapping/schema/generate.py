"""Writes vocabulary.txt from a release of schema.org's vocabulary, in N-Triples or N-Quads.

python3 generate.py schemaorg-current-http.nt > vocabulary.txt
"""

import re
import sys
from collections import defaultdict
from pathlib import Path

TERM = r"<https?://schema\.org/(\w+)>"
STATEMENT = re.compile(rf"{TERM} <[^>]*#(subClassOf|type)> {TERM}")
PREFACE = """\
# Written by generate.py from schema.org's vocabulary, by the Schema.org Community Group and its
# sponsors: https://schema.org/docs/developers.html
# This list is under CC BY-SA 3.0: https://creativecommons.org/licenses/by-sa/3.0/
# A line has a type, its parents, and after = the members that it has as an enumeration.
"""


def main(path: str) -> None:
    parents: dict[str, set[str]] = defaultdict(set)
    members: dict[str, set[str]] = defaultdict(set)
    for line in Path(path).read_text(encoding="utf-8").splitlines():
        if statement := STATEMENT.match(line):
            term, relation, other = statement.groups()
            if relation == "subClassOf":
                parents[term].add(other)
            elif other != "DataType":
                members[other].add(term)
    print(PREFACE, end="")
    for name in sorted(set(parents).union(members, *parents.values()), key=str.lower):
        listed = ["=", *sorted(members[name])] if members[name] else []
        print(name, *sorted(parents[name]), *listed)


if __name__ == "__main__":
    main(sys.argv[1])
