//! A small assembler for seccomp filters.
//!
//! `seccompiler` gives a filter one action for a match and cannot ask a supervisor; ours needs
//! several error codes, that question, and a process id filled in after the process exists.

use libc::{
    BPF_ABS, BPF_ALU, BPF_AND, BPF_JEQ, BPF_JGE, BPF_JMP, BPF_LD, BPF_RET, BPF_W, c_long, sock_filter,
};

#[cfg(target_arch = "x86_64")]
const ARCHITECTURE: u32 = 0xC000_003E;
#[cfg(target_arch = "aarch64")]
const ARCHITECTURE: u32 = 0xC000_00B7;

// Offsets in `struct seccomp_data`.
const NUMBER: u32 = 0;
const ARCH: u32 = 4;
const ARGS: u32 = 16;

/// Calls from this number on came with Linux 5.1 or later. C libraries fall back from them on
/// ENOSYS alone. The x32 calls are up here too.
const FIRST_RECENT_CALL: u32 = 424;

/// Stands for the process's own id in a test until [`Filter::set_pid`].
pub const OWN_PID: i32 = 0x7EAD_1D00;

/// What becomes of a system call.
#[derive(Clone, Copy)]
pub enum Verdict {
    Allow,
    /// The referee decides.
    Ask,
    Fail(i32),
    /// It reports success and does nothing.
    Ignore,
}

/// A test of 32 bits of an argument. The kernel reads only the low half of an `int`.
#[derive(Clone, Copy)]
pub struct Test {
    offset: u32,
    mask: u32,
    value: u32,
    equal: bool,
}

/// The low half of this argument.
pub fn arg(index: u32) -> Test {
    Test { offset: ARGS + 8 * index, mask: u32::MAX, value: 0, equal: true }
}

impl Test {
    pub fn high_half(self) -> Self {
        Self { offset: self.offset + 4, ..self }
    }

    pub fn bits(self, mask: i32) -> Self {
        Self { mask: mask as u32, ..self }
    }

    pub fn is(self, value: i32) -> Self {
        Self { value: value as u32, equal: true, ..self }
    }

    pub fn is_not(self, value: i32) -> Self {
        Self { equal: false, ..self.is(value) }
    }
}

/// A filter in which the first rule that fits decides, and a call that fits none fails.
#[derive(Clone)]
pub struct Filter(Vec<sock_filter>);

impl Filter {
    pub fn new() -> Self {
        let wrong_architecture = statement(BPF_RET, libc::SECCOMP_RET_KILL_PROCESS);
        Self(vec![load(ARCH), jump(BPF_JEQ, ARCHITECTURE, 1, 0), wrong_architecture, load(NUMBER)])
    }

    /// Gives the verdict on each of these calls, whatever its arguments.
    pub fn always(&mut self, calls: &[c_long], verdict: Verdict) {
        self.one_of(calls.iter().map(|&call| call as u32), verdict);
    }

    /// Gives the verdict on the call if its arguments pass every test.
    pub fn when(&mut self, call: c_long, tests: &[Test], verdict: Verdict) {
        let mut body = vec![give(verdict)];
        for test in tests.iter().rev() {
            let (if_equal, otherwise) = if test.equal { (0, body.len()) } else { (body.len(), 0) };
            let mask = (test.mask != u32::MAX).then(|| statement(BPF_ALU | BPF_AND, test.mask));
            let compare = jump(BPF_JEQ, test.value, if_equal, otherwise);
            body.splice(..0, [load(test.offset)].into_iter().chain(mask).chain([compare]));
        }
        self.guarded(call, body);
    }

    /// Allows the call if this argument is one of the values.
    pub fn allow_if_among(&mut self, call: c_long, argument: Test, values: &[i32]) {
        let mut body = Self(vec![load(argument.offset)]);
        body.one_of(values.iter().map(|&value| value as u32), Verdict::Allow);
        self.guarded(call, body.0);
    }

    pub fn allow_the_rest(&mut self) {
        self.0.push(give(Verdict::Allow));
    }

    pub fn finish(mut self) -> Self {
        let (unknown, refused) = (give(Verdict::Fail(libc::ENOSYS)), give(Verdict::Fail(libc::EPERM)));
        self.0.extend([jump(BPF_JGE, FIRST_RECENT_CALL, 0, 1), unknown, refused]);
        self
    }

    /// Fills in [`OWN_PID`]. It allocates nothing.
    pub fn set_pid(&mut self, pid: i32) {
        self.0.iter_mut().filter(|step| step.k == OWN_PID as u32).for_each(|step| step.k = pid as u32);
    }

    /// Puts the calling thread under the filter. It allocates nothing. With `listen`, the result
    /// is the descriptor on which [`Verdict::Ask`] asks.
    pub fn install(&mut self, listen: bool) -> Result<i32, i32> {
        let program = libc::sock_fprog { len: self.0.len() as u16, filter: self.0.as_mut_ptr() };
        let flags = if listen { libc::SECCOMP_FILTER_FLAG_NEW_LISTENER } else { 0 };
        // SAFETY: `program` points at `len` instructions, which the kernel copies.
        match unsafe { libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, flags, &program) } {
            -1 => Err(std::io::Error::last_os_error().raw_os_error().unwrap_or(libc::EINVAL)),
            listener => Ok(listener as i32),
        }
    }

    fn one_of(&mut self, values: impl ExactSizeIterator<Item = u32>, verdict: Verdict) {
        for (remaining, value) in (0..values.len()).rev().zip(values) {
            self.0.push(jump(BPF_JEQ, value, remaining, usize::from(remaining == 0)));
        }
        self.0.push(give(verdict));
    }

    /// Runs the body for one call only, and has the call's number at hand again afterwards.
    fn guarded(&mut self, call: c_long, body: Vec<sock_filter>) {
        self.0.push(jump(BPF_JEQ, call as u32, 0, body.len() + 1));
        self.0.extend(body);
        self.0.push(load(NUMBER));
    }
}

fn give(verdict: Verdict) -> sock_filter {
    let action = match verdict {
        Verdict::Allow => libc::SECCOMP_RET_ALLOW,
        Verdict::Ask => libc::SECCOMP_RET_USER_NOTIF,
        Verdict::Fail(errno) => libc::SECCOMP_RET_ERRNO | errno as u32,
        Verdict::Ignore => libc::SECCOMP_RET_ERRNO,
    };
    statement(BPF_RET, action)
}

fn load(offset: u32) -> sock_filter {
    statement(BPF_LD | BPF_W | BPF_ABS, offset)
}

fn statement(code: u32, k: u32) -> sock_filter {
    sock_filter { code: code as u16, jt: 0, jf: 0, k }
}

fn jump(comparison: u32, k: u32, if_so: usize, otherwise: usize) -> sock_filter {
    let short = |distance| u8::try_from(distance).expect("a rule spans under 256 instructions");
    sock_filter { jt: short(if_so), jf: short(otherwise), ..statement(BPF_JMP | comparison, k) }
}
