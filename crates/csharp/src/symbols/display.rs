//! Symbols as messages spell them.

use std::fmt::{self, Display, Formatter};

use super::{
    Field, Known, MemberDef, Method, MethodKind, Namespace, Param, Property, RefKind, Type,
    TypeDef, TypeKind,
};

fn keyword(known: Known) -> Option<&'static str> {
    Some(match known {
        Known::Void => "void",
        Known::Boolean => "bool",
        Known::Char => "char",
        Known::SByte => "sbyte",
        Known::Byte => "byte",
        Known::Int16 => "short",
        Known::UInt16 => "ushort",
        Known::Int32 => "int",
        Known::UInt32 => "uint",
        Known::Int64 => "long",
        Known::UInt64 => "ulong",
        Known::IntPtr => "nint",
        Known::UIntPtr => "nuint",
        Known::Single => "float",
        Known::Double => "double",
        Known::Decimal => "decimal",
        Known::String => "string",
        Known::Object => "object",
        _ => return None,
    })
}

fn list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

fn write_type_args(f: &mut Formatter<'_>, args: &[Type<'_>]) -> fmt::Result {
    if args.is_empty() { Ok(()) } else { write!(f, "<{}>", list(args)) }
}

fn write_named<'a>(f: &mut Formatter<'_>, def: &TypeDef<'a>, args: &[Type<'a>]) -> fmt::Result {
    let (outer_args, own_args) =
        args.split_at(args.len().saturating_sub(def.own_type_params().len()));
    if let Some(enclosing) = def.enclosing {
        write_named(f, enclosing, outer_args)?;
        f.write_str(".")?;
    }
    f.write_str(def.name)?;
    write_type_args(f, own_args)
}

fn write_array(f: &mut Formatter<'_>, array: Type<'_>) -> fmt::Result {
    let (mut innermost, mut ranks) = (array, String::new());
    while let TypeKind::Array(element, rank) = innermost.kind() {
        ranks += &format!("[{}]", ",".repeat(usize::from(rank) - 1));
        innermost = element;
    }
    write!(f, "{innermost}{ranks}")
}

impl Display for Type<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.is_too_large() {
            return f.write_str("…");
        }
        if let Some(keyword) = self.known().and_then(keyword) {
            return f.write_str(keyword);
        }
        if let Some(value) = self.nullable_value() {
            return write!(f, "{value}?");
        }
        if let Some(elements) = self.tuple_elements().filter(|elements| elements.len() > 1) {
            let element =
                |(position, ty): (usize, &Type<'_>)| match self.tuple_names().get(position) {
                    Some(Some(name)) => format!("{ty} {name}"),
                    _ => ty.to_string(),
                };
            return write!(f, "({})", list(elements.iter().enumerate().map(element)));
        }
        match self.kind() {
            TypeKind::Named(def, args) if def.is_anonymous() => {
                let names = def.members().all.iter().filter_map(|member| member.property());
                let members =
                    args.iter().zip(names).map(|(ty, member)| format!("{ty} {}", member.name));
                write!(f, "new {{ {} }}", list(members))
            }
            TypeKind::Named(def, args) => write_named(f, def, args),
            TypeKind::Array(..) => write_array(f, *self),
            TypeKind::Pointer(pointee) => write!(f, "{pointee}*"),
            TypeKind::Param(param) => f.write_str(param.name),
            TypeKind::Error => f.write_str("?"),
        }
    }
}

impl fmt::Debug for Type<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl RefKind {
    /// The keywords, and a space if there are any.
    pub(crate) fn prefix(self) -> &'static str {
        match self {
            RefKind::None => "",
            RefKind::Ref => "ref ",
            RefKind::Out => "out ",
            RefKind::In => "in ",
            RefKind::RefReadonly => "ref readonly ",
        }
    }
}

fn params<'a>(params: &[Param<'a>], apply: impl Fn(Type<'a>) -> Type<'a>) -> String {
    list(params.iter().map(|param| {
        let prefix = if param.is_params { "params " } else { param.ref_kind.prefix() };
        format!("{prefix}{}", apply(param.ty))
    }))
}

impl Display for Method<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.def.kind {
            MethodKind::Lambda => return f.write_str("lambda"),
            MethodKind::LocalFunction => f.write_str(self.def.name)?,
            MethodKind::Constructor => write!(f, "{}", self.owner)?,
            MethodKind::Accessor => {
                let (accessor, name) = self.def.name.split_once('_').unwrap_or(("", self.def.name));
                return write!(f, "{}.{name}.{accessor}", self.owner);
            }
            _ => write!(f, "{}.{}", self.owner, self.def.name)?,
        }
        write_type_args(f, self.aligned(*self).type_args)?;
        write!(f, "({})", params(self.def.params(), |ty| self.apply(ty)))
    }
}

impl Display for Property<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if !self.def.is_indexer {
            return write!(f, "{}.{}", self.owner, self.def.name);
        }
        write!(f, "{}[{}]", self.owner, params(self.def.params(), |ty| self.owner.apply(ty)))
    }
}

impl Display for Field<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.owner, self.def.name)
    }
}

impl Display for MemberDef<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            MemberDef::Method(def) => def.as_declared().fmt(f),
            MemberDef::Property(def) => def.as_declared().fmt(f),
            MemberDef::Field(_) | MemberDef::Event(_) => {
                write!(f, "{}.{}", self.header().owner.ty(), self.header().name)
            }
        }
    }
}

impl Display for Namespace<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(if self.parent.is_some() { self.full_name } else { "global" })
    }
}
