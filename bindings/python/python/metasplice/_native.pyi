from collections.abc import Callable
from typing import Any, BinaryIO, Literal, TypeAlias

MappingSource: TypeAlias = tuple[bool, bytes]
Hints: TypeAlias = tuple[str | None, str | None, str | None]

# These are described in src/findings.rs.
Cell: TypeAlias = (
    str
    | bool
    | tuple[Literal["number"], str]
    | tuple[Literal["link"], str, str]
    | tuple[Literal["item"], int]
)
Family: TypeAlias = Literal["microdata", "jsonld"]
ItemRow: TypeAlias = tuple[
    Family, tuple[str, ...], str | None, int, Cell | None, tuple[tuple[str, Cell], ...]
]
ItemTable: TypeAlias = tuple[
    tuple[ItemRow, ...], tuple[int, ...], tuple[tuple[str, int, bool], ...], str
]
MetaRow: TypeAlias = tuple[str, str, int, tuple[tuple[str, str], ...]]
MetadataRow: TypeAlias = tuple[str | None, str | None, str | None, list[MetaRow], str]
WarningRow: TypeAlias = tuple[str, str, int, int, int]
Findings: TypeAlias = tuple[
    list[tuple[str, str]], list[WarningRow], bool, ItemTable | None, MetadataRow | None
]

class Engine:
    def __init__(self, settings: list[tuple[str, str]], mapping: MappingSource | None) -> None: ...
    def inject(self, page: bytes, known: Hints) -> bytes: ...
    def process(self, page: bytes, known: Hints) -> tuple[bytes, Findings]: ...
    def extract(self, page: bytes, known: Hints) -> Findings: ...

class Stream:
    def __init__(self, engine: Engine, known: Hints, injects: bool) -> None: ...
    def write(self, chunk: bytes) -> bytes: ...
    def finish(self) -> bytes: ...
    def abandon(self) -> bytes: ...
    def found(self) -> Findings: ...

class WarcReader:
    def __init__(self, file: BinaryIO, engine: Engine) -> None: ...
    def __iter__(self) -> WarcReader: ...
    def __next__(self) -> WarcRecord: ...

class WarcRecord:
    @property
    def url(self) -> str | None: ...
    @property
    def content_type(self) -> str | None: ...
    def page(self, engine: Engine) -> tuple[bytes, list[str]] | None: ...

def classes(mapping: MappingSource) -> list[tuple[str, str]]: ...
def extruct(
    engine: Engine,
    page: bytes,
    known: Hints,
    syntaxes: list[str],
    resolve: Callable[[str], str] | None,
    schema_context: str | None,
) -> tuple[dict[str, list[Any]], list[WarningRow]]: ...
