//! Types and members as signatures spell them.

use ilkit_metadata::{
    ArrayShape, BlobId, CallingConvention, MethodSig, Modifier, NamedType, Primitive, Result,
    Signature, TypeDefOrRef, TypeSig,
};

use super::Emitter;
use super::flags::is_virtual_in_metadata;
use super::markers::{COMPILER_SERVICES, INTEROP_SERVICES};
use crate::code::ArrayMethod;
use crate::symbols::{
    Assembly, FieldDef, Known, MethodDef, Origin, Param, PropertyDef, RefKind, Type, TypeDef,
    TypeKind, TypeParam,
};

/// What numbers the type parameters. A generated class or method shares those of the method that
/// it was made for, so one parameter may have different numbers in different places.
#[derive(Clone, Copy, Default)]
pub(super) struct Context<'a> {
    of_type: &'a [&'a TypeParam<'a>],
    of_method: &'a [&'a TypeParam<'a>],
}

impl<'a> Context<'a> {
    pub(super) fn of_type(def: &TypeDef<'a>) -> Self {
        Self { of_type: def.type_params, of_method: &[] }
    }

    pub(super) fn of_method(def: &MethodDef<'a>) -> Self {
        Self { of_type: def.owner.type_params, of_method: def.type_params() }
    }

    fn number(self, param: &TypeParam<'a>) -> TypeSig {
        let position = |params: &[&TypeParam<'a>]| params.iter().position(|&other| other == param);
        match (position(self.of_method), position(self.of_type)) {
            (Some(number), _) => TypeSig::MethodParameter(number as u32),
            (_, Some(number)) => TypeSig::TypeParameter(number as u32),
            _ if param.is_of_method => TypeSig::MethodParameter(param.position as u32),
            _ => TypeSig::TypeParameter(param.position as u32),
        }
    }
}

impl<'a> Emitter<'_, 'a> {
    pub(super) fn type_sig(&mut self, ty: Type<'a>, context: Context<'a>) -> TypeSig {
        if let Some(primitive) = ty.known().and_then(Known::primitive) {
            return primitive.into();
        }
        match ty.kind() {
            TypeKind::Named(def, args) => {
                let name =
                    NamedType { is_value_type: def.is_value_type(), row: self.definition_row(def) };
                match args {
                    [] => TypeSig::Named(name),
                    _ => TypeSig::Generic(name, self.type_sigs(args, context)),
                }
            }
            TypeKind::Array(element, 1) => TypeSig::Vector(self.type_sig(element, context).into()),
            TypeKind::Array(element, rank) => {
                let lower_bounds = vec![0; rank.into()];
                let shape = ArrayShape { rank: rank.into(), sizes: Vec::new(), lower_bounds };
                TypeSig::Array(self.type_sig(element, context).into(), shape.into())
            }
            TypeKind::Pointer(pointee) => TypeSig::Pointer(self.type_sig(pointee, context).into()),
            TypeKind::Param(param) => context.number(param),
            // It has been reported, and the image is not used.
            TypeKind::Error => Primitive::Object.into(),
        }
    }

