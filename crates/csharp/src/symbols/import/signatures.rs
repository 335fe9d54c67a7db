//! Reading a reference's signatures and type parameters.

use std::cell::Cell;

use ilkit_metadata::flags::{GenericParamFlags, ParamFlags};
use ilkit_metadata::tables::{GenericParam, GenericParamConstraint};
use ilkit_metadata::{
    CallingConvention, FieldId, MethodDefId, Result, TypeDefOrRef, TypeOrMethodDef, TypeSig,
};

use super::Assembly;
use crate::constant::Constant;
use crate::symbols::{
    ConstraintFlags, Constraints, FieldDef, Known, Mark, MarkArg, Marks, MethodDef, Modifiers,
    Param, RefKind, Signature, Type, TypeDef, TypeParam, Types, Variance,
};

/// What the numbered type parameters of a signature stand for.
#[derive(Clone, Copy)]
pub(super) struct GenericContext<'a> {
    of_type: &'a [&'a TypeParam<'a>],
    of_method: &'a [&'a TypeParam<'a>],
}

impl<'a> GenericContext<'a> {
    pub(super) fn of(def: &TypeDef<'a>) -> Self {
        Self { of_type: def.type_params, of_method: &[] }
    }
}

impl<'a> Assembly<'a> {
    /// What C# cannot use, or no reference defines, becomes the error type.
    pub(super) fn type_of(&'a self, signature: &TypeSig, context: GenericContext<'a>) -> Type<'a> {
        let part = |part: &TypeSig| self.type_of(part, context);
        let param =
            |params: &[&'a TypeParam<'a>], number: u32| Some(params.get(number as usize)?.ty());
        let named = |row, args: &[TypeSig]| {
            let def = self.definition(row).filter(|def| def.type_params.len() == args.len())?;
            Some(def.with_args(&args.iter().map(part).collect::<Types<'a>>()))
        };
        let ty = match signature {
            TypeSig::Primitive(primitive) => Some(self.symbols.ty(Known::of_primitive(*primitive))),
            TypeSig::Named(name) => named(name.row, &[]),
            TypeSig::Generic(name, args) => named(name.row, args),
            TypeSig::TypeParameter(number) => param(context.of_type, *number),
            TypeSig::MethodParameter(number) => param(context.of_method, *number),
            TypeSig::Vector(element) => Some(part(element).array(1)),
            TypeSig::Array(element, shape) => u8::try_from(shape.rank)
                .ok()
                .filter(|&rank| rank > 1)
                .map(|rank| part(element).array(rank)),
            TypeSig::Pointer(pointee) => Some(part(pointee).pointer()),
            TypeSig::ByRef(inner) | TypeSig::Pinned(inner) | TypeSig::Modified(inner, _) => {
                Some(part(inner))
            }
            TypeSig::FunctionPointer(_) => None,
        };
        ty.unwrap_or_else(|| self.symbols.error_type())
    }

    pub(super) fn type_of_row(
        &'a self,
        row: TypeDefOrRef,
        context: GenericContext<'a>,
    ) -> Result<Type<'a>> {
        Ok(match row {
            TypeDefOrRef::TypeSpec(id) => {
                self.type_of(&self.image.type_signature(self.image.row(id)?.signature)?, context)
            }
            _ => self.definition(row).map_or_else(|| self.symbols.error_type(), TypeDef::ty),
        })
    }

