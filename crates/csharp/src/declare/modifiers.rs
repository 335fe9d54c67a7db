//! Which modifiers fit where, and what access they give.

use ilkit_diagnostic::Span;

use crate::symbols::{Access, Modifiers as M, Symbols, TypeCategory, TypeDef};
use crate::syntax::tree::{MemberDecl, MemberKind, MethodSyntaxKind, TypeDecl};

const ACCESS: M = M::PUBLIC.union(M::PROTECTED).union(M::INTERNAL).union(M::PRIVATE);
const DISPATCH: M = M::ABSTRACT.union(M::VIRTUAL).union(M::OVERRIDE).union(M::SEALED);

/// The access that the modifiers give, if they give any.
pub(super) fn access(symbols: &Symbols<'_>, modifiers: M, span: Span) -> Option<Access> {
    let written = modifiers & ACCESS;
    let table = [
        (M::PUBLIC, Access::Public),
        (M::PROTECTED, Access::Protected),
        (M::INTERNAL, Access::Internal),
        (M::PRIVATE, Access::Private),
        (M::PROTECTED | M::INTERNAL, Access::ProtectedInternal),
        (M::PROTECTED | M::PRIVATE, Access::PrivateProtected),
    ];
    let access = table.into_iter().find(|&(words, _)| words == written).map(|(_, access)| access);
    if access.is_none() && !written.is_empty() {
        symbols.error("CS0107", span, "these access modifiers do not go together");
    }
    access
}

fn check_allowed(symbols: &Symbols<'_>, written: M, allowed: M, span: Span) {
    for (word, _) in (written - allowed).iter_names() {
        symbols.error("CS0106", span, format!("`{}` is not allowed here", word.to_lowercase()));
    }
}

fn default_access(owner: &TypeDef<'_>) -> Access {
    if matches!(owner.category, TypeCategory::Interface | TypeCategory::Enum) {
        Access::Public
    } else {
        Access::Private
    }
}

pub(super) fn of_type(
    symbols: &Symbols<'_>,
    decl: &TypeDecl<'_>,
    modifiers: M,
    enclosing: Option<&TypeDef<'_>>,
) -> Access {
    let span = decl.name.span;
    let by_category = match decl.category {
        TypeCategory::Class if decl.is_record => M::ABSTRACT | M::SEALED | M::PARTIAL,
        TypeCategory::Class => M::STATIC | M::ABSTRACT | M::SEALED | M::PARTIAL,
        TypeCategory::Struct => M::READONLY | M::REF | M::PARTIAL,
        TypeCategory::Interface => M::PARTIAL,
        TypeCategory::Enum | TypeCategory::Delegate => M::empty(),
    };
    let by_place = if enclosing.is_some() { M::NEW } else { M::FILE };
    check_allowed(symbols, modifiers, ACCESS | M::UNSAFE | by_category | by_place, span);
    if (modifiers & (M::STATIC | M::ABSTRACT | M::SEALED)).iter().count() > 1 {
        symbols.error(
            "CS0418",
            span,
            "a class can be only one of `static`, `abstract` and `sealed`",
        );
    }
    if enclosing.is_none() && modifiers.intersects(M::PRIVATE | M::PROTECTED) {
        symbols.error("CS1527", span, "a type in a namespace can only be `public` or `internal`");
    }
    access(symbols, modifiers, span)
        .unwrap_or_else(|| enclosing.map_or(Access::Internal, default_access))
}

