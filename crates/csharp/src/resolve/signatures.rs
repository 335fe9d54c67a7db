//! Type parameters, constraints, parameters and results.

use std::cell::Cell;

use rustc_hash::FxHashSet;

use super::Scope;
use crate::symbols::{
    ConstraintFlags, Constraints, Known, Param, RefKind, Signature, Type, TypeParam,
};
use crate::syntax::tree::{
    Constraint, Generics, MethodDecl, ParamDecl, TypeSyntax, TypeSyntaxKind, TypeUse, WhereClause,
};

#[derive(Clone, Copy)]
pub(crate) struct SignatureSyntax<'a> {
    pub generics: Generics<'a>,
    pub params: &'a [ParamDecl<'a>],
    pub result: Option<TypeUse<'a>>,
    /// It is an override or an explicit implementation, which gets its constraints later.
    pub inherits_constraints: bool,
}

impl<'a> From<&MethodDecl<'a>> for SignatureSyntax<'a> {
    fn from(decl: &MethodDecl<'a>) -> Self {
        Self {
            generics: decl.generics,
            params: decl.params,
            result: decl.result,
            inherits_constraints: false,
        }
    }
}

fn is_word(syntax: &TypeSyntax<'_>, word: &str) -> bool {
    matches!(syntax.kind, TypeSyntaxKind::Name(name) if name.ident.text == word)
}

fn constraint_flags(constraint: &Constraint<'_>) -> ConstraintFlags {
    match constraint {
        Constraint::Class => ConstraintFlags::CLASS,
        Constraint::Struct => ConstraintFlags::STRUCT,
        Constraint::New => ConstraintFlags::NEW,
        Constraint::AllowsRefStruct => ConstraintFlags::ALLOWS_REF_STRUCT,
        Constraint::Type(ty) if is_word(ty, "unmanaged") => {
            ConstraintFlags::STRUCT | ConstraintFlags::UNMANAGED
        }
        Constraint::Type(_) | Constraint::Default => ConstraintFlags::empty(),
    }
}

fn conflict(
    Constraints { flags, types }: Constraints<'_>,
    is_repeated: bool,
) -> Option<(&'static str, &'static str)> {
    let is_class = |ty: &Type<'_>| ty.def().is_some_and(|def| !def.is_interface());
    let has_kind = flags.intersects(ConstraintFlags::CLASS | ConstraintFlags::STRUCT);
    let is_open_class = |ty: &Type<'_>| {
        is_class(ty)
            && !matches!(ty.known(), Some(Known::Enum | Known::Delegate | Known::MulticastDelegate))
    };
    Some(if is_repeated {
        ("CS0409", "this type parameter already has a `where`")
    } else if flags.contains(ConstraintFlags::CLASS | ConstraintFlags::STRUCT) {
        ("CS0449", "a type parameter cannot be both `class` and `struct`")
    } else if types.iter().skip(1).any(is_class) {
        ("CS0406", "a class must be the first of the constraints")
    } else if has_kind && types.iter().any(is_open_class) {
        ("CS0450", "a class cannot be a constraint together with `class` or `struct`")
    } else if types.iter().any(|ty| ty.is_param() && ty.is_value_type()) {
        ("CS0456", "a type parameter that is `struct` cannot be a constraint")
    } else {
        return None;
    })
}

