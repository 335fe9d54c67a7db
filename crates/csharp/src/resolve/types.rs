//! Written types to types.

use ilkit_diagnostic::Span;

use super::{Entity, Scope};
use crate::symbols::{Known, Type, Types, error};
use crate::syntax::tree::{Ident, SimpleName, TypeKeyword, TypeSyntax, TypeSyntaxKind};

/// The code of the error for `List<>`.
pub(crate) const OMITTED_ARGUMENT: &str = "CS7003";

impl TypeKeyword {
    pub(crate) fn known(self) -> Known {
        match self {
            TypeKeyword::Void => Known::Void,
            TypeKeyword::Bool => Known::Boolean,
            TypeKeyword::Char => Known::Char,
            TypeKeyword::SByte => Known::SByte,
            TypeKeyword::Byte => Known::Byte,
            TypeKeyword::Short => Known::Int16,
            TypeKeyword::UShort => Known::UInt16,
            TypeKeyword::Int => Known::Int32,
            TypeKeyword::UInt => Known::UInt32,
            TypeKeyword::Long => Known::Int64,
            TypeKeyword::ULong => Known::UInt64,
            TypeKeyword::Float => Known::Single,
            TypeKeyword::Double => Known::Double,
            TypeKeyword::Decimal => Known::Decimal,
            TypeKeyword::String => Known::String,
            TypeKeyword::Object => Known::Object,
        }
    }
}

impl<'a> Scope<'a> {
    /// Whether a type is written as `word`, and the program has no type of that name.
    pub(crate) fn is_contextual(&'a self, syntax: &TypeSyntax<'a>, word: &str) -> bool {
        matches!(syntax.kind, TypeSyntaxKind::Name(name)
            if name.ident.text == word
                && name.type_args.is_empty()
                && self.look_up(name.ident, &[]).is_none())
    }

