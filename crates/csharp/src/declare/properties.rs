//! Giving properties, indexers and events their symbols.

use super::members::{SourceType, Written};
use super::modifiers;
use crate::bind::MethodSource;
use crate::bound::{AttributeTarget, Generated};
use crate::constant::Constant;
use crate::generated::backing_field_name;
use crate::symbols::{
    Access, EventDef, FieldDef, Header, MemberDef, MethodDef, MethodKind, Modifiers, Origin, Param,
    PropertyDef, Signature, Type,
};
use crate::syntax::tree::{
    AccessorDecl, AccessorKind, Attribute, Declarator, ExprKind, Ident, PropertyDecl,
    TypeSyntaxKind,
};

/// What the accessors of one property or event share.
#[derive(Clone, Copy)]
struct Accessed<'a> {
    written: Written<'a>,
    decl: &'a PropertyDecl<'a>,
    header: Header<'a>,
    interface: Option<Type<'a>>,
    ty: Type<'a>,
    params: &'a [Param<'a>],
    backing_field: Option<&'a FieldDef<'a>>,
}

/// The argument of `[IndexerName("…")]`, which is needed before any attribute can be bound.
fn indexer_name(attribute: &Attribute<'_>) -> Option<String> {
    let (TypeSyntaxKind::Name(name) | TypeSyntaxKind::Qualified(_, name)) = attribute.name.kind
    else {
        return None;
    };
    let ExprKind::Literal(Constant::String(text)) = attribute.args.first()?.value.kind else {
        return None;
    };
    name.ident.text.starts_with("IndexerName").then(|| String::from_utf16_lossy(text))
}

