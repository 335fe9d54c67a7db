//! Symbols to tokens, adding a row for each distinct reference.

use ilkit_diagnostic::{Diagnostic, Span};
use ilkit_keywords::{PRIMITIVES, split_twin_suffix};
use ilkit_metadata::*;
use rustc_hash::FxHashMap;

use super::Linker;
use super::classes::MODULE_CLASS;
use crate::signatures::{SignatureId, Signatures};
use crate::symbols::{NameId, PerPiece, Scope, Symbol, SymbolId, TypeName};
use crate::syntax::Unit;

/// The classes that may be named with no assembly, though they are defined in another.
const CORE_CLASSES: [&str; 4] =
    ["System.Object", "System.String", "System.ValueType", "System.Enum"];

/// What stands for a symbol whose error has been reported.
const UNRESOLVED: Token = Token(0);

/// The name of a member: what is stored, and the number in any suffix that tells twins apart.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct MemberName {
    pub(super) stored: StringId,
    twin: Option<u32>,
}

/// Adds the names of all members and parameters.
pub(super) fn store_names(units: &[Unit], metadata: &mut MetadataBuilder) -> PerPiece<MemberName> {
    let all_members = units.iter().flat_map(|unit| &unit.classes).map(|class| &class.members);
    metadata.reserve(all_members.map(|members| members.fields.len() + members.methods.len()).sum());
    let mut store = |name| {
        let (stem, twin) = split_twin_suffix(name);
        MemberName { stored: metadata.string(stem), twin }
    };
    PerPiece::from_fn(units, |symbols| symbols.names().map(&mut store).collect())
}

pub(super) struct References {
    pub(super) names: PerPiece<MemberName>,
    /// The token of each symbol met so far.
    pub(super) tokens: PerPiece<Option<Token>>,
    /// The blob of each signature met so far.
    blobs: PerPiece<Option<BlobId>>,
    /// The reference rows, by their table and cells. Two pieces may name the same thing.
    rows: FxHashMap<(Table, [u32; 3]), Token>,
}

impl References {
    pub(super) fn for_units(units: &[Unit]) -> Self {
        Self {
            names: PerPiece::default(),
            tokens: PerPiece::new(units, |symbols| symbols.len(), None),
            blobs: PerPiece::new(units, |symbols| symbols.signatures.len(), None),
            rows: FxHashMap::default(),
        }
    }
}

impl<'a> Linker<'a> {
    #[inline]
    pub(super) fn token(&mut self, id: SymbolId) -> Token {
        self.references.tokens[id.0].unwrap_or_else(|| {
            let token = self.resolve(id).unwrap_or(UNRESOLVED);
            *self.references.tokens[id.0].insert(token)
        })
    }

    /// Gives their tokens to the symbols that name classes of this module, which adds no rows.
    pub(super) fn resolve_local_classes(&mut self) {
        for id in self.units.iter().flat_map(|unit| unit.symbols.ids()) {
            self.references.tokens[id.0] = self.local_class(id).map(Token::from);
        }
    }

    #[inline]
    pub(super) fn member_name(&self, id: NameId) -> MemberName {
        self.references.names[id.0]
    }

    /// The name of a parameter, a property or an event, where a suffix means nothing.
    pub(super) fn whole_name(&mut self, id: NameId) -> StringId {
        match self.member_name(id) {
            MemberName { stored, twin: None } => stored,
            _ => self.builder.metadata.string(self.symbols_at(id.0).name(id)),
        }
    }

    #[inline]
    pub(super) fn signature(&mut self, id: SignatureId) -> BlobId {
        self.references.blobs[id.0].unwrap_or_else(|| {
            let blob = self.link_signature(&self.symbols_at(id.0).signatures, id);
            *self.references.blobs[id.0].insert(blob)
        })
    }

    /// The token of a symbol as a coded index, or else an error that says it is not `what`.
    pub(super) fn coded<T>(
        &mut self,
        id: SymbolId,
        from_token: fn(Token) -> Option<T>,
        what: &str,
    ) -> Option<T> {
        let token = self.token(id);
        if token == UNRESOLVED && self.errors > 0 {
            return None;
        }
        from_token(token).or_else(|| {
            self.error(self.symbol(id).1, format!("this is not {what}"));
            None
        })
    }

