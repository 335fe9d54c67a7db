//! The attributes by which a compiler says what metadata has no flag for.

use ilkit_metadata::HasCustomAttribute as Parent;

use super::{Emitter, flags};
use crate::Shape;
use crate::bound::{Attribute, Body, Build, Expr, ExprKind};
use crate::constant::{Constant, Decimal};
use crate::symbols::{
    CONSTRUCTOR, ConstraintFlags, FieldDef, INDEXER, Known, MemberDef, MethodDef, Modifiers, Param,
    PropertyDef, RefKind, Type, TypeDef, TypeParam,
};

pub(super) const COMPILER_SERVICES: &str = "System.Runtime.CompilerServices";
pub(super) const INTEROP_SERVICES: &str = "System.Runtime.InteropServices";

/// The `DebuggingModes` that turn the runtime's optimiser off.
const DEBUG_BUILD: i32 = 0x107;

/// Lists the names in the tuples of `ty`, outer ones first.
fn tuple_names<'a>(ty: Type<'a>, names: &mut Vec<Option<&'a str>>) {
    let count = ty.tuple_elements().map_or(0, |elements| elements.len());
    names.extend((0..count).map(|position| ty.tuple_names().get(position).copied().flatten()));
    ty.kind().parts().iter().for_each(|&part| tuple_names(part, names));
}

fn has_extensions<'a>(def: &'a TypeDef<'a>) -> bool {
    def.is_static() && def.methods().any(|method| method.signature().is_extension)
}

