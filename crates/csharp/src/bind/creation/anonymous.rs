//! `new { A = 1 }`, and the generic class behind each list of names.

use ilkit_diagnostic::Span;

use crate::bind::Binder;
use crate::bind::tuples::implied_name;
use crate::bound::{Expr, Generated};
use crate::generated::Members;
use crate::symbols::{
    ANONYMOUS_TYPE_PREFIX, Access, CONSTRUCTOR, Known, MethodKind, Modifiers, Origin, Param,
    Supertypes, TypeDef, TypeParam, Types,
};
use crate::syntax::tree::{self, Ident, InitializerTarget, InitializerValue, MemberInitializer};

impl<'a> Binder<'a> {
    pub(in crate::bind) fn new_anonymous(
        &mut self,
        members: &'a [(Option<Ident<'a>>, tree::Expr<'a>)],
        span: Span,
    ) -> Expr<'a> {
        if !self.symbols.allows_list(members.len(), "members") {
            return self.at(span).error();
        }
        let (mut names, mut values) = (Vec::new(), Vec::new());
        for (name, syntax) in members {
            let value = self.value(syntax);
            match name.or(implied_name(syntax)) {
                None => {
                    return self.fail(
                        "CS0746",
                        syntax.span,
                        "this member needs a name: `Name = …`",
                    );
                }
                Some(name) if names.contains(&name.text) => {
                    return self.fail(
                        "CS0833",
                        name.span,
                        format!("there are two members named `{}`", name.text),
                    );
                }
                Some(name) => names.push(name.text),
            }
            values.push(match value.ty.is_ref_struct() || value.ty.is_pointer() {
                true => self.fail(
                    "CS0828",
                    syntax.span,
                    format!("an anonymous type cannot hold `{}`", value.ty),
                ),
                false => self.non_void(value, "CS0828"),
            });
        }
        self.anonymous_object(names, &values, span)
    }

    fn anonymous_object(
        &mut self,
        names: Vec<&'a str>,
        values: &[Expr<'a>],
        span: Span,
    ) -> Expr<'a> {
        let mut known = self.compilation.anonymous_types.borrow_mut();
        let number = known.len();
        let def = *known
            .entry(names)
            .or_insert_with_key(|names| self.declare_anonymous(names, number, span));
        let ty = def.with_args(&values.iter().map(|value| value.ty).collect::<Types<'a>>());
        let constructor =
            ty.methods(CONSTRUCTOR).next().expect("an anonymous type has a constructor");
        self.at(span).construct(constructor, values)
    }

    fn declare_anonymous(&self, names: &[&'a str], number: usize, span: Span) -> &'a TypeDef<'a> {
        let symbols = self.symbols;
        let type_param = |(position, name)| {
            symbols.alloc(TypeParam::new(
                symbols,
                symbols.text(&format!("<{name}>j__TPar")),
                position,
            ))
        };
        let def = symbols.alloc(TypeDef {
            modifiers: Modifiers::SEALED,
            type_params: symbols.collect(names.iter().enumerate().map(type_param)),
            ..TypeDef::new(
                symbols,
                symbols.text(&format!("{ANONYMOUS_TYPE_PREFIX}{number}")),
                Origin::Source(span),
            )
        });
        let object = self.ty(Known::Object);
        def.parts.supertypes.set(Some(Supertypes { base: Some(object), ..Supertypes::default() }));
        let params = symbols
            .collect(names.iter().zip(def.type_params).map(|(name, ty)| Param::new(name, ty.ty())));

        let mut members = Members::new(self.compilation, def, span);
        for param in params {
            members.read_only_property(param.name, &format!("<{}>i__Field", param.name), param.ty);
        }
        let constructor = members.header(CONSTRUCTOR, Access::Public, Modifiers::empty());
        members.method(
            constructor,
            MethodKind::Constructor,
            self.ty(Known::Void),
            params,
            Generated::AnonymousConstructor,
        );
        let overrides = [
            (
                "Equals",
                Known::Boolean,
                symbols.collect([Param::new("value", object)]),
                Generated::AnonymousEquals,
            ),
            ("GetHashCode", Known::Int32, &[], Generated::AnonymousGetHashCode),
            ("ToString", Known::String, &[], Generated::AnonymousToString),
        ];
        for (name, result, params, body) in overrides {
            let header = members.header(name, Access::Public, Modifiers::OVERRIDE);
            members.method(header, MethodKind::Ordinary, self.ty(result), params, body);
        }
        def.set_members(&members.all);
        self.compilation.program.borrow_mut().types.push(def);
        def
    }

    pub(super) fn anonymous_with(
        &mut self,
        original: Expr<'a>,
        changes: &'a [MemberInitializer<'a>],
        span: Span,
    ) -> Expr<'a> {
        let mut steps = self.at(span).steps();
        let original = steps.keep(original);
        let members = original.ty.def().into_iter().flat_map(|def| def.members().all);
        let names: Vec<_> = members.filter_map(|member| Some(member.property()?.name)).collect();
        let mut values: Vec<_> = names.iter().map(|name| self.get(original, name)).collect();
        for change in changes {
            let (InitializerTarget::Member(name), InitializerValue::Expr(value)) =
                (change.target, change.value)
            else {
                return self.fail("CS0747", change.span, "expected `Name = value`");
            };
            let Some(position) = names.iter().position(|&own| own == name.text) else {
                return self.refuse(self.no_such_member(original.ty, name, true), name.span);
            };
            values[position] = steps.keep(self.value_as(value, values[position].ty));
        }
        steps.finish(self.anonymous_object(names, &values, span))
    }
}
