//! What lowering adds to a program: code, and the types and members that the code needs.

use ilkit_diagnostic::Span;
use ilkit_metadata::Opcode;
use rustc_hash::FxHashMap;

use crate::Shape;
use crate::bound::Program;
use crate::code::{self, Code, CodeBuilder};
use crate::symbols::*;

/// A program's code, and what was made for it.
pub(crate) struct Module<'a> {
    pub(super) symbols: &'a Symbols<'a>,
    pub(super) shape: Shape,
    /// A nested type comes after the type around it.
    pub types: Vec<&'a TypeDef<'a>>,
    /// By owner, which may be a type of the program.
    pub members: FxHashMap<&'a TypeDef<'a>, Vec<MemberDef<'a>>>,
    pub code: FxHashMap<&'a MethodDef<'a>, Code<'a>>,
    /// The size in bytes of the structs that stand for raw memory.
    pub sizes: FxHashMap<&'a TypeDef<'a>, u32>,
    /// The bytes that a field is mapped onto.
    pub data: FxHashMap<&'a FieldDef<'a>, &'a [u8]>,
    /// The first element of each fixed-size buffer, in the struct that the buffer is made of.
    pub buffers: FxHashMap<&'a FieldDef<'a>, &'a FieldDef<'a>>,
    /// The method that each local function became.
    pub local_functions: FxHashMap<&'a MethodDef<'a>, &'a MethodDef<'a>>,
    /// The class that each iterator returns.
    pub state_machines: FxHashMap<&'a MethodDef<'a>, &'a TypeDef<'a>>,
    shared_classes: FxHashMap<(Option<&'a TypeDef<'a>>, &'a str), &'a TypeDef<'a>>,
    /// The field that holds the one instance of each class of lambdas that capture nothing.
    singletons: FxHashMap<&'a TypeDef<'a>, Field<'a>>,
    data_fields: FxHashMap<&'a [u8], Field<'a>>,
    delegate_caches: FxHashMap<(&'a TypeDef<'a>, Method<'a>, Type<'a>), Field<'a>>,
}

/// A class for [`Module::add_class`] to make.
pub(super) struct Class<'a> {
    pub(super) name: &'a str,
    pub(super) enclosing: &'a TypeDef<'a>,
    /// Those of methods, which become the class's own. They keep their identity, so a type that
    /// mentions them needs no substitution; `emit` numbers them by where they are used.
    pub(super) type_params: &'a [&'a TypeParam<'a>],
    pub(super) interfaces: &'a [Type<'a>],
    pub(super) span: Span,
}

impl<'a> Module<'a> {
    pub(super) fn new(symbols: &'a Symbols<'a>, program: &Program<'a>, shape: Shape) -> Self {
        let mut module = Self {
            symbols,
            shape,
            types: Vec::new(),
            members: FxHashMap::default(),
            code: FxHashMap::default(),
            sizes: FxHashMap::default(),
            data: FxHashMap::default(),
            buffers: FxHashMap::default(),
            local_functions: FxHashMap::default(),
            state_machines: FxHashMap::default(),
            shared_classes: FxHashMap::default(),
            singletons: FxHashMap::default(),
            data_fields: FxHashMap::default(),
            delegate_caches: FxHashMap::default(),
        };
        for &field in &program.captured_parameters {
            module.add_member(MemberDef::Field(field));
        }
        for field in program.types.iter().flat_map(|def| def.fields()) {
            if let Some(&length) = program.fixed_buffers.get(field) {
                module.add_buffer(field, length);
            }
        }
        module
    }

