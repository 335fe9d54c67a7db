//! Attributes (ECMA-334 22).

use std::cell::Cell;

use ilkit_diagnostic::Span;

use super::Binder;
use super::operand::Receiver;
use super::writability::Write;
use crate::bound::{Attribute, AttributeTarget, Expr, ExprKind, NamedArgument};
use crate::constant::Constant;
use crate::resolve::{Entity, Scope, ScopeKind};
use crate::symbols::{
    Known, Mark, MarkArg, Marks, MemberDef, MethodKind, Modifiers, Symbols, Type, TypeCategory,
};
use crate::syntax::tree::{self, Ident, SimpleName, TypeSyntax, TypeSyntaxKind};

const DLL_IMPORT: (&str, &str) = ("System.Runtime.InteropServices", "DllImportAttribute");

impl<'a> Binder<'a> {
    /// Binds attributes into the program, and marks the symbols that they mark.
    pub(crate) fn apply_attributes(
        &mut self,
        default: AttributeTarget<'a>,
        attributes: &'a [tree::Attribute<'a>],
    ) {
        let mut seen = Vec::new();
        for syntax in attributes {
            let Some((target, attribute)) =
                redirect(default, syntax.target).zip(self.attribute(syntax))
            else {
                continue;
            };
            let class = attribute.constructor.owner;
            if let Some((code, fault)) = misuse(class, target, seen.contains(&(class, target))) {
                self.symbols.error(code, syntax.span, format!("`{class}` {fault}"));
            }
            if class.def().map(|def| (def.namespace.full_name, def.name)) == Some(DLL_IMPORT) {
                self.check_import(target, syntax.span);
            }
            seen.push((class, target));
            self.compilation.program.borrow_mut().attributes.push((target, attribute));
            if let Some(mark) = mark_of(self.symbols, &attribute) {
                self.add_mark(target, mark);
            }
        }
    }

    fn check_import(&self, target: AttributeTarget<'a>, span: Span) {
        let AttributeTarget::Member(MemberDef::Method(def)) = target else { return };
        let has_params = |level: &Scope<'a>| matches!(level.kind, ScopeKind::Method([_, ..]));
        if !def.is_static() || !def.has(Modifiers::EXTERN) {
            self.symbols.error("CS0601", span, "`DllImport` needs a `static extern` method");
        } else if !def.type_params().is_empty()
            || !def.owner.type_params.is_empty()
            || self.env.scope.chain().any(has_params)
        {
            self.symbols.error("CS7042", span, "`DllImport` cannot be in or on anything generic");
        }
    }

    fn add_mark(&self, target: AttributeTarget<'a>, mark: (Mark, &'a [MarkArg<'a>])) {
        let add = |marks: &Cell<Marks<'a>>| {
            marks.update(|old| Marks(self.symbols.collect(old.0.iter().copied().chain([mark]))));
        };
        match target {
            AttributeTarget::Type(def) => add(&def.marks),
            AttributeTarget::Member(MemberDef::Method(def)) => add(&def.marks),
            AttributeTarget::Member(MemberDef::Property(def))
                if matches!(mark.0, Mark::UnscopedRef | Mark::OverloadResolutionPriority) =>
            {
                def.accessors().for_each(|accessor| add(&accessor.marks));
            }
            AttributeTarget::Param(def, position) => add(&def.params()[position].marks),
            _ => {}
        }
    }

    fn attribute(&mut self, syntax: &'a tree::Attribute<'a>) -> Option<Attribute<'a>> {
        let (class, span) = (self.attribute_class(&syntax.name)?, syntax.span);
        let args = self.arguments(syntax.args);
        let object = self.call_constructor(class, None, &args, span);
        let ExprKind::New(call) = object.kind else { return None };
        if class.mentions_params() {
            self.symbols.error(
                "CS8968",
                span,
                "an attribute's type cannot mention type parameters",
            );
        } else if let Some(ty) = call.method.param_types().find(|&ty| !is_attribute_type(ty)) {
            self.symbols.error("CS0181", span, format!("an attribute cannot take `{ty}`"));
        }
        let mut args = call.args.to_vec();
        args.sort_by_key(|arg| arg.param);
        let args = self.symbols.collect(args.iter().map(|arg| self.attribute_value(arg.value)));
        let named: Vec<_> = syntax
            .named
            .iter()
            .filter_map(|(name, value)| self.named_argument(object, *name, value))
            .collect();
        Some(Attribute { constructor: call.method, args, named: self.symbols.slice(&named), span })
    }

    /// `[A]` means `AAttribute` if there is one, and else `A`.
    fn attribute_class(&mut self, name: &TypeSyntax<'a>) -> Option<Type<'a>> {
        let (scope, base) = (self.env.scope, self.ty(Known::Attribute));
        let longer = |last: SimpleName<'a>| SimpleName {
            ident: Ident {
                text: self.symbols.text(&format!("{}Attribute", last.ident.text)),
                ..last.ident
            },
            ..last
        };
        let suffixed = match name.kind {
            TypeSyntaxKind::Name(last) => {
                let last = longer(last);
                scope.look_up(last.ident, &scope.resolve_type_args(last.type_args))
            }
            TypeSyntaxKind::Qualified(left, last) => {
                let last = longer(last);
                self.attempt(|_| scope.resolve_in(scope.resolve_entity(left), last))
            }
            _ => None,
        };
        let class =
            if let Some(Entity::Type(class)) = suffixed { class } else { scope.resolve_type(name) };
        if !class.is_error() && !class.derives_from(base) {
            self.symbols.error("CS0616", name.span, format!("`{class}` is not an attribute class"));
        }
        Some(class).filter(|class| class.derives_from(base))
    }

    fn named_argument(
        &mut self,
        object: Expr<'a>,
        name: Ident<'a>,
        value: &'a tree::Expr<'a>,
    ) -> Option<(NamedArgument<'a>, Expr<'a>)> {
        let member = self.member_of(Receiver::Value(object), name, &[], false, name.span);
        let member = self.unread(member, name.span);
        let target = self.natural(member);
        let argument = match self.writable(target, Write::Initialize).kind {
            ExprKind::Field(_, field) => NamedArgument::Field(field.def),
            ExprKind::Property(access) => NamedArgument::Property(access.property.def),
            _ => return None,
        };
        let value = self.value_as(value, target.ty);
        Some((argument, self.attribute_value(value)))
    }

    fn attribute_value(&self, value: Expr<'a>) -> Expr<'a> {
        fn is_allowed(value: &Expr<'_>) -> bool {
            match value.kind {
                ExprKind::Constant(constant) => !matches!(constant, Constant::Decimal(_)),
                ExprKind::Convert(inner, _) => value.ty.is(Known::Object) && is_allowed(inner),
                ExprKind::NewArray(array) => {
                    let is_empty =
                        array.sizes.iter().all(|size| size.constant() == Some(Constant::I32(0)));
                    array.sizes.len() == 1
                        && (is_empty || !array.elements.is_empty())
                        && array.elements.iter().all(is_allowed)
                }
                ExprKind::Typeof { of, is_unbound } => is_unbound || !of.mentions_params(),
                _ => value.is_error(),
            }
        }
        match (value.kind, value.ty.vector_element()) {
            // What an empty `params` gets.
            (ExprKind::Call(call), Some(element))
                if call.method.owner.is(Known::Array) && call.args.is_empty() =>
            {
                self.at(value.span).array(element, &[])
            }
            _ if is_allowed(&value) => value,
            _ => self.fail(
                "CS0182",
                value.span,
                "an attribute takes only constants, `typeof`s and arrays of those",
            ),
        }
    }
}

