//! The command's WARC reader, so that the Spark job finds the same pages and the same faults.

use std::io::{self, Read, Seek, SeekFrom};

use metasplice::warc::{
    Crawl, DecodeError, Document, OneThread, Payload, Record, Seekable, Settings, Sizes, text_of,
};
use metasplice::{Hints, Limit};
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::{Engine, Refusal, exception};

/// The records of a WARC, WACZ or ARC file. Raises `OSError` for each gap, and can go on after it.
#[pyclass(module = "metasplice._native")]
pub struct WarcReader(Crawl<'static, OneThread>);

#[pymethods]
impl WarcReader {
    #[new]
    fn new(file: Bound<'_, PyAny>, engine: &Engine) -> Self {
        let max_payload = engine.0.options().limits.max_held_bytes;
        let settings = Settings { max_payload, is_for_copying: false, sizes: Sizes::USUAL };
        let handle = || File(file.clone().unbind());
        let is_seekable = file.call_method0("seekable").and_then(|answer| answer.is_truthy());
        let seekable =
            is_seekable.unwrap_or(false).then(|| Box::new(handle()) as Box<dyn Seekable>);
        Self(Crawl::new(handle(), seekable, &OneThread, settings))
    }

    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self) -> PyResult<Option<WarcRecord>> {
        let record = self.0.next().transpose();
        Ok(record.map_err(|damage| PyOSError::new_err(damage.to_string()))?.map(WarcRecord))
    }
}

type Page<'py> = (Bound<'py, PyBytes>, Vec<&'static str>);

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
        Payload::of(&self.0)?.content_type().as_deref().map(text_of)
    }

    /// The decoded document and the kinds of its warnings, or `None` if it is clear that it is no
    /// page. Raises `Refusal` if it is too long, and `ValueError` if it does not decode.
    fn page<'py>(&self, py: Python<'py>, engine: &Engine) -> PyResult<Option<Page<'py>>> {
        let Some(payload) = Payload::of(&self.0) else { return Ok(None) };
        let content_type = payload.content_type().as_deref().map(text_of);
        let hints = Hints::default().content_type(content_type.as_deref());
        let page = metasplice_bindings::run(&engine.0, |engine| Ok(payload.page(engine, hints)));
        let page = page.map_err(exception)?.transpose().map_err(|error| match error {
            DecodeError::TooLarge(limit) => {
                Refusal::new_err((error.to_string(), Limit::HeldBytes.name(), limit))
            }
            DecodeError::Undecodable(_) => PyValueError::new_err(error.to_string()),
        })?;
        Ok(page.map(|Document { bytes, ends_early }| {
            (PyBytes::new(py, &bytes), Vec::from_iter(ends_early.then_some(Document::ENDS_EARLY.0)))
        }))
    }
}

/// A Python object with a `read` method, and maybe with `seek`.
struct File(Py<PyAny>);

impl Read for File {
    fn read(&mut self, to: &mut [u8]) -> io::Result<usize> {
        Python::attach(|py| {
            let bytes = self.0.call_method1(py, "read", (to.len(),))?;
            bytes.extract::<&[u8]>(py).map_err(PyErr::from)?.read(to)
        })
    }
}

impl Seek for File {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let (offset, whence) = match to {
            SeekFrom::Start(offset) => (i128::from(offset), 0),
            SeekFrom::Current(offset) => (offset.into(), 1),
            SeekFrom::End(offset) => (offset.into(), 2),
        };
        Python::attach(|py| {
            self.0.call_method1(py, "seek", (offset, whence))?;
            Ok(self.0.call_method0(py, "tell")?.extract(py)?)
        })
    }
}
