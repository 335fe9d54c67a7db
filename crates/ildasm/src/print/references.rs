//! Tokens as text (ECMA-335 II.7.3, II.15.1.3). Each is spelt out once, and copied after that.

use std::cell::Cell;

use ilkit_keywords::{TWIN_MARK, split_twin_suffix};
use ilkit_metadata::*;

use super::Printer;
use crate::module::{DEEPEST, MODULE_CLASS};

/// The cache starts afresh once it holds this much text.
const MOST_CACHED: usize = 8 << 20;
/// No real reference comes near this. Signatures that name signatures could go on without end.
const LONGEST_REFERENCE: usize = 1 << 20;

pub(super) struct Cache {
    text: Vec<u8>,
    entries: RowMap<Cell<Option<Entry>>>,
    /// How many references are being spelt out, each within the last.
    depth: usize,
    /// How many of those are signatures.
    specs: usize,
    /// Where in the output the outermost started.
    start: usize,
}

impl Cache {
    pub(super) fn new(image: &Image) -> Self {
        Self { text: Vec::new(), entries: RowMap::new(image), depth: 0, specs: 0, start: 0 }
    }
}

#[derive(Clone, Copy)]
struct Entry {
    start: u32,
    end: u32,
    /// The generic names that it was spelt with, if it uses any.
    epoch: Option<u32>,
}