impl<'a> Scope<'a> {
    /// Makes type parameters that follow `inherited`, with the constraints that are keywords: what
    /// `T?` means depends on those.
    pub(crate) fn declare_type_params(
        &self,
        generics: Generics<'a>,
        inherited: &[&'a TypeParam<'a>],
        is_of_method: bool,
    ) -> &'a [&'a TypeParam<'a>] {
        let symbols = self.symbols();
        let mut params = inherited.to_vec();
        let is_allowed = symbols.allows_list(generics.params.len(), "type parameters");
        for decl in generics.params {
            let name = decl.name.text;
            if is_allowed && params[inherited.len()..].iter().any(|param| param.name == name) {
                symbols.error(
                    "CS0692",
                    decl.name.span,
                    format!("there are two type parameters named `{name}`"),
                );
            }
            let clauses = generics.clauses.iter().filter(|clause| clause.param.text == name);
            let flags =
                clauses.flat_map(|clause| clause.constraints).map(constraint_flags).collect();
            params.push(symbols.alloc(TypeParam {
                is_of_method,
                variance: decl.variance,
                constraints: Cell::new(Constraints { flags, types: &[] }),
                ..TypeParam::new(symbols, name, params.len())
            }));
        }
        symbols.slice(&params)
    }

    pub(crate) fn resolve_constraints(
        &'a self,
        params: &[&'a TypeParam<'a>],
        clauses: &[WhereClause<'a>],
    ) {
        let mut seen = FxHashSet::default();
        for clause in clauses {
            let Some(param) = params.iter().find(|param| param.name == clause.param.text) else {
                let message = format!("there is no type parameter `{}` here", clause.param.text);
                self.symbols().error("CS0699", clause.param.span, message);
                continue;
            };
            let types = clause.constraints.iter().filter_map(|constraint| match constraint {
                Constraint::Type(ty) if !is_word(ty, "unmanaged") && !is_word(ty, "notnull") => {
                    self.resolve_constraint(param, ty)
                }
                _ => None,
            });
            let flags = clause.constraints.iter().map(constraint_flags).collect();
            let constraints = Constraints { flags, types: self.symbols().collect(types) };
            param.constraints.set(constraints);
            if let Some((code, message)) = conflict(constraints, !seen.insert(param.name)) {
                self.symbols().error(code, clause.param.span, message);
            }
        }
    }

    fn resolve_constraint(
        &'a self,
        param: &TypeParam<'a>,
        syntax: &TypeSyntax<'a>,
    ) -> Option<Type<'a>> {
        let ty = self.resolve_type(syntax);
        let (code, message) = if ty.is_error() {
            return None;
        } else if ty.depends_on(param) {
            ("CS0454", format!("the constraint `{ty}` makes `{}` depend on itself", param.name))
        } else if matches!(ty.known(), Some(Known::Object | Known::Array | Known::ValueType)) {
            ("CS0702", format!("`{ty}` cannot be a constraint"))
        } else if !ty.is_param() && ty.def().is_none_or(|def| def.is_sealed()) {
            ("CS0701", format!("`{ty}` cannot be a constraint, because nothing derives from it"))
        } else {
            return Some(ty);
        };
        self.symbols().error(code, syntax.span, message);
        None
    }

    /// The signature, and the scope that has its type parameters. Default values come later.
    pub(crate) fn resolve_signature(
        &'a self,
        syntax: SignatureSyntax<'a>,
    ) -> (Signature<'a>, &'a Scope<'a>) {
        let type_params = self.declare_type_params(syntax.generics, &[], true);
        let scope = self.with_type_params(type_params);
        scope.resolve_constraints(type_params, syntax.generics.clauses);
        for param in type_params.iter().filter(|_| syntax.inherits_constraints) {
            // There, `T?` means `Nullable<T>` unless a clause says otherwise.
            if syntax.generics.clauses.iter().all(|clause| clause.param.text != param.name) {
                param.constraints.set(Constraints { flags: ConstraintFlags::STRUCT, types: &[] });
            }
        }
        let result = match syntax.result {
            Some(result) if result.ref_kind.is_ref() => scope.resolve_value_type(&result.ty),
            Some(result) => scope.resolve_type(&result.ty),
            None => self.symbols().ty(Known::Void),
        };
        let signature = Signature {
            type_params,
            result_ref_kind: syntax.result.map_or(RefKind::None, |result| result.ref_kind),
            is_extension: syntax.params.first().is_some_and(|param| param.is_this),
            ..Signature::new(result, scope.resolve_params(syntax.params))
        };
        (signature, scope)
    }

    pub(crate) fn resolve_params(&'a self, decls: &[ParamDecl<'a>]) -> &'a [Param<'a>] {
        let symbols = self.symbols();
        let is_allowed = symbols.allows_list(decls.len(), "parameters");
        symbols.collect(decls.iter().enumerate().map(|(position, decl)| {
            if is_allowed {
                self.check_param(decls, position);
            }
            let ty =
                decl.ty.map_or_else(|| symbols.error_type(), |ty| self.resolve_value_type(&ty));
            Param {
                ref_kind: decl.ref_kind,
                is_params: decl.is_params,
                is_scoped: decl.is_scoped,
                is_optional: decl.default.is_some(),
                ..Param::new(decl.name.text, ty)
            }
        }))
    }

    fn check_param(&self, decls: &[ParamDecl<'a>], position: usize) {
        let (decl, earlier) = (&decls[position], &decls[..position]);
        let name = decl.name.text;
        let follows_optional = earlier.last().is_some_and(|other| other.default.is_some());
        let (code, message) = if name != "_" && earlier.iter().any(|other| other.name.text == name)
        {
            ("CS0100", format!("there are two parameters named `{name}`"))
        } else if decl.is_params && position + 1 < decls.len() {
            ("CS0231", "a `params` parameter must be the last".to_owned())
        } else if decl.is_params && decl.ref_kind.is_ref() {
            ("CS1611", "a `params` parameter cannot be `ref`, `in` or `out`".to_owned())
        } else if decl.is_this && position > 0 {
            ("CS1100", "only the first parameter can be `this`".to_owned())
        } else if decl.default.is_some() && matches!(decl.ref_kind, RefKind::Ref | RefKind::Out) {
            ("CS1741", "a `ref` or `out` parameter cannot have a default value".to_owned())
        } else if follows_optional && decl.default.is_none() && !decl.is_params {
            (
                "CS1737",
                format!("`{name}` needs a default value, because it follows an optional parameter"),
            )
        } else {
            return;
        };
        self.symbols().error(code, decl.name.span, message);
    }
}
