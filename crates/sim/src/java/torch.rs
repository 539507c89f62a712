//! The native methods of `TorchState`, on which Torch the Flag's course API stands.
//!
//! Its agents fork by the thousand, which is too often for JSON or for handles. So a state is a
//! `float[]` that Java copies, reads and collects, and that only these calls change.

use std::sync::LazyLock;

use jni_sys::{jboolean, jclass, jfloat, jint};
use tiltyard_torch::{Command, Packed, Point, Setup, State, Terrain, Verb};

use super::env::{Bytes, Env, Floats};
use crate::forks;

static TERRAIN: LazyLock<Option<Terrain>> =
    LazyLock::new(|| Some(serde_json::from_str::<Setup>(forks::setup()?).ok()?.terrain));

#[unsafe(no_mangle)]
extern "system" fn Java_tiltyard_TorchState_size(_: Env, _: jclass) -> jint {
    Packed::SIZE as jint
}

#[unsafe(no_mangle)]
extern "system" fn Java_tiltyard_TorchState_terrainFile(env: Env, _: jclass) -> Bytes {
    env.write(&TERRAIN.as_ref().map(Terrain::to_png).unwrap_or_default())
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_tiltyard_TorchState_start(env: Env, _: jclass, state: Floats) {
    // SAFETY: `TorchState` makes every array of `size()`.
    unsafe { env.change(state, |state| Packed(state).set(&State::start())) };
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_tiltyard_TorchState_read(env: Env, _: jclass, state: Floats, snapshot: Bytes) {
    if let Ok(snapshot) = serde_json::from_slice(&env.read(snapshot)) {
        // SAFETY: as for `start`.
        unsafe { env.change(state, |state| Packed(state).set(&snapshot)) };
    }
}

/// Whether the command changed anything.
#[unsafe(no_mangle)]
unsafe extern "system" fn Java_tiltyard_TorchState_command(
    env: Env,
    _: jclass,
    state: Floats,
    is_throw: jboolean,
    side: jint,
    sprite: jint,
    x: jfloat,
    y: jfloat,
) -> jboolean {
    let verb = if is_throw { Verb::Throw } else { Verb::Move };
    Command::new(verb, sprite as usize, Point::new(x, y)).is_some_and(|command| {
        // SAFETY: as for `start`.
        unsafe {
            env.change(state, |state| Packed(state).command(usize::from(side != 0), command)) == Some(true)
        }
    })
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_tiltyard_TorchState_tick(env: Env, _: jclass, state: Floats) {
    if let Some(terrain) = &*TERRAIN {
        // SAFETY: as for `start`.
        unsafe { env.change(state, |state| Packed(state).tick(terrain)) };
    }
}
