//! Finds an assembly's source lines.

use std::path::Path;

use ilkit_metadata::{Image, Metadata, PdbLocation};

use crate::bytes::Bytes;

/// The portable PDB of the image at `path`, inside it or beside it.
pub(crate) fn find(path: &Path, image: &Image) -> Option<Bytes> {
    match image.pdb_location().ok()?? {
        PdbLocation::Embedded(bytes) => Some(Bytes::Read(bytes)),
        PdbLocation::File { path: built_at, id } => {
            // That path is from another machine, so only its last part counts.
            let named =
                path.with_file_name(built_at.rsplit(['/', '\\']).next().unwrap_or_default());
            let candidates =
                [path.with_extension("pdb"), named].into_iter().filter(|path| path.is_file());
            let mut contents = candidates.filter_map(|path| Bytes::of_binary(&path).ok());
            contents.find(|bytes| Metadata::parse(bytes).is_ok_and(|pdb| pdb.pdb_id() == Some(id)))
        }
    }
}
