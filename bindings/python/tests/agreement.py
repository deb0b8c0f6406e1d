"""How often metasplice.extruct gives what extruct gives, on the .html files of a folder."""

import sys
from collections import Counter
from pathlib import Path
from unittest import mock

import extruct
import metasplice.extruct
from recipe_scrapers import _schemaorg

FIELDS = ["title", "author", "ingredients", "instructions", "total_time"]
ARGUMENTS = {
    "base_url": "https://example.com/a/b",
    "syntaxes": metasplice.extruct.SYNTAXES,
    "errors": "ignore",
}


def without_space(value):
    if isinstance(value, dict):
        return {key: without_space(each) for key, each in value.items()}
    if isinstance(value, list):
        return [without_space(each) for each in value]
    return "".join(value.split()) if isinstance(value, str) else value


def attempt(call):
    try:
        return call()
    except Exception:
        return None


def recipe(page, module):
    """The fields that recipe-scrapers reads through this module, if it finds a recipe."""
    with mock.patch.object(_schemaorg, "extruct", module):
        schema = attempt(lambda: _schemaorg.SchemaOrg(page))
    if not schema or not schema.data:
        return None
    return {field: attempt(getattr(schema, field)) for field in FIELDS}


def pairs(page):
    """A row's name, extruct's result and ours."""
    for uniform in False, True:
        ours = metasplice.extruct.extract(page, uniform=uniform, **ARGUMENTS)
        for syntax, theirs in extruct.extract(page, uniform=uniform, **ARGUMENTS).items():
            yield syntax + ", uniform" * uniform, theirs, ours.get(syntax)
            if syntax == "microdata" and not uniform:
                yield "microdata, space aside", without_space(theirs), without_space(ours[syntax])
    text = page.decode(errors="replace")
    if theirs := recipe(text, extruct):
        yield "SchemaOrg", without_space(theirs), without_space(recipe(text, metasplice.extruct))


def main(folder):
    pages, equal, filled, filled_equal = Counter(), Counter(), Counter(), Counter()
    for path in sorted(Path(folder).glob("*.html")):
        for row, theirs, ours in pairs(path.read_bytes()):
            pages[row] += 1
            equal[row] += theirs == ours
            filled[row] += bool(theirs)
            filled_equal[row] += bool(theirs) and theirs == ours
    for row, count in sorted(pages.items()):
        print(
            f"{row:24} {equal[row]:4} of {count:4} {equal[row] / count:6.1%};"
            f" where extruct's is not empty, {filled_equal[row]} of {filled[row]}"
        )


if __name__ == "__main__":
    main(sys.argv[1])
