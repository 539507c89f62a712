//! The few calls into the JVM that are needed, made safe.
//!
//! These types have no constructors: a value is an argument from the JVM, whose type the native
//! method's declaration fixes, and which the kit never leaves null.

use std::ptr::null_mut;

use jni_sys::{JNIEnv, JNINativeInterface__1_2, jbyteArray, jfloatArray, jsize};

#[repr(transparent)]
pub struct Env(*mut JNIEnv);

#[repr(transparent)]
pub struct Bytes(jbyteArray);

#[repr(transparent)]
pub struct Floats(jfloatArray);

impl Env {
    fn calls(&self) -> &JNINativeInterface__1_2 {
        // SAFETY: the table lives as long as the JVM, and every JVM has the calls of JNI 1.2.
        unsafe { &(**self.0).v1_2 }
    }

    pub fn read(&self, Bytes(array): Bytes) -> Vec<u8> {
        // SAFETY: the array is a `byte[]`, and the buffer has its length.
        unsafe {
            let length = (self.calls().GetArrayLength)(self.0, array);
            let mut bytes = vec![0; length as usize];
            (self.calls().GetByteArrayRegion)(self.0, array, 0, length, bytes.as_mut_ptr().cast());
            bytes
        }
    }

    /// Null if memory has run out, in which case the JVM throws once the method returns.
    pub fn write(&self, bytes: &[u8]) -> Bytes {
        // SAFETY: the new array is filled from a slice of its length.
        unsafe {
            let array = (self.calls().NewByteArray)(self.0, bytes.len() as jsize);
            if !array.is_null() {
                (self.calls().SetByteArrayRegion)(
                    self.0,
                    array,
                    0,
                    bytes.len() as jsize,
                    bytes.as_ptr().cast(),
                );
            }
            Bytes(array)
        }
    }

    /// Changes an array in place. `None` if memory has run out.
    ///
    /// # Safety
    /// The array has `N` items.
    pub unsafe fn change<const N: usize, R>(
        &self,
        Floats(array): Floats,
        change: impl FnOnce(&mut [f32; N]) -> R,
    ) -> Option<R> {
        // SAFETY: the array stays where it is until it is released, and no call into the JVM comes between.
        unsafe {
            let items = (self.calls().GetPrimitiveArrayCritical)(self.0, array, null_mut());
            let result = change(items.cast::<[f32; N]>().as_mut()?);
            (self.calls().ReleasePrimitiveArrayCritical)(self.0, array, items, 0);
            Some(result)
        }
    }
}
