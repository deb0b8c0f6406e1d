//! The command's WARC reader, so that the Spark job finds the same pages and the same faults.

use std::io::{self, Chain, Cursor, Read};

use metasplice::warc::{
    Blocks, DecodeError, GZIP_MAGIC, OneThread, Payload, Reader, Record, Sizes, text_of,
};
use metasplice::{Hints, Limit};
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::{Engine, Refusal, exception};

/// The records of a binary file, plain or gzip. Raises `OSError` after the last before any damage.
#[pyclass(module = "metasplice._native")]
pub struct WarcReader(Reader<'static, Chain<Cursor<Vec<u8>>, File>, OneThread>);

#[pymethods]
impl WarcReader {
    #[new]
    fn new(file: Py<PyAny>, engine: &Engine) -> PyResult<Self> {
        let (mut file, mut start) = (File(file), Vec::new());
        file.by_ref().take(GZIP_MAGIC.len() as u64).read_to_end(&mut start)?;
        let is_gzip = start == GZIP_MAGIC;
        let blocks = Blocks::new(Cursor::new(start).chain(file), is_gzip, &OneThread, Sizes::USUAL);
        Ok(Self(Reader::new(blocks, engine.0.options().limits.max_held_bytes, false)))
    }

    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self) -> PyResult<Option<WarcRecord>> {
        let record = self.0.next().transpose();
        Ok(record.map_err(|damage| PyOSError::new_err(damage.to_string()))?.map(WarcRecord))
    }
}

#[pyclass(frozen, module = "metasplice._native")]
pub struct WarcRecord(Record);

#[pymethods]
impl WarcRecord {
    #[getter]
    fn url(&self) -> Option<String> {
        self.0.url().map(text_of)
    }

    #[getter]
    fn content_type(&self) -> Option<String> {
        Payload::of(&self.0)?.content_type().map(text_of)
    }

    /// The decoded document, or `None` if it is clear that it is no page. Raises `Refusal` if it is
    /// too long, and `ValueError` if it does not decode.
    fn page<'py>(&self, py: Python<'py>, engine: &Engine) -> PyResult<Option<Bound<'py, PyBytes>>> {
        let Some(payload) = Payload::of(&self.0) else { return Ok(None) };
        let content_type = payload.content_type().map(text_of);
        let hints = Hints::default().content_type(content_type.as_deref());
        let page = engine.0.run(|engine| Ok(payload.page(engine, hints)));
        let page = page.map_err(exception)?.transpose().map_err(|error| match error {
            DecodeError::TooLarge(limit) => {
                Refusal::new_err((error.to_string(), Limit::HeldBytes.name(), limit))
            }
            DecodeError::Undecodable(_) => PyValueError::new_err(error.to_string()),
        })?;
        Ok(page.map(|page| PyBytes::new(py, &page)))
    }
}

/// A Python object with a `read` method.
struct File(Py<PyAny>);

impl Read for File {
    fn read(&mut self, to: &mut [u8]) -> io::Result<usize> {
        Python::attach(|py| {
            let bytes = self.0.call_method1(py, "read", (to.len(),))?;
            bytes.extract::<&[u8]>(py).map_err(PyErr::from)?.read(to)
        })
    }
}
