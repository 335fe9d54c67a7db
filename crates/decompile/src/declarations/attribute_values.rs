//! The arguments of an attribute, from its bytes (ECMA-335 II.23.3).

use std::rc::Rc;

use ilkit_keywords::serialized;
use ilkit_metadata::{Primitive, Reader};
use ilkit_types::{Method, Type};

use crate::context::Context;
use crate::ir::{Expr, Kind};
use crate::numbers::number_from;

/// How deeply boxes and the names of generic types may nest.
const DEEPEST: usize = 32;

pub(super) struct Arguments<'b> {
    pub(super) fixed: Vec<Expr>,
    pub(super) named: Vec<(&'b str, Expr)>,
}

pub(super) fn decode<'b>(
    cx: &Context,
    constructor: Method,
    value: &'b [u8],
) -> Option<Arguments<'b>> {
    let mut arguments = Arguments { fixed: Vec::new(), named: Vec::new() };
    let parameters = &cx.signature(constructor).parameters;
    if value.is_empty() && parameters.is_empty() {
        return Some(arguments);
    }
    let mut decoder = Decoder { cx, bytes: Reader::new(value.strip_prefix(&serialized::PROLOG)?) };
    for &ty in parameters {
        arguments.fixed.push(decoder.value(ty, 0)?);
    }
    for _ in 0..decoder.bytes.u16().ok()? {
        decoder.bytes.u8().ok()?;
        let ty = decoder.ty(0)?;
        arguments.named.push((decoder.text()??, decoder.value(ty, 0)?));
    }
    Some(arguments)
}

struct Decoder<'d, 'b> {
    cx: &'d Context<'d>,
    bytes: Reader<'b>,
}

impl<'b> Decoder<'_, 'b> {
    /// The inner `None` is a null.
    fn text(&mut self) -> Option<Option<&'b str>> {
        self.bytes.serialized_string().ok()
    }

    fn ty(&mut self, depth: usize) -> Option<Type> {
        Some(match self.bytes.u8().ok().filter(|_| depth < DEEPEST)? {
            serialized::ARRAY => self.cx.vector_of(self.ty(depth + 1)?),
            serialized::TYPE => self.cx.core_type("System", "Type"),
            serialized::BOXED => Type::OBJECT,
            serialized::ENUM => type_named(self.cx, self.text()??, 0)?,
            code => Type::of(Primitive::from_code(code)?),
        })
    }

    fn value(&mut self, ty: Type, depth: usize) -> Option<Expr> {
        let cx = self.cx;
        if let Some(element) = cx.element(ty).filter(|_| depth < DEEPEST) {
            let count = self.bytes.u32().ok()?;
            if count == u32::MAX {
                return Some(Expr::null());
            }
            let elements: Vec<Expr> =
                (0..count).map(|_| self.value(element, depth + 1)).collect::<Option<_>>()?;
            return Some(Expr::new(Kind::ArrayOf(Rc::new(vec![count])), ty, elements));
        }
        Some(match cx.number(ty) {
            Some(number) => {
                number_from(self.bytes.take(number.fixed_size()?).ok()?.rest(), number, ty)?
            }
            None if ty == Type::STRING => self.text()?.map_or_else(Expr::null, |it| {
                Expr::leaf(Kind::Text(it.encode_utf16().collect()), ty)
            }),
            None if cx.is_system(ty, "Type") => match self.text()? {
                Some(name) => Expr::leaf(Kind::TypeOf(type_named(cx, name, 0)?), ty),
                None => Expr::null(),
            },
            None if ty == Type::OBJECT && depth < DEEPEST => {
                let boxed = self.ty(0)?;
                self.value(boxed, depth + 1)?
            }
            // An enum that is missing most likely has four bytes.
            None => number_from(self.bytes.take(4).ok()?.rest(), Primitive::Int32, Type::INT32)?
                .cast(cx.as_missing(ty).and(Some(ty))?),
        })
    }
}

/// The parts of a list that are separated by commas outside any brackets.
fn parts(text: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0i32;
    let is_separator = move |character| {
        depth += i32::from(character == '[') - i32::from(character == ']');
        character == ',' && depth == 0
    };
    text.split(is_separator).map(str::trim)
}

/// The type that reflection calls ``Space.Outer+Inner`1[[Argument, Assembly]][], Assembly``.
fn type_named(cx: &Context, text: &str, depth: usize) -> Option<Type> {
    let mut qualified = parts(text).take_while(|_| depth < DEEPEST);
    let (name, assembly) = (qualified.next()?, qualified.next());
    let (path, mut suffixes) = name.split_at(name.find(['[', '*']).unwrap_or(name.len()));
    let mut levels = path.split('+');
    let top = levels.next()?;
    let (namespace, top) = top.rsplit_once('.').unwrap_or(("", top));
    let homes = [assembly.and_then(|name| cx.locate(name)), Some(cx.module), cx.core_library()];
    let found: Vec<Type> =
        homes.into_iter().flatten().map(|module| cx.find_type(module, namespace, top)).collect();
    let outer = found.iter().find(|&&ty| cx.as_missing(ty).is_none()).or(found.first())?;
    let mut ty = levels.fold(*outer, |outer, inner| cx.find_nested_type(outer, "", inner));
    while !suffixes.is_empty() {
        if let Some(rest) = suffixes.strip_prefix('*') {
            (ty, suffixes) = (cx.pointer_to(ty), rest);
            continue;
        }
        let mut open = 0i32;
        let end = suffixes.find(|it| {
            open += i32::from(it == '[') - i32::from(it == ']');
            open == 0
        })?;
        let inside = suffixes.get(1..end)?;
        let argument = |it: &str| {
            type_named(
                cx,
                it.strip_prefix('[').and_then(|it| it.strip_suffix(']')).unwrap_or(it),
                depth + 1,
            )
        };
        ty = match inside.trim_matches(',') {
            _ if inside.is_empty() => cx.vector_of(ty),
            "" => cx.array_of(ty, inside.len() as u32 + 1),
            _ => cx.instantiate(ty, &parts(inside).map(argument).collect::<Option<Vec<_>>>()?),
        };
        suffixes = &suffixes[end + 1..];
    }
    Some(ty)
}
