"""Turns a page's microdata and JSON-LD into <meta> tags, leaving every other byte as it was.

>>> page = b"<head></head><p itemscope itemtype=Book><b itemprop=name>Emma</b>"
>>> extract(page).tags
[('microdata.schema-org.Book.name', 'Emma')]
>>> inject(page)[:62]
b'<head><meta name="microdata.schema-org.Book.name" content="Emm'

`inject` and `extract` are the methods of an `Engine` with the default options.
"""

from ._chunked import Extractor, Injector
from ._engine import Engine
from ._items import Item, Items, JsonLdBlock, Link, Number, Property, Value
from ._mapping import Mapping, MappingError
from ._metadata import Meta, Metadata
from ._results import Extraction, Refusal, Spliced, Warning

__all__ = [
    "Engine",
    "Extraction",
    "Extractor",
    "Injector",
    "Item",
    "Items",
    "JsonLdBlock",
    "Link",
    "Mapping",
    "MappingError",
    "Meta",
    "Metadata",
    "Number",
    "Property",
    "Refusal",
    "Spliced",
    "Value",
    "Warning",
    "extract",
    "inject",
]

_default = Engine()
inject = _default.inject
extract = _default.extract
