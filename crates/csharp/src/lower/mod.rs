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
use crate::symbols::Symbols;

/// Lowers every body of a program that has no errors.
pub(crate) fn lower<'a>(
    symbols: &'a Symbols<'a>,
    program: &Program<'a>,
    shape: Shape,
) -> Module<'a> {
    let mut module = Module::new(symbols, program, shape);
    for def in &program.types {
        for (ordinal, member) in def.members().all.iter().enumerate() {
            let Some((method, body)) =
                member.method().and_then(|method| Some((method, program.bodies.get(method)?)))
            else {
                continue;
            };
            match *body {
                Body::Bound(function) => {
                    let Some(closures) = Closures::new(&mut module, function, ordinal) else {
                        continue;
                    };
                    for function in closures.functions() {
                        function::lower(&mut module, &closures, function);
                    }
                }
                Body::Generated(generated) => {
                    let closures = Closures::none(method, ordinal);
                    Lowering::new(&mut module, &closures, method).generated(generated);
                }
            }
        }
    }
    module
}
