//! Has glibc give freed memory back. Left alone, each of its arenas keeps the most that it ever held: 19 MB for every
//! thread that has hashed a password, and more for each that has read a sweep.

#![allow(unsafe_code)]

use std::thread;
use std::time::Duration;

use nix::libc::{M_MMAP_THRESHOLD, c_int, malloc_trim, mallopt};

/// A larger block is a mapping of its own, which goes when it is freed.
const MAPPED_BYTES: c_int = 1 << 20;
const TRIM_INTERVAL: Duration = Duration::from_secs(3);

pub fn keep_lean() {
    // SAFETY: both calls take only numbers, and hold the allocator's own locks.
    unsafe { mallopt(M_MMAP_THRESHOLD, MAPPED_BYTES) };
    thread::spawn(|| {
        loop {
            thread::sleep(TRIM_INTERVAL);
            unsafe { malloc_trim(0) };
        }
    });
}
