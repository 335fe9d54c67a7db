//! Where a program starts: at its top-level statements, or at `Main`.

use ilkit_diagnostic::Diagnostic;

use super::Output;
use super::members::SourceType;
use crate::bind::any_statement;
use crate::compilation::Part;
use crate::symbols::{
    Access, Known, MethodDef, MethodKind, Modifiers, Param, Signature, Symbols, TypeCategory,
    TypeDef, error,
};
use crate::syntax::tree::{Block, Body, CompilationUnit, Generics, Ident, StmtKind, TypeDecl};

const TOP_LEVEL_METHOD: &str = "<Main>$";

#[derive(Clone, Copy)]
pub(super) struct TopLevel<'a> {
    /// The `partial class Program` that the statements imply.
    pub class: &'a TypeDecl<'a>,
    pub body: &'a Block<'a>,
}

pub(super) fn top_level<'a>(
    symbols: &Symbols<'a>,
    unit: &CompilationUnit<'a>,
) -> Option<TopLevel<'a>> {
    let (first, last) = unit.statements.first().zip(unit.statements.last())?;
    let class = symbols.alloc(TypeDecl {
        attributes: &[],
        modifiers: Modifiers::PARTIAL,
        category: TypeCategory::Class,
        is_record: false,
        name: Ident { text: "Program", span: first.span },
        generics: Generics::default(),
        params: None,
        result: None,
        bases: &[],
        base_args: None,
        members: &[],
        nested: &[],
    });
    Some(TopLevel {
        class,
        body: symbols.alloc(Block { statements: unit.statements, span: first.span.to(last.span) }),
    })
}

impl<'a> SourceType<'a> {
    pub(super) fn top_level_method(&mut self, part: &Part<'a>, main: TopLevel<'a>) {
        let symbols = self.symbols();
        let has_result =
            any_statement(main.body.statements, &|kind| matches!(kind, StmtKind::Return(Some(_))));
        let params = symbols.collect([Param::new("args", symbols.ty(Known::String).array(1))]);
        let signature =
            Signature::new(symbols.ty(if has_result { Known::Int32 } else { Known::Void }), params);
        let header = self.members.header(TOP_LEVEL_METHOD, Access::Private, Modifiers::STATIC);
        let def =
            self.members.add_method(header, MethodKind::Ordinary, main.class.name.span, signature);
        let source = self.source(def, part.inside, &[], Some(Body::Block(main.body)));
        self.methods.push(source);
    }
}

/// Its end returns 0, and it has no braces.
pub(super) fn is_top_level(def: &MethodDef<'_>) -> bool {
    def.name == TOP_LEVEL_METHOD
}

fn is_main(def: &MethodDef<'_>) -> bool {
    let takes_strings = |param: &Param<'_>| {
        param.ty.vector_element().is_some_and(|element| element.is(Known::String))
    };
    def.name == "Main"
        && def.is_static()
        && def.type_params().is_empty()
        && def.owner.type_params.is_empty()
        && matches!(def.signature().result.known(), Some(Known::Void | Known::Int32))
        && def.params().len() <= 1
        && def.params().iter().all(|param| takes_strings(param) && !param.ref_kind.is_ref())
}

pub(super) fn entry_point<'a>(
    symbols: &Symbols<'a>,
    types: &[&'a TypeDef<'a>],
    output: Output,
) -> Option<&'a MethodDef<'a>> {
    let named =
        |name| types.iter().flat_map(move |def| def.ty().methods(name)).map(|method| method.def);
    if let Some(top_level) = named(TOP_LEVEL_METHOD).next() {
        if output == Output::Library {
            symbols.error(
                "CS8805",
                top_level.origin.span()?,
                "a library cannot have top-level statements",
            );
        }
        return Some(top_level);
    }
    let mains: Vec<_> =
        named("Main").filter(|def| is_main(def) && output != Output::Library).collect();
    match mains[..] {
        [first, second, ..] => {
            let twice =
                error("CS0017", first.origin.span()?, "the program has more than one `Main`");
            symbols.report(twice.with_related(second.origin.span()?, "another"));
        }
        [] if output == Output::Program => {
            let missing =
                Diagnostic::error("the program has no top-level statements and no `static` `Main`")
                    .with_code("CS5001");
            let near_miss = named("Main").find_map(|def| def.origin.span());
            symbols.report(near_miss.into_iter().fold(missing, |error, span| {
                error.at(span).with_label("this is not `static void Main()`")
            }));
        }
        _ => {}
    }
    mains.first().copied()
}
