//! Types and their members, as C# declares them.

mod assembly;
mod attribute_values;
mod attributes;
mod bodies;
mod constructors;
mod fields;
mod generated;
mod heads;
mod lazy_initializers;
mod methods;
mod properties;
mod required;

use std::ops::{Deref, DerefMut};

use ilkit_diagnostic::Diagnostic;
use ilkit_metadata::flags::{FieldFlags, MethodFlags};
use ilkit_metadata::{Token, TypeDefId};
use ilkit_types::{Definition, Method, MethodOrigin, Type};
use rustc_hash::{FxHashMap, FxHashSet};

use self::constructors::Construction;
use crate::context::Context;
use crate::print::{Code, Printer, Scope};

/// Prints declarations, and keeps track of what has become of the members that compilers make.
pub(crate) struct Writer<'w> {
    pub(crate) printer: Printer<'w>,
    /// The methods and types whose code is now part of another method.
    pub(crate) absorbed: FxHashSet<Token>,
    /// One for each method that is a hole.
    pub(crate) holes: Vec<Diagnostic>,
    /// How many bodies have been decompiled, or tried.
    pub(crate) bodies: usize,
}

impl<'w> Deref for Writer<'w> {
    type Target = Printer<'w>;

    fn deref(&self) -> &Printer<'w> {
        &self.printer
    }
}

impl DerefMut for Writer<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.printer
    }
}

/// The type whose members are being written.
struct Class {
    definition: Definition,
    id: TypeDefId,
    ty: Type,
    is_record: bool,
    /// What each method that has an `.override` overrides.
    overrides: FxHashMap<MethodOrigin, Vec<Method>>,
    construction: Construction,
}

impl Class {
    fn new(cx: &Context, definition: Definition) -> Self {
        let ty = cx.open_type(definition);
        let has_made = |name| {
            cx.methods_named(ty, name)
                .any(|it| cx.is_method_marked(it, "CompilerGeneratedAttribute"))
        };
        let is_record = cx.declares(ty, "<Clone>$")
            || cx.is_value_type(ty) && has_made("op_Equality") && cx.declares(ty, "PrintMembers");
        let mut overrides = FxHashMap::<_, Vec<_>>::default();
        for found in cx.explicit_overrides(definition) {
            overrides.entry(cx.method(found.body).origin).or_default().push(found.declaration);
        }
        Self {
            definition,
            id: cx.definition(definition).id,
            ty,
            is_record,
            overrides,
            construction: Construction::default(),
        }
    }

    fn overridden_by(&self, cx: &Context, method: Method) -> impl Iterator<Item = Method> {
        self.overrides.get(&cx.method(method).origin).into_iter().flatten().copied()
    }

    /// The method of an interface that this one implements under that interface's name.
    fn explicitly_implemented(&self, cx: &Context, method: Method) -> Option<Method> {
        let is_private = cx.method(method).flags.is(MethodFlags::ACCESS_MASK, MethodFlags::PRIVATE);
        // With a name of its own, other code may call it.
        let is_hidden =
            is_private && (cx.method_name(method).contains('.') || cx.accessor(method).is_some());
        self.overridden_by(cx, method).find(|&it| is_hidden && is_of_interface(cx, it))
    }

    /// Whether C# makes this method for a record.
    fn is_implied(&self, cx: &Context, method: Method) -> bool {
        let is_lambda = cx.method_name(method).starts_with('<') && !cx.is_named(method, "<Clone>$");
        self.is_record
            && !is_lambda
            && (cx.is_method_marked(method, "CompilerGeneratedAttribute")
                || cx.is_named(method, "<Clone>$"))
    }
}

fn is_of_interface(cx: &Context, method: Method) -> bool {
    let owner = cx.method(method).owner;
    cx.is_interface(owner) || cx.as_missing(owner).is_some()
}

impl<'w> Writer<'w> {
    pub(crate) fn new(cx: &'w Context<'w>) -> Self {
        Self {
            printer: Printer::new(cx),
            absorbed: FxHashSet::default(),
            holes: Vec::new(),
            bodies: 0,
        }
    }

    /// What `write` writes, taken out again.
    fn apart(&mut self, write: impl FnOnce(&mut Self)) -> String {
        let start = self.out.len();
        write(self);
        self.out.split_off(start)
    }

    /// Runs `write` with names meaning what they do inside a type, or where it is declared.
    fn in_scope<T>(
        &mut self,
        definition: Definition,
        is_inside: bool,
        write: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let scope = Scope::of(self.cx, definition, is_inside);
        let outer = std::mem::replace(&mut self.scope, scope);
        let result = write(self);
        (self.printer.scope, self.printer.code) = (outer, Code::default());
        result
    }

