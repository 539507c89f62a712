//! The native methods of the Java kit's `Sim`. Java holds a handle as a `long`, and text as UTF-8.

mod env;
mod torch;

use jni_sys::{jboolean, jclass, jlong};

use self::env::{Bytes, Env};
use crate::forks::{self, Handle};

#[unsafe(no_mangle)]
extern "system" fn Java_tiltyard_Sim_open(env: Env, _: jclass, start: Bytes) -> jboolean {
    forks::open(&env.read(start))
}

#[unsafe(no_mangle)]
extern "system" fn Java_tiltyard_Sim_fork(env: Env, _: jclass, snapshot: Bytes) -> jlong {
    Handle::new(&env.read(snapshot)).map_or(0, to_long)
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_tiltyard_Sim_copy(_: Env, _: jclass, handle: jlong) -> jlong {
    // SAFETY: `Fork` passes only its own live handle, and holds its lock meanwhile.
    to_long(unsafe { &*(handle as *const Handle) }.duplicate())
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_tiltyard_Sim_ask(env: Env, _: jclass, handle: jlong, request: Bytes) -> Bytes {
    // SAFETY: as for `copy`.
    let handle = unsafe { &mut *(handle as *mut Handle) };
    env.write(handle.ask(&env.read(request)).to_bytes())
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_tiltyard_Sim_free(_: Env, _: jclass, handle: jlong) {
    // SAFETY: `Sim` frees a handle once, after its `Fork` has been collected.
    drop(unsafe { Box::from_raw(handle as *mut Handle) });
}

fn to_long(handle: Box<Handle>) -> jlong {
    Box::into_raw(handle) as jlong
}
