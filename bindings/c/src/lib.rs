//! The C API. Its documentation comments become those of `include/metasplice.h`.
//!
//! A pointer that may be null is an `Option` of a reference or a `Box`, which has the same ABI.

#![expect(non_camel_case_types, reason = "the names are the header's")]

mod arguments;
mod engine;
mod error;
mod extraction;
mod memory;
mod options;
mod stream;

use std::ffi::c_char;

/// The library's version, such as "0.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn metasplice_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
