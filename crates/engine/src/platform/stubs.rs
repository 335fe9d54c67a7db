//! The few pieces of machine code that Cranelift cannot write, because they pass on arguments that
//! they know nothing about. They change only `rax` and `r11`, which carry none.

/// Machine code whose relative jumps are filled in once it has an address.
#[derive(Default)]
pub(crate) struct Stub {
    pub(crate) code: Vec<u8>,
    /// Where each jump keeps its distance.
    pub(crate) jumps: Vec<usize>,
}

impl Stub {
    fn then(mut self, opcode: &[u8], operand: &[u8]) -> Self {
        self.code.extend(opcode.iter().chain(operand));
        self
    }

    fn then_jump(mut self, opcode: &[u8]) -> Self {
        self.jumps.push(self.code.len() + opcode.len());
        self.then(opcode, &[0; 4])
    }

    fn then_load_request(self, request: u32) -> Self {
        self.then(&[0x41, 0xBB], &request.to_le_bytes()) // mov r11d, request
    }
}

const JUMP: &[u8] = &[0xE9];
const JUMP_IF_NOT_EQUAL: &[u8] = &[0x0F, 0x85];

/// Jumps with a request for the resolving trampoline.
pub(crate) fn request(request: u32) -> Stub {
    Stub::default().then_load_request(request).then_jump(JUMP)
}

/// Counts down the `u32` at `counter` and takes its first jump; at zero, it is a [`request`].
pub(crate) fn countdown(counter: usize, request: u32) -> Stub {
    Stub::default()
        .then(&[0x48, 0xB8], &counter.to_le_bytes()) // mov rax, counter
        .then(&[0xFF, 0x08], &[]) // dec dword [rax]
        .then_jump(JUMP_IF_NOT_EQUAL)
        .then_load_request(request)
        .then_jump(JUMP)
}

/// Moves the first argument from a box to the value in it, and jumps.
pub(crate) fn unbox(header_size: u8) -> Stub {
    Stub::default().then(&[0x48, 0x83, 0xC7], &[header_size]).then_jump(JUMP) // add rdi, header_size
}

/// Looks in the receiver's class at a pair of words. If the first is `request`, it goes on at the
/// second; if not, it is a [`request`].
pub(crate) fn cached_dispatch(request: u32, pair_offset: u32) -> Stub {
    Stub::default()
        .then(&[0x48, 0x8B, 0x07], &[]) // mov rax, [rdi]
        .then_load_request(request)
        .then(&[0x44, 0x39, 0x98], &pair_offset.to_le_bytes()) // cmp [rax + pair_offset], r11d
        .then_jump(JUMP_IF_NOT_EQUAL)
        .then(&[0xFF, 0xA0], &(pair_offset + 8).to_le_bytes()) // jmp [rax + pair_offset + 8]
}

/// Jumps to any address, however far.
pub(crate) fn far_jump(target: usize) -> Vec<u8> {
    [&[0xFF, 0x25, 0, 0, 0, 0][..], &target.to_le_bytes()].concat() // jmp [rip]
}

/// Points the relative jump or call whose distance is at `site` to `target`.
///
/// # Safety
/// `site` must be such a place in writable code, within 2 GiB of `target`.
pub(crate) unsafe fn link(site: usize, target: usize) {
    let distance = target.wrapping_sub(site + size_of::<i32>()) as i32;
    // SAFETY: the caller's promise. The processor keeps fetching coherent with its own stores.
    unsafe { (site as *mut i32).write_unaligned(distance) }
}
