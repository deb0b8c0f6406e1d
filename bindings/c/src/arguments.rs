//! Reads what C passes, and writes what it gets back.

use std::borrow::Cow;
use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;
use std::{ptr, slice};

use metasplice::Hints;
use metasplice_bindings::charset_label;

use crate::error::Error;

/// What a crawler knows about a page besides its bytes. Any part may be NULL, and so may the whole.
/// Start from `{0}`, or name the fields in an initializer.
#[repr(C)]
pub struct metasplice_hints {
    /// The HTTP Content-Type, with its parameters. Only HTML and XHTML are converted.
    pub content_type: *const c_char,
    /// An encoding label, which outranks the content type's and the page's own.
    pub charset: *const c_char,
    /// An encoding label for a page that is not UTF-8 and declares nothing.
    pub fallback_charset: *const c_char,
    /// The page's address, which relative URLs are resolved against.
    pub url: *const c_char,
    /// Room for the hints of later releases. Each must be NULL.
    pub reserved: [*const c_char; 4],
}

/// Each part of the hints must be as [`text`] needs it.
pub unsafe fn with_hints<T>(
    hints: Option<&metasplice_hints>,
    job: impl FnOnce(Hints<'_>) -> T,
) -> Result<T, Error> {
    if hints.is_some_and(|hints| hints.reserved.iter().any(|hint| !hint.is_null())) {
        return Err(Error::Call("the hints' reserved fields are not NULL".into()));
    }
    let parts = hints
        .map_or([ptr::null(); 4], |it| [it.content_type, it.charset, it.fallback_charset, it.url]);
    // SAFETY: as above.
    let [content_type, charset, fallback, url] = parts.map(|part| unsafe { text(part) });
    let [charset, fallback] = [charset, fallback].map(|name| name.as_deref().map(charset_label));
    let hints = Hints::default().content_type(content_type.as_deref()).url(url.as_deref());
    Ok(job(hints.charset(charset.as_deref()).fallback_charset(fallback.as_deref())))
}

/// `text` must be null, or end with a NUL and last for `'a`. A header may be in any encoding.
pub unsafe fn text<'a>(text: *const c_char) -> Option<Cow<'a, str>> {
    // SAFETY: as above.
    (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }.to_string_lossy())
}

/// `start` must be null, or have `len` bytes that last for `'a`.
pub unsafe fn bytes<'a>(start: *const u8, len: usize, name: &str) -> Result<&'a [u8], Error> {
    if len == 0 {
        return Ok(&[]);
    }
    if isize::try_from(len).is_err() {
        return Err(Error::Call(format!("the length of {name} is negative")));
    }
    // SAFETY: as above.
    required((!start.is_null()).then(|| unsafe { slice::from_raw_parts(start, len) }), name)
}

pub fn required<T>(argument: Option<T>, name: &str) -> Result<T, Error> {
    argument.ok_or_else(|| Error::Call(format!("{name} is NULL")))
}

/// The place for a handle, which is null until the call has succeeded.
pub fn cleared<T>(place: Option<&mut MaybeUninit<*mut T>>) -> Option<&mut *mut T> {
    place.map(|place| place.write(ptr::null_mut()))
}
