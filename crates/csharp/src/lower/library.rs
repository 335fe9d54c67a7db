//! Calls of the library's members that lowered code relies on.

use super::function::Lowering;
use crate::bound::{Conversion, Expr, ExprKind};
use crate::symbols::{CONSTRUCTOR, Known, Method, Type, Types};

impl<'a> Lowering<'_, 'a> {
    /// The method of a type or of its bases that takes exactly `params`. Its lack is reported.
    pub(super) fn library_method(
        &self,
        owner: Type<'a>,
        name: &str,
        params: &[Type<'a>],
    ) -> Option<Method<'a>> {
        let found = owner.and_bases().find_map(|ty| ty.method(name, params));
        if found.is_none() && !owner.is_error() {
            let params: Vec<_> = params.iter().map(Type::to_string).collect();
            let message = format!(
                "this needs `{owner}.{name}({})`, which no reference defines",
                params.join(", ")
            );
            self.symbols.error("CS0656", self.build.span, message);
        }
        found
    }

    fn method_for(&self, owner: Type<'a>, name: &str, args: &[Expr<'a>]) -> Option<Method<'a>> {
        self.library_method(owner, name, &args.iter().map(|arg| arg.ty).collect::<Types<'a>>())
    }

    pub(super) fn call_on(&self, receiver: Expr<'a>, name: &str, args: &[Expr<'a>]) -> Expr<'a> {
        let method = self.method_for(receiver.ty, name, args);
        method.map_or_else(
            || self.build.error(),
            |method| self.build.call(Some(receiver), method, args),
        )
    }

    pub(super) fn call_static(&self, owner: Type<'a>, name: &str, args: &[Expr<'a>]) -> Expr<'a> {
        let method = self.method_for(owner, name, args);
        method.map_or_else(|| self.build.error(), |method| self.build.call(None, method, args))
    }

    pub(super) fn construct(&self, ty: Type<'a>, args: &[Expr<'a>]) -> Expr<'a> {
        let constructor = self.method_for(ty, CONSTRUCTOR, args);
        constructor.map_or_else(
            || self.build.error(),
            |constructor| self.build.construct(constructor, args),
        )
    }

    pub(super) fn retyped(&self, value: Expr<'a>, ty: Type<'a>) -> Expr<'a> {
        self.build.convert(value, Conversion::Retype, ty)
    }

    pub(super) fn to_object(&self, value: Expr<'a>) -> Expr<'a> {
        let conversion = if needs_box(value.ty) { Conversion::Box } else { Conversion::Retype };
        self.build.convert(value, conversion, self.ty(Known::Object))
    }

    pub(super) fn element(&self, array: Expr<'a>, indices: &[Expr<'a>]) -> Expr<'a> {
        let kind = ExprKind::Element(array.boxed(), self.symbols.slice(indices));
        self.build.expr(kind, array.ty.array_element().unwrap_or(array.ty))
    }

    /// Stands for the value that is on top of the stack, for a use that comes next.
    pub(super) fn on_stack(&mut self, ty: Type<'a>) -> Expr<'a> {
        let alias = self.build.alias(ty);
        self.storage.insert(alias, super::variables::Storage::Stack);
        self.build.read(alias)
    }
}

/// Whether a value must be boxed to be a reference on the stack.
pub(super) fn needs_box(ty: Type<'_>) -> bool {
    ty.is_value_type() || ty.is_param()
}
