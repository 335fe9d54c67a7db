//! The bodies of a new image's methods.

use crate::bytes::Append;
use crate::{MethodBody, MethodDefId};

/// They need nothing of the rest of the image, so another thread may collect them.
#[derive(Debug, Default)]
pub struct Bodies {
    pub(super) bytes: Vec<u8>,
    pub(super) methods: Vec<(MethodDefId, BodyAddress)>,
}

/// Where a body will be. Several methods may share one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BodyAddress(pub(super) u32);

impl Bodies {
    /// Adds a body, with the smallest header that says all of it.
    pub fn add(&mut self, body: &MethodBody<'_>) -> BodyAddress {
        if !body.is_tiny() {
            self.bytes.align(4);
        }
        let address = BodyAddress(self.bytes.len() as u32);
        body.encode(&mut self.bytes);
        address
    }

    /// Gives a method its body. Its `rva` column is filled in when the image is written.
    pub fn assign(&mut self, method: MethodDefId, body: BodyAddress) {
        self.methods.push((method, body));
    }
}
