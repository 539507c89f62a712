//! A small assembler for seccomp filters.
//!
//! `seccompiler` gives a filter one action for a match and cannot ask a supervisor; ours needs
//! several error codes, that question, and a process id filled in after the process exists.

use std::collections::BTreeMap;

use libc::{
    BPF_ABS, BPF_ALU, BPF_AND, BPF_JA, BPF_JEQ, BPF_JGE, BPF_JMP, BPF_LD, BPF_RET, BPF_W, c_long, sock_filter,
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

/// Rules by system call. The first that fits decides, and a call that fits none fails.
#[derive(Default)]
pub struct Rules(BTreeMap<u32, Vec<sock_filter>>);

impl Rules {
    /// Gives the verdict on each of these calls, whatever its arguments.
    pub fn always(&mut self, calls: &[c_long], verdict: Verdict) {
        calls.iter().for_each(|&call| self.when(call, &[], verdict));
    }

    /// Gives the verdict on the call if its arguments pass every test.
    pub fn when(&mut self, call: c_long, tests: &[Test], verdict: Verdict) {
        let mut rule = vec![give(verdict)];
        for test in tests.iter().rev() {
            let (if_equal, otherwise) = if test.equal { (0, rule.len()) } else { (rule.len(), 0) };
            let mask = (test.mask != u32::MAX).then(|| statement(BPF_ALU | BPF_AND, test.mask));
            let compare = jump(BPF_JEQ, test.value, if_equal, otherwise);
            rule.splice(..0, [load(test.offset)].into_iter().chain(mask).chain([compare]));
        }
        self.0.entry(call as u32).or_default().extend(rule);
    }

    /// Allows the call if this argument is one of the values.
    pub fn allow_if_among(&mut self, call: c_long, argument: Test, values: &[i32]) {
        let code = self.0.entry(call as u32).or_default();
        code.push(load(argument.offset));
        for (remaining, &value) in (0..values.len()).rev().zip(values) {
            code.push(jump(BPF_JEQ, value as u32, remaining, usize::from(remaining == 0)));
        }
        code.push(give(Verdict::Allow));
    }

    /// A binary search on the call's number. The kernel runs a filter once for every number as it
    /// installs it, which with a plain list is a sixth of the cost of a short match.
    pub fn assemble(mut self) -> Filter {
        let mut spans: Vec<(u32, Vec<sock_filter>)> = Vec::new();
        let last = self.0.last_key_value().map_or(0, |(&call, _)| call + 1).max(FIRST_RECENT_CALL);
        for call in 0..=last {
            let mut code = self.0.remove(&call).unwrap_or_default();
            // Only a rule without tests is sure to decide.
            if code.len() != 1 {
                code.push(give(Verdict::Fail(if call < FIRST_RECENT_CALL {
                    libc::EPERM
                } else {
                    libc::ENOSYS
                })));
            }
            let is_like =
                |other: &[sock_filter]| matches!((other, &code[..]), ([one], [two]) if one.k == two.k);
            if !spans.last().is_some_and(|(_, before)| is_like(before)) {
                spans.push((call, code));
            }
        }
        let wrong_architecture = statement(BPF_RET, libc::SECCOMP_RET_KILL_PROCESS);
        let start = [load(ARCH), jump(BPF_JEQ, ARCHITECTURE, 1, 0), wrong_architecture, load(NUMBER)];
        Filter(start.into_iter().chain(search(&spans)).collect())
    }
}

/// Code that runs the span in which the loaded number lies. Each span is given by its first number.
fn search(spans: &[(u32, Vec<sock_filter>)]) -> Vec<sock_filter> {
    let (low, high) = spans.split_at(spans.len() / 2);
    if low.is_empty() {
        return high[0].1.clone();
    }
    let (below, above, border) = (search(low), search(high), high[0].0);
    let fork = match u8::try_from(below.len()) {
        Ok(_) => vec![jump(BPF_JGE, border, below.len(), 0)],
        Err(_) => vec![jump(BPF_JGE, border, 0, 1), statement(BPF_JMP | BPF_JA, below.len() as u32)],
    };
    [fork, below, above].concat()
}

/// A program for seccomp.
#[derive(Clone)]
pub struct Filter(Vec<sock_filter>);

impl Filter {
    /// One that allows everything.
    pub fn open() -> Self {
        Self(vec![give(Verdict::Allow)])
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