    pub(super) fn type_sigs(&mut self, types: &[Type<'a>], context: Context<'a>) -> Vec<TypeSig> {
        types.iter().map(|&ty| self.type_sig(ty, context)).collect()
    }

    pub(super) fn held(&mut self, ty: Type<'a>, is_ref: bool, context: Context<'a>) -> TypeSig {
        let value = self.type_sig(ty, context);
        if is_ref { TypeSig::ByRef(value.into()) } else { value }
    }

    fn with_modifier(
        &mut self,
        ty: TypeSig,
        namespace: &'a str,
        name: &'a str,
        is_required: bool,
    ) -> TypeSig {
        let modifier = self.symbols.library_type(namespace, name, &[]);
        let row = self.type_row(modifier, Context::default());
        TypeSig::Modified(ty.into(), Modifier { is_required, row })
    }

    fn result_sig(&mut self, ty: Type<'a>, ref_kind: RefKind, context: Context<'a>) -> TypeSig {
        let result = self.held(ty, ref_kind.is_ref(), context);
        match ref_kind {
            RefKind::RefReadonly => {
                self.with_modifier(result, INTEROP_SERVICES, "InAttribute", true)
            }
            _ => result,
        }
    }

    /// The modifier keeps a compiler that does not know `in` from overriding the method.
    fn param_sig(&mut self, param: &Param<'a>, of: &MethodDef<'a>) -> TypeSig {
        let ty = self.held(param.ty, param.ref_kind.is_ref(), Context::of_method(of));
        let is_readonly = matches!(param.ref_kind, RefKind::In | RefKind::RefReadonly);
        let is_in_a_slot = is_virtual_in_metadata(of) || !of.explicitly_overrides.get().is_empty();
        match is_readonly && is_in_a_slot {
            true => self.with_modifier(ty, INTEROP_SERVICES, "InAttribute", true),
            false => ty,
        }
    }

    pub(super) fn method_signature(&mut self, def: &'a MethodDef<'a>) -> Result<BlobId> {
        if let Origin::Imported(assembly, id) = def.origin {
            let mut signature =
                assembly.image.method_signature(assembly.image.row(id)?.signature)?;
            self.import_method_sig(&mut signature, assembly);
            return Ok(self.rows().signature(&Signature::Method(signature)));
        }
        let signature = def.signature();
        let mut result =
            self.result_sig(signature.result, signature.result_ref_kind, Context::of_method(def));
        if signature.is_init {
            result = self.with_modifier(result, COMPILER_SERVICES, "IsExternalInit", true);
        }
        let params = signature.params.iter().map(|param| self.param_sig(param, def)).collect();
        let has_this = !def.is_static();
        let generic_arity = signature.type_params.len() as u32;
        let signature = MethodSig { has_this, generic_arity, ..MethodSig::new(result, params) };
        Ok(self.rows().signature(&Signature::Method(signature)))
    }

    pub(super) fn field_signature(&mut self, def: &'a FieldDef<'a>) -> Result<BlobId> {
        if let Origin::Imported(assembly, id) = def.origin {
            let mut ty = assembly.image.field_signature(assembly.image.row(id)?.signature)?;
            self.import_sig(&mut ty, assembly);
            return Ok(self.rows().signature(&Signature::Field(ty)));
        }
        let ty = self.module.buffers.get(def).map_or(def.ty(), |first| first.owner.ty());
        let mut ty = self.held(ty, def.ref_kind().is_ref(), Context::of_type(def.owner));
        if def.is_volatile() {
            ty = self.with_modifier(ty, COMPILER_SERVICES, "IsVolatile", true);
        }
        Ok(self.rows().signature(&Signature::Field(ty)))
    }

    pub(super) fn property_signature(&mut self, def: &PropertyDef<'a>) -> BlobId {
        let context = Context::of_type(def.owner);
        let result = self.result_sig(def.ty(), def.ref_kind(), context);
        let params =
            def.params().iter().map(|param| self.held(param.ty, param.ref_kind.is_ref(), context));
        let signature = MethodSig {
            has_this: !def.is_static(),
            convention: CallingConvention::PROPERTY,
            ..MethodSig::new(result, params.collect())
        };
        self.rows().signature(&Signature::Method(signature))
    }

    /// The name and signature of a method that the runtime gives to an array.
    pub(super) fn array_method(
        &mut self,
        array: Type<'a>,
        method: ArrayMethod,
        context: Context<'a>,
    ) -> (&'static str, BlobId) {
        let TypeKind::Array(element, rank) = array.kind() else {
            unreachable!("only arrays have these methods")
        };
        let element = self.type_sig(element, context);
        let mut params = vec![Primitive::Int32.into(); rank.into()];
        let (name, result) = match method {
            ArrayMethod::Constructor => (".ctor", Primitive::Void.into()),
            ArrayMethod::Get => ("Get", element),
            ArrayMethod::Address => ("Address", TypeSig::ByRef(element.into())),
            ArrayMethod::Set => {
                params.push(element);
                ("Set", Primitive::Void.into())
            }
        };
        let signature = MethodSig { has_this: true, ..MethodSig::new(result, params) };
        (name, self.rows().signature(&Signature::Method(signature)))
    }

    /// A reference's own signature is used, and not one made from symbols, to keep its modifiers.
    fn import_method_sig(&mut self, signature: &mut MethodSig, from: &'a Assembly<'a>) {
        for ty in signature.parameters.iter_mut().chain([&mut signature.returns]) {
            self.import_sig(ty, from);
        }
    }

    fn import_sig(&mut self, ty: &mut TypeSig, from: &'a Assembly<'a>) {
        match ty {
            TypeSig::Primitive(_) | TypeSig::TypeParameter(_) | TypeSig::MethodParameter(_) => {}
            TypeSig::Named(name) => self.import_row(&mut name.row, from),
            TypeSig::Generic(name, args) => {
                self.import_row(&mut name.row, from);
                args.iter_mut().for_each(|arg| self.import_sig(arg, from));
            }
            TypeSig::Modified(inner, modifier) => {
                self.import_row(&mut modifier.row, from);
                self.import_sig(inner, from);
            }
            TypeSig::Vector(inner)
            | TypeSig::Array(inner, _)
            | TypeSig::Pointer(inner)
            | TypeSig::ByRef(inner)
            | TypeSig::Pinned(inner) => self.import_sig(inner, from),
            TypeSig::FunctionPointer(signature) => self.import_method_sig(signature, from),
        }
    }

    fn import_row(&mut self, row: &mut TypeDefOrRef, from: &'a Assembly<'a>) {
        match from.definition(*row) {
            Some(def) => *row = self.definition_row(def),
            None => self.report_unreferenced(),
        }
    }
}
