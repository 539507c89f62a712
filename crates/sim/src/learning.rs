//! The C interface for learning: environments, and a fork's observation. Handles are as in [`c`](crate::c).

use std::ffi::{CStr, c_char};
use std::slice;

use tiltyard_core::Step;

use crate::{environments, forks};

/// The caller's arrays for one seat, of the sizes that its spaces give.
///
/// Each pointer leads to that many values, which nothing else uses during a call. The mask's bytes are 0 or 1.
#[repr(C)]
pub struct Arrays {
    numbers: *mut f32,
    number_count: usize,
    mask: *mut bool,
    mask_count: usize,
    choice: *const usize,
    choice_count: usize,
}

impl Arrays {
    /// The observation, the mask and the choice.
    ///
    /// # Safety
    /// The fields are as the type describes.
    unsafe fn slices(&mut self) -> (&mut [f32], &mut [bool], &[usize]) {
        // SAFETY: the caller promises it.
        unsafe {
            (
                slice::from_raw_parts_mut(self.numbers, self.number_count),
                slice::from_raw_parts_mut(self.mask, self.mask_count),
                slice::from_raw_parts(self.choice, self.choice_count),
            )
        }
    }
}

/// A [`Step`], and the seat that chooses next, or -1 once the episode is over.
#[repr(C)]
pub struct Stepped {
    rewards: [f64; 2],
    seat: i32,
    illegal: bool,
    pending: bool,
}

/// Fills the arrays for the seat whose view the fork shows.
///
/// # Safety
/// `arrays` is as its type describes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tiltyard_observe(handle: &forks::Handle, arrays: &mut Arrays) {
    // SAFETY: the caller promises it.
    let (numbers, mask, _) = unsafe { arrays.slices() };
    handle.observe(numbers, mask);
}

/// An environment that is yet to be opened.
#[unsafe(no_mangle)]
pub extern "C" fn tiltyard_env_new() -> Box<environments::Handle> {
    Box::default()
}

/// See [`environments::Handle::ask`]. The reply lasts until the next request.
///
/// # Safety
/// `request` is a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tiltyard_env_ask(
    handle: &mut environments::Handle,
    request: *const c_char,
) -> *const c_char {
    // SAFETY: the caller promises it.
    handle.ask(unsafe { CStr::from_ptr(request) }.to_bytes()).as_ptr()
}

/// Fills the arrays for seat 0 or 1.
///
/// # Safety
/// `arrays` is as its type describes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tiltyard_env_observe(
    handle: &mut environments::Handle,
    seat: u32,
    arrays: &mut Arrays,
) {
    // SAFETY: the caller promises it.
    let (numbers, mask, _) = unsafe { arrays.slices() };
    if let Some(episode) = handle.episode() {
        episode.observe(seat as usize, numbers, mask);
    }
}

/// Makes the choice that the arrays hold, for the seat that chooses next.
///
/// # Safety
/// `arrays` is as its type describes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tiltyard_env_step(
    handle: &mut environments::Handle,
    arrays: &mut Arrays,
) -> Stepped {
    // SAFETY: the caller promises it.
    let (.., choice) = unsafe { arrays.slices() };
    let stepped = handle.episode().map(|episode| (episode.step(choice), episode.seat()));
    let (Step { rewards, illegal, pending }, seat) = stepped.unwrap_or_default();
    Stepped { rewards, seat: seat.map_or(-1, |seat| seat as i32), illegal, pending }
}

/// Frees an environment. Null is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn tiltyard_env_free(_handle: Option<Box<environments::Handle>>) {}
