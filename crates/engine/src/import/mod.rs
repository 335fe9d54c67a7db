//! Translates IL to the [IR](crate::ir): the one place that says what each opcode means.
//!
//! An [`Emitter`] has the evaluation stack and everything that an instruction can do to it. An
//! [`Importer`] walks a body with one, and has the locals, the branches and the handlers.

mod arithmetic;
mod arrays;
mod body;
mod builtins;
mod calls;
mod casts;
mod control;
mod conversions;
mod delegates;
mod emitter;
mod fields;
mod frame;
mod guesses;
mod handlers;
mod handover;
mod instructions;
mod intrinsics;
mod memory;
mod objects;
mod refusals;
mod returning;
mod steps;
mod tokens;

use ilkit_metadata::flags::MethodImplFlags;
use ilkit_types::{Method, Type};

pub(crate) use body::Bodies;
use body::Body;
use control::Importer;
use emitter::Emitter;
use frame::Frame;
use returning::Returning;

use crate::class::Shape;
use crate::code::Unit;
use crate::failure::{Failure, Result};
use crate::ir::*;
use crate::library::Helper;
use crate::runtime::Runtime;

pub(crate) fn translate(runtime: &Runtime, unit: &Unit, purpose: Purpose) -> Result<Function> {
    let method = match *unit {
        Unit::Method(method) | Unit::Resume(method, ..) | Unit::Filter(method, _) => method,
        Unit::Failure(_) => runtime.helper(Helper::Throw),
    };
    let mut function = Function { purpose, ..Function::default() };
    let block = function.blocks.push(BlockData::default());
    let site = function.sites.push(SiteData { method, offset: 0, caller: None });
    let mut emitter =
        Emitter::new(runtime, Builder { function: &mut function, block, site }, method);
    match *unit {
        Unit::Method(_) => translate_method(emitter)?,
        Unit::Resume(_, start, _) => translate_rest(emitter, start)?,
        Unit::Filter(_, offset) => {
            Importer::translate_filter(emitter, runtime.body(method)?, offset)?
        }
        Unit::Failure(ref failure) => emitter.throw_new(failure)?,
    }
    Ok(function)
}

fn translate_method(mut emitter: Emitter<'_, '_>) -> Result<()> {
    let (runtime, method) = (emitter.runtime, emitter.method);
    let signature = runtime.call_shape(method)?;
    let parameters = emitter.parameters(signature.parameter_kinds().collect());
    emitter.function.results = calls::result_kinds(signature.returns).to_vec();
    let returning = Returning::to_caller(&signature, &parameters);
    if builtins::is_builtin(runtime, method) {
        // Calls to a builtin are expanded in place; this is for pointers to it and virtual calls.
        let mut parameters = parameters.into_iter();
        for &shape in &signature.parameters {
            emitter.push_passed(shape, &mut parameters);
        }
        emitter.builtin(method)?;
        return returning.emit(&mut emitter);
    }
    let body = runtime.body(method)?;
    let frame = Frame::for_call(&mut emitter, body, &parameters)?;
    Importer::new(emitter, body, frame, returning).translate_body(0)
}

/// If it is to be optimised, just the loop at `start`.
fn translate_rest(mut emitter: Emitter<'_, '_>, start: usize) -> Result<()> {
    let mut signature = emitter.runtime.call_shape(emitter.method)?;
    let body = emitter.runtime.body(emitter.method)?;
    signature.parameters.clear();
    let parameters = emitter.parameters(signature.parameter_kinds().collect());
    emitter.function.results = calls::result_kinds(signature.returns).to_vec();
    let only_loop =
        body.loops_around(start).next_back().filter(|_| emitter.function.purpose == Purpose::Fast);
    let frame = Frame::restored(&mut emitter, body)?;
    let mut importer =
        Importer::new(emitter, body, frame, Returning::to_caller(&signature, &parameters));
    importer.handover.only_loop = only_loop;
    importer.translate_body(start)
}

/// A method that can be translated into the middle of another.
pub(crate) struct Inlinable<'r> {
    method: Method,
    body: &'r Body,
}

impl<'r> Inlinable<'r> {
    /// Gives `None` for a method with more than `largest` bytes of IL too.
    pub(crate) fn new(runtime: &'r Runtime, method: Method, largest: usize) -> Option<Self> {
        let types = &runtime.types;
        let forbidding = MethodImplFlags::NO_INLINING | MethodImplFlags::NO_OPTIMIZATION;
        if types.method(method).impl_flags.intersects(forbidding)
            || types.body(method).ok()??.code.len() > largest
        {
            return None;
        }
        let body = runtime.body(method).ok()?;
        let has_shape =
            |&ty: &Type| matches!(runtime.shape(ty), Ok(Shape::Scalar(_) | Shape::Struct(_)));
        let can_start = runtime.call_shape(method).is_ok()
            && body.analysis.locals.iter().all(has_shape)
            && runtime.pending_initializer(types.method(method).owner).is_ok();
        (body.can_share_frame() && can_start).then_some(Self { method, body })
    }

    pub(crate) fn size(&self) -> usize {
        self.body.size()
    }
}

pub(crate) fn asks_to_be_inlined(runtime: &Runtime, method: Method) -> bool {
    runtime.types.method(method).impl_flags.contains(MethodImplFlags::AGGRESSIVE_INLINING)
}

/// Emits a method's body in place of a call to it, and leaves `builder` in `rest`, the empty block
/// where the body returns to.
pub(crate) fn inline(
    runtime: &Runtime,
    builder: &mut Builder<'_>,
    Inlinable { method, body }: Inlinable<'_>,
    arguments: &[Value],
    results: &[Value],
    rest: Block,
) {
    let variables: Vec<Variable> =
        results.iter().map(|&it| builder.new_variable(builder.kind(it))).collect();
    let site =
        builder.function.sites.push(SiteData { method, offset: 0, caller: Some(builder.site) });
    let inner = Builder { function: builder.function, block: builder.block, site };
    let translate = |mut emitter: Emitter<'_, '_>| -> Result<(), Failure> {
        let returning =
            Returning::to_block(&runtime.call_shape(method)?, arguments, rest, variables.clone());
        let frame = Frame::for_call(&mut emitter, body, arguments)?;
        Importer::new(emitter, body, frame, returning).translate_body(0)
    };
    translate(Emitter::new(runtime, inner, method)).expect("`Inlinable` rules out what can fail");

    builder.block = rest;
    for (&result, &variable) in results.iter().zip(&variables) {
        builder.emit(Action::Let(result, Expression::Get(variable)));
    }
}
