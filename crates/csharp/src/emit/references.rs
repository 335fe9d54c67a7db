//! The rows that name types and members, each added once.

use ilkit_diagnostic::Diagnostic;
use ilkit_metadata::{
    AssemblyId, AssemblyRefId, BlobId, MemberRefId, MemberRefParent, MethodDefOrRef, MethodSpecId,
    ResolutionScope, Result, Signature, StringId, Token, TypeDefOrRef, TypeRefId, TypeSpecId,
    public_key_token, tables,
};
use rustc_hash::FxHashMap;

use super::Emitter;
use super::signatures::Context;
use crate::Reference;
use crate::code::Symbol;
use crate::symbols::{Assembly, Field, Method, Origin, Type, TypeDef, TypeKind};

#[derive(Default)]
pub(super) struct References<'e, 'a> {
    given: &'e [Reference<'e>],
    assemblies: FxHashMap<StringId, AssemblyRefId>,
    types: FxHashMap<&'a TypeDef<'a>, TypeRefId>,
    type_specs: FxHashMap<BlobId, TypeSpecId>,
    members: FxHashMap<(MemberRefParent, StringId, BlobId), MemberRefId>,
    method_specs: FxHashMap<(MethodDefOrRef, BlobId), MethodSpecId>,
    /// Those that mean the same in every method.
    tokens: FxHashMap<Symbol<'a>, Token>,
}

impl<'e> References<'e, '_> {
    pub(super) fn new(given: &'e [Reference<'e>]) -> Self {
        Self { given, ..Self::default() }
    }
}

fn mentions_params(symbol: Symbol<'_>) -> bool {
    match symbol {
        Symbol::Type(ty) | Symbol::ArrayMethod(ty, _) => ty.mentions_params(),
        Symbol::Field(field) => field.owner.mentions_params(),
        Symbol::Method(method) => {
            method.owner.mentions_params()
                || method.type_args.iter().any(|arg| arg.mentions_params())
        }
        Symbol::Definition(_) | Symbol::String(_) => false,
    }
}

