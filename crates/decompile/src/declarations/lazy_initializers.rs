//! The initialiser of a `beforefieldinit` class, where it is more than those of its fields.
//!
//! A static constructor would run when any method is called. The initialiser of a field runs when
//! the IL's does, so a field is added whose initialiser calls the code as a method.

use ilkit_metadata::flags::FieldFlags;
use ilkit_types::{Field, Type};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Writer;
use crate::context::Context;
use crate::ir::*;
use crate::print::{Code, accessed_by_field};

/// The `readonly` fields that a static constructor may change, which a method can only do through a
/// `ref` parameter. None if one has no name in C#, or belongs to a property.
pub(super) fn constants_set_by(cx: &Context, function: &Function) -> Option<Vec<Field>> {
    let owner = cx.method(function.method).owner;
    let mut changed = FxHashSet::default();
    walk_exprs(&function.body, &mut |node| {
        if node.takes_place()
            && let Kind::Field(field) = node.args[0].kind
        {
            changed.insert(field);
        }
    });
    let is_constant =
        |&field: &Field| cx.field(field).flags.contains(FieldFlags::STATIC | FieldFlags::INIT_ONLY);
    let fields = cx.fields(owner).iter().copied().filter(|field| changed.contains(field));
    let constants: Vec<Field> = fields.filter(is_constant).collect();
    let can_be_passed = |&field: &Field| {
        accessed_by_field(cx, field).is_none()
            && !cx.is_field_marked(field, "DecimalConstantAttribute")
    };
    constants.iter().all(can_be_passed).then_some(constants)
}

impl Writer<'_> {
    pub(super) fn lazy_initializer(&mut self, function: Function, constants: &[Field]) {
        let cx = self.cx;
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