    pub(super) fn name(&self, name: std::fmt::Arguments<'_>) -> &'a str {
        self.symbols.text(&name.to_string())
    }

    pub(super) fn add_member(&mut self, member: MemberDef<'a>) {
        self.members.entry(member.header().owner).or_default().push(member);
    }

    fn add_type(&mut self, def: TypeDef<'a>, interfaces: &'a [Type<'a>]) -> &'a TypeDef<'a> {
        let base =
            self.symbols.ty(if def.is_value_type() { Known::ValueType } else { Known::Object });
        def.parts.supertypes.set(Some(Supertypes {
            base: Some(base),
            interfaces,
            underlying: None,
        }));
        let def = self.symbols.alloc(def);
        self.types.push(def);
        def
    }

    fn nested(&self, enclosing: &'a TypeDef<'a>, name: &'a str, span: Span) -> TypeDef<'a> {
        TypeDef {
            namespace: enclosing.namespace,
            enclosing: Some(enclosing),
            access: Access::Private,
            modifiers: Modifiers::SEALED,
            type_params: enclosing.type_params,
            ..TypeDef::new(self.symbols, name, Origin::Source(span))
        }
    }

    pub(super) fn add_class(&mut self, class: Class<'a>) -> &'a TypeDef<'a> {
        let type_params =
            self.symbols.slice(&[class.enclosing.type_params, class.type_params].concat());
        let def = TypeDef { type_params, ..self.nested(class.enclosing, class.name, class.span) };
        self.add_type(def, class.interfaces)
    }

    pub(super) fn add_field(&mut self, header: Header<'a>, ty: Type<'a>) -> Field<'a> {
        let def =
            self.symbols.alloc(FieldDef::new(header, span_of(header.owner), RefKind::None, ty));
        self.add_member(MemberDef::Field(def));
        def.as_declared()
    }

    pub(super) fn add_method(
        &mut self,
        header: Header<'a>,
        kind: MethodKind,
        signature: Signature<'a>,
    ) -> &'a MethodDef<'a> {
        let def =
            self.symbols.alloc(MethodDef::new(header, kind, span_of(header.owner), signature));
        self.add_member(MemberDef::Method(def));
        def
    }

    pub(super) fn set_code(&mut self, method: &'a MethodDef<'a>, builder: CodeBuilder<'a>) {
        match (builder.finish(self.symbols.arena, self.shape), method.origin.span()) {
            (Some(code), _) => _ = self.code.insert(method, code),
            (None, span) => {
                let message =
                    "a method may have at most 65,534 locals, and as many values on its stack";
                self.symbols.error("CS0204", span.unwrap_or(span_of(method.owner)), message);
            }
        }
    }

    /// Starts a constructor with the call of `object`'s.
    pub(super) fn start_constructor(&self) -> CodeBuilder<'a> {
        let mut code = CodeBuilder::default();
        if let Some(base) = self.symbols.ty(Known::Object).method(CONSTRUCTOR, &[]) {
            code.argument(code::Access::Load, 0);
            code.call(Opcode::Call, base);
        }
        code
    }

    pub(super) fn add_constructor(
        &mut self,
        header: Header<'a>,
        params: &'a [Param<'a>],
        mut code: CodeBuilder<'a>,
    ) -> Method<'a> {
        let signature = Signature::new(self.symbols.ty(Known::Void), params);
        let constructor = self.add_method(header, MethodKind::Constructor, signature);
        code.ret();
        self.set_code(constructor, code);
        constructor.as_declared()
    }

    pub(super) fn add_default_constructor(&mut self, owner: &'a TypeDef<'a>) -> Method<'a> {
        self.add_constructor(public(owner, CONSTRUCTOR), &[], self.start_constructor())
    }

    /// The instance of the class `<>c`, which holds lambdas that capture nothing.
    pub(super) fn singleton(&mut self, class: Class<'a>) -> Field<'a> {
        let key = (Some(class.enclosing), class.name);
        if let Some(def) = self.shared_classes.get(&key) {
            return self.singletons[def];
        }
        let owner = self.add_class(class);
        let modifiers = Modifiers::STATIC | Modifiers::READONLY;
        let instance = self.add_field(Header { modifiers, ..public(owner, "<>9") }, owner.ty());
        let mut code = CodeBuilder::default();
        code.call(Opcode::Newobj, self.add_default_constructor(owner));
        code.field(Opcode::Stsfld, instance);
        let header = Header { access: Access::Private, ..public_static(owner, STATIC_CONSTRUCTOR) };
        self.add_constructor(header, &[], code);
        self.shared_classes.insert(key, owner);
        self.singletons.insert(owner, instance);
        instance
    }

    /// Adds a type, unless one of its name was added before.
    fn shared(&mut self, def: TypeDef<'a>) -> &'a TypeDef<'a> {
        let key = (def.enclosing, def.name);
        if let Some(def) = self.shared_classes.get(&key) {
            return def;
        }
        let def = self.add_type(def, &[]);
        self.shared_classes.insert(key, def);
        def
    }

    /// The field of the class `<>O` that keeps a static method's delegate.
    pub(super) fn delegate_cache(
        &mut self,
        enclosing: &'a TypeDef<'a>,
        method: Method<'a>,
        delegate: Type<'a>,
    ) -> Field<'a> {
        if let Some(&field) = self.delegate_caches.get(&(enclosing, method, delegate)) {
            return field;
        }
        let class = self.nested(enclosing, "<>O", span_of(enclosing));
        let class = self.shared(TypeDef { modifiers: Modifiers::STATIC, ..class });
        let name = self.name(format_args!(
            "<{}>__{}",
            self.members.get(class).map_or(0, Vec::len),
            method.def.name
        ));
        let field = self.add_field(public_static(class, name), delegate);
        self.delegate_caches.insert((enclosing, method, delegate), field);
        field
    }

    /// A static field that is mapped onto `bytes`.
    pub(super) fn data_field(&mut self, bytes: &[u8], span: Span) -> Field<'a> {
        if let Some(&field) = self.data_fields.get(bytes) {
            return field;
        }
        let details =
            TypeDef::new(self.symbols, "<PrivateImplementationDetails>", Origin::Source(span));
        let owner = self.shared(TypeDef { modifiers: Modifiers::SEALED, ..details });
        let block = self.nested(
            owner,
            self.name(format_args!("__StaticArrayInitTypeSize={}", bytes.len())),
            span,
        );
        let block = self.shared(TypeDef {
            category: TypeCategory::Struct,
            access: Access::Internal,
            ..block
        });
        self.sizes.insert(block, bytes.len() as u32);

        let name = self.name(format_args!("Data{}", self.data_fields.len()));
        let modifiers = Modifiers::STATIC | Modifiers::READONLY;
        let field =
            self.add_field(Header { owner, name, access: Access::Internal, modifiers }, block.ty());
        let bytes = self.symbols.slice(bytes);
        self.data.insert(field.def, bytes);
        self.data_fields.insert(bytes, field);
        field
    }

    fn add_buffer(&mut self, field: &'a FieldDef<'a>, length: u32) {
        let name = self.name(format_args!("<{}>e__FixedBuffer", field.name));
        let buffer = self.nested(field.owner, name, span_of(field.owner));
        let buffer = self.add_type(
            TypeDef { category: TypeCategory::Struct, access: Access::Public, ..buffer },
            &[],
        );
        let element_size = field.ty().known().and_then(Known::size).unwrap_or(1);
        self.sizes.insert(buffer, length.saturating_mul(element_size as u32));
        let first = self.add_field(public(buffer, "FixedElementField"), field.ty());
        self.buffers.insert(field, first.def);
    }
}

pub(super) fn public<'a>(owner: &'a TypeDef<'a>, name: &'a str) -> Header<'a> {
    Header { owner, name, access: Access::Public, modifiers: Modifiers::empty() }
}

pub(super) fn private<'a>(owner: &'a TypeDef<'a>, name: &'a str) -> Header<'a> {
    Header { access: Access::Private, ..public(owner, name) }
}

pub(super) fn public_static<'a>(owner: &'a TypeDef<'a>, name: &'a str) -> Header<'a> {
    Header { modifiers: Modifiers::STATIC, ..public(owner, name) }
}

pub(super) fn span_of(def: &TypeDef<'_>) -> Span {
    def.origin.span().expect("only the source's types are lowered")
}