impl<'a> SourceType<'a> {
    fn accessed(
        &mut self,
        written: Written<'a>,
        decl: &'a PropertyDecl<'a>,
        name: Ident<'a>,
    ) -> Accessed<'a> {
        let (header, interface) = self.header(
            written,
            name,
            decl.accessors.iter().any(|accessor| accessor.body.is_some()),
        );
        let ty = written.scope.resolve_value_type(&decl.ty.ty);
        let params = written.scope.resolve_params(decl.params);
        Accessed { written, decl, header, interface, ty, params, backing_field: None }
    }

    pub(super) fn property(&mut self, written: Written<'a>, decl: &'a PropertyDecl<'a>) {
        let symbols = self.symbols();
        let span = decl.name.span;
        let is_indexer = !decl.params.is_empty();
        let given_name =
            written.decl.attributes.iter().find_map(indexer_name).map(|name| symbols.text(&name));
        let name =
            if is_indexer { Ident { text: given_name.unwrap_or("Item"), span } } else { decl.name };
        let mut accessed = self.accessed(written, decl, name);
        let of_kind = |kinds: &[AccessorKind]| {
            decl.accessors.iter().find(|accessor| kinds.contains(&accessor.kind))
        };
        let get = of_kind(&[AccessorKind::Get]);
        let set = of_kind(&[AccessorKind::Set, AccessorKind::Init]);

        let is_automatic = decl.accessors.iter().any(|accessor| accessor.body.is_none());
        if (is_automatic || decl.mentions_field)
            && !is_indexer
            && !accessed.header.has(Modifiers::ABSTRACT | Modifiers::EXTERN)
        {
            let mut modifiers = accessed.header.modifiers & Modifiers::STATIC;
            modifiers.set(
                Modifiers::READONLY,
                !decl.mentions_field && set.is_none_or(|set| set.kind == AccessorKind::Init),
            );
            let field = self.members.hidden_field(
                &backing_field_name(accessed.header.name),
                modifiers,
                accessed.ty,
                span,
            );
            self.note_initializer(field, decl.value, written);
            accessed.backing_field = Some(field);
        } else if decl.value.is_some() {
            symbols.error(
                "CS8050",
                span,
                "only a property with a field behind it can have an initial value",
            );
        }
        match (get, set) {
            (None, None) => {
                return symbols.error("CS0548", span, "a property needs `get` or `set`");
            }
            (None, Some(set)) if is_automatic && accessed.backing_field.is_some() => {
                symbols.error("CS8051", set.span, "an automatic property needs `get`");
            }
            _ => {}
        }
        let [getter, setter] =
            [get, set].map(|accessor| accessor.map(|accessor| self.accessor(&accessed, accessor)));
        let (header, backing_field) = (accessed.header, accessed.backing_field);
        let def = self.members.add_property(PropertyDef {
            header,
            origin: Origin::Source(span),
            is_indexer,
            getter,
            setter,
            backing_field,
        });
        if written.decl.attributes.len() > usize::from(given_name.is_some()) {
            self.note_attributes(
                AttributeTarget::Member(MemberDef::Property(def)),
                written.decl.attributes,
                written.scope,
            );
        }
    }

    fn accessor(&mut self, of: &Accessed<'a>, decl: &'a AccessorDecl<'a>) -> &'a MethodDef<'a> {
        let (scope, field) = (of.written.scope, of.backing_field);
        let (prefix, generated) = match decl.kind {
            AccessorKind::Get => ("get", field.map(Generated::Getter)),
            AccessorKind::Set | AccessorKind::Init => ("set", field.map(Generated::Setter)),
            AccessorKind::Add => ("add", None),
            AccessorKind::Remove => ("remove", None),
        };
        let generated = generated.filter(|_| decl.body.is_none());
        let mut header = self.members.accessor_header(of.header, prefix);
        if let Some(access) = modifiers::access(self.symbols(), decl.modifiers, decl.span) {
            if access >= header.access {
                let message = "an accessor's access must be narrower than its property's";
                self.symbols().error("CS0273", decl.span, message);
            }
            header.access = access;
        }
        header.modifiers =
            (header.modifiers | decl.modifiers & Modifiers::READONLY) - Modifiers::REQUIRED;
        if header.access == Access::Private && of.interface.is_none() {
            header.modifiers -= Modifiers::VIRTUAL;
        }
        if matches!(generated, Some(Generated::Getter(_)))
            && self.def().is_value_type()
            && !header.is_static()
        {
            header.modifiers |= Modifiers::READONLY;
        }
        let signature = match decl.kind {
            AccessorKind::Get => Signature {
                result_ref_kind: of.decl.ty.ref_kind,
                ..Signature::new(of.ty, of.params)
            },
            kind => Signature {
                is_init: kind == AccessorKind::Init,
                ..self.members.taking_value(of.params, of.ty)
            },
        };
        let def = self.members.add_method(header, MethodKind::Accessor, decl.span, signature);
        self.note_attributes(
            AttributeTarget::Member(MemberDef::Method(def)),
            decl.attributes,
            scope,
        );
        self.note_params(def, of.decl.params, scope);
        self.explicit.extend(of.interface.map(|interface| (def, interface)));
        match generated {
            Some(body) => self.members.generate(def, body),
            None => {
                let source = self.source(def, scope, of.decl.params, decl.body);
                self.add_body(
                    MethodSource { member_name: of.header.name, backing_field: field, ..source },
                    decl.span,
                );
            }
        }
        def
    }

    pub(super) fn event(&mut self, written: Written<'a>, decl: &'a PropertyDecl<'a>) {
        let accessed = self.accessed(written, decl, decl.name);
        let accessors = [AccessorKind::Add, AccessorKind::Remove]
            .map(|kind| decl.accessors.iter().find(|accessor| accessor.kind == kind));
        let [Some(add), Some(remove)] = accessors else {
            return self.symbols().error(
                "CS0065",
                decl.name.span,
                "an event needs both `add` and `remove`",
            );
        };
        let adder = self.accessor(&accessed, add);
        let remover = self.accessor(&accessed, remove);
        self.add_event(
            written,
            EventDef {
                header: accessed.header,
                origin: Origin::Source(decl.name.span),
                adder,
                remover,
                backing_field: None,
            },
        );
    }

    pub(super) fn field_event(
        &mut self,
        written: Written<'a>,
        ty: Type<'a>,
        &Declarator { name, value }: &Declarator<'a>,
    ) {
        let (header, _) = self.header(written, name, false);
        let backing_field = (!header.is_abstract()).then(|| {
            self.members.hidden_field(
                name.text,
                header.modifiers & Modifiers::STATIC,
                ty,
                name.span,
            )
        });
        let bodies = [
            ("add", backing_field.map(Generated::EventAdder)),
            ("remove", backing_field.map(Generated::EventRemover)),
        ];
        let [adder, remover] = bodies.map(|(prefix, body)| {
            let header = self.members.accessor_header(header, prefix);
            let signature = self.members.taking_value(&[], ty);
            let def = self.members.add_method(header, MethodKind::Accessor, name.span, signature);
            body.into_iter().for_each(|body| self.members.generate(def, body));
            def
        });
        backing_field.into_iter().for_each(|field| self.note_initializer(field, value, written));
        self.add_event(
            written,
            EventDef { header, origin: Origin::Source(name.span), adder, remover, backing_field },
        );
    }

    fn add_event(&mut self, written: Written<'a>, event: EventDef<'a>) {
        let ty = event.ty();
        let member = MemberDef::Event(self.symbols().alloc(event));
        if let Some(span) = member.span().filter(|_| !ty.is_delegate() && !ty.is_error()) {
            self.symbols().error(
                "CS0066",
                span,
                format!("an event's type must be a delegate, and `{ty}` is not one"),
            );
        }
        self.members.all.push(member);
        self.note_attributes(
            AttributeTarget::Member(member),
            written.decl.attributes,
            written.scope,
        );
    }
}
