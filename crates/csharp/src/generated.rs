//! Declaring the members that nobody wrote.

use ilkit_diagnostic::Span;

use crate::bound::{Body, Generated};
use crate::compilation::Compilation;
use crate::symbols::{
    Access, CONSTRUCTOR, FieldDef, Header, Known, MemberDef, MethodDef, MethodKind, Modifiers,
    Origin, Param, PropertyDef, Signature, Type, TypeDef,
};

/// The members of one type, as they are gathered.
pub(crate) struct Members<'a> {
    compilation: &'a Compilation<'a>,
    pub owner: &'a TypeDef<'a>,
    /// What generated members are said to come from.
    pub span: Span,
    pub all: Vec<MemberDef<'a>>,
}

impl<'a> Members<'a> {
    pub(crate) fn new(
        compilation: &'a Compilation<'a>,
        owner: &'a TypeDef<'a>,
        span: Span,
    ) -> Self {
        Self { compilation, owner, span, all: Vec::new() }
    }

    pub(crate) fn header(&self, name: &'a str, access: Access, modifiers: Modifiers) -> Header<'a> {
        Header { owner: self.owner, name, access, modifiers }
    }

    pub(crate) fn add_method(
        &mut self,
        header: Header<'a>,
        kind: MethodKind,
        span: Span,
        signature: Signature<'a>,
    ) -> &'a MethodDef<'a> {
        let def = self.owner.symbols.alloc(MethodDef::new(header, kind, span, signature));
        self.all.push(MemberDef::Method(def));
        def
    }

    /// Adds a delegate's constructor and its `Invoke`, and gives the latter.
    pub(crate) fn delegate_methods(&mut self, signature: Signature<'a>) -> &'a MethodDef<'a> {
        let symbols = self.owner.symbols;
        let target = symbols.collect([
            Param::new("object", symbols.ty(Known::Object)),
            Param::new("method", symbols.ty(Known::IntPtr)),
        ]);
        let header = self.header(CONSTRUCTOR, Access::Public, Modifiers::empty());
        let constructor = Signature::new(symbols.ty(Known::Void), target);
        self.add_method(header, MethodKind::Constructor, self.span, constructor);
        let header = self.header("Invoke", Access::Public, Modifiers::VIRTUAL);
        self.add_method(header, MethodKind::Ordinary, self.span, signature)
    }

    /// Gives a method its body, unless it is abstract.
    pub(crate) fn generate(&self, def: &'a MethodDef<'a>, body: Generated<'a>) {
        if !def.is_abstract() {
            self.compilation.program.borrow_mut().bodies.insert(def, Body::Generated(body));
        }
    }

    pub(crate) fn method(
        &mut self,
        header: Header<'a>,
        kind: MethodKind,
        result: Type<'a>,
        params: &'a [Param<'a>],
        body: Generated<'a>,
    ) -> &'a MethodDef<'a> {
        let def = self.add_method(header, kind, self.span, Signature::new(result, params));
        self.generate(def, body);
        def
    }

    /// A private field that cannot be named.
    pub(crate) fn hidden_field(
        &mut self,
        name: &str,
        modifiers: Modifiers,
        ty: Type<'a>,
        span: Span,
    ) -> &'a FieldDef<'a> {
        let header = self.header(self.owner.symbols.text(name), Access::Private, modifiers);
        let def = self.owner.symbols.alloc(FieldDef::generated(header, span, ty));
        self.all.push(MemberDef::Field(def));
        def
    }

    /// The header of a property's or event's accessor: `I.P` gives `I.get_P`.
    pub(crate) fn accessor_header(&self, of: Header<'a>, prefix: &str) -> Header<'a> {
        let (interface, name) = of.name.split_at(of.name.rfind('.').map_or(0, |dot| dot + 1));
        Header { name: self.owner.symbols.text(&format!("{interface}{prefix}_{name}")), ..of }
    }

    /// A public property with a getter that `body` makes, and nothing else.
    pub(crate) fn computed_property(
        &mut self,
        header: Header<'a>,
        ty: Type<'a>,
        body: Generated<'a>,
    ) -> PropertyDef<'a> {
        let mut getter = self.accessor_header(header, "get");
        getter.modifiers.set(Modifiers::READONLY, self.owner.is_value_type());
        let getter = Some(self.method(getter, MethodKind::Accessor, ty, &[], body));
        PropertyDef {
            header,
            origin: Origin::Source(self.span),
            is_indexer: false,
            getter,
            setter: None,
            backing_field: None,
        }
    }

    pub(crate) fn add_property(&mut self, def: PropertyDef<'a>) -> &'a PropertyDef<'a> {
        let def = self.owner.symbols.alloc(def);
        self.all.push(MemberDef::Property(def));
        def
    }

    pub(crate) fn read_only_property(&mut self, name: &'a str, field_name: &str, ty: Type<'a>) {
        let field = self.hidden_field(field_name, Modifiers::READONLY, ty, self.span);
        let property = self.computed_property(
            self.header(name, Access::Public, Modifiers::empty()),
            ty,
            Generated::Getter(field),
        );
        self.add_property(PropertyDef { backing_field: Some(field), ..property });
    }

    /// The signature of a `set`, `init`, `add` or `remove` accessor.
    pub(crate) fn taking_value(&self, params: &[Param<'a>], ty: Type<'a>) -> Signature<'a> {
        let symbols = self.owner.symbols;
        Signature::new(
            symbols.ty(Known::Void),
            symbols.collect(params.iter().cloned().chain([Param::new("value", ty)])),
        )
    }
}

/// Roslyn's name for the field behind a property.
pub(crate) fn backing_field_name(property: &str) -> String {
    format!("<{property}>k__BackingField")
}
