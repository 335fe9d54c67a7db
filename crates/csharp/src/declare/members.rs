//! Giving a type's fields and methods their symbols.

use ilkit_diagnostic::Span;
use rustc_hash::FxHashSet;

use super::entry::TopLevel;
use super::modifiers;
use crate::bind::{FieldInitializer, MethodSource};
use crate::bound::AttributeTarget;
use crate::compilation::{Compilation, PendingConstant};
use crate::generated::Members;
use crate::resolve::{Scope, SignatureSyntax};
use crate::symbols::{
    Access, CONSTRUCTOR, FieldDef, Header, Known, Mark, Marks, MemberDef, MethodDef, MethodKind,
    Modifiers, RefKind, STATIC_CONSTRUCTOR, Symbols, Type, TypeDef, TypeParam,
};
use crate::syntax::tree::{
    self, Attribute, Body, Declarator, Generics, Ident, MemberDecl, MemberKind, MethodDecl,
    MethodSyntaxKind, ParamDecl, TypeUse,
};

/// A type of the source, with what remains to be bound.
pub(super) struct SourceType<'a> {
    pub compilation: &'a Compilation<'a>,
    pub members: Members<'a>,
    /// Those with a body to bind.
    pub methods: Vec<MethodSource<'a>>,
    pub initializers: Vec<FieldInitializer<'a>>,
    pub attributes: Vec<(AttributeTarget<'a>, &'a [Attribute<'a>], &'a Scope<'a>)>,
    /// Parameters with their default values.
    pub optional: Vec<(&'a MethodDef<'a>, &'a [ParamDecl<'a>], &'a Scope<'a>)>,
    /// Explicit implementations, each with its interface.
    pub explicit: Vec<(&'a MethodDef<'a>, Type<'a>)>,
    /// Fixed-size buffers, each with its length.
    pub buffers: Vec<(&'a FieldDef<'a>, &'a tree::Expr<'a>, &'a Scope<'a>)>,
}

/// A member's declaration, and the scope that it stands in.
#[derive(Clone, Copy)]
pub(super) struct Written<'a> {
    pub decl: &'a MemberDecl<'a>,
    pub scope: &'a Scope<'a>,
}

