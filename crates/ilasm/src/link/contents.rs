//! What an assembly holds beside its own types: other files, exported types and resources
//! (ECMA-335 II.6.2.2, II.6.2.3, II.6.7, II.6.8).

use ilkit_metadata::flags::ResourceFlags;
use ilkit_metadata::*;
use rustc_hash::FxHashMap;
use sha1::{Digest, Sha1};

use super::Linker;
use super::annotations::Parts;
use crate::syntax::{Declaration, ExportedType, File, Home, Mention, Resource};

/// The rows that a [`Home`] can name.
#[derive(Default)]
struct Homes<'a> {
    files: FxHashMap<&'a str, FileRowId>,
    /// By the names of those that enclose each, and then its own.
    types: FxHashMap<Vec<&'a str>, ExportedTypeId>,
}

impl<'a> Linker<'a> {
    pub(super) fn add_contents(&mut self) {
        let mut homes = Homes::default();
        let mut exported_rows = (1..).map(ExportedTypeId);
        for declaration in self.manifest() {
            match declaration {
                Declaration::File(file) => {
                    _ = homes.files.insert(&file.name.0, self.add_file(file))
                }
                Declaration::ExportedType(exported) => {
                    let enclosing = if let Some(Home::ExportedType(path, _)) = &exported.home {
                        &path[..]
                    } else {
                        &[]
                    };
                    let path = enclosing.iter().chain([&exported.name.full]).map(|name| &**name);
                    homes.types.extend(exported_rows.next().map(|id| (path.collect(), id)));
                }
                _ => {}
            }
        }
        for declaration in self.manifest() {
            match declaration {
                Declaration::ExportedType(exported) => self.add_exported_type(exported, &homes),
                Declaration::Resource(resource) => self.add_resource(resource, &homes),
                Declaration::Win32Resources(path) if self.options.win32_resources.is_none() => {
                    self.add_win32_resources(path)
                }
                _ => {}
            }
        }
        self.builder.win32_resources.extend(self.options.win32_resources.iter().flatten().cloned());
    }

    fn add_file(&mut self, file: &File) -> FileRowId {
        let (name, span) = (&file.name.0, file.name.1);
        let hash =
            file.hash.clone().or_else(|| Some(Sha1::digest(self.load(name, span)?).to_vec()));
        let row = tables::File {
            flags: file.flags,
            name: self.name(name, span),
            hash: self.blob(&hash.unwrap_or_default()),
        };
        let id = self.add(row);
        if file.has_entry_point {
            self.set_entry_point(id.into(), span);
        }
        self.add_attributes(&Parts::of(id), &file.attributes);
        id
    }

    fn implementation(&mut self, home: &Home, homes: &Homes) -> Option<Implementation> {
        let (found, span, what) = match home {
            Home::Symbol(symbol) => {
                return self.coded(*symbol, Implementation::from_token, "another assembly");
            }
            Home::File((name, span)) => {
                (homes.files.get(&**name).map(|&id| id.into()), span, "`.file`")
            }
            Home::ExportedType(path, span) => {
                let path: Vec<&str> = path.iter().map(|name| &**name).collect();
                (homes.types.get(&path).map(|&id| id.into()), span, "`.class extern`")
            }
        };
        if found.is_none() {
            self.error(*span, format!("no {what} has this name"));
        }
        found
    }

    fn add_exported_type(&mut self, exported: &ExportedType, homes: &Homes) {
        let (namespace, name) = exported.name.parts();
        let row = tables::ExportedType {
            flags: exported.flags,
            type_def_hint: exported.type_def_hint,
            name: self.name(name, exported.span),
            namespace: self.name(namespace, exported.span),
            implementation: exported
                .home
                .as_ref()
                .and_then(|home| self.implementation(home, homes)),
        };
        let id = self.add(row);
        self.add_attributes(&Parts::of(id), &exported.attributes);
    }

    fn add_resource(&mut self, resource: &Resource, homes: &Homes) {
        let (path, span) = (&resource.path.0, resource.path.1);
        let (implementation, offset) = match &resource.home {
            Some(home) => (self.implementation(home, homes), resource.offset),
            None => {
                (None, self.load(path, span).map_or(0, |bytes| self.builder.add_resource(&bytes)))
            }
        };
        let flags = if resource.flags.is_empty() { ResourceFlags::PRIVATE } else { resource.flags };
        let name = self.name(&resource.name, span);
        let id = self.add(tables::ManifestResource { offset, flags, name, implementation });
        self.add_attributes(&Parts::of(id), &resource.attributes);
    }

    fn add_win32_resources(&mut self, (path, span): &Mention) {
        match self.load(path, *span).map(|bytes| Win32Resource::decode_file(&bytes)) {
            Some(Ok(resources)) => self.builder.win32_resources.extend(resources),
            Some(Err(error)) => self.error(*span, format!("cannot read `{path}`: {error}")),
            None => {}
        }
    }
}
