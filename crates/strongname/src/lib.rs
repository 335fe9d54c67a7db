//! Strong names: the key files that `sn` writes, and the signature in an image (ECMA-335 II.6.2.1.3).
//!
//! An image is built with [`Key::public_key`] and room for a signature, and then [signed](Key::sign).
//! This is a crate of its own so that only those who sign build the arithmetic for it.

use ilkit_metadata::{Error, Image, Reader, Result};
use rsa::{BoxedUint, PrivateKey};
use sha1::{Digest, Sha1};

/// The ids of Windows's cryptography API, whose blobs these files hold.
const RSA_SIGNATURE: u32 = 0x2400;
const SHA_1: u32 = 0x8004;
const PUBLIC_BLOB: [u8; 4] = [6, 2, 0, 0];
const PRIVATE_BLOB: [u8; 4] = [7, 2, 0, 0];

/// The content of a `.snk` file: a key pair, or a public key alone.
pub struct Key {
    public: Vec<u8>,
    private: Option<PrivateKey>,
}

impl Key {
    /// Reads a key file.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let mut file = Reader::new(bytes);
        if file.array() == Ok(PRIVATE_BLOB) {
            return Self::parse_pair(file);
        }
        // Two ids of algorithms, then the size of the rest.
        match file.after(4).and_then(|mut rest| Ok(rest.u32()? as usize == rest.rest().len())) {
            Ok(true) if bytes.len() >= 16 => Ok(Self { public: bytes.to_vec(), private: None }),
            _ => Err(Error::new("this is not a strong name key (`.snk`)")),
        }
    }

    fn parse_pair(file: Reader<'_>) -> Result<Self> {
        let mut blob = file.after(8)?; // The algorithm, and `RSA2`.
        let (bits, exponent) = (blob.u32()?, blob.take(4)?.rest());
        let size = bits as usize / 8;
        let modulus = blob.take(size)?.rest();
        let p = blob.take(size / 2)?.rest();
        let q = blob.take(size / 2)?.rest();
        let d = blob.after(3 * (size / 2))?.take(size)?.rest();
        let [n, e, d, p, q] = [modulus, exponent, d, p, q].map(BoxedUint::from_le_slice_vartime);
        let private = PrivateKey::from_components(n, e, d, vec![p, q])
            .map_err(|error| Error::new(format!("the key pair is not valid: {error}")))?;

        let key = [
            &PUBLIC_BLOB,
            &RSA_SIGNATURE.to_le_bytes(),
            b"RSA1",
            &bits.to_le_bytes(),
            exponent,
            modulus,
        ]
        .concat();
        let header = [RSA_SIGNATURE, SHA_1, key.len() as u32].map(u32::to_le_bytes);
        Ok(Self { public: [header.as_flattened(), &key].concat(), private: Some(private) })
    }

    /// The key as an assembly's row holds it.
    pub fn public_key(&self) -> &[u8] {
        &self.public
    }

    /// Whether the file has the private key too.
    pub fn can_sign(&self) -> bool {
        self.private.is_some()
    }

    /// Fills in the signature of an image that has no checksum and no Authenticode signature yet.
    pub fn sign(&self, bytes: &mut [u8]) -> Result<()> {
        let key = self.private.as_ref().ok_or_else(|| Error::new("a public key cannot sign"))?;
        let image = Image::parse(bytes)?;
        let directory = image.cli_header().strong_name_signature;
        if directory.is_empty() {
            return Err(Error::new("only an assembly can have a strong name"));
        }
        let room = image.directory(directory)?;
        let room = room.offset()..room.offset() + room.rest().len();

        // All is hashed but the padding after the headers, and the signature itself.
        let body_start = image.sections().first().map_or(0, |section| section.file_offset as usize);
        let parts = [0..image.headers_size(), body_start..room.start, room.end..bytes.len()];
        let hash = parts
            .into_iter()
            .fold(Sha1::new(), |hash, part| hash.chain_update(bytes.get(part).unwrap_or_default()));
        let mut signature = key
            .pkcs1v15_sign_prehash::<Sha1>(&hash.finalize())
            .map_err(|error| Error::new(format!("cannot sign: {error}")))?;
        signature.reverse();
        let too_small = || Error::new("the image has too little room for this key's signature");
        bytes[room].get_mut(..signature.len()).ok_or_else(too_small)?.copy_from_slice(&signature);
        Ok(())
    }
}
