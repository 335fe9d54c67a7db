//! The names of rows: the same for two rows that stand for the same thing.

use std::borrow::Cow;

use ilkit_metadata::*;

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

/// Rows that name each other in a circle would go on for ever, or double the name at each turn.
const MAX_DEPTH: usize = 1024;
const LONGEST_NAME: usize = 1 << 24;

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
        let endless = || Error::new(format!("the name of {token} has no end"));
        let name = if depth < MAX_DEPTH {
            self.make_name(token, depth + 1)?
        } else {
            return Err(endless());
        };
        if name.len() > LONGEST_NAME {
            return Err(endless());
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
                    + &self.field_twin_mark(FieldId(row))?
            }
            Some(Table::MethodDef) => {
                let method = image.row(MethodDefId(row))?;
                member(image.method_owner(MethodDefId(row))?.into(), method.name, method.signature)?
                    + &self.method_twin_mark(MethodDefId(row))?
            }
            Some(Table::MemberRef) => {
                let reference = image.row(MemberRefId(row))?;
                match reference.parent {
                    MemberRefParent::MethodDef(method) => {
                        member(
                            image.method_owner(method)?.into(),
                            reference.name,
                            reference.signature,
                        )? + &self.method_twin_mark(method)?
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
            _ => self.assembly_name(AssemblyRefId(row))?,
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

    /// The version is part of the name only where two references would otherwise look alike.
    fn assembly_name(&self, id: AssemblyRefId) -> Result<String> {
        let row = self.image.row(id)?;
        let name = self.word(row.name)?;
        let mut others = self.image.ids::<AssemblyRefId>().filter(|&other| other != id);
        let is_shared = others.any(|other| {
            self.image.row(other).is_ok_and(|other| self.is_same_word(other.name, row.name))
        });
        Ok(match is_shared {
            true => format!("[{name} {}:{}:{}:{}]", row.major, row.minor, row.build, row.revision),
            false => format!("[{name}]"),
        })
    }

    fn field_twin_mark(&self, id: FieldId) -> Result<String> {
        let field = self.image.row(id)?;
        if field.flags.intersects(flags::FieldFlags::ACCESS_MASK) {
            return Ok(String::new());
        }
        let earlier =
            self.image.fields(self.image.field_owner(id)?)?.take_while(|&other| other < id);
        Ok(self.twin_mark(
            field.name,
            earlier.filter_map(|other| Some(self.image.row(other).ok()?.name)),
        ))
    }

    fn method_twin_mark(&self, id: MethodDefId) -> Result<String> {
        let method = self.image.row(id)?;
        if method.flags.intersects(flags::MethodFlags::ACCESS_MASK) {
            return Ok(String::new());
        }
        let earlier =
            self.image.methods(self.image.method_owner(id)?)?.take_while(|&other| other < id);
        Ok(self.twin_mark(
            method.name,
            earlier.filter_map(|other| Some(self.image.row(other).ok()?.name)),
        ))
    }

    /// `privatescope` members may share a name and a signature, so later ones are numbered.
    fn twin_mark(&self, name: StringId, earlier: impl Iterator<Item = StringId>) -> String {
        match earlier.filter(|&other| self.is_same_word(other, name)).count() {
            0 => String::new(),
            count => format!(" #{}", count + 1),
        }
    }

    fn is_same_word(&self, a: StringId, b: StringId) -> bool {
        a == b || self.image.string_bytes(a) == self.image.string_bytes(b)
    }
}