fn allowed_on(decl: &MemberDecl<'_>, owner: &TypeDef<'_>) -> M {
    let function = M::STATIC | M::EXTERN | M::UNSAFE;
    let dispatch = if owner.is_value_type() { M::OVERRIDE | M::READONLY } else { DISPATCH };
    match decl.kind {
        _ if decl.explicit_interface.is_some() => function | M::READONLY | M::ABSTRACT,
        MemberKind::Fields(..) => {
            ACCESS
                | M::STATIC
                | M::NEW
                | M::READONLY
                | M::CONST
                | M::VOLATILE
                | M::UNSAFE
                | M::REQUIRED
                | M::FIXED
        }
        MemberKind::EnumMember(_) => M::empty(),
        MemberKind::Method(MethodSyntaxKind::Constructor, _) => ACCESS | function,
        MemberKind::Method(MethodSyntaxKind::Finalizer, _) => M::EXTERN | M::UNSAFE,
        MemberKind::Method(MethodSyntaxKind::Operator, _) if !owner.is_interface() => {
            ACCESS | function
        }
        MemberKind::Property(_) => ACCESS | function | dispatch | M::NEW | M::PARTIAL | M::REQUIRED,
        MemberKind::Method(..) | MemberKind::FieldEvents(..) | MemberKind::Event(_) => {
            ACCESS | function | dispatch | M::NEW | M::PARTIAL
        }
    }
}

/// A member's access, and its modifiers with those that go without saying.
pub(super) fn of_member(
    decl: &MemberDecl<'_>,
    owner: &TypeDef<'_>,
    has_body: bool,
    span: Span,
) -> (Access, M) {
    let (symbols, mut modifiers) = (owner.symbols, decl.modifiers);
    check_allowed(symbols, modifiers, allowed_on(decl, owner), span);
    let access = match decl.explicit_interface {
        Some(_) => Access::Private,
        None => access(symbols, modifiers, span).unwrap_or_else(|| default_access(owner)),
    };
    if let Some((code, message)) = conflict(modifiers, access, owner) {
        symbols.error(code, span, message);
    }
    if modifiers.contains(M::CONST) {
        modifiers |= M::STATIC;
    }
    let is_function = !matches!(decl.kind, MemberKind::Fields(..));
    if owner.is_interface()
        && is_function
        && access != Access::Private
        && !modifiers.intersects(M::STATIC | M::EXTERN | DISPATCH)
    {
        modifiers |= if has_body { M::VIRTUAL } else { M::ABSTRACT };
    }
    (access, modifiers)
}

fn conflict(modifiers: M, access: Access, owner: &TypeDef<'_>) -> Option<(&'static str, String)> {
    let (has, name) = (|any_of| modifiers.intersects(any_of), owner.name);
    let is_virtual = has(M::ABSTRACT | M::VIRTUAL | M::OVERRIDE);
    Some(if has(M::ABSTRACT) && has(M::SEALED) {
        ("CS0502", "a member cannot be both `abstract` and `sealed`".to_owned())
    } else if has(M::ABSTRACT) && has(M::EXTERN) {
        ("CS0180", "a member cannot be both `abstract` and `extern`".to_owned())
    } else if owner.is_interface() && !(is_virtual && has(M::PRIVATE) && !has(M::PROTECTED)) {
        return None;
    } else if has(M::STATIC) && has(M::CONST) {
        ("CS0504", "a constant is static already, so leave out `static`".to_owned())
    } else if is_virtual && has(M::STATIC) {
        ("CS0112", "a static member cannot be `virtual`, `abstract` or `override`".to_owned())
    } else if is_virtual && access == Access::Private {
        ("CS0621", "a `virtual`, `abstract` or `override` member cannot be private".to_owned())
    } else if has(M::VIRTUAL) && has(M::OVERRIDE | M::ABSTRACT) || has(M::OVERRIDE) && has(M::NEW) {
        ("CS0113", "these modifiers do not go together".to_owned())
    } else if has(M::SEALED) && !has(M::OVERRIDE) {
        ("CS0238", "only an `override` can be `sealed`".to_owned())
    } else if has(M::ABSTRACT) && !owner.is_abstract() {
        ("CS0513", format!("this member is `abstract`, so `{name}` must be too"))
    } else if has(M::VIRTUAL) && owner.is_sealed() {
        ("CS0549", format!("`{name}` is sealed, so it cannot have a new `virtual` member"))
    } else if owner.is_static() && !has(M::STATIC | M::CONST) {
        ("CS0708", format!("`{name}` is a static class, so its members must be `static`"))
    } else if owner.is_value_type() && has(M::PROTECTED) && !has(M::OVERRIDE) {
        ("CS0666", "a struct's member cannot be `protected`".to_owned())
    } else {
        return None;
    })
}