    /// The type of a value, which cannot be `void` or a static class.
    pub(crate) fn resolve_value_type(&'a self, syntax: &TypeSyntax<'a>) -> Type<'a> {
        let ty = self.resolve_type(syntax);
        let (code, message) = match ty.def() {
            Some(_) if ty.is_void() => ("CS1547", "`void` cannot be used here".to_owned()),
            Some(def) if def.is_static() => {
                ("CS0723", format!("`{ty}` is a static class, so it has no values"))
            }
            _ => return ty,
        };
        self.symbols().error(code, syntax.span, message);
        self.symbols().error_type()
    }

    pub(crate) fn resolve_type(&'a self, syntax: &TypeSyntax<'a>) -> Type<'a> {
        match self.resolve_entity(syntax) {
            Entity::Type(ty) => ty,
            Entity::Namespace(namespace) => {
                let message = format!("`{namespace}` is a namespace, not a type");
                self.symbols().error("CS0118", syntax.span, message);
                self.symbols().error_type()
            }
        }
    }

    pub(crate) fn resolve_type_args(&'a self, args: &[TypeSyntax<'a>]) -> Types<'a> {
        args.iter().map(|arg| self.resolve_value_type(arg)).collect()
    }

    pub(crate) fn resolve_entity(&'a self, syntax: &TypeSyntax<'a>) -> Entity<'a> {
        let symbols = self.symbols();
        Entity::Type(match syntax.kind {
            _ if symbols.has_given_up() => symbols.error_type(),
            TypeSyntaxKind::Keyword(keyword) => symbols.ty(keyword.known()),
            TypeSyntaxKind::Name(name) => return self.resolve_name(name),
            TypeSyntaxKind::Qualified(left, name) => {
                return self.resolve_in(self.resolve_entity(left), name);
            }
            TypeSyntaxKind::AliasQualified(alias, name) => {
                return self.resolve_aliased(alias, name);
            }
            TypeSyntaxKind::Array(element, rank) => self.resolve_element_type(element).array(rank),
            TypeSyntaxKind::Nullable(inner) => {
                let ty = self.resolve_value_type(inner);
                if ty.is_nullable() {
                    symbols.error("CS0453", inner.span, format!("`{ty}` is nullable already"));
                    return Entity::Type(ty);
                }
                // On a reference type it is only a note for warnings.
                if ty.is_value_type() { self.as_part(ty, inner.span).nullable() } else { ty }
            }
            TypeSyntaxKind::Pointer(pointee) => self.resolve_type(pointee).pointer(),
            TypeSyntaxKind::Tuple(elements) if !symbols.allows_list(elements.len(), "elements") => {
                symbols.error_type()
            }
            TypeSyntaxKind::Tuple(elements) => {
                let types: Types<'a> = elements
                    .iter()
                    .map(|(ty, _)| self.as_part(self.resolve_value_type(ty), ty.span))
                    .collect();
                let names: Vec<_> = elements.iter().map(|(_, name)| *name).collect();
                symbols.tuple(&types, &self.distinct_tuple_names(&names))
            }
            TypeSyntaxKind::FunctionPointer => {
                symbols.unsupported(syntax.span, "function pointers");
                symbols.error_type()
            }
            TypeSyntaxKind::Omitted => {
                symbols.error(
                    OMITTED_ARGUMENT,
                    syntax.span,
                    "only `typeof` and `nameof` may leave out type arguments",
                );
                symbols.error_type()
            }
            TypeSyntaxKind::Error => symbols.error_type(),
        })
    }

    /// Checks the type of a part of a tuple or of a nullable value.
    pub(crate) fn as_part(&self, ty: Type<'a>, span: Span) -> Type<'a> {
        let code = match ty {
            _ if ty.is_ref_struct() => "CS9244",
            _ if ty.is_pointer() => "CS0306",
            _ => return ty,
        };
        self.symbols().error(code, span, format!("`{ty}` cannot be a part of another type"));
        self.symbols().error_type()
    }

    pub(crate) fn resolve_element_type(&'a self, syntax: &TypeSyntax<'a>) -> Type<'a> {
        self.as_element(self.resolve_value_type(syntax), syntax.span)
    }

    /// Checks the type of an array's elements.
    pub(crate) fn as_element(&self, ty: Type<'a>, span: Span) -> Type<'a> {
        if ty.is_ref_struct() {
            let message = format!("an array cannot hold `{ty}`, which is a `ref struct`");
            self.symbols().error("CS0611", span, message);
        }
        ty
    }

    pub(crate) fn distinct_tuple_names(&self, names: &[Option<Ident<'a>>]) -> Vec<Option<&'a str>> {
        let mut texts = Vec::new();
        for name in names {
            if let Some(name) = name.filter(|name| texts.contains(&Some(name.text))) {
                let message = format!("the tuple has two elements named `{}`", name.text);
                self.symbols().error("CS8127", name.span, message);
            }
            texts.push(name.map(|name| name.text));
        }
        texts
    }

    /// The types that have a name unless the program takes it.
    pub(crate) fn contextual_type(&self, name: Ident<'a>) -> Option<Type<'a>> {
        match name.text {
            "nint" => Some(self.symbols().ty(Known::IntPtr)),
            "nuint" => Some(self.symbols().ty(Known::UIntPtr)),
            _ => None,
        }
    }

    fn resolve_name(&'a self, name: SimpleName<'a>) -> Entity<'a> {
        let (symbols, ident) = (self.symbols(), name.ident);
        let args = self.resolve_type_args(name.type_args);
        if let Some(found) =
            self.look_up(ident, &args).or_else(|| self.contextual_type(ident).map(Entity::Type))
        {
            return found;
        }
        match ident.text {
            "await" => symbols.unsupported(ident.span, "`async` and `await`"),
            "dynamic" => symbols.unsupported(ident.span, "`dynamic` values"),
            "var" => symbols.error("CS0825", ident.span, "`var` can only be the type of a local"),
            text => {
                let unknown = error(
                    "CS0246",
                    ident.span,
                    format!("cannot find the type or namespace `{text}`"),
                );
                let keywords = vec!["int", "long", "double", "bool", "string", "char", "void"];
                symbols.report(self.explain_unknown(unknown, (ident, args.len()), || keywords));
            }
        }
        Entity::Type(symbols.error_type())
    }

    pub(crate) fn resolve_aliased(&'a self, alias: Ident<'a>, name: SimpleName<'a>) -> Entity<'a> {
        let mut aliases = self.chain().flat_map(|level| level.imports().aliases);
        let left = match aliases.find(|(other, _)| *other == alias.text) {
            _ if alias.text == "global" => Entity::Namespace(self.symbols().global),
            Some(&(_, entity)) => entity,
            None => {
                self.symbols().error(
                    "CS0432",
                    alias.span,
                    format!("there is no alias `{}`", alias.text),
                );
                Entity::Type(self.symbols().error_type())
            }
        };
        self.resolve_in(left, name)
    }

    /// `left.name`
    pub(crate) fn resolve_in(&'a self, left: Entity<'a>, name: SimpleName<'a>) -> Entity<'a> {
        let (args, ident) = (self.resolve_type_args(name.type_args), name.ident);
        let missing = match left {
            _ if self.symbols().has_given_up() => return Entity::Type(self.symbols().error_type()),
            Entity::Namespace(namespace) => {
                match self.in_namespace_named(namespace, ident, &args) {
                    Some(found) => return found,
                    None => self.missing_in_namespace(namespace, ident, args.len()),
                }
            }
            Entity::Type(ty) => match self.nested_type(ty, ident, &args) {
                Some(found) => return Entity::Type(found),
                None if ty.is_error() => return left,
                None => self.nested_near_miss(ty, ident, args.len()).unwrap_or_else(|| {
                    error(
                        "CS0426",
                        ident.span,
                        format!("`{ty}` has no type named `{}`", ident.text),
                    )
                }),
            },
        };
        self.symbols().report(missing);
        Entity::Type(self.symbols().error_type())
    }
}
