//! `try`, `using`, `lock` and `fixed`.

use ilkit_diagnostic::Span;

use super::Region;
use crate::bind::operand::Receiver;
use crate::bind::writability::Write;
use crate::bind::{Binder, Env};
use crate::bound::{
    Catch, Disposal, Expr, ExprKind, Fixed, Pinned, Stmt, StmtKind, Using, Variable, VariableKind,
};
use crate::symbols::{Known, RefKind, Type, error};
use crate::syntax::tree::{self, Declarator, Locals, StmtKind as Syntax};
use crate::typing;

/// What a `using` disposes of.
pub(super) struct Resource<'a> {
    variable: Option<&'a Variable<'a>>,
    value: Expr<'a>,
    disposal: Disposal<'a>,
    pub span: Span,
}

impl<'a> Resource<'a> {
    pub(super) fn around(self, body: Stmt<'a>) -> Stmt<'a> {
        let using =
            Using { variable: self.variable, resource: self.value, disposal: self.disposal, body };
        Stmt { kind: StmtKind::Using(self.value.ty.symbols().alloc(using)), span: self.span }
    }
}

impl<'a> Binder<'a> {
    pub(super) fn try_statement(
        &mut self,
        block: &'a tree::Block<'a>,
        catches: &'a [tree::Catch<'a>],
        finally: Option<&'a tree::Block<'a>>,
    ) -> StmtKind<'a> {
        let guarded = if catches.is_empty() { Region::empty() } else { Region::TRY_WITH_CATCH };
        let block = self.within(Env { region: self.env.region | guarded, ..self.env }, |binder| {
            binder.block(block)
        });
        let mut bound = Vec::<Catch<'a>>::new();
        for syntax in catches {
            let catch = self
                .within(Env { region: self.env.region | Region::CATCH, ..self.env }, |binder| {
                    binder.catch(syntax)
                });
            let takes_it = |earlier: &&Catch<'a>| {
                earlier.filter.is_none()
                    && earlier.ty.is_none_or(|base| {
                        catch.ty.is_some_and(|ty| !ty.is_error() && ty.derives_from(base))
                    })
            };
            if let Some(earlier) = bound.iter().find(takes_it) {
                let unreachable = error(
                    "CS0160",
                    syntax.span,
                    "an earlier `catch` takes all of these exceptions",
                );
                self.symbols.report(unreachable.with_related(earlier.span, "this one"));
            }
            bound.push(catch);
        }
        let finally = finally.map(|block| {
            let env = Env {
                region: Region::empty(),
                switch: None,
                finally: Some(block.span),
                ..self.env
            };
            self.within(env, |binder| binder.block(block))
        });
        StmtKind::Try(block, self.symbols.slice(&bound), finally)
    }

    fn catch(&mut self, syntax: &'a tree::Catch<'a>) -> Catch<'a> {
        let ty = syntax.ty.map(|ty| self.resolve_type(&ty));
        if let Some(ty) =
            ty.filter(|ty| !ty.is_error() && !ty.derives_from(self.ty(Known::Exception)))
        {
            self.symbols.error(
                "CS0155",
                syntax.span,
                format!("`{ty}` cannot be caught, because it is not an `Exception`"),
            );
        }
        let ((variable, filter, block), locals) = self.scoped(|binder| {
            let variable = syntax.name.zip(ty).map(|(name, ty)| {
                binder.declare_local(name, VariableKind::Local, RefKind::None, ty)
            });
            (
                variable,
                syntax.filter.map(|filter| binder.condition(filter)),
                binder.block(syntax.block),
            )
        });
        Catch { ty, variable, locals, filter, block, span: syntax.span }
    }

    pub(super) fn disposal(&self, ty: Type<'a>) -> Option<Disposal<'a>> {
        if ty.is_ref_struct() && !ty.is_param() {
            return ty
                .method("Dispose", &[])
                .filter(|method| !method.def.is_static() && method.result().is_void())
                .filter(|method| self.can_access(method.def, None))
                .map(Disposal::Pattern);
        }
        let interface = self.ty(Known::IDisposable);
        (ty == interface || ty.without_nullable().interfaces().contains(&interface))
            .then_some(Disposal::Interface)
    }

    fn resource(
        &self,
        variable: Option<&'a Variable<'a>>,
        value: Expr<'a>,
        span: Span,
    ) -> Resource<'a> {
        let disposal = self.disposal(value.ty);
        if disposal.is_none() && !value.is_error() {
            self.symbols.error(
                "CS1674",
                span,
                format!("`using` needs an `IDisposable`, and `{}` is not one", value.ty),
            );
        }
        Resource { variable, value, disposal: disposal.unwrap_or(Disposal::Interface), span }
    }

    pub(super) fn resources(&mut self, locals: &'a Locals<'a>, span: Span) -> Vec<Resource<'a>> {
        let declared = self.declare_all(locals, VariableKind::Using, span).into_iter();
        declared
            .filter_map(|(variable, value, span)| Some(self.resource(Some(variable), value?, span)))
            .collect()
    }

    pub(super) fn using(
        &mut self,
        resource: &'a tree::Stmt<'a>,
        body: &'a tree::Stmt<'a>,
    ) -> Stmt<'a> {
        let resources = match resource.kind {
            Syntax::Locals(locals) => self.resources(locals, resource.span),
            Syntax::Expr(value) => {
                let operand = self.operand(value);
                let value = if operand.is_null() {
                    self.convert(operand, self.ty(Known::IDisposable))
                } else {
                    self.natural(operand)
                };
                vec![self.resource(None, value, resource.span)]
            }
            _ => Vec::new(),
        };
        resources.into_iter().rfold(self.embedded(body), |body, resource| resource.around(body))
    }

    pub(super) fn lock(
        &mut self,
        gate: &'a tree::Expr<'a>,
        body: &'a tree::Stmt<'a>,
        span: Span,
    ) -> Stmt<'a> {
        let (gate, body) = (self.value(gate), self.embedded(body));
        if gate
            .ty
            .def()
            .is_some_and(|def| (def.namespace.full_name, def.name) == ("System.Threading", "Lock"))
        {
            let scope = self.call_named(Receiver::Value(gate), "EnterScope", &[], gate.span);
            return self.resource(None, scope, span).around(body);
        }
        if gate.ty.is_value_type() || gate.ty.is_pointer() {
            self.symbols.error(
                "CS0185",
                gate.span,
                format!("`lock` needs a reference type, and `{}` is not one", gate.ty),
            );
        }
        self.at(span)
            .stmt(StmtKind::Lock(self.as_reference(gate).boxed(), self.symbols.alloc(body)))
    }

    pub(super) fn fixed(
        &mut self,
        locals: &'a Locals<'a>,
        body: &'a tree::Stmt<'a>,
        span: Span,
    ) -> Stmt<'a> {
        let ty = self.resolve_type(&locals.ty.ty);
        let pins: Vec<_> =
            locals.declarators.iter().filter_map(|declarator| self.pin(declarator, ty)).collect();
        pins.into_iter().rfold(self.in_region(Region::FIXED, body), |body, (pointer, pinned)| {
            self.at(span).stmt(StmtKind::Fixed(self.symbols.alloc(Fixed { pointer, pinned, body })))
        })
    }

    fn pin(
        &mut self,
        declarator: &'a Declarator<'a>,
        ty: Type<'a>,
    ) -> Option<(&'a Variable<'a>, Pinned<'a>)> {
        let pointer = self.declare_local(declarator.name, VariableKind::Fixed, RefKind::None, ty);
        let Some(syntax) = declarator.value else {
            self.symbols.error(
                "CS0210",
                declarator.name.span,
                "a `fixed` pointer needs something to point at",
            );
            return None;
        };
        let value = match syntax.kind {
            tree::ExprKind::AddressOf(variable) => {
                let variable = self.variable(variable, Write::None);
                self.at(syntax.span)
                    .expr(ExprKind::AddressOf(variable.boxed()), variable.ty.pointer())
            }
            _ => self.value(syntax),
        };
        let method = value.ty.method("GetPinnableReference", &[]).filter(|method| {
            !method.def.is_static() && method.def.signature().result_ref_kind.is_ref()
        });
        let (pinned, pointee) = match (value.kind, value.ty.array_element(), method) {
            _ if value.is_error() => return None,
            (ExprKind::AddressOf(variable), ..) => (Pinned::Variable(*variable), variable.ty),
            (_, Some(element), _) => (Pinned::Array(value), element),
            (_, _, Some(method)) => (Pinned::Pinnable(value, method), method.result()),
            _ => {
                self.symbols.error(
                    "CS8385",
                    syntax.span,
                    format!("`{}` cannot be fixed", value.ty),
                );
                return None;
            }
        };
        if !ty.is_error()
            && typing::standard_implicit(pointee.pointer(), ty).is_none_or(|_| !ty.is_pointer())
        {
            self.symbols.error(
                "CS0266",
                syntax.span,
                format!("expected `{ty}`, found `{pointee}*`"),
            );
        }
        Some((pointer, pinned))
    }
}
