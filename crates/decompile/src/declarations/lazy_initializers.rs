//! The initialiser of a `beforefieldinit` class, where it is more than those of its fields.
//!
//! A static constructor would run when any method is called. The initialiser of a field runs when
//! the IL's does, so a field is added whose initialiser calls the code as a method.

use ilkit_metadata::flags::{FieldFlags, TypeFlags};
use ilkit_types::{Field, Type};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Class, Writer};
use crate::context::Context;
use crate::ir::*;
use crate::print::{Code, accessed_by_field};

/// The `readonly` fields that such an initialiser may change, as a method cannot unaided.
pub(super) struct LazyInitializer {
    /// Those that it takes by `ref`.
    passed: Vec<Field>,
    /// Those of properties, which get a setter.
    pub(super) behind_properties: Vec<Field>,
}

impl LazyInitializer {
    /// None unless this is what is left of the static constructor of a `beforefieldinit` class.
    pub(super) fn new(cx: &Context, class: &Class, function: &Function) -> Option<Self> {
        let is_lazy = cx.type_flags(class.ty).contains(TypeFlags::BEFORE_FIELD_INIT);
        if !is_lazy || function.body.is_empty() {
            return None;
        }
        let mut changed = FxHashSet::default();
        walk_exprs(&function.body, &mut |node| {
            if node.takes_place()
                && let Kind::Field(field) = node.args[0].kind
            {
                changed.insert(field);
            }
        });
        let is_changed_constant = |field: &Field| {
            let flags = cx.field(*field).flags;
            changed.contains(field) && flags.contains(FieldFlags::STATIC | FieldFlags::INIT_ONLY)
        };
        let constants = cx.fields(class.ty).iter().copied().filter(is_changed_constant);
        let (passed, behind_properties): (Vec<_>, Vec<_>) =
            constants.partition(|&field| accessed_by_field(cx, field).is_none());
        // Only its interface can give an explicit implementation a setter.
        let is_explicit = |&field: &Field| cx.field_name(field).contains('.');
        (!behind_properties.iter().any(is_explicit)).then_some(Self { passed, behind_properties })
    }
}

impl Writer<'_> {
    pub(super) fn lazy_initializer(&mut self, function: Function, lazy: &LazyInitializer) {
        let (cx, constants) = (self.cx, &lazy.passed);
        let Function { method, mut body, .. } = function;
        let mut variables = std::mem::take(&mut self.code.variables);
        let mut taken: FxHashSet<String> =
            variables.ids().filter_map(|var| variables[var].name.clone()).collect();
        let mut parameters = FxHashMap::default();
        for &field in constants {
            let mut name = self.field_name(field);
            while !taken.insert(name.clone()) {
                name.push('_');
            }
            let var = variables.add(Origin::Parameter, cx.field_type(field));
            variables[var].name = Some(name);
            parameters.insert(field, var);
        }
        self.code = Code::new(method, variables, self.code.is_plain);
        make_method_of(&mut body, &parameters);
        if !diverges(&body) {
            let last = body.iter().rposition(|it| !matches!(it, Stmt::Function(..)));
            let done = Stmt::Expr(Expr::effect(Kind::Return, [Expr::bool(true)]));
            body.insert(last.map_or(0, |last| last + 1), done);
        }

        self.member_with("private static ", |writer| {
            writer.put("bool _cctor(").commas(constants, |printer, field| {
                let Variable { ty, name, .. } = printer.code.variables[parameters[field]].clone();
                printer.put("ref ").ty(ty).put(" ").put(&name.unwrap_or_default());
            });
            writer.put(")").block(&body);
        });
        let is_unsafe = constants.iter().any(|&field| is_pointer_like(cx, cx.field_type(field)));
        self.gap().line().put("private static readonly ").put_if(is_unsafe, "unsafe ");
        self.put("bool _cctorHasRun = _cctor(").commas(constants, |printer, &field| {
            let name = printer.field_name(field);
            printer.put("ref ").put(&name);
        });
        self.put(");");
    }
}

fn is_pointer_like(cx: &Context, ty: Type) -> bool {
    std::iter::successors(Some(ty), |&ty| cx.element(ty)).any(|ty| cx.is_pointer(ty))
}

/// Gives each `return` a value, and puts the parameters for their fields. The functions inside stay
/// as they are: they have their own returns, and cannot capture a `ref`.
fn make_method_of(body: &mut [Stmt], parameters: &FxHashMap<Field, Var>) {
    fn change(node: &mut Expr, parameters: &FxHashMap<Field, Var>) {
        match node.kind {
            Kind::Return => node.args.push(Expr::bool(true)),
            Kind::Field(field) if parameters.contains_key(&field) => {
                node.kind = Kind::Var(parameters[&field]);
            }
            _ => node.args.iter_mut().for_each(|operand| change(operand, parameters)),
        }
    }
    for statement in body.iter_mut().filter(|it| !matches!(it, Stmt::Function(..))) {
        statement.parts_mut(|part| match part {
            Part::Expr(expr) => change(expr, parameters),
            Part::Body(body) => make_method_of(body, parameters),
        });
    }
}