    /// Writes a member whose `modifiers` get `unsafe` after them if the `rest` needs that.
    fn member_with(&mut self, modifiers: &str, rest: impl FnOnce(&mut Self)) {
        let start = self.line().put(modifiers).out.len();
        self.is_unsafe = false;
        rest(self);
        if std::mem::take(&mut self.is_unsafe) {
            self.out.insert_str(start, "unsafe ");
        }
    }

    /// A whole type, with all that is nested in it.
    pub(crate) fn whole_type(&mut self, definition: Definition) {
        if let Some(class) = self.open_type(definition) {
            self.in_scope(definition, true, |writer| writer.generated_members(&class));
            self.close();
        }
    }

    /// A type, but for what compilers made in it and its closing brace. None if it needs neither.
    fn open_type(&mut self, definition: Definition) -> Option<Class> {
        let cx = self.cx;
        let mut class = Class::new(cx, definition);
        if cx.is_delegate(class.ty)
            && let Some(invoke) = cx.methods_named(class.ty, "Invoke").next()
        {
            self.in_scope(definition, false, |writer| writer.delegate(&class, invoke));
            return None;
        }
        if cx.is_enum(class.ty) {
            self.in_scope(definition, false, |writer| writer.enumeration(&class));
            return None;
        }
        self.depth += 1;
        class.construction = self.in_scope(definition, true, |writer| writer.construction(&class));
        self.depth -= 1;
        self.in_scope(definition, false, |writer| writer.head(&class));
        let start = self.out.len();
        self.open();
        let inside = self.out.len();
        self.in_scope(definition, true, |writer| writer.members(&mut class));
        if class.is_record && self.out.len() == inside && !self.has_generated_members(&class) {
            self.out.truncate(start);
            self.put(";").depth -= 1;
            return None;
        }
        Some(class)
    }

    fn members(&mut self, class: &mut Class) {
        let cx = self.cx;
        let mut written = FxHashSet::default();
        for &field in cx.fields(class.ty) {
            if !cx.field(field).flags.contains(FieldFlags::RT_SPECIAL_NAME)
                && !generated::is_deferred_field(cx, field)
            {
                written.extend(self.field(class, field));
            }
        }
        for &method in cx.methods(class.ty) {
            match cx.accessor(method) {
                _ if generated::is_deferred_method(cx, method) => {}
                Some(accessor)
                    if accessor.owner.is_some_and(|it| written.insert(it))
                        && !class.is_implied(cx, method) =>
                {
                    self.gap();
                    self.property_or_event(class, accessor, None);
                }
                Some(_) => {}
                None if class.is_implied(cx, method) => {}
                None if cx.method_name(method).starts_with('.')
                    && cx.method(method).flags.contains(MethodFlags::RT_SPECIAL_NAME) =>
                {
                    self.constructor(class, method)
                }
                None => self.method(class, method),
            }
        }
        self.missing_constructor(class);
        let nested =
            cx.nested(class.definition).into_iter().filter(|&inner| !cx.is_too_deep(inner));
        for inner in nested.filter(|&inner| !cx.is_deferred_type(inner)) {
            self.gap();
            self.whole_type(inner);
        }
    }

    /// One method by itself, as its type would have it.
    pub(crate) fn lone_method(&mut self, definition: Definition, method: Method) {
        let cx = self.cx;
        let mut class = Class::new(cx, definition);
        self.in_scope(definition, true, |writer| match cx.accessor(method) {
            _ if cx.input.options.shows_steps => writer.steps(method),
            Some(accessor) => writer.property_or_event(&class, accessor, None),
            None if cx.method_name(method).starts_with('.') => {
                writer.constructor(&mut class, method)
            }
            None => writer.method(&class, method),
        });
    }
}

/// The word for an access, by the number that fields and methods share.
fn access(number: u16) -> &'static str {
    match MethodFlags::from_bits_retain(number) & MethodFlags::ACCESS_MASK {
        MethodFlags::PRIVATE => "private ",
        MethodFlags::FAMILY_AND_ASSEMBLY => "private protected ",
        MethodFlags::FAMILY => "protected ",
        MethodFlags::FAMILY_OR_ASSEMBLY => "protected internal ",
        MethodFlags::PUBLIC => "public ",
        _ => "internal ",
    }
}

/// The access of a member of a type. Any code can reach a global member.
fn access_in(cx: &Context, owner: Type, number: u16) -> &'static str {
    let word = access(number);
    if cx.is_global(owner) && word != "public " { "internal " } else { word }
}
