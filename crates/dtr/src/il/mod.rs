//! Compiles a module to IL text.
//!
//! Starting from `main`, each function is checked once for each set of types that it is called
//! with ([`check`]), and written as one IL method ([`emit`]). What a program uses of `std` comes
//! from the Rust in `support/`, compiled along with it, so the IL needs little of .NET.
//!
//! The program is taken to be valid Rust: types are inferred and checked, but borrows are not.

mod bounds;
mod budget;
mod check;
mod constants;
mod declarations;
mod dynamic;
mod emit;
mod goals;
mod paths;
mod program;
mod traits;
mod typed;
mod types;

use ilkit_diagnostic::{Diagnostic, FileId, Sources, Span};

use crate::Result;
use crate::model::visit::for_each_function;
use crate::model::{Module, mutability};
use crate::traced::Traced;
use budget::Budget;
use declarations::{Declarations, Definition, Kind, Namespace, ScopeId};
use program::Program;
use types::Ty;

pub(crate) fn program(
    mut module: Module,
    sources: &Sources,
    file: FileId,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Traced> {
    for_each_function(&mut module.items, &mut |function| {
        warnings.extend(mutability::add_missing(function).into_iter().map(|(name, span)| {
            let warning = Diagnostic::warning(format!(
                "`{name}` is assigned here, but is not declared `mut`"
            ));
            warning
                .at(span)
                .with_help(format!("rustc would refuse this; declare it as `mut {name}`"))
        }));
    });
    let start = Span::new(file, 0..0);
    let mut program = Program::new(
        Declarations::new(module.items, start)?,
        Budget::for_source(sources.text(file)),
    );
    let Some(Definition::Declared(main)) =
        program.declarations.look_up(ScopeId::ROOT, "main", Namespace::Values)
    else {
        return Err(explain_lack_of_main(&mut program, start).into());
    };
    let span = program.declarations[main].span.unwrap_or(start);
    let main = program.callee(main, vec![Ty::unit()], span)?;
    if !main.parameters.is_empty() {
        return Err(Diagnostic::error("`main` cannot have parameters").at(span).into());
    }
    emit::program(program, &main, sources, span)
}

/// In a contract, what cannot be run says more than the lack of `main` does.
fn explain_lack_of_main(program: &mut Program, start: Span) -> Diagnostic {
    const MESSAGE: &str = "there is no `main` function to run";
    let mut functions = program.declarations.users();
    functions.retain(|&id| program.declarations[id].kind == Kind::Function);
    let mut errors = functions.into_iter().filter_map(|id| {
        let is_plain = program.declarations.syntax(id).ok()?.names.len() == 1;
        is_plain.then(|| program.callee(id, Vec::new(), start).err()).flatten()
    });
    errors.next().map_or_else(
        || Diagnostic::error(MESSAGE).at(start),
        |error| error.with_note(format!("also, {MESSAGE}")),
    )
}

fn unknown_type(span: Span) -> Diagnostic {
    Diagnostic::error("the type of this cannot be inferred").at(span).with_help("give it a type")
}

/// `what` names a construct, such as "a raw pointer".
fn unsupported(what: &str, span: Span) -> Diagnostic {
    Diagnostic::error(format!("{what} cannot be run or compiled to IL")).at(span)
}