fn is_attribute_type(ty: Type<'_>) -> bool {
    let ty = ty.vector_element().unwrap_or(ty).underlying();
    let is_simple = |known: Known| known.primitive().is_some_and(|it| it.fixed_size().is_some());
    ty.is_error()
        || ty.known().is_some_and(|known| {
            is_simple(known) || matches!(known, Known::String | Known::Object | Known::Type)
        })
}

/// The bit of `System.AttributeTargets`.
fn target_bit(target: AttributeTarget<'_>) -> i64 {
    match target {
        AttributeTarget::Assembly => 0x1,
        AttributeTarget::Module => 0x2,
        AttributeTarget::Type(def) => match def.category {
            TypeCategory::Class => 0x4,
            TypeCategory::Struct => 0x8,
            TypeCategory::Enum => 0x10,
            TypeCategory::Interface => 0x400,
            TypeCategory::Delegate => 0x1000,
        },
        AttributeTarget::Member(MemberDef::Method(def)) if def.kind == MethodKind::Constructor => {
            0x20
        }
        AttributeTarget::Member(MemberDef::Method(_)) => 0x40,
        AttributeTarget::Member(MemberDef::Property(_)) => 0x80,
        AttributeTarget::Member(MemberDef::Field(_)) => 0x100,
        AttributeTarget::Member(MemberDef::Event(_)) => 0x200,
        AttributeTarget::Param(..) => 0x800,
        AttributeTarget::Result(_) => 0x2000,
        AttributeTarget::TypeParam(_) => 0x4000,
    }
}

