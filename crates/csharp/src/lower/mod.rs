//! Bound bodies to instructions, in the shapes that Roslyn gives them.
//!
//! One walk over a body writes its instructions. Before it, `captures` finds the variables that
//! outlive a call or a `yield`; the classes and methods that they need are added to the [`Module`].

mod arrays;
mod assignments;
mod calls;
mod captures;
mod closures;
mod conditions;
mod function;
mod generated;
mod iterators;
mod jump_tables;
mod library;
mod loops;
mod module;
mod numbers;
mod patterns;
mod places;
mod protection;
mod records;
mod statements;
mod string_switches;
mod strings;
mod switches;
mod values;
mod variables;
mod walk;

use self::closures::Closures;
use self::function::Lowering;
pub(crate) use self::module::Module;
use crate::Shape;
use crate::bound::{Body, Program};
use crate::symbols::{MemberDef, MethodDef, Modifiers, Symbols};

/// Lowers every body of a program that has no errors.
pub(crate) fn lower<'a>(
    symbols: &'a Symbols<'a>,
    program: &Program<'a>,
    shape: Shape,
) -> Module<'a> {
    let mut module = Module::new(symbols, program, shape);
    for def in &program.types {
        for (ordinal, member) in def.members().all.iter().enumerate() {
            if let Some(method) = member.method() {
                lower_method(&mut module, program, method, ordinal);
            }
        }
    }
    for &method in &program.forwarders {
        module.add_member(MemberDef::Method(method));
        lower_method(&mut module, program, method, 0);
    }
    module
}

/// `ordinal` is the method's place among its type's members, which goes into the names of its closures.
fn lower_method<'a>(
    module: &mut Module<'a>,
    program: &Program<'a>,
    method: &'a MethodDef<'a>,
    ordinal: usize,
) {
    match program.bodies.get(method) {
        Some(&Body::Bound(function)) => {
            let Some(closures) = Closures::new(module, function, ordinal) else { return };
            for function in closures.functions().filter(|it| !it.method.has(Modifiers::EXTERN)) {
                function::lower(module, &closures, function);
            }
        }
        Some(&Body::Generated(generated)) => {
            let closures = Closures::none(method, ordinal);
            Lowering::new(module, &closures, method).generated(generated);
        }
        None => {}
    }
}
