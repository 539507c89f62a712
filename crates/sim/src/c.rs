//! The C interface. A handle is used by one thread at a time, and not after it is freed.

use std::ffi::{CStr, c_char};

use crate::forks::{self, Handle};

/// See [`forks::open`].
///
/// # Safety
/// `start` is a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tiltyard_open(start: *const c_char) -> bool {
    // SAFETY: the caller promises it.
    forks::open(unsafe { CStr::from_ptr(start) }.to_bytes())
}

/// A new fork, or null.
///
/// # Safety
/// `snapshot` is a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tiltyard_fork(snapshot: *const c_char) -> Option<Box<Handle>> {
    // SAFETY: the caller promises it.
    Handle::new(unsafe { CStr::from_ptr(snapshot) }.to_bytes())
}

/// A copy, with chance of its own.
#[unsafe(no_mangle)]
pub extern "C" fn tiltyard_clone(handle: &Handle) -> Box<Handle> {
    handle.duplicate()
}

/// See [`Handle::ask`]. The reply lasts until the handle's next use.
///
/// # Safety
/// `request` is a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tiltyard_ask(handle: &mut Handle, request: *const c_char) -> *const c_char {
    // SAFETY: the caller promises it.
    handle.ask(unsafe { CStr::from_ptr(request) }.to_bytes()).as_ptr()
}

/// Frees a fork. Null is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn tiltyard_free(_handle: Option<Box<Handle>>) {}
