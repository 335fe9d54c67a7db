//! The names of members, and what stands before them.

use std::borrow::Cow;

use ilkit_metadata::flags::MethodFlags;
use ilkit_metadata::{Primitive, Token};
use ilkit_types::{Field, FieldOrigin, Member, Method, MethodOrigin, Type};

use super::Printer;
use crate::context::Context;
use crate::ir::*;
use crate::names::{identifier, source_name, without_arity};
use crate::operators::Precedence;

/// The name of a member of a type, which C# does not let be the type's own.
pub(crate) fn member_name<'n>(cx: &Context, owner: Type, name: &'n str) -> Cow<'n, str> {
    let is_twin = without_arity(cx.name_of(owner).1) == name && !cx.is_enum(owner);
    if is_twin { format!("{name}_").into() } else { identifier(name) }
}

pub(crate) fn method_name<'c>(cx: &'c Context, method: Method) -> Cow<'c, str> {
    let (info, name) = (cx.method(method), cx.method_name(method));
    let image = cx.image(cx.module);
    let entry = image.entry_point();
    // For an `async Main`, the entry point is a method that the compiler adds.
    let is_written = |entry| {
        image.row(entry).is_ok_and(|row: ilkit_metadata::tables::MethodDef| {
            !image.string_is(row.name, "<Main>") && !image.string_is(row.name, "Main")
        })
    };
    match cx.own_row(method) {
        // Whatever starts the program has to be `Main`, and nothing else may be.
        Some(id) if entry == Some(id) || name == "<Main>$" => member_name(cx, info.owner, "Main"),
        Some(_) if name == "Main" && info.is_static() && entry.is_some_and(is_written) => {
            "Main_".into()
        }
        // IL tells these apart by their rows alone.
        Some(id)
            if !info.flags.intersects(MethodFlags::ACCESS_MASK)
                && cx.methods_named(info.owner, name).nth(1).is_some() =>
        {
            format!("{}_{}", identifier(name), id.0).into()
        }
        _ => member_name(cx, info.owner, name),
    }
}

/// The property whose value a field holds, if C# would make that field for it.
pub(crate) fn accessed_by_field<'c>(cx: &'c Context, field: Field) -> Option<&'c str> {
    let property = cx.field_name(field).strip_prefix('<')?.strip_suffix(">k__BackingField")?;
    let owner = cx.field(field).owner;
    let accessors = ["get_", "set_"]
        .into_iter()
        .filter_map(|prefix| cx.methods_named(owner, &format!("{prefix}{property}")).next());
    let marks: Vec<bool> = accessors
        .map(|it| {
            cx.accessor(it).is_some() && cx.is_method_marked(it, "CompilerGeneratedAttribute")
        })
        .collect();
    let has_getter = cx.methods_named(owner, &format!("get_{property}")).next().is_some();
    (has_getter && !marks.contains(&false)).then_some(property)
}