impl<'a> Emitter<'_, 'a> {
    pub(super) fn token(&mut self, symbol: Symbol<'a>, context: Context<'a>) -> Result<Token> {
        if let Some(&token) = self.references.tokens.get(&symbol) {
            return Ok(token);
        }
        let token = match symbol {
            Symbol::Type(ty) => self.type_row(ty, context).into(),
            Symbol::Definition(def) => self.definition_row(def).into(),
            Symbol::Method(method) => self.method_token(method, context)?,
            Symbol::Field(field) => self.field_token(field, context)?,
            Symbol::String(text) => self.rows().user_string(text)?.into(),
            Symbol::ArrayMethod(array, method) => {
                let (name, signature) = self.array_method(array, method, context);
                self.member_ref(array, name, signature, context).into()
            }
        };
        if !mentions_params(symbol) {
            self.references.tokens.insert(symbol, token);
        }
        Ok(token)
    }

    pub(super) fn definition_row(&mut self, def: &'a TypeDef<'a>) -> TypeDefOrRef {
        match def.origin {
            Origin::Source(_) => self.types[def].into(),
            Origin::Imported(assembly, _) => self.type_ref(def, assembly).into(),
        }
    }

    pub(super) fn type_row(&mut self, ty: Type<'a>, context: Context<'a>) -> TypeDefOrRef {
        if let TypeKind::Named(def, []) = ty.kind() {
            return self.definition_row(def);
        }
        let signature = self.type_sig(ty, context);
        let rows = &mut self.image.metadata;
        let signature = rows.type_signature(&signature);
        let spec = self.references.type_specs.entry(signature);
        (*spec.or_insert_with(|| rows.add(tables::TypeSpec { signature }))).into()
    }

    /// The method with none of its own type arguments.
    pub(super) fn method_row(
        &mut self,
        method: Method<'a>,
        context: Context<'a>,
    ) -> Result<MethodDefOrRef> {
        if let Some(&id) = self.methods.get(method.def).filter(|_| method.owner.args().is_empty()) {
            return Ok(id.into());
        }
        let signature = self.method_signature(method.def)?;
        Ok(self.member_ref(method.owner, method.def.name, signature, context).into())
    }

    fn method_token(&mut self, method: Method<'a>, context: Context<'a>) -> Result<Token> {
        let generic = self.method_row(method, context)?;
        if method.type_args.is_empty() {
            return Ok(generic.into());
        }
        let args = self.type_sigs(method.type_args, context);
        let rows = &mut self.image.metadata;
        let instantiation = rows.signature(&Signature::Instantiation(args));
        let spec = self.references.method_specs.entry((generic, instantiation));
        Ok((*spec
            .or_insert_with(|| rows.add(tables::MethodSpec { method: generic, instantiation })))
        .into())
    }

    fn field_token(&mut self, field: Field<'a>, context: Context<'a>) -> Result<Token> {
        if let Some(&id) = self.fields.get(field.def).filter(|_| field.owner.args().is_empty()) {
            return Ok(id.into());
        }
        let signature = self.field_signature(field.def)?;
        Ok(self.member_ref(field.owner, field.def.name, signature, context).into())
    }

    fn member_ref(
        &mut self,
        owner: Type<'a>,
        name: &str,
        signature: BlobId,
        context: Context<'a>,
    ) -> MemberRefId {
        let parent = match self.type_row(owner, context) {
            TypeDefOrRef::TypeDef(id) => id.into(),
            TypeDefOrRef::TypeRef(id) => id.into(),
            TypeDefOrRef::TypeSpec(id) => id.into(),
        };
        let rows = &mut self.image.metadata;
        let name = rows.string(name);
        let member = self.references.members.entry((parent, name, signature));
        *member.or_insert_with(|| rows.add(tables::MemberRef { parent, name, signature }))
    }

    fn type_ref(&mut self, def: &'a TypeDef<'a>, assembly: &'a Assembly<'a>) -> TypeRefId {
        if let Some(&id) = self.references.types.get(def) {
            return id;
        }
        let (scope, namespace): (ResolutionScope, _) = match def.enclosing {
            Some(outer) => (self.type_ref(outer, assembly).into(), ""),
            None => (self.assembly_ref(def, assembly).into(), def.namespace.full_name),
        };
        let rows = self.rows();
        let name = rows.string(def.metadata_name());
        let namespace = rows.string(namespace);
        let id = rows.add(tables::TypeRef { scope: Some(scope), name, namespace });
        self.references.types.insert(def, id);
        id
    }

    /// The assembly that a reference's outermost type is to be sought in.
    pub(super) fn assembly_ref(
        &mut self,
        def: &'a TypeDef<'a>,
        assembly: &'a Assembly<'a>,
    ) -> AssemblyRefId {
        let image = assembly.image;
        let own = image.row(AssemblyId(1)).unwrap_or_default();
        let home = self.references.given[assembly.position].home_of;
        let home = home.map(|home_of| home_of(def.namespace.full_name, def.metadata_name()));
        let rows = &mut self.image.metadata;
        let name = rows.string(
            home.map_or_else(|| image.string(own.name).unwrap_or_default(), |home| home.name),
        );
        *self.references.assemblies.entry(name).or_insert_with(|| {
            let key = image.blob(own.public_key).ok().filter(|key| !key.is_empty());
            let token =
                home.map(|home| home.public_key_token).or_else(|| key.map(public_key_token));
            let public_key_or_token = token.map(|token| rows.blob(&token)).unwrap_or_default();
            let tables::Assembly { major, minor, build, revision, .. } = own;
            let version =
                tables::AssemblyRef { major, minor, build, revision, ..Default::default() };
            rows.add(tables::AssemblyRef { name, public_key_or_token, ..version })
        })
    }

    pub(super) fn report_unreferenced(&self) {
        let message = "a member that the program uses mentions a type that no reference defines";
        self.symbols.report(self.symbols.placed(Diagnostic::error(message).with_code("CS0012")));
    }
}
