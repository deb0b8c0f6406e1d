//! An extraction as tuples. Items refer to each other by number, so nothing here is deep.

use metasplice::{Extraction, Family, Item, Items, Meta, Metadata, Tags, Value, Warning};
use metasplice_bindings::Numbering;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};
use pyo3::{IntoPyObjectExt, intern};

type Tuple<'py> = PyResult<Bound<'py, PyTuple>>;

/// Tags, their families, warnings, whether it is HTML, its encoding, items, metadata, documents and
/// the explanation.
pub fn findings<'py>(py: Python<'py>, found: Extraction<'_>) -> Tuple<'py> {
    let family = |family| match family {
        Family::Microdata => intern!(py, "microdata"),
        _ => intern!(py, "jsonld"),
    };
    let families = PyTuple::new(py, found.tags().map(|tag| tag.family().map(family)))?;
    let documents = found.documents().map(|it| Ok((it.id(), tags(py, it.tags())?)));
    let documents = tuple(py, documents)?;
    let items = found.items().map(|items| item_table(py, items)).transpose()?;
    let metadata = found.metadata().map(|metadata| metadata_row(py, metadata)).transpose()?;
    let (tags, warnings) = (tags(py, found.tags())?, warnings(py, found)?);
    let (is_html, encoding, explanation) = (found.is_html(), found.encoding(), found.explanation());
    (tags, families, warnings, is_html, encoding, items, metadata, documents, explanation)
        .into_pyobject(py)
}

fn tags<'py>(py: Python<'py>, tags: Tags<'_>) -> PyResult<Bound<'py, PyList>> {
    PyList::new(py, tags.map(|tag| (tag.name(), tag.value())))
}

pub fn warnings<'py>(py: Python<'py>, found: Extraction<'_>) -> PyResult<Bound<'py, PyList>> {
    let fields = |w: &Warning| (w.kind().name(), w.to_string(), w.offset(), w.line(), w.column());
    PyList::new(py, found.warnings().iter().map(fields))
}

/// A row for each item, the numbers of the top-level ones, the blocks, and the JSON.
fn item_table<'py>(py: Python<'py>, items: Items<'_>) -> Tuple<'py> {
    let numbering = Numbering::new(items);
    let rows = tuple(py, items.all().map(|item| item_row(py, item, &numbering)))?;
    let top_level = PyTuple::new(py, items.top_level().map(|item| numbering.of(item)))?;
    let blocks = items.blocks().map(|block| (block.text(), block.offset(), block.is_repaired()));
    (rows, top_level, PyTuple::new(py, blocks)?, items.to_json()).into_pyobject(py)
}

fn item_row<'py, 'a>(py: Python<'py>, item: Item<'a>, numbering: &Numbering<'a>) -> Tuple<'py> {
    let cell = |value| match value {
        Value::Boolean(is_true) => is_true.into_bound_py_any(py),
        Value::Number(digits) => (intern!(py, "number"), digits).into_bound_py_any(py),
        Value::Link { url, label, .. } => (intern!(py, "link"), url, label).into_bound_py_any(py),
        Value::Item(item) => (intern!(py, "item"), numbering.of(item)).into_bound_py_any(py),
        text => text.as_str().unwrap_or_default().into_bound_py_any(py),
    };
    let types = tuple(py, item.types().map(Ok))?;
    let value = item.value().map(cell).transpose()?;
    let properties = tuple(py, item.properties().map(|it| Ok((it.name(), cell(it.value())?))))?;
    (item.family().name(), types, item.id(), item.offset(), value, properties).into_pyobject(py)
}

fn metadata_row<'py>(py: Python<'py>, metadata: Metadata<'_>) -> Tuple<'py> {
    // A tag with many names has its attributes once.
    let all = Vec::from_iter(metadata.meta());
    let rows = PyList::empty(py);
    for names in all.chunk_by(|one: &Meta<'_>, next| one.offset() == next.offset()) {
        let attributes = tuple(py, names[0].attributes().map(Ok))?;
        for meta in names {
            rows.append((meta.name(), meta.value(), meta.offset(), &attributes))?;
        }
    }
    (metadata.title(), metadata.lang(), metadata.canonical(), rows, metadata.to_json())
        .into_pyobject(py)
}

fn tuple<'py, T: IntoPyObject<'py>>(
    py: Python<'py>,
    elements: impl Iterator<Item = PyResult<T>>,
) -> Tuple<'py> {
    PyTuple::new(py, elements.collect::<PyResult<Vec<_>>>()?)
}