    fn marked_type(
        &'a self,
        signature: &TypeSig,
        context: GenericContext<'a>,
        marks: Marks<'a>,
    ) -> Type<'a> {
        let ty = self.type_of(signature, context);
        match marks.get(Mark::TupleElementNames) {
            Some(names) => with_tuple_names(ty, &mut names.iter().map(MarkArg::text)),
            None => ty,
        }
    }

    pub(super) fn read_type_params(
        &self,
        owner: TypeOrMethodDef,
        inherited: &[&'a TypeParam<'a>],
    ) -> Result<&'a [&'a TypeParam<'a>]> {
        let mut params = Vec::new();
        for (position, id) in self.image.find::<GenericParam>(owner).enumerate() {
            if let Some(&param) = inherited.get(position) {
                params.push(param);
                continue;
            }
            let row = self.image.row(id)?;
            let has = |flag| row.flags.contains(flag);
            let mut flags = ConstraintFlags::empty();
            flags.set(ConstraintFlags::CLASS, has(GenericParamFlags::REFERENCE_TYPE));
            flags.set(ConstraintFlags::NEW, has(GenericParamFlags::DEFAULT_CONSTRUCTOR));
            flags
                .set(ConstraintFlags::ALLOWS_REF_STRUCT, has(GenericParamFlags::ALLOWS_BYREF_LIKE));
            if has(GenericParamFlags::VALUE_TYPE) {
                flags = (flags - ConstraintFlags::NEW) | ConstraintFlags::STRUCT;
                flags.set(ConstraintFlags::UNMANAGED, self.marks(id.into()).has(Mark::IsUnmanaged));
            }
            params.push(self.symbols.alloc(TypeParam {
                is_of_method: matches!(owner, TypeOrMethodDef::MethodDef(_)),
                variance: match row.flags & GenericParamFlags::VARIANCE_MASK {
                    GenericParamFlags::COVARIANT => Variance::Out,
                    GenericParamFlags::CONTRAVARIANT => Variance::In,
                    _ => Variance::None,
                },
                constraints: Cell::new(Constraints { flags, types: &[] }),
                ..TypeParam::new(self.symbols, self.image.string(row.name)?, position)
            }));
        }
        Ok(self.symbols.slice(&params))
    }

    pub(super) fn read_constraints(
        &'a self,
        owner: TypeOrMethodDef,
        context: GenericContext<'a>,
        params: &[&'a TypeParam<'a>],
    ) -> Result<()> {
        for (id, param) in self.image.find::<GenericParam>(owner).zip(params) {
            let mut types = Types::new();
            for row in self.image.find::<GenericParamConstraint>(id) {
                types.push(self.type_of_row(self.image.row(row)?.constraint, context)?);
            }
            types.retain(|ty| !ty.is(Known::ValueType) && !ty.depends_on(param));
            param
                .constraints
                .update(|old| Constraints { types: self.symbols.slice(&types), ..old });
        }
        Ok(())
    }

    pub(in crate::symbols) fn field_signature(
        &'a self,
        def: &FieldDef<'a>,
        id: FieldId,
    ) -> (RefKind, Type<'a>) {
        let read = || {
            let marks = self.marks(id.into());
            if def.has(Modifiers::CONST) {
                def.constant.set(self.constant(id.into(), marks)?);
            }
            let signature = self.image.field_signature(self.image.row(id)?.signature)?;
            let ty = self.marked_type(&signature, GenericContext::of(def.owner), marks);
            Ok((held_by(&signature, marks), ty))
        };
        self.or_report(read()).unwrap_or_else(|| (RefKind::None, self.symbols.error_type()))
    }

    pub(in crate::symbols) fn method_signature(
        &'a self,
        def: &MethodDef<'a>,
        id: MethodDefId,
    ) -> Signature<'a> {
        def.marks.set(self.marks(id.into()));
        let signature = self.or_report(self.read_method_signature(def, id));
        signature.unwrap_or_else(|| Signature::new(self.symbols.error_type(), &[]))
    }

    fn read_method_signature(
        &'a self,
        def: &MethodDef<'a>,
        id: MethodDefId,
    ) -> Result<Signature<'a>> {
        let signature = self.image.method_signature(self.image.row(id)?.signature)?;
        let mut context = GenericContext::of(def.owner);
        if signature.generic_arity > 0 {
            context.of_method = self.read_type_params(id.into(), &[])?;
            self.read_constraints(id.into(), context, context.of_method)?;
        }
        let types = signature.parameters.iter().map(|param| self.type_of(param, context));
        let mut params: Vec<_> = types.map(|ty| Param::new("", ty)).collect();
        let mut result_marks = Marks::default();
        for param in self.image.params(id)? {
            let (row, marks) = (self.image.row(param)?, self.marks(param.into()));
            let Some(position) = usize::from(row.sequence).checked_sub(1) else {
                result_marks = marks;
                continue;
            };
            let Some(declared) = signature.parameters.get(position) else { continue };
            let is_optional = row.flags.contains(ParamFlags::OPTIONAL);
            let default = if is_optional { self.constant(param.into(), marks)? } else { None };
            params[position] = Param {
                ref_kind: passed_by(declared, row.flags, marks),
                is_params: marks.has(Mark::ParamArray) || marks.has(Mark::ParamCollection),
                is_optional,
                default: Cell::new(default.unwrap_or(Constant::Null)),
                marks: Cell::new(marks),
                ..Param::new(
                    self.image.string(row.name)?,
                    self.marked_type(declared, context, marks),
                )
            };
        }
        for (param, declared) in params.iter_mut().zip(&signature.parameters) {
            if !param.ref_kind.is_ref() {
                param.ref_kind = held_by(declared, Marks::default());
            }
        }
        if signature.convention == CallingConvention::VARARG {
            params.push(Param::new("__arglist", self.symbols.error_type()));
        }
        Ok(Signature {
            type_params: context.of_method,
            is_extension: !params.is_empty() && def.marks.get().has(Mark::Extension),
            params: self.symbols.collect(params),
            result: self.marked_type(&signature.returns, context, result_marks),
            result_ref_kind: held_by(&signature.returns, result_marks),
            is_init: signature.returns.is_void()
                && matches!(signature.returns, TypeSig::Modified(..)),
        })
    }
}

fn held_by(signature: &TypeSig, marks: Marks<'_>) -> RefKind {
    match signature.unmodified() {
        TypeSig::ByRef(_) if marks.has(Mark::IsReadOnly) || marks.has(Mark::RequiresLocation) => {
            RefKind::RefReadonly
        }
        TypeSig::ByRef(_) => RefKind::Ref,
        _ => RefKind::None,
    }
}

fn passed_by(signature: &TypeSig, flags: ParamFlags, marks: Marks<'_>) -> RefKind {
    match held_by(signature, marks) {
        RefKind::RefReadonly if marks.has(Mark::IsReadOnly) => RefKind::In,
        RefKind::Ref if flags & (ParamFlags::IN | ParamFlags::OUT) == ParamFlags::OUT => {
            RefKind::Out
        }
        kind => kind,
    }
}

/// Hands out names to the tuples in `ty`, outer ones first, as `TupleElementNames` lists them.
fn with_tuple_names<'a>(
    ty: Type<'a>,
    names: &mut dyn Iterator<Item = Option<&'a str>>,
) -> Type<'a> {
    let count = ty.tuple_elements().map_or(0, |elements| elements.len());
    let own: Vec<_> = (0..count).map(|_| names.next().flatten()).collect();
    let ty = ty.map_parts(|part| with_tuple_names(part, names));
    ty.tuple_elements().map_or(ty, |elements| ty.symbols().tuple(&elements, &own))
}