/// For a `partial` method or property: what its two halves share, and whether this one has code.
fn partial_half<'a>(decl: &MemberDecl<'a>) -> Option<((&'a str, usize), bool)> {
    match decl.kind {
        _ if !decl.modifiers.contains(Modifiers::PARTIAL) => None,
        MemberKind::Method(_, method) => {
            Some(((method.name.text, method.params.len()), method.body.is_some()))
        }
        MemberKind::Property(property) => Some((
            (property.name.text, property.params.len()),
            property.accessors.iter().any(|accessor| accessor.body.is_some()),
        )),
        _ => None,
    }
}

impl<'a> SourceType<'a> {
    pub(super) fn declare(
        compilation: &'a Compilation<'a>,
        def: &'a TypeDef<'a>,
        main: Option<TopLevel<'a>>,
    ) -> Self {
        let parts = compilation.parts_of(def);
        let mut ty = Self {
            compilation,
            members: Members::new(compilation, def, parts[0].decl.name.span),
            methods: Vec::new(),
            initializers: Vec::new(),
            attributes: Vec::new(),
            optional: Vec::new(),
            explicit: Vec::new(),
            buffers: Vec::new(),
        };
        let halves: FxHashSet<_> =
            parts.iter().flat_map(|part| part.decl.members).filter_map(partial_half).collect();
        for part in &parts {
            ty.note_attributes(AttributeTarget::Type(def), part.decl.attributes, part.inside);
            ty.note_type_params(def.own_type_params(), part.decl.generics, part.inside);
            if let Some(main) = main.filter(|main| std::ptr::eq(main.class, part.decl)) {
                ty.top_level_method(part, main);
            }
            for decl in part.decl.members {
                if !partial_half(decl)
                    .is_some_and(|(name, has_code)| !has_code && halves.contains(&(name, true)))
                {
                    ty.member(Written { decl, scope: part.inside });
                }
            }
        }
        ty.implied_members(&parts);
        if ty.members.all.iter().any(|member| member.header().has(Modifiers::REQUIRED)) {
            def.marks.set(Marks(&[(Mark::RequiredMember, &[])]));
        }
        def.set_members(&ty.members.all);
        ty
    }

    pub(super) fn def(&self) -> &'a TypeDef<'a> {
        self.members.owner
    }

    pub(super) fn symbols(&self) -> &'a Symbols<'a> {
        self.compilation.symbols
    }

    fn member(&mut self, written: Written<'a>) {
        match written.decl.kind {
            MemberKind::Fields(ty, declarators) => self.fields(written, ty, declarators),
            MemberKind::EnumMember(declarator) => self.enum_member(written, declarator),
            MemberKind::Method(kind, method) => self.method(written, kind, method),
            MemberKind::Property(property) => self.property(written, property),
            MemberKind::FieldEvents(ty, declarators) => {
                let ty = written.scope.resolve_type(&ty);
                declarators.iter().for_each(|declarator| self.field_event(written, ty, declarator));
            }
            MemberKind::Event(event) => self.event(written, event),
        }
    }

    pub(super) fn note_attributes(
        &mut self,
        target: AttributeTarget<'a>,
        attributes: &'a [Attribute<'a>],
        scope: &'a Scope<'a>,
    ) {
        self.attributes.extend((!attributes.is_empty()).then_some((target, attributes, scope)));
    }

    fn note_type_params(
        &mut self,
        params: &[&'a TypeParam<'a>],
        generics: Generics<'a>,
        scope: &'a Scope<'a>,
    ) {
        for (param, decl) in params.iter().zip(generics.params) {
            self.note_attributes(AttributeTarget::TypeParam(param), decl.attributes, scope);
        }
    }

    pub(super) fn note_params(
        &mut self,
        def: &'a MethodDef<'a>,
        decls: &'a [ParamDecl<'a>],
        scope: &'a Scope<'a>,
    ) {
        for (position, decl) in decls.iter().enumerate() {
            self.note_attributes(AttributeTarget::Param(def, position), decl.attributes, scope);
        }
        self.optional
            .extend(decls.iter().any(|decl| decl.default.is_some()).then_some((def, decls, scope)));
    }

    pub(super) fn is_unsafe(&self, modifiers: Modifiers) -> bool {
        modifiers.contains(Modifiers::UNSAFE)
            || self.def().and_enclosing().any(|def| def.modifiers.contains(Modifiers::UNSAFE))
    }

    pub(super) fn source(
        &self,
        def: &'a MethodDef<'a>,
        scope: &'a Scope<'a>,
        params: &'a [ParamDecl<'a>],
        body: Option<Body<'a>>,
    ) -> MethodSource<'a> {
        let is_unsafe = self.is_unsafe(def.modifiers);
        MethodSource {
            def,
            scope,
            params,
            body,
            initializer: None,
            member_name: def.name,
            backing_field: None,
            is_unsafe,
        }
    }

    pub(super) fn note_initializer(
        &mut self,
        field: &'a FieldDef<'a>,
        value: Option<&'a tree::Expr<'a>>,
        written: Written<'a>,
    ) {
        let scope = written.scope;
        let is_unsafe = self.is_unsafe(written.decl.modifiers);
        self.initializers.extend(value.map(|value| FieldInitializer {
            field,
            value,
            scope,
            is_unsafe,
        }));
    }

    /// Also the interface that it explicitly implements, whose name then starts its own.
    pub(super) fn header(
        &self,
        written: Written<'a>,
        name: Ident<'a>,
        has_body: bool,
    ) -> (Header<'a>, Option<Type<'a>>) {
        self.symbols().begin_task(name.span);
        let (access, mut modifiers) =
            modifiers::of_member(written.decl, self.def(), has_body, name.span);
        if has_body {
            modifiers -= Modifiers::PARTIAL;
        }
        let interface =
            written.decl.explicit_interface.map(|syntax| written.scope.resolve_type(&syntax));
        let name = interface.map_or(name.text, |interface| {
            let namespace = interface
                .def()
                .map(|def| def.namespace)
                .filter(|namespace| namespace.parent.is_some());
            let prefix = namespace.map(|namespace| format!("{namespace}.")).unwrap_or_default();
            self.symbols().text(&format!("{prefix}{interface}.{}", name.text).replace(' ', ""))
        });
        (self.members.header(name, access, modifiers), interface)
    }

    fn fields(&mut self, written: Written<'a>, ty: TypeUse<'a>, declarators: &'a [Declarator<'a>]) {
        self.symbols().begin_task(ty.ty.span);
        let symbols = self.symbols();
        let field_type = written.scope.resolve_value_type(&ty.ty);
        for &Declarator { name, value } in declarators {
            let (header, _) = self.header(written, name, false);
            let def =
                self.add_field(written, FieldDef::new(header, name.span, ty.ref_kind, field_type));
            match value {
                Some(length) if def.has(Modifiers::FIXED) => {
                    self.buffers.push((def, length, written.scope))
                }
                Some(value) if def.has(Modifiers::CONST) => {
                    self.compilation
                        .constants
                        .borrow_mut()
                        .insert(def, PendingConstant::Written(value, written.scope));
                    // Metadata has no constants of this type.
                    self.note_initializer(
                        def,
                        Some(value).filter(|_| field_type.is(Known::Decimal)),
                        written,
                    );
                }
                None if def.has(Modifiers::CONST) => {
                    symbols.error("CS0145", name.span, "a constant needs a value")
                }
                _ => self.note_initializer(def, value, written),
            }
        }
    }

    fn add_field(&mut self, written: Written<'a>, field: FieldDef<'a>) -> &'a FieldDef<'a> {
        let def = self.symbols().alloc(field);
        self.members.all.push(MemberDef::Field(def));
        self.note_attributes(
            AttributeTarget::Member(MemberDef::Field(def)),
            written.decl.attributes,
            written.scope,
        );
        def
    }

    fn enum_member(&mut self, written: Written<'a>, Declarator { name, value }: Declarator<'a>) {
        let previous = self.members.all.last().and_then(|member| member.field());
        let header =
            self.members.header(name.text, Access::Public, Modifiers::CONST | Modifiers::STATIC);
        let def = self
            .add_field(written, FieldDef::new(header, name.span, RefKind::None, self.def().ty()));
        let pending = value.map_or(PendingConstant::Counted(previous), |value| {
            PendingConstant::Written(value, written.scope)
        });
        self.compilation.constants.borrow_mut().insert(def, pending);
    }

    fn method(
        &mut self,
        written: Written<'a>,
        syntax_kind: MethodSyntaxKind,
        decl: &'a MethodDecl<'a>,
    ) {
        let span = decl.name.span;
        let (mut header, interface) = self.header(written, decl.name, decl.body.is_some());
        let inherits_constraints = header.is_override() || interface.is_some();
        let syntax = SignatureSyntax { inherits_constraints, ..decl.into() };
        let (signature, scope) = written.scope.resolve_signature(syntax);
        let kind = match syntax_kind {
            MethodSyntaxKind::Ordinary => MethodKind::Ordinary,
            MethodSyntaxKind::Operator => MethodKind::Operator,
            MethodSyntaxKind::Constructor => {
                if decl.name.text != self.def().name {
                    self.symbols().error(
                        "CS1520",
                        span,
                        format!("`{}` needs a result type before its name", decl.name.text),
                    );
                }
                header.name = if header.is_static() { STATIC_CONSTRUCTOR } else { CONSTRUCTOR };
                MethodKind::Constructor
            }
            MethodSyntaxKind::Finalizer => {
                let dispatch = if self.def().known == Some(Known::Object) {
                    Modifiers::VIRTUAL
                } else {
                    Modifiers::OVERRIDE
                };
                header = Header {
                    name: "Finalize",
                    access: Access::Protected,
                    modifiers: header.modifiers | dispatch,
                    ..header
                };
                MethodKind::Finalizer
            }
        };
        let def = self.members.add_method(header, kind, span, signature);
        self.note_attributes(
            AttributeTarget::Member(MemberDef::Method(def)),
            written.decl.attributes,
            scope,
        );
        self.note_type_params(signature.type_params, decl.generics, scope);
        self.note_params(def, decl.params, scope);
        self.explicit.extend(interface.map(|interface| (def, interface)));
        self.add_body(
            MethodSource {
                initializer: decl.initializer,
                ..self.source(def, scope, decl.params, decl.body)
            },
            span,
        );
    }

    /// Checks that a method has a body if and only if it should.
    pub(super) fn add_body(&mut self, source: MethodSource<'a>, span: Span) {
        let (def, name) = (source.def, source.def.as_declared());
        let (code, message) = match (source.body, def.has(Modifiers::ABSTRACT | Modifiers::EXTERN))
        {
            (None, true) => return,
            (Some(_), false) => return self.methods.push(source),
            (None, false) if def.has(Modifiers::PARTIAL) && def.signature().result.is_void() => {
                return self.methods.push(source);
            }
            (None, false) => {
                ("CS0501", format!("`{name}` needs a body, since it is not `abstract` or `extern`"))
            }
            (Some(_), true) if def.is_abstract() => {
                ("CS0500", format!("`{name}` is `abstract`, so it cannot have a body"))
            }
            (Some(_), true) => {
                ("CS0179", format!("`{name}` is `extern`, so it cannot have a body"))
            }
        };
        self.symbols().error(code, span, message);
    }
}