impl<'a> Emitter<'_, 'a> {
    fn build(&self) -> Build<'a> {
        let span = self.program.types.first().and_then(|def| def.origin.span());
        Build { symbols: self.symbols, span: span.expect("only a program with a type has markers") }
    }

    /// An attribute that the library lacks is one that nothing there reads, and is left out.
    fn mark_with(&mut self, parent: Parent, namespace: &'a str, name: &'a str, args: &[Expr<'a>]) {
        let Some(class) = self.symbols.find_library_type(namespace, name, 0) else { return };
        let params: Vec<_> = args.iter().map(|arg| arg.ty).collect();
        let mut constructors = class.ty().methods(CONSTRUCTOR);
        let found = constructors
            .find(|method| method.param_types().map(Type::underlying).eq(params.iter().copied()));
        if let Some(constructor) = found {
            let (args, span) = (self.symbols.slice(args), self.build().span);
            self.add_attribute(&Attribute { constructor, args, named: &[], span }, parent);
        }
    }

    fn mark_if(&mut self, applies: bool, parent: Parent, name: &'a str) {
        if applies {
            self.mark_with(parent, COMPILER_SERVICES, name, &[]);
        }
    }

    pub(super) fn mark_assembly(&mut self, parent: Parent) {
        let types = &self.program.types;
        self.mark_if(types.iter().any(|def| has_extensions(def)), parent, "ExtensionAttribute");
        if self.options.shape == Shape::Debug && !types.is_empty() {
            self.mark_with(
                parent,
                "System.Diagnostics",
                "DebuggableAttribute",
                &[self.build().int(DEBUG_BUILD)],
            );
        }
    }

    pub(super) fn mark_type(&mut self, def: &'a TypeDef<'a>, parent: Parent) {
        let is_required = |member: &MemberDef<'a>| member.header().has(Modifiers::REQUIRED);
        self.mark_if(def.name.starts_with('<'), parent, "CompilerGeneratedAttribute");
        self.mark_if(def.modifiers.contains(Modifiers::REF), parent, "IsByRefLikeAttribute");
        self.mark_if(def.modifiers.contains(Modifiers::READONLY), parent, "IsReadOnlyAttribute");
        self.mark_if(has_extensions(def), parent, "ExtensionAttribute");
        self.mark_if(def.members().all.iter().any(is_required), parent, "RequiredMemberAttribute");
        if let Some(indexer) = def.members().named(INDEXER).first() {
            let name = self.build().string(indexer.header().name);
            self.mark_with(parent, "System.Reflection", "DefaultMemberAttribute", &[name]);
        }
    }

    pub(super) fn mark_type_param(&mut self, param: &TypeParam<'a>, parent: Parent) {
        self.mark_if(param.has(ConstraintFlags::UNMANAGED), parent, "IsUnmanagedAttribute");
    }

    pub(super) fn mark_field(&mut self, def: &'a FieldDef<'a>, parent: Parent) {
        self.mark_if(
            def.is_generated && !def.owner.is_anonymous(),
            parent,
            "CompilerGeneratedAttribute",
        );
        self.mark_if(def.has(Modifiers::REQUIRED), parent, "RequiredMemberAttribute");
        self.mark_value(def.ty(), def.ref_kind(), parent);
        if let Some(&length) = self.program.fixed_buffers.get(def) {
            let args = [self.type_of(def.ty()), self.build().int(length as i32)];
            self.mark_with(parent, COMPILER_SERVICES, "FixedBufferAttribute", &args);
        }
    }

    pub(super) fn mark_method(&mut self, def: &'a MethodDef<'a>, parent: Parent) {
        let is_lifted = def.name.starts_with('<') && def.name.contains("__");
        let is_generated =
            is_lifted || matches!(self.program.bodies.get(def), Some(Body::Generated(_)));
        self.mark_if(
            is_generated && !def.owner.name.starts_with('<'),
            parent,
            "CompilerGeneratedAttribute",
        );
        self.mark_if(def.signature().is_extension, parent, "ExtensionAttribute");
        self.mark_if(
            def.has(Modifiers::READONLY) && def.owner.is_value_type(),
            parent,
            "IsReadOnlyAttribute",
        );
        self.mark_if(flags::has_narrower_result(def), parent, "PreserveBaseOverridesAttribute");
        if let Some(class) = self.module.state_machines.get(def) {
            self.mark_with(
                parent,
                COMPILER_SERVICES,
                "IteratorStateMachineAttribute",
                &[self.type_of(class.ty())],
            );
        }
    }

    pub(super) fn mark_property(&mut self, def: &PropertyDef<'a>, parent: Parent) {
        self.mark_if(def.has(Modifiers::REQUIRED), parent, "RequiredMemberAttribute");
        self.mark_value(def.ty(), def.ref_kind(), parent);
    }

    pub(super) fn mark_param(&mut self, param: &Param<'a>, parent: Parent) {
        let is_array = param.ty.array_element().is_some();
        if param.is_params && is_array {
            self.mark_with(parent, "System", "ParamArrayAttribute", &[]);
        }
        self.mark_if(param.is_params && !is_array, parent, "ParamCollectionAttribute");
        self.mark_if(param.is_scoped, parent, "ScopedRefAttribute");
        self.mark_if(param.ref_kind == RefKind::In, parent, "IsReadOnlyAttribute");
        self.mark_if(param.ref_kind == RefKind::RefReadonly, parent, "RequiresLocationAttribute");
        self.mark_value(param.ty, RefKind::None, parent);
    }

    pub(super) fn mark_value(&mut self, ty: Type<'a>, ref_kind: RefKind, parent: Parent) {
        self.mark_if(ref_kind == RefKind::RefReadonly, parent, "IsReadOnlyAttribute");
        if ty.has_tuple_names() {
            let build = self.build();
            let string = self.symbols.ty(Known::String);
            let mut names = Vec::new();
            tuple_names(ty, &mut names);
            let text = |name: Option<&str>| {
                name.map_or_else(|| build.default(string), |name| build.string(name))
            };
            let names: Vec<_> = names.into_iter().map(text).collect();
            self.mark_with(
                parent,
                COMPILER_SERVICES,
                "TupleElementNamesAttribute",
                &[build.array(string, &names)],
            );
        }
    }

    pub(super) fn mark_decimal(&mut self, value: Decimal, parent: Parent) {
        let parts = value.unpack();
        let scale = Constant::U8(parts.scale as u8);
        let sign = Constant::U8(parts.negative.into());
        let args = [
            scale,
            sign,
            Constant::U32(parts.hi),
            Constant::U32(parts.mid),
            Constant::U32(parts.lo),
        ];
        let args = args.map(|arg| self.build().constant(arg, self.symbols.ty(arg.known_type())));
        self.mark_with(parent, COMPILER_SERVICES, "DecimalConstantAttribute", &args);
    }

    fn type_of(&self, of: Type<'a>) -> Expr<'a> {
        self.build().expr(ExprKind::Typeof { of, is_unbound: true }, self.symbols.ty(Known::Type))
    }
}