impl Printer<'_> {
    /// A type, member or call site, as the operand of an instruction has it.
    #[inline]
    pub(super) fn reference(&mut self, token: Token) -> Result<&mut Self> {
        match self.cache.entries.get(token).and_then(Cell::get) {
            Some(entry)
                if entry.epoch.is_none() || entry.epoch == self.generics.current_epoch() =>
            {
                self.generics.are_used |= entry.epoch.is_some();
                self.out
                    .extend_from_slice(&self.cache.text[entry.start as usize..entry.end as usize]);
                Ok(self)
            }
            _ => self.spell_and_cache(token).map(|()| self),
        }
    }

    fn spell_and_cache(&mut self, token: Token) -> Result<()> {
        let start = self.out.len();
        let is_spec = usize::from(token.table() == Some(Table::TypeSpec));
        if self.cache.depth == 0 {
            self.cache.start = start;
        }
        let is_too_long = start - self.cache.start > LONGEST_REFERENCE;
        if is_too_long || self.cache.depth > DEEPEST + 4 || self.cache.specs + is_spec > 2 {
            return Err(Error::new(format!("{token} names itself, or has no end")));
        }
        let outer_use = std::mem::take(&mut self.generics.are_used);
        (self.cache.depth, self.cache.specs) = (self.cache.depth + 1, self.cache.specs + is_spec);
        let spelt = self.spell(token).map(drop);
        (self.cache.depth, self.cache.specs) = (self.cache.depth - 1, self.cache.specs - is_spec);
        spelt?;

        let (cache, are_used) = (&mut self.cache, self.generics.are_used);
        self.generics.are_used |= outer_use;
        if is_spec == 1 && self.generics.current_epoch().is_none() {
            return Ok(());
        }
        if cache.text.len() > MOST_CACHED {
            cache.text.clear();
            cache.entries = RowMap::new(self.image);
        }
        let at = cache.text.len() as u32;
        cache.text.extend_from_slice(&self.out[start..]);
        let epoch = self.generics.current_epoch().filter(|_| are_used);
        if let Some(entry) = cache.entries.get(token) {
            entry.set(Some(Entry { start: at, end: cache.text.len() as u32, epoch }));
        }
        Ok(())
    }

    fn spell(&mut self, token: Token) -> Result<&mut Self> {
        let (image, row) = (self.image, token.row());
        match token.table() {
            Some(Table::TypeDef) => {
                if let Some(enclosing) = image.enclosing_type(TypeDefId(row))? {
                    self.reference(enclosing.into())?.put("/");
                }
                let class = image.row(TypeDefId(row))?;
                self.type_name(class.namespace, class.name)
            }
            Some(Table::TypeRef) => self.type_ref(image.row(TypeRefId(row))?),
            Some(Table::TypeSpec) => {
                match image.type_signature(image.row(TypeSpecId(row))?.signature)? {
                    TypeSig::Named(named) => self.reference(named.row.into()),
                    ty => self.ty(&ty),
                }
            }
            Some(Table::ModuleRef) => {
                Ok(self.put("[.module ").stored_name(image.row(ModuleRefId(row))?.name)?.put("]"))
            }
            Some(Table::AssemblyRef) => {
                Ok(self.put("[").assembly_alias(AssemblyRefId(row))?.put("]"))
            }
            Some(Table::Field | Table::MethodDef | Table::MemberRef) => self.member(token, None),
            Some(Table::MethodSpec) => {
                let instance = image.row(MethodSpecId(row))?;
                let Signature::Instantiation(arguments) =
                    image.signature(instance.instantiation)?
                else {
                    return Err(Error::new(format!("{token} has no generic arguments")));
                };
                self.member(instance.method.into(), Some(&arguments))
            }
            Some(Table::StandAloneSig) => {
                let signature =
                    image.method_signature(image.row(StandAloneSigId(row))?.signature)?;
                self.convention(&signature).ty(&signature.returns)?.parameter_types(&signature)
            }
            _ => Err(Error::new(format!("{token} is not a type, a member or a signature"))),
        }
    }

    fn type_ref(&mut self, row: tables::TypeRef) -> Result<&mut Self> {
        let image = self.image;
        match row.scope {
            None => self.put("[*]"),
            Some(ResolutionScope::Module(_)) if self.module.defines(row.namespace, row.name) => {
                self
            }
            Some(ResolutionScope::Module(module)) => {
                self.put("[.module ").stored_name(image.row(module)?.name)?.put("]")
            }
            Some(ResolutionScope::TypeRef(enclosing)) => self.reference(enclosing.into())?.put("/"),
            Some(scope) => self.reference(scope.into())?,
        }
        .type_name(row.namespace, row.name)
    }

    pub(super) fn assembly_alias(&mut self, id: AssemblyRefId) -> Result<&mut Self> {
        match self.module.aliases.get(&id) {
            Some(alias) => Ok(self.name(alias)),
            None => self.stored_name(self.image.row(id)?.name),
        }
    }

    /// A last part in quotes tells the assembler where the namespace ends.
    pub(super) fn type_name(&mut self, namespace: StringId, name: StringId) -> Result<&mut Self> {
        let namespace = self.image.string(namespace)?;
        let name = self.image.string(name)?;
        let has_dot = name.as_bytes().contains(&b'.');
        Ok(if namespace.is_empty() && !has_dot {
            self.name(name)
        } else if self.is_plain(namespace) && !has_dot {
            self.put(namespace).put(".").name(name)
        } else {
            self.name(namespace).put(".").quoted(name, '\'')
        })
    }

    /// The signature's blob of a field or method, however it is named.
    pub(super) fn member_signature(&self, member: Token) -> Result<BlobId> {
        Ok(match member.table() {
            Some(Table::Field) => self.image.row(FieldId(member.row()))?.signature,
            Some(Table::MethodDef) => self.image.row(MethodDefId(member.row()))?.signature,
            _ => self.image.row(MemberRefId(member.row()))?.signature,
        })
    }

    fn member(&mut self, member: Token, arguments: Option<&[TypeSig]>) -> Result<&mut Self> {
        match self.image.signature(self.member_signature(member)?)? {
            Signature::Field(ty) => {
                self.numbered(|printer| printer.ty(&ty).map(drop))?.put(" ").member_path(member)
            }
            Signature::Method(signature) => {
                self.convention(&signature)
                    .numbered(|printer| printer.ty(&signature.returns).map(drop))?;
                self.put(" ").member_path(member)?;
                match arguments {
                    Some(arguments) => _ = self.type_arguments(arguments)?,
                    None if signature.generic_arity > 0 => {
                        _ = self.put("<[").number(signature.generic_arity).put("]>")
                    }
                    None => {}
                }
                self.numbered(|printer| printer.parameter_types(&signature).map(drop))
            }
            _ => Err(Error::new(format!("{member} has the signature of no member"))),
        }
    }

    /// `Owner::name`, or a global's name alone.
    pub(super) fn member_path(&mut self, member: Token) -> Result<&mut Self> {
        let image = self.image;
        let (owner, name) = if let Some(field) = member.id::<FieldId>() {
            (image.field_owner(field)?, image.row(field)?.name)
        } else if let Some(method) = member.id::<MethodDefId>() {
            (image.method_owner(method)?, image.row(method)?.name)
        } else {
            let row = image.row(MemberRefId(member.row()))?;
            return match row.parent {
                MemberRefParent::MethodDef(method) => self.member_path(method.into()),
                parent => Ok(self.owner(parent.into())?.member_name(image.string(row.name)?, None)),
            };
        };
        self.owner(owner.into())?.defined_name(owner, member, name)
    }

    fn owner(&mut self, owner: Token) -> Result<&mut Self> {
        if owner == MODULE_CLASS.into() {
            return Ok(self);
        }
        Ok(self.reference(owner)?.put("::"))
    }

    /// The name of a field or method, with a suffix if that alone can tell it from another.
    pub(super) fn defined_name(
        &mut self,
        owner: TypeDefId,
        member: Token,
        name: StringId,
    ) -> Result<&mut Self> {
        let suffix = self.module.is_twin(owner, member).then_some(member);
        Ok(self.member_name(self.image.string(name)?, suffix))
    }

    pub(super) fn member_name(&mut self, name: &str, suffix: Option<Token>) -> &mut Self {
        // A name that only looks as if it had a suffix gets one for the assembler to remove.
        match suffix.or(split_twin_suffix(name).1.map(|_| Token(0))) {
            Some(Token(token)) => self.name(&format!("{name}{TWIN_MARK}{token:08X}")),
            None if name == ".ctor" || name == ".cctor" => self.put(name),
            None => self.name(name),
        }
    }

    /// What `ldtoken` takes, where a member is marked as `field` or `method`.
    pub(super) fn any_reference(&mut self, token: Token) -> Result<&mut Self> {
        let marker = match token.table() {
            Some(Table::Field) => "field ",
            Some(Table::MemberRef) if self.is_field(token)? => "field ",
            Some(Table::MethodDef | Table::MemberRef | Table::MethodSpec) => "method ",
            _ => "",
        };
        self.put(marker).reference(token)
    }

    pub(super) fn is_field(&self, member: Token) -> Result<bool> {
        Ok(Signature::is_of_field(self.image.blob(self.member_signature(member)?)?))
    }
}