    pub(super) fn type_row(&mut self, id: SymbolId) -> Option<TypeDefOrRef> {
        self.coded(id, TypeDefOrRef::from_token, "a type")
    }

    pub(super) fn method_row(&mut self, id: SymbolId) -> Option<MethodDefOrRef> {
        self.coded(id, MethodDefOrRef::from_token, "a method without generic arguments")
    }

    /// Adds the blob, with rows in the place of symbols.
    fn link_signature(&mut self, signatures: &Signatures, id: SignatureId) -> BlobId {
        let mut bytes = std::mem::take(&mut self.spare_blob);
        bytes.clear();
        for (stretch, ty) in signatures.stretches(id) {
            bytes.extend_from_slice(stretch);
            let Some(ty) = ty else { break };
            let Some(row) = self.type_row(SymbolId::of_row(ty)) else { continue };
            if SymbolId::is_of_any_kind(ty) && self.classes.is_value_type(row) {
                bytes.pop(); // The code for `class`, which the parser had assumed.
                TypeSig::Named(NamedType { is_value_type: true, row }).encode(&mut bytes);
            } else {
                write_compressed_unsigned(&mut bytes, row.to_cell());
            }
        }
        let blob = self.blob(&bytes);
        self.spare_blob = bytes;
        blob
    }

    /// Adds a reference row, unless there is one like it.
    pub(super) fn reference<R: Row>(&mut self, row: R, span: Span) -> Token {
        let (mut cells, mut column) = ([0; 3], 0);
        row.to_cells(|cell| {
            cells[column] = cell;
            column += 1;
        });
        *self.references.rows.entry((R::Id::TABLE, cells)).or_insert_with(|| {
            let token = Token::new(R::Id::TABLE, self.builder.metadata.add(row).row());
            self.source_map.set_row(token, span);
            token
        })
    }

    fn resolve(&mut self, id: SymbolId) -> Option<Token> {
        let (symbol, span) = self.symbol(id);
        Some(match *symbol {
            Symbol::Assembly(_) | Symbol::Module(_) if self.is_this_module(id) => {
                ModuleRowId(1).into()
            }
            Symbol::Assembly(ref name) => self.assembly_ref(name, span).into(),
            Symbol::Module(ref name) => self.declared_module_ref(name, span)?.into(),
            Symbol::Class(scope, ref name) => self.type_ref(scope, name, span)?,
            Symbol::Spec(ty) => {
                let signature = self.signature(ty);
                self.reference(tables::TypeSpec { signature }, span)
            }
            Symbol::Member { owner, name, signature } => {
                self.member(owner, name, signature, span)?
            }
            Symbol::Instance { method, arguments } => {
                let method = self.method_row(method)?;
                let instantiation = self.signature(arguments);
                self.reference(tables::MethodSpec { method, instantiation }, span)
            }
            Symbol::StandAlone(signature) => {
                let signature = self.signature(signature);
                self.reference(tables::StandAloneSig { signature }, span)
            }
            Symbol::String(ref units) => {
                let added = self.builder.metadata.user_string(units);
                added.map_err(|error| self.error(span, error.message())).ok()?.into()
            }
            Symbol::Token(token) => token,
        })
    }

    /// A reference to a class that this module does not define.
    pub(super) fn type_ref(&mut self, scope: Scope, name: &TypeName, span: Span) -> Option<Token> {
        let scope = match scope {
            Scope::Exported => None,
            Scope::Here if !CORE_CLASSES.contains(&&*name.full) => {
                return self.no_such_class(None, name, span);
            }
            Scope::Here | Scope::Core => Some(self.core_assembly().into()),
            Scope::Within(outer) => match self.token(outer).id() {
                Some(enclosing) => return self.no_such_class(Some(enclosing), name, span),
                None => {
                    Some(self.coded(outer, ResolutionScope::from_token, "a place for types")?)
                }
            },
        };
        let (namespace, name) = name.parts();
        let namespace = self.name(namespace, span);
        let name = self.name(name, span);
        Some(self.reference(tables::TypeRef { scope, name, namespace }, span))
    }

