//! Shares the types of an assembly out among threads.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use ilkit_diagnostic::Diagnostic;
use ilkit_metadata::{Table, TypeDefId};
use ilkit_types::Definition;

use crate::context::Context;
use crate::declarations::Writer;
use crate::output::{Output, Piece};
use crate::print::Needs;
use crate::{Input, pick};

/// Address space for passes to recurse through the largest method that `lift` takes. Only what is
/// used costs anything.
const STACK_BYTES: usize = 1 << 30;
/// With fewer methods than this, starting threads costs more than it saves.
const FEWEST_FOR_THREADS: u32 = 300;

pub(crate) fn run(input: &Input) -> Result<Output, Box<Diagnostic>> {
    stacker::grow(STACK_BYTES, || {
        let cx = Context::new(input);
        let class = input.options.class.as_deref();
        let method = input.options.method.as_deref();
        let pieces = match (class, method) {
            (None, None) => whole_assembly(&cx),
            (_, None) => pick::types(&cx, class)?
                .into_iter()
                .map(|it| type_piece(&cx, it, Needs::default()))
                .collect(),
            (_, Some(name)) => {
                let methods =
                    pick::methods(&cx, &pick::types(&cx, class)?, name, input.options.overload)?;
                let piece = |(definition, method)| {
                    let mut writer = Writer::new(&cx);
                    writer.comment(&cx.reflection_name(cx.bare_type(definition)));
                    let start = writer.out.len();
                    writer.lone_method(definition, method);
                    if writer.out[start..].starts_with("\n\n") {
                        writer.out.remove(start);
                    }
                    Piece::new(writer, "", "")
                };
                methods.into_iter().map(piece).collect()
            }
        };
        Ok(Output::new(input, pieces))
    })
}

fn type_piece(cx: &Context, definition: Definition, needs: Needs) -> Piece {
    let namespace = cx.nesting(definition).last().map_or("", |top| cx.definition_name(top).0);
    let mut writer = Writer::new(cx);
    let namespace = writer.aside(|printer| _ = printer.dotted(namespace));
    let name = writer.aside(|printer| _ = printer.simple_name(definition));
    (writer.needs, writer.depth) = (needs, (!namespace.is_empty()).into());
    writer.whole_type(definition);
    Piece::new(writer, &namespace, &name)
}

/// Whether C# adds this type to an assembly by itself, or it is an empty `<Module>`.
fn is_implied(cx: &Context, definition: Definition) -> bool {
    let (ty, id) = (cx.bare_type(definition), cx.definition(definition).id);
    cx.has_attribute(cx.module, id, "Microsoft.CodeAnalysis", "EmbeddedAttribute")
        && cx.is_marked(id, "CompilerGeneratedAttribute")
        || cx.is_global(ty) && cx.methods(ty).is_empty() && cx.fields(ty).is_empty()
}

fn whole_assembly(cx: &Context) -> Vec<Piece> {
    let (input, image) = (cx.input, cx.image(cx.module));
    let top_level =
        image.ids::<TypeDefId>().filter(|&id| !matches!(image.enclosing_type(id), Ok(Some(_))));
    let is_named_by_compiler = |&id: &TypeDefId| {
        image.row(id).and_then(|row| image.string(row.name)).is_ok_and(|it| it.starts_with('<'))
    };
    let (mut deferred, types): (Vec<_>, Vec<_>) = top_level.partition(|id| {
        is_named_by_compiler(id) && cx.is_deferred_type(cx.definition_at(cx.module, *id))
    });

    let (next, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let work = |cx: &Context| {
        let mut pieces = Vec::new();
        while let Some(&id) = types.get(next.fetch_add(1, Ordering::Relaxed)) {
            let definition = cx.definition_at(cx.module, id);
            pieces.extend(
                (!is_implied(cx, definition))
                    .then(|| (id, type_piece(cx, definition, Needs::default()))),
            );
            input
                .progress
                .iter()
                .for_each(|report| report(done.fetch_add(1, Ordering::Relaxed) + 1, types.len()));
        }
        pieces
    };
    let is_large = image.row_count(Table::MethodDef) >= FEWEST_FOR_THREADS;
    let threads = if is_large { thread::available_parallelism().map_or(1, usize::from) } else { 1 };
    let mut numbered = thread::scope(|scope| {
        // If the system has no thread to spare, those that there are do the work.
        let start = |_| {
            thread::Builder::new()
                .stack_size(STACK_BYTES)
                .spawn_scoped(scope, || work(&Context::new(input)))
                .ok()
        };
        let helpers: Vec<_> = (1..threads).filter_map(start).collect();
        let mut all = work(cx);
        for helper in helpers {
            all.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        all
    });
    numbered.sort_by_key(|&(id, _)| id);

    let mut attributes = Writer::new(cx);
    attributes.assembly_attributes();
    attributes.note_lost_types();
    let mut pieces = vec![Piece::new(attributes, "", "AssemblyInfo")];
    pieces.extend(numbered.into_iter().map(|(_, piece)| piece));
    add_generated(cx, &mut deferred, &mut pieces);
    pieces
}

/// Adds the top-level types that compilers made, if the C# names them.
fn add_generated(cx: &Context, deferred: &mut Vec<TypeDefId>, pieces: &mut Vec<Piece>) {
    let mut named = Needs::default();
    pieces.iter().for_each(|piece| named.generated.extend(&piece.needs.generated));
    // The details come last, since the others may name members of theirs.
    deferred.sort_by_key(|&id| {
        !cx.definition_name(cx.definition_at(cx.module, id)).1.starts_with("<>")
    });
    while let Some(index) = deferred.iter().position(|&id| named.generated.contains(&id.into())) {
        let needs = Needs { generated: named.generated.clone(), ..Needs::default() };
        let piece = pieces.push_mut(type_piece(
            cx,
            cx.definition_at(cx.module, deferred.remove(index)),
            needs,
        ));
        named.generated.extend(&piece.needs.generated);
    }
}