impl Printer<'_> {
    pub(crate) fn field_name(&mut self, field: Field) -> String {
        let cx = self.cx;
        let (info, name) = (cx.field(field), cx.field_name(field));
        if !name.starts_with('<') && !cx.name_of(info.owner).1.starts_with('<') {
            return member_name(cx, info.owner, name).into_owned();
        }
        if let FieldOrigin::Defined(_, id) = info.origin {
            self.needs.generated.insert(id.into());
        }
        // That of a primary constructor's parameter.
        let parameter =
            source_name(name).filter(|it| name.ends_with(">P") && !cx.declares(info.owner, it));
        member_name(cx, info.owner, accessed_by_field(cx, field).or(parameter).unwrap_or(name))
            .into_owned()
    }

    /// Notes that the text names a method, which may be one that is otherwise left out.
    pub(super) fn mention(&mut self, method: Method) {
        let is_generated = |name: &str| name.starts_with('<');
        let cx = self.cx;
        if let Some(id) = cx.own_row(method).filter(|_| {
            is_generated(cx.method_name(method))
                || is_generated(cx.name_of(cx.method(method).owner).1)
        }) {
            self.needs.generated.insert(Token::from(id));
        }
    }

    /// A member with its receiver or its type before it, where C# needs one.
    pub(super) fn member(&mut self, owner: Type, receiver: Option<&Expr>, name: &str) -> &mut Self {
        let cx = self.cx;
        match receiver {
            None => {
                let nearest =
                    self.scope.around.iter().find(|&&ty| ty == owner || cx.declares(ty, name));
                if nearest != Some(&owner) || self.code.has_variable(name) {
                    self.qualifier(owner);
                }
            }
            Some(this) if self.is_this(this) => {
                _ = self.put_if(self.code.has_variable(name), "this.")
            }
            Some(Expr { kind: Kind::Address, args, .. })
                if args[0].kind == Kind::Deref && cx.is_pointer(args[0].args[0].ty) =>
            {
                self.expr(&args[0].args[0], Precedence::Primary).put("->");
            }
            Some(receiver) => _ = self.receiver(receiver).put("."),
        }
        self.put(name)
    }

    pub(super) fn receiver(&mut self, receiver: &Expr) -> &mut Self {
        self.expr(receiver, Precedence::Primary)
    }

    pub(super) fn is_this(&self, expr: &Expr) -> bool {
        match expr.kind {
            Kind::Var(var) => self.code.variables[var].origin == Origin::This,
            Kind::Address | Kind::Deref => self.is_this(&expr.args[0]),
            _ => false,
        }
    }

    /// C# has no way to write the token of a member, so reflection finds it.
    pub(super) fn handle(&mut self, member: Member) {
        let cx = self.cx;
        let (owner, name) = match member {
            Member::Type(ty) => {
                self.put("typeof(").ty(ty).put(").TypeHandle");
                return;
            }
            Member::Field(field) => (cx.field(field).owner, self.field_name(field)),
            Member::Method(method) => {
                (cx.method(method).owner, method_name(cx, method).into_owned())
            }
        };
        let name = name.trim_start_matches('@');
        let everything = |printer: &mut Self| {
            _ = printer.put("(").library_type("System.Reflection", "BindingFlags").put(")62")
        };
        self.put("typeof(").ty(owner).put(")");
        let Member::Method(method) = member else {
            everything(self.put(".GetField(").string(name).put(", "));
            self.put(").FieldHandle");
            return;
        };
        self.mention(method);
        let arguments = &cx.method(method).arguments;
        match cx.is_named(method, ".ctor") {
            true => self.put(".GetConstructor("),
            false => {
                self.put(".GetMethod(").string(name).put(", ").number(arguments.len()).put(", ")
            }
        };
        everything(self);
        let open = match cx.method(method).origin {
            MethodOrigin::Defined(..) if !arguments.is_empty() => {
                cx.instantiate_method(method, &[])
            }
            _ => method,
        };
        self.put(", [")
            .commas(&cx.signature(open).parameters, |printer, &ty| {
                printer.reflected(ty, !arguments.is_empty())
            })
            .put("])");
        if !arguments.is_empty() {
            self.put(".MakeGenericMethod(")
                .commas(arguments, |printer, &ty| printer.reflected(ty, false))
                .put(")");
        }
        self.put(".MethodHandle");
    }

    /// An expression for a `System.Type`. If `is_open`, `!!n` is that of the method that is sought.
    fn reflected(&mut self, ty: Type, is_open: bool) {
        use ilkit_types::TypeKind::*;
        let cx = self.cx;
        match cx.kind(ty) {
            &ByRef(target) => _ = self.then_reflected(target, is_open).put(".MakeByRefType()"),
            _ if !is_open || !cx.is_open(ty) => _ = self.put("typeof(").ty(ty).put(")"),
            &MethodParameter(index) => {
                _ = self
                    .library_type("System", "Type")
                    .put(".MakeGenericMethodParameter(")
                    .number(index)
                    .put(")")
            }
            &Vector(element) => _ = self.then_reflected(element, is_open).put(".MakeArrayType()"),
            Named { definition, arguments } => {
                self.library_type("System", "Type")
                    .put(".MakeGenericSignatureType(typeof(")
                    .ty(cx.bare_type(*definition))
                    .put("), ");
                self.commas(arguments, |printer, &it| printer.reflected(it, is_open)).put(")");
            }
            _ => _ = self.put("typeof(").ty(ty).put(")"),
        }
    }

    pub(super) fn then_reflected(&mut self, ty: Type, is_open: bool) -> &mut Self {
        self.reflected(ty, is_open);
        self
    }

    /// The symbols of a `[Conditional]` method have to be defined, or C# drops the call.
    pub(super) fn note_conditions(&mut self, method: Method) {
        let cx = self.cx;
        let MethodOrigin::Defined(module, id) = cx.method(method).origin else { return };
        if cx.signature(method).returns.primitive() == Some(Primitive::Void) {
            let symbols = cx.attribute_strings(
                module,
                id.into(),
                "System.Diagnostics",
                "ConditionalAttribute",
            );
            self.needs.symbols.extend(symbols.map(|it| identifier(it).into_owned()));
        }
    }
}
