//! The constructors that a type has without declaring them, and a delegate's methods.

use super::members::SourceType;
use crate::bind::MethodSource;
use crate::compilation::Part;
use crate::resolve::SignatureSyntax;
use crate::symbols::{
    Access, CONSTRUCTOR, Known, MethodDef, MethodKind, Modifiers, STATIC_CONSTRUCTOR, Signature,
    TypeCategory,
};
use crate::syntax::tree::{ConstructorInitializer, Generics, ParamDecl, TypeSyntax};

impl<'a> SourceType<'a> {
    pub(super) fn implied_members(&mut self, parts: &[Part<'a>]) {
        let (def, symbols) = (self.def(), self.symbols());
        let with_params = parts.iter().find_map(|part| Some((part, part.decl.params?)));
        if let Some(second) = parts.iter().filter(|part| part.decl.params.is_some()).nth(1) {
            symbols.error(
                "CS8863",
                second.decl.name.span,
                "only one part of a type can have parameters",
            );
        }
        if def.category == TypeCategory::Delegate {
            return with_params
                .into_iter()
                .for_each(|(part, params)| self.delegate_methods(part, params));
        }
        let is_copy =
            |method: &MethodDef<'a>| def.is_record && super::records::is_copy_constructor(method);
        let has_constructor = self.declared(CONSTRUCTOR).any(|method| !is_copy(method));
        let primary =
            with_params.map(|(part, params)| (self.constructor(part, params), part, params));
        match primary {
            Some((constructor, ..)) => {
                self.compilation.primary_constructors.borrow_mut().insert(def, constructor);
            }
            None if has_constructor || def.is_static() => {}
            None if def.category == TypeCategory::Class => {
                self.constructor(&parts[0], &[]);
            }
            None if self.initializers.iter().any(|one| !one.field.is_static()) => {
                symbols.error(
                    "CS8983",
                    self.members.span,
                    "a struct whose fields have initial values needs a constructor",
                );
            }
            None => {}
        }
        if def.is_record {
            self.record_members(primary);
        }
        if self.declared(STATIC_CONSTRUCTOR).next().is_some() {
            self.compilation.program.borrow_mut().precise_initialization.insert(def);
        } else if self.initializers.iter().any(|one| one.field.is_static()) {
            let header =
                self.members.header(STATIC_CONSTRUCTOR, Access::Private, Modifiers::STATIC);
            let method = self.members.add_method(
                header,
                MethodKind::Constructor,
                self.members.span,
                Signature::new(symbols.ty(Known::Void), &[]),
            );
            self.methods.push(self.source(method, parts[0].inside, &[], None));
        }
    }

    /// The methods of one name so far.
    pub(super) fn declared(&self, name: &str) -> impl Iterator<Item = &'a MethodDef<'a>> {
        self.members
            .all
            .iter()
            .filter_map(|member| member.method())
            .filter(move |method| method.name == name)
    }

    /// The default or primary constructor.
    fn constructor(&mut self, part: &Part<'a>, params: &'a [ParamDecl<'a>]) -> &'a MethodDef<'a> {
        let access = if self.def().is_abstract() { Access::Protected } else { Access::Public };
        let signature =
            Signature::new(self.symbols().ty(Known::Void), part.inside.resolve_params(params));
        let header = self.members.header(CONSTRUCTOR, access, Modifiers::empty());
        let def = self.members.add_method(
            header,
            MethodKind::Constructor,
            part.decl.name.span,
            signature,
        );
        self.note_params(def, params, part.inside);
        let call = |(args, base): (_, &TypeSyntax<'a>)| ConstructorInitializer {
            is_base: true,
            args,
            span: base.span,
        };
        let initializer = part.decl.base_args.zip(part.decl.bases.first()).map(call);
        // It comes last, when all that members capture of its parameters is known.
        self.methods
            .push(MethodSource { initializer, ..self.source(def, part.inside, params, None) });
        def
    }

    fn delegate_methods(&mut self, part: &Part<'a>, params: &'a [ParamDecl<'a>]) {
        let (signature, _) = part.inside.resolve_signature(SignatureSyntax {
            generics: Generics::default(),
            params,
            result: part.decl.result,
            inherits_constraints: false,
        });
        let invoke = self.members.delegate_methods(signature);
        self.note_params(invoke, params, part.inside);
    }
}
