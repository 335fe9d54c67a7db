//! `a.b`, and the fields, properties and events that names lead to (ECMA-334 12.8.7).

use ilkit_diagnostic::Span;

use super::calls::OverloadSet;
use super::lookup::{Found, Query};
use super::operand::{Meaning, MethodGroup, Operand, OperandKind, Receiver};
use super::{Binder, This, evaluate_constant};
use crate::bound::{Argument, Call, Dispatch, Expr, ExprKind, PropertyAccess};
use crate::resolve::Entity;
use crate::symbols::{
    EventDef, Field, Known, MemberDef, Method, MethodKind, Modifiers, Property, Type, error,
};
use crate::syntax::tree::{self, Ident, SimpleName};

/// The instance that a member is used on, if any, and how a call finds its method.
pub(super) type Target<'a> = (Option<Expr<'a>>, Dispatch<'a>);

impl<'a> Binder<'a> {
    /// `left.name`
    pub(super) fn member_access(
        &mut self,
        left: &'a tree::Expr<'a>,
        name: SimpleName<'a>,
        is_invoked: bool,
        span: Span,
    ) -> Meaning<'a> {
        let receiver = match self.receiver(left) {
            Ok(receiver) => receiver,
            Err(namespace) => return self.env.scope.resolve_in(namespace, name).into(),
        };
        let args = self.symbols.slice(&self.env.scope.resolve_type_args(name.type_args));
        self.member_of(receiver, name.ident, args, is_invoked, span)
    }

    /// What stands before a dot, or else the namespace that does.
    pub(super) fn receiver(
        &mut self,
        left: &'a tree::Expr<'a>,
    ) -> Result<Receiver<'a>, Entity<'a>> {
        match left.kind {
            tree::ExprKind::Base => return Ok(self.base_receiver(left.span)),
            tree::ExprKind::Name(SimpleName { ident, type_args: [] }) => {
                if let Some(either) = self.type_or_value(ident) {
                    return Ok(either);
                }
            }
            _ => {}
        }
        Ok(match self.meaning(left, false) {
            Meaning::Namespace(namespace) => return Err(Entity::Namespace(namespace)),
            Meaning::Type(ty) => Receiver::Type(ty),
            meaning => {
                let operand = self.readable(meaning, left.span);
                let value = self.natural(operand);
                Receiver::Value(self.non_void(value, "CS0023"))
            }
        })
    }

    pub(super) fn base_receiver(&self, span: Span) -> Receiver<'a> {
        let this = self.this(span);
        match this.ty.base() {
            Some(_) => Receiver::Base(this),
            None if this.is_error() => Receiver::Value(this),
            None => Receiver::Value(self.fail("CS0174", span, "there is no base class here")),
        }
    }

    /// `Color.Red`, where `Color` is a type and also a member of that type (ECMA-334 12.8.7.2).
    fn type_or_value(&mut self, name: Ident<'a>) -> Option<Receiver<'a>> {
        let declared = match self.find_local(name.text) {
            Some((_, super::locals::Entry::Value(value))) => value.ty,
            Some(_) => return None,
            None => {
                let query = Query {
                    name: name.text,
                    has_type_args: false,
                    is_invoked: false,
                    through: None,
                };
                let mut owners = self.owner()?.and_enclosing();
                match owners.find_map(|def| self.find_member(def.ty(), query))? {
                    Found::Other(MemberDef::Field(def), holder) => holder.apply(def.ty()),
                    Found::Other(MemberDef::Property(def), holder) => holder.apply(def.ty()),
                    _ => return None,
                }
            }
        };
        declared.def().filter(|def| def.name == name.text)?;
        let is_same = self.env.scope.look_up(name, &[]) == Some(Entity::Type(declared));
        is_same.then_some(Receiver::TypeOrValue(declared, name))
    }

    /// The instance, if one is written.
    pub(super) fn written_instance(&mut self, receiver: Receiver<'a>) -> Option<Expr<'a>> {
        match receiver {
            Receiver::Value(value) | Receiver::Base(value) => Some(value),
            Receiver::TypeOrValue(_, ident) => {
                let meaning = self.simple_name(SimpleName { ident, type_args: &[] }, false);
                let operand = self.readable(meaning, ident.span);
                Some(self.natural(operand))
            }
            Receiver::None | Receiver::Implied | Receiver::Type(_) => None,
        }
    }

    pub(super) fn member_of(
        &mut self,
        receiver: Receiver<'a>,
        name: Ident<'a>,
        args: &'a [Type<'a>],
        is_invoked: bool,
        span: Span,
    ) -> Meaning<'a> {
        let (ty, through) = match receiver {
            Receiver::Value(value) => (value.ty, Some(value.ty)),
            Receiver::Base(this) => (this.ty.base().unwrap_or(this.ty), None),
            Receiver::Type(ty) | Receiver::TypeOrValue(ty, _) => (ty, None),
            Receiver::None | Receiver::Implied => unreachable!("something stands before the dot"),
        };
        if ty.is_error() {
            return self.at(span).error().into();
        }
        if let Receiver::Value(value) = receiver
            && let Some(special) = self
                .built_in_member(value, name.text, span)
                .filter(|_| !is_invoked || value.ty.array_element().is_none())
        {
            return special.into();
        }
        let query = Query { name: name.text, has_type_args: !args.is_empty(), is_invoked, through };
        if let Some(found) = self.find_member(ty, query) {
            return self.found_member(receiver, found, name, args, span);
        }
        let is_type = matches!(receiver, Receiver::Type(_) | Receiver::TypeOrValue(..));
        if let Some(nested) = is_type.then(|| self.env.scope.nested_type(ty, name, args)).flatten()
        {
            return Meaning::Type(nested);
        }
        if matches!(receiver, Receiver::Value(_) | Receiver::TypeOrValue(..))
            && self.has_extension(name.text)
        {
            return self.group(receiver, name, args, OverloadSet::default(), span);
        }
        let near_miss = self.unusable_member(ty, name, query);
        let diagnostic = near_miss
            .or_else(|| self.env.scope.nested_near_miss(ty, name, args.len()).filter(|_| is_type));
        self.refuse(diagnostic.unwrap_or_else(|| self.no_such_member(ty, name, is_type)), span)
            .into()
    }

    /// Whether a type has no member of this name, not even one that cannot be used here.
    pub(super) fn lacks_member(&self, ty: Type<'a>, name: Ident<'a>) -> bool {
        let query =
            Query { name: name.text, has_type_args: false, is_invoked: false, through: Some(ty) };
        !ty.is_error()
            && ty.tuple_elements().is_none()
            && self.find_member(ty, query).is_none()
            && self.unusable_member(ty, name, query).is_none()
    }

    pub(super) fn no_such_member(
        &self,
        ty: Type<'a>,
        name: Ident<'a>,
        is_type: bool,
    ) -> ilkit_diagnostic::Diagnostic {
        let code = if is_type { "CS0117" } else { "CS1061" };
        let missing = error(code, name.span, format!("`{ty}` has no member `{}`", name.text));
        let names = self.symbols.makes_suggestions().then(|| self.member_names(ty));
        self.symbols
            .note_missing_member(missing, ty)
            .suggesting(name.text, names.unwrap_or_default())
    }

    /// The members that no metadata declares.
    fn built_in_member(&self, value: Expr<'a>, name: &str, span: Span) -> Option<Expr<'a>> {
        if name == "Length" && value.ty.vector_element().is_some() {
            return Some(
                self.at(span).expr(ExprKind::Length(value.boxed()), self.ty(Known::Int32)),
            );
        }
        self.named_tuple_element(value, name, span)
    }

    pub(super) fn group(
        &self,
        receiver: Receiver<'a>,
        name: Ident<'a>,
        type_args: &'a [Type<'a>],
        overloads: OverloadSet<'a>,
        span: Span,
    ) -> Meaning<'a> {
        let group = MethodGroup { receiver, name, type_args, overloads };
        Meaning::Operand(Operand::untyped(OperandKind::Group(self.symbols.alloc(group)), span))
    }

    pub(super) fn found_member(
        &mut self,
        receiver: Receiver<'a>,
        found: Found<'a>,
        name: Ident<'a>,
        args: &'a [Type<'a>],
        span: Span,
    ) -> Meaning<'a> {
        match found {
            Found::Methods(overloads) => self.group(receiver, name, args, overloads, span),
            Found::Other(MemberDef::Field(def), owner) => {
                self.field(receiver, Field { def, owner }, span).into()
            }
            Found::Other(MemberDef::Property(def), owner) => {
                self.property(receiver, Property { def, owner }, &[], span).into()
            }
            Found::Other(MemberDef::Event(def), owner) => Meaning::Event(receiver, def, owner),
            Found::Other(MemberDef::Method(_), _) => unreachable!("methods come as a group"),
        }
    }

    /// Checks that a member is used on an instance if and only if it needs one.
    pub(super) fn target(
        &mut self,
        receiver: Receiver<'a>,
        member: MemberDef<'a>,
        span: Span,
    ) -> Target<'a> {
        let header = member.header();
        let is_local = member.method().is_some_and(|def| def.kind == MethodKind::LocalFunction);
        if self.env.in_nameof || is_local {
            return (None, Dispatch::Normal);
        }
        if header.is_static() {
            return (None, self.static_dispatch(receiver, member, span));
        }
        let instance = match receiver {
            Receiver::Base(this) if header.is_abstract() => {
                self.fail(
                    "CS0205",
                    span,
                    format!("`{member}` is abstract, so `base` has none to call"),
                );
                this
            }
            Receiver::Base(this) => this,
            Receiver::Implied if self.env.this == This::Available => self.this(span),
            Receiver::Implied if self.env.this == This::InFieldInitializer => self.fail(
                "CS0236",
                span,
                format!("a field's initialiser cannot use `{member}`, which is not static"),
            ),
            _ => self.written_instance(receiver).unwrap_or_else(|| {
                self.fail(
                    "CS0120",
                    span,
                    format!("`{member}` is not static, so it needs an instance"),
                )
            }),
        };
        if instance.ty.is_ref_struct()
            && !header.owner.is_value_type()
            && !(instance.ty.is_param() && header.owner.is_interface())
        {
            let message =
                format!("`{member}` needs an object, and `{}` cannot be boxed", instance.ty);
            self.symbols.error("CS0029", span, message);
        }
        let is_base = matches!(receiver, Receiver::Base(_));
        (Some(instance), if is_base { Dispatch::Exact } else { Dispatch::Normal })
    }

    fn static_dispatch(
        &self,
        receiver: Receiver<'a>,
        member: MemberDef<'a>,
        span: Span,
    ) -> Dispatch<'a> {
        let (code, message) = match receiver {
            Receiver::Value(_) | Receiver::Base(_) => (
                "CS0176",
                format!("`{member}` is static, so use it through its type and not an instance"),
            ),
            Receiver::Type(ty) if ty.is_param() && member.header().is_virtual() => {
                return Dispatch::Constrained(ty);
            }
            Receiver::Type(ty) if ty.is_param() => {
                ("CS0704", format!("`{member}` cannot be used through a type parameter"))
            }
            _ if member.header().is_virtual() => {
                ("CS8926", format!("`{member}` can only be used through a type parameter"))
            }
            _ => return Dispatch::Normal,
        };
        self.symbols.error(code, span, message);
        Dispatch::Normal
    }

    pub(super) fn field(
        &mut self,
        receiver: Receiver<'a>,
        field: Field<'a>,
        span: Span,
    ) -> Expr<'a> {
        let (instance, _) = self.target(receiver, MemberDef::Field(field.def), span);
        let build = self.at(span);
        if field.def.has(Modifiers::CONST) && !self.env.in_nameof {
            return self.constant_field(
                field,
                evaluate_constant(self.compilation, field.def),
                span,
            );
        }
        let access = build.field(instance, field);
        if field.def.has(Modifiers::FIXED) {
            self.require_unsafe(span);
            return build.expr(ExprKind::AddressOf(access.boxed()), access.ty.pointer());
        }
        access
    }

    pub(super) fn property(
        &mut self,
        receiver: Receiver<'a>,
        property: Property<'a>,
        args: &'a [Argument<'a>],
        span: Span,
    ) -> Expr<'a> {
        let target = self.target(receiver, MemberDef::Property(property.def), span);
        self.property_of(target, property, args, span)
    }

    /// Whether it may be read or written is for its use to check.
    pub(super) fn property_of(
        &self,
        (instance, dispatch): Target<'a>,
        property: Property<'a>,
        args: &'a [Argument<'a>],
        span: Span,
    ) -> Expr<'a> {
        let through = instance.filter(|_| dispatch != Dispatch::Exact).map(|instance| instance.ty);
        let usable = |accessor: &Method<'a>| self.can_access(accessor.def, through);
        let getter = property.getter().filter(usable);
        let setter = property.setter().filter(usable);
        let kind = match getter.filter(|_| property.def.ref_kind().is_ref()) {
            Some(method) => {
                let receiver = instance.map(|instance| self.protect(instance, method));
                ExprKind::Call(self.symbols.alloc(Call { receiver, method, dispatch, args }))
            }
            None => {
                let access =
                    PropertyAccess { property, receiver: instance, dispatch, args, getter, setter };
                ExprKind::Property(self.symbols.alloc(access))
            }
        };
        self.at(span).expr(kind, property.ty())
    }

    /// Checks that a property can be read.
    pub(super) fn read(&self, value: Expr<'a>) -> Expr<'a> {
        let ExprKind::Property(access) = value.kind else { return value };
        let property = access.property;
        match access.getter {
            Some(getter) => {
                let receiver = access.receiver.map(|instance| self.protect(instance, getter));
                Expr {
                    kind: ExprKind::Property(
                        self.symbols.alloc(PropertyAccess { receiver, ..*access }),
                    ),
                    ..value
                }
            }
            None if self.env.in_nameof => value,
            None if property.getter().is_some() => self.fail(
                "CS0271",
                value.span,
                format!("the getter of `{property}` is not accessible here"),
            ),
            None => self.fail(
                "CS0154",
                value.span,
                format!("`{property}` cannot be read, because it has no getter"),
            ),
        }
    }

    /// Reads a property that the language relies on.
    pub(super) fn get(&mut self, instance: Expr<'a>, name: &'a str) -> Expr<'a> {
        let span = instance.span;
        let meaning =
            self.member_of(Receiver::Value(instance), Ident { text: name, span }, &[], false, span);
        let operand = self.readable(meaning, span);
        self.natural(operand)
    }

    /// An event as anything but the left of `+=` or `-=`: its field, for the type that has one.
    pub(super) fn event_field(
        &mut self,
        receiver: Receiver<'a>,
        event: &'a EventDef<'a>,
        owner: Type<'a>,
        span: Span,
    ) -> Expr<'a> {
        match event.backing_field.filter(|field| self.can_access(field, None)) {
            Some(def) => self.field(receiver, Field { def, owner }, span),
            None if self.env.in_nameof => self.at(span).default(event.ty()),
            None => {
                let code = if event.backing_field.is_some() { "CS0070" } else { "CS0079" };
                let member = MemberDef::Event(event);
                self.fail(
                    code,
                    span,
                    format!("the event `{member}` can only be used here with `+=` or `-=`"),
                )
            }
        }
    }
}
