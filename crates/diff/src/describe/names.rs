//! The names of rows: the same for two rows that stand for the same thing.

use std::borrow::Cow;

use ilkit_metadata::*;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_128;

use super::Describer;

/// The tables whose rows have names.
pub(super) const NAMED_TABLES: [Table; 12] = [
    Table::TypeRef,
    Table::TypeDef,
    Table::Field,
    Table::MethodDef,
    Table::MemberRef,
    Table::StandAloneSig,
    Table::ModuleRef,
    Table::TypeSpec,
    Table::AssemblyRef,
    Table::File,
    Table::ExportedType,
    Table::MethodSpec,
];

/// Rows that name each other in a circle would go on for ever. This leaves room for the deepest
/// signature, of types that are nested 100 deep.
const MAX_DEPTH: usize = 400;
/// A longer name is cut short and given its hash, since each row could double that of the last.
const LONGEST_NAME: usize = 4096;

impl Describer<'_> {
    /// Each type under the name of its item.
    pub(crate) fn type_names(&self) -> Result<Vec<(String, TypeDefId)>> {
        self.image.ids().map(|id| Ok((format!("type {}", self.name(id)?), id))).collect()
    }

    pub(super) fn name(&self, row: impl Into<Token>) -> Result<&str> {
        self.name_within(row.into(), 0)
    }

    /// The name of a row that is part of `depth` others.
    pub(super) fn name_within(&self, token: Token, depth: usize) -> Result<&str> {
        let table = token.table().and_then(|table| self.names.get(table as usize));
        let known = table.and_then(|table| table.get((token.row() as usize).checked_sub(1)?));
        let known = known.ok_or_else(|| Error::new(format!("the token {token} names nothing")))?;
        if let Some(name) = known.get() {
            return Ok(name);
        }
        if depth >= MAX_DEPTH {
            return Err(Error::new(format!("the name of {token} has no end")));
        }
        let mut name = self.make_name(token, depth + 1)?;
        if name.len() > LONGEST_NAME {
            let start = &name[..name.floor_char_boundary(LONGEST_NAME / 2)];
            name = format!("{start}… with the hash {:032x}", xxh3_128(name.as_bytes()));
        }
        Ok(known.get_or_init(|| name))
    }

    /// A name from the heap, in quotes if it could be taken for more than a name.
    pub(super) fn word(&self, id: StringId) -> Result<Cow<'_, str>> {
        let bytes = self.image.string_bytes(id)?;
        Ok(match str::from_utf8(bytes) {
            Ok(text) if !text.contains(|c: char| c.is_control() || " '/[(:".contains(c)) => {
                text.into()
            }
            Ok(text) => format!("'{}'", text.escape_debug()).into(),
            Err(_) => format!("'{}'", bytes.escape_ascii()).into(),
        })
    }

    fn make_name(&self, token: Token, depth: usize) -> Result<String> {
        let (image, row) = (self.image, token.row());
        let name = |inner: Token| self.name_within(inner, depth);
        let member = |owner: Token, word, signature| {
            self.signature(signature, &format!("{}::{}", name(owner)?, self.word(word)?), depth)
        };
        Ok(match token.table() {
            Some(Table::TypeDef) => {
                let ty = image.row(TypeDefId(row))?;
                let scope = image.enclosing_type(TypeDefId(row))?.map(Token::from);
                self.type_name(scope, ty.namespace, ty.name, depth)?
            }
            Some(Table::TypeRef) => {
                let ty = image.row(TypeRefId(row))?;
                let scope = ty.scope.filter(|scope| !matches!(scope, ResolutionScope::Module(_)));
                self.type_name(scope.map(Token::from), ty.namespace, ty.name, depth)?
            }
            Some(Table::ExportedType) => {
                let ty = image.row(ExportedTypeId(row))?;
                self.type_name(ty.implementation.map(Token::from), ty.namespace, ty.name, depth)?
            }
            Some(Table::TypeSpec) => {
                match image.type_signature(image.row(TypeSpecId(row))?.signature)? {
                    TypeSig::Named(named) => name(named.row.into())?.to_owned(),
                    other => self.type_text(&other, depth)?,
                }
            }
            Some(Table::Field) => {
                let field = image.row(FieldId(row))?;
                member(image.field_owner(FieldId(row))?.into(), field.name, field.signature)?
                    + &self.twin_mark(token)?
            }
            Some(Table::MethodDef) => {
                let method = image.row(MethodDefId(row))?;
                member(image.method_owner(MethodDefId(row))?.into(), method.name, method.signature)?
                    + &self.twin_mark(token)?
            }
            Some(Table::MemberRef) => {
                let reference = image.row(MemberRefId(row))?;
                match reference.parent {
                    MemberRefParent::MethodDef(method) => {
                        member(
                            image.method_owner(method)?.into(),
                            reference.name,
                            reference.signature,
                        )? + &self.twin_mark(method.into())?
                    }
                    parent => member(parent.into(), reference.name, reference.signature)?,
                }
            }
            Some(Table::MethodSpec) => {
                let instance = image.row(MethodSpecId(row))?;
                self.signature(instance.instantiation, name(instance.method.into())?, depth)?
            }
            Some(Table::StandAloneSig) => {
                self.signature(image.row(StandAloneSigId(row))?.signature, "", depth)?
            }
            Some(Table::ModuleRef) => {
                format!("[.module {}]", self.word(image.row(ModuleRefId(row))?.name)?)
            }
            Some(Table::File) => format!("[.file {}]", self.word(image.row(FileRowId(row))?.name)?),
            _ => format!(
                "[{}{}]",
                self.word(image.row(AssemblyRefId(row))?.name)?,
                self.twin_mark(token)?
            ),
        })
    }

    fn type_name(
        &self,
        scope: Option<Token>,
        namespace: StringId,
        name: StringId,
        depth: usize,
    ) -> Result<String> {
        let mut text = scope.map_or(Ok(""), |scope| self.name_within(scope, depth))?.to_owned();
        let is_type =
            |table| matches!(table, Table::TypeDef | Table::TypeRef | Table::ExportedType);
        if scope.and_then(Token::table).is_some_and(is_type) {
            text.push('/');
        }
        let (namespace, name) = (self.word(namespace)?, self.word(name)?);
        if !namespace.is_empty() {
            text = text + &namespace + ".";
        }
        // A dot in the name itself is not the end of a namespace.
        Ok(if name.contains('.') && !name.starts_with('\'') {
            format!("{text}'{name}'")
        } else {
            text + &name
        })
    }

    /// `privatescope` members and assembly references may be exactly alike, so later ones are
    /// numbered.
    fn twin_mark(&self, row: Token) -> Result<String> {
        let twins =
            self.twins.get_or_init(|| self.number_twins()).as_ref().map_err(Error::clone)?;
        Ok(twins.get(&row).map(|number| format!(" #{number}")).unwrap_or_default())
    }

    fn number_twins(&self) -> Result<FxHashMap<Token, u32>> {
        let image = self.image;
        let mut counts = FxHashMap::default();
        let mut twins = FxHashMap::default();
        let mut note = |row: Token, owner: Option<TypeDefId>, name, signature| -> Result<()> {
            let key = (owner, image.string_bytes(name)?, image.blob(signature)?);
            let count = counts.entry(key).and_modify(|count| *count += 1).or_insert(1);
            twins.extend((*count > 1).then_some((row, *count)));
            Ok(())
        };
        for id in image.ids::<FieldId>() {
            let row = image.row(id)?;
            if !row.flags.intersects(flags::FieldFlags::ACCESS_MASK) {
                note(id.into(), Some(image.field_owner(id)?), row.name, row.signature)?;
            }
        }
        for id in image.ids::<MethodDefId>() {
            let row = image.row(id)?;
            if !row.flags.intersects(flags::MethodFlags::ACCESS_MASK) {
                note(id.into(), Some(image.method_owner(id)?), row.name, row.signature)?;
            }
        }
        for id in image.ids::<AssemblyRefId>() {
            note(id.into(), None, image.row(id)?.name, BlobId::default())?;
        }
        Ok(twins)
    }
}
