//! Bases and interfaces of the source's types. Looking up a name may need those of any type, so
//! they are resolved on demand.

use ilkit_diagnostic::Span;
use rustc_hash::FxHashSet;

use super::ScopeKind;
use crate::compilation::Compilation;
use crate::symbols::{Known, Supertypes, Type, TypeCategory, TypeDef};

pub(crate) fn resolve_supertypes<'a>(compilation: &'a Compilation<'a>, def: &'a TypeDef<'a>) {
    if !def.is_source() || def.parts.supertypes.get().is_some() {
        return;
    }
    let symbols = compilation.symbols;
    let mut supertypes = Supertypes::default();
    def.parts.supertypes.set(Some(supertypes));
    let mut interfaces = Vec::new();
    for part in compilation.parts_of(def) {
        let scope = part.outside.nested(ScopeKind::TypeHeader(def));
        for (position, syntax) in part.decl.bases.iter().enumerate() {
            let ty = scope.resolve_type(syntax);
            if ty.is_error() || !symbols.allows_supertypes(interfaces.len()) {
                continue;
            }
            match check_supertype(def, ty, position, supertypes.base, &interfaces) {
                Err((code, message)) => {
                    symbols.error(code, place_of(code, [Some(def), ty.def()], syntax.span), message)
                }
                Ok(()) if def.category == TypeCategory::Enum => supertypes.underlying = Some(ty),
                Ok(()) if !ty.is_interface() => supertypes.base = Some(ty),
                Ok(()) if interfaces.contains(&ty) => continue,
                Ok(()) => interfaces.push(ty),
            }
            // On record at once, so that a cycle shows when its last link is checked.
            supertypes.interfaces = symbols.slice(&interfaces);
            def.parts.supertypes.set(Some(supertypes));
        }
    }
    if def.is_record {
        let equatable = symbols.generic(Known::IEquatable, &[def.ty()]);
        interfaces.extend((!interfaces.contains(&equatable)).then_some(equatable));
    }
    if def.category == TypeCategory::Enum {
        supertypes.underlying.get_or_insert_with(|| symbols.ty(Known::Int32));
    }
    supertypes.base = supertypes.base.or_else(|| implied_base(def).map(|known| symbols.ty(known)));
    supertypes.interfaces = symbols.slice(&interfaces);
    def.parts.supertypes.set(Some(supertypes));
}

/// A cycle is shown at the first of its types.
fn place_of(code: &str, linked: [Option<&TypeDef<'_>>; 2], written: Span) -> Span {
    let first = linked.into_iter().filter_map(|def| def?.origin.span()).min();
    first.filter(|_| code == "CS0146").unwrap_or(written)
}

fn implied_base(def: &TypeDef<'_>) -> Option<Known> {
    match def.category {
        TypeCategory::Class => Some(Known::Object).filter(|_| def.known != Some(Known::Object)),
        TypeCategory::Struct => Some(Known::ValueType),
        TypeCategory::Enum => Some(Known::Enum),
        TypeCategory::Delegate => Some(Known::MulticastDelegate),
        TypeCategory::Interface => None,
    }
}

fn check_supertype<'a>(
    def: &'a TypeDef<'a>,
    ty: Type<'a>,
    position: usize,
    earlier_base: Option<Type<'a>>,
    earlier_interfaces: &[Type<'a>],
) -> Result<(), (&'static str, String)> {
    let name = def.ty();
    if def.category == TypeCategory::Enum {
        let fits = ty.is_integer()
            && !matches!(ty.known(), Some(Known::Char | Known::IntPtr | Known::UIntPtr));
        return if fits {
            Ok(())
        } else {
            Err(("CS1008", format!("an enum cannot be based on `{ty}`")))
        };
    }
    let Some(other) = ty.def() else {
        return Err(("CS1521", format!("`{ty}` is not a class or an interface")));
    };
    let is_special = matches!(
        other.known,
        Some(
            Known::ValueType
                | Known::Enum
                | Known::Array
                | Known::Delegate
                | Known::MulticastDelegate
        )
    );
    Err(match other.category {
        _ if other == def => ("CS0146", format!("`{name}` cannot derive from itself")),
        _ if derives_from(other, def) => {
            ("CS0146", format!("`{name}` and `{ty}` derive from each other"))
        }
        TypeCategory::Class if depends_on(other, def) => {
            ("CS0146", format!("`{name}` and `{ty}` depend on each other"))
        }
        _ if def.is_static() => {
            ("CS0713", format!("the static class `{name}` cannot derive from `{ty}`"))
        }
        TypeCategory::Interface if position > 0 && earlier_interfaces.contains(&ty) => {
            ("CS0528", format!("`{ty}` is listed twice"))
        }
        TypeCategory::Interface => return Ok(()),
        _ if def.category != TypeCategory::Class => {
            ("CS0527", format!("`{ty}` is not an interface"))
        }
        _ if earlier_base.is_some_and(|base| base != ty) => {
            ("CS1721", format!("`{name}` cannot have a second base class, `{ty}`"))
        }
        _ if position > 0 => {
            ("CS1722", format!("the base class `{ty}` must come before the interfaces"))
        }
        _ if other.is_static() => ("CS0709", format!("cannot derive from the static class `{ty}`")),
        _ if other.is_sealed() => ("CS0509", format!("cannot derive from `{ty}`, which is sealed")),
        _ if is_special && def.known.is_none() => {
            ("CS0644", format!("a class cannot derive from `{ty}`"))
        }
        _ if other.is_record && !def.is_record => {
            ("CS8865", format!("only a record can derive from the record `{ty}`"))
        }
        _ if def.is_record && other.is_source() && !other.is_record => {
            ("CS8864", format!("a record cannot derive from `{ty}`, which is not one"))
        }
        _ => return Ok(()),
    })
}

fn derives_from<'a>(from: &'a TypeDef<'a>, to: &'a TypeDef<'a>) -> bool {
    reaches(from, to, |def| {
        let supertypes = def.supertypes();
        supertypes.interfaces.iter().copied().chain(supertypes.base).filter_map(Type::def)
    })
}

/// A class depends on its base, and on the type around it (ECMA-334 15.2.4.2).
fn depends_on<'a>(from: &'a TypeDef<'a>, to: &'a TypeDef<'a>) -> bool {
    reaches(from, to, |def| {
        def.supertypes().base.and_then(Type::def).into_iter().chain(def.enclosing)
    })
}

fn reaches<'a, Next: Iterator<Item = &'a TypeDef<'a>>>(
    from: &'a TypeDef<'a>,
    to: &'a TypeDef<'a>,
    next: impl Fn(&'a TypeDef<'a>) -> Next,
) -> bool {
    let (mut pending, mut seen) = (vec![from], FxHashSet::default());
    while let Some(def) = pending.pop().filter(|_| !to.symbols.has_given_up()) {
        if def == to {
            return true;
        }
        // What has been seen is a mix of bases and interfaces, and each has the limit to itself.
        if def.is_source() && seen.insert(def) && to.symbols.allows_supertypes(seen.len() / 2) {
            pending.extend(next(def));
        }
    }
    false
}