    fn no_such_class(
        &mut self,
        enclosing: Option<TypeDefId>,
        name: &TypeName,
        span: Span,
    ) -> Option<Token> {
        let name = &*name.full;
        self.report(|linker| {
            let error =
                Diagnostic::error(format!("this module defines no class `{name}`")).at(span);
            let known = linker.classes.names_in(enclosing);
            let in_namespace =
                |known: &&&str| known.strip_suffix(name).is_some_and(|rest| rest.ends_with('.'));
            match known.iter().find(in_namespace) {
                Some(meant) => error.with_help(format!("did you mean `{meant}`?")),
                None if name.starts_with("System.") => {
                    error.with_help(format!("name its assembly too, as in `[mscorlib]{name}`"))
                }
                None => error.suggesting(
                    name,
                    known.into_iter().chain(PRIMITIVES.phrases().map(|word| word as &str)),
                ),
            }
        });
        None
    }

    fn member(
        &mut self,
        owner: Option<SymbolId>,
        name: NameId,
        signature: SignatureId,
        span: Span,
    ) -> Option<Token> {
        let mut parent = match owner {
            Some(owner) if !self.is_this_module(owner) => {
                self.coded(owner, MemberRefParent::from_token, "a type or a module")?
            }
            _ => MODULE_CLASS.1.into(),
        };
        let linked_name = self.member_name(name);
        let blob = self.signature(signature);
        if let MemberRefParent::TypeDef(class) = parent {
            if let Some(&definition) = self.definitions.get(&(class, linked_name, blob)) {
                return Some(definition);
            } else if let Some(method) = self.vararg_definition(class, linked_name, signature) {
                parent = method.into();
            } else if class == MODULE_CLASS.1 {
                self.report(|linker| linker.no_such_member(class, name).at(span));
                return None;
            }
        }
        // What a class of this module lacks, it may yet inherit.
        let name = linked_name.stored;
        Some(self.reference(tables::MemberRef { parent, name, signature: blob }, span))
    }

    /// The method that a call with extra arguments is to.
    fn vararg_definition(
        &mut self,
        class: TypeDefId,
        name: MemberName,
        call: SignatureId,
    ) -> Option<MethodDefId> {
        let call = self.symbols_at(call.0).method(call)?;
        let parameters = call.parameters[..call.sentinel? as usize].to_vec();
        let fixed = MethodSig { parameters, sentinel: None, ..call };
        let mut alone = Signatures::default();
        let id = alone.intern_method(&fixed);
        let fixed = self.link_signature(&alone, id);
        self.definitions.get(&(class, name, fixed))?.id()
    }

    fn no_such_member(&self, class: TypeDefId, name: NameId) -> Diagnostic {
        let owner = if class == MODULE_CLASS.1 { "there is no global" } else { "the class has no" };
        let name = self.text_of(name);
        let members = self.definitions.iter().filter(|(key, _)| key.0 == class);
        let mut members: Vec<_> = members
            .map(|(key, &token)| (token, self.builder.metadata.text(key.1.stored)))
            .collect();
        members.sort();
        let namesake = members.iter().find(|member| member.1 == name);
        match namesake.and_then(|&(token, _)| self.source_map.row(token)) {
            Some(namesake) => Diagnostic::error(format!("{owner} `{name}` with this signature"))
                .with_related(namesake, "this one has another"),
            None => Diagnostic::error(format!("{owner} `{name}`"))
                .suggesting(name, members.iter().map(|member| member.1)),
        }
    }

    /// The definition of an accessor of `class`, however the text spells its owner.
    pub(super) fn accessor(&mut self, class: TypeDefId, id: SymbolId) -> Option<MethodDefId> {
        let (&Symbol::Member { owner, name, signature }, span) = self.symbol(id) else {
            return self.coded(id, Token::id, "a method of this module");
        };
        let class = match owner.map(|owner| (owner, self.symbol(owner).0)) {
            None => class,
            Some((_, &Symbol::Spec(ty)))
                if let Some(TypeSig::Generic(generic, _)) =
                    self.symbols_at(ty.0).signatures.decode_type(ty) =>
            {
                self.coded(SymbolId::of_row(generic.row), Token::id, "a class of this module")?
            }
            Some((owner, _)) => self.coded(owner, Token::id, "a class of this module")?,
        };
        let key = (class, self.member_name(name), self.signature(signature));
        let found = self.definitions.get(&key).and_then(|token| token.id());
        if found.is_none() {
            self.report(|linker| linker.no_such_member(class, name).at(span));
        }
        found
    }
}