/// What goes against the `[AttributeUsage]` of an attribute's class, if it has one.
fn misuse(
    class: Type<'_>,
    target: AttributeTarget<'_>,
    is_repeated: bool,
) -> Option<(&'static str, &'static str)> {
    let usage = class.def()?.marks().get(Mark::AttributeUsage)?;
    let repeats = usage
        .windows(2)
        .any(|pair| pair[0].text() == Some("AllowMultiple") && pair[1].integer() == Some(1));
    if usage.first()?.integer()? & target_bit(target) == 0 {
        return Some(("CS0592", "cannot be put on this kind of declaration"));
    }
    (is_repeated && !repeats).then_some(("CS0579", "can only be given once"))
}

/// What `[target: A]` is on, where it is written on `default`.
fn redirect<'a>(
    default: AttributeTarget<'a>,
    written: Option<Ident<'a>>,
) -> Option<AttributeTarget<'a>> {
    use AttributeTarget::{Assembly, Member, Module, Result};
    let field = |field: Option<_>| Some(Member(MemberDef::Field(field?)));
    match (written.map(|word| word.text), default) {
        (Some("module"), Assembly) => Some(Module),
        (Some("return"), Member(MemberDef::Method(def))) => Some(Result(def)),
        (Some("field"), Member(MemberDef::Property(def))) => field(def.backing_field),
        (Some("field"), Member(MemberDef::Event(def))) => field(def.backing_field),
        (Some(word @ ("property" | "field")), AttributeTarget::Param(def, position)) => {
            let property = def.owner.ty().properties(def.params()[position].name).next()?.def;
            if word == "field" {
                field(property.backing_field)
            } else {
                Some(Member(MemberDef::Property(property)))
            }
        }
        (Some("param"), Member(MemberDef::Method(def))) => {
            Some(AttributeTarget::Param(def, def.params().len().checked_sub(1)?))
        }
        (Some("return"), _) => None,
        _ => Some(default),
    }
}

fn mark_of<'a>(
    symbols: &Symbols<'a>,
    attribute: &Attribute<'a>,
) -> Option<(Mark, &'a [MarkArg<'a>])> {
    let class = attribute.constructor.def.owner;
    let mark = Mark::of_attribute(class.namespace.full_name, class.name)?;
    let values = attribute.args.iter().flat_map(|arg| match arg.kind {
        ExprKind::NewArray(array) => array.elements,
        _ => std::slice::from_ref(arg),
    });
    let arg = |value: &Expr<'a>| match value.kind {
        ExprKind::Constant(Constant::Bool(flag)) => MarkArg::Integer(flag.into()),
        ExprKind::Constant(Constant::String(text)) => {
            MarkArg::Text(symbols.text(&String::from_utf16_lossy(text)))
        }
        ExprKind::Typeof { of, .. } => {
            of.def().map_or(MarkArg::Null, |def| MarkArg::Text(symbols.text(&def.full_name())))
        }
        _ => value
            .constant()
            .and_then(Constant::integer)
            .map_or(MarkArg::Null, |number| MarkArg::Integer(number as i64)),
    };
    let named = attribute.named.iter().flat_map(|(member, value)| {
        let name = match member {
            NamedArgument::Field(def) => def.name,
            NamedArgument::Property(def) => def.name,
        };
        [MarkArg::Text(name), arg(value)]
    });
    Some((mark, symbols.collect(values.map(arg).chain(named))))
}
