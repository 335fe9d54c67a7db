//! Constructors, and the parts of them that C# writes elsewhere: the initialisers of fields, and
//! the parameters of a primary constructor.

use std::cell::OnceCell;

use ilkit_metadata::flags::{FieldFlags, MethodFlags, TypeFlags};
use ilkit_types::{Field, Method, Type};
use rustc_hash::FxHashMap;

use super::lazy_initializers::LazyInitializer;
use super::required::stand_in_base_call;
use super::{Class, Writer};
use crate::Failure;
use crate::context::{COMPILER_SERVICES, Context};
use crate::ir::*;
use crate::print::{Code, Scope, accessed_by_field};

#[derive(Default)]
pub(super) struct Construction {
    constructors: FxHashMap<Method, Constructor>,
    initializers: FxHashMap<Field, Initializer>,
    pub(super) primary: Option<Primary>,
    lazy: Option<LazyInitializer>,
    /// The fields of the properties that a record's parameters stand for.
    pub(super) implied: Vec<Field>,
}

struct Constructor {
    function: Function,
    code: Code,
}

#[derive(PartialEq)]
pub(super) struct Initializer {
    field: Field,
    pub(super) text: String,
    pub(super) is_unsafe: bool,
}

pub(super) struct Primary {
    method: Method,
    /// With their brackets, as are the arguments if there are any.
    pub(super) parameters: String,
    pub(super) base_arguments: String,
    pub(super) is_unsafe: bool,
}

impl Construction {
    pub(super) fn initializer(&self, field: Field) -> Option<&Initializer> {
        self.initializers.get(&field)
    }

    /// Whether the property of this field needs a setter that the IL lacks.
    pub(super) fn needs_setter(&self, field: Field) -> bool {
        self.lazy.as_ref().is_some_and(|lazy| lazy.behind_properties.contains(&field))
    }
}

impl Constructor {
    /// The index of `base(..)` or `this(..)`, and that call.
    fn chained(&self, cx: &Context) -> Option<(usize, &Expr)> {
        let index =
            self.function.body.iter().position(|statement| cx.is_constructor_call(statement))?;
        Some((index, self.function.body[index].as_expr()?))
    }

    /// Whether it starts with the initialisers of the instance.
    fn initializes(&self, cx: &Context, class: &Class) -> bool {
        let is_copy =
            class.is_record && cx.signature(self.function.method).parameters[..] == [class.ty];
        let is_chained = self.chained(cx).is_some_and(|(_, call)| owner_of(cx, call) == class.ty);
        !cx.method(self.function.method).is_static() && !is_copy && !is_chained
    }
}

fn owner_of(cx: &Context, call: &Expr) -> Type {
    if let Kind::Call(target) = call.kind { cx.method(target.method).owner } else { Type::OBJECT }
}

impl Writer<'_> {
    pub(super) fn construction(&mut self, class: &Class) -> Construction {
        let cx = self.cx;
        let mut all = Construction::default();
        let (mut constructors, mut initializers) = (Vec::new(), Vec::new());
        let methods =
            [".cctor", ".ctor"].into_iter().flat_map(|name| cx.methods_named(class.ty, name));
        for method in methods.filter(|&method| !class.is_implied(cx, method)) {
            let function = self.body_of(method);
            constructors.extend(
                function
                    .map(|function| Constructor { function, code: std::mem::take(&mut self.code) }),
            );
        }
        if let Some(initializer) =
            constructors.iter_mut().find(|it| cx.method(it.function.method).is_static())
        {
            initializers = self.leading_initializers(class, initializer, false);
            initializer.function.body.drain(..initializers.len());
            all.lazy = LazyInitializer::new(cx, class, &initializer.function);
        }
        let mut instance: Vec<&mut Constructor> =
            constructors.iter_mut().filter(|it| it.initializes(cx, class)).collect();
        if let [only] = &mut instance[..]
            && let Some((primary, more, implied)) = self.as_primary(class, only)
        {
            initializers.extend(more);
            (all.primary, all.implied) = (Some(primary), implied);
        } else if !cx.is_value_type(class.ty) {
            let mut lists =
                instance.iter_mut().map(|it| self.leading_initializers(class, it, false));
            let first = lists.next().unwrap_or_default();
            let shared = lists.fold(first.len(), |count, list| {
                count.min(first.iter().zip(&list).take_while(|(a, b)| a == b).count())
            });
            instance.iter_mut().for_each(|it| _ = it.function.body.drain(..shared));
            initializers.extend(first.into_iter().take(shared));
        }
        all.constructors.extend(constructors.into_iter().map(|it| (it.function.method, it)));
        all.initializers.extend(initializers.into_iter().map(|it| (it.field, it)));
        all
    }

    /// The first statements, for as long as they could stand at the declarations of their fields.
    fn leading_initializers(
        &mut self,
        class: &Class,
        constructor: &mut Constructor,
        may_use_parameters: bool,
    ) -> Vec<Initializer> {
        let cx = self.cx;
        std::mem::swap(&mut self.code, &mut constructor.code);
        let Function { method, parameters, body, .. } = &constructor.function;
        let mut later_fields = cx
            .fields(class.ty)
            .iter()
            .filter(|&&it| cx.field(it).is_static() == cx.method(*method).is_static());
        let (usage, mut initializers) = (OnceCell::new(), Vec::new());
        for statement in body {
            let Some(Expr { kind: Kind::Assign, args, .. }) = statement.as_expr() else { break };
            let (Kind::Field(field), value) = (&args[0].kind, &args[1]) else { break };
            let variables = &self.code.variables;
            let is_out_of_reach = |var: Var| match variables[var].origin {
                Origin::This | Origin::Function => true,
                Origin::Parameter => !may_use_parameters && parameters.contains(&var),
                _ => {
                    usage.get_or_init(|| Usage::of(body))[var].total() != value.count_mentions(var)
                }
            };
            let uses_more = |node: &Expr| {
                node.kind == Kind::Base || node.variable().is_some_and(is_out_of_reach)
            };
            let is_own = args[0]
                .args
                .iter()
                .all(|it| it.as_var().is_some_and(|it| variables[it].origin == Origin::This));
            let has_data =
                cx.field(*field).flags.contains(FieldFlags::HAS_RVA) || cx.is_global(class.ty);
            if !is_own
                || has_data
                || value.any(uses_more)
                || cx.referent(value.ty).is_some()
                || !later_fields.any(|it| it == field)
            {
                break;
            }
            self.is_unsafe = false;
            let text = self.aside(|printer| _ = printer.targeted(value));
            initializers.push(Initializer { field: *field, text, is_unsafe: self.is_unsafe });
        }
        std::mem::swap(&mut self.code, &mut constructor.code);
        initializers
    }

    /// A constructor as a primary one: if it is a record's, or uses its parameters before `base(..)`.
    fn as_primary(
        &mut self,
        class: &Class,
        constructor: &mut Constructor,
    ) -> Option<(Primary, Vec<Initializer>, Vec<Field>)> {
        let (cx, method) = (self.cx, constructor.function.method);
        let is_positional =
            cx.methods_named(class.ty, "Deconstruct").any(|it| class.is_implied(cx, it));
        read_captured_parameters(cx, constructor);
        let chained = constructor.chained(cx).map(|(index, call)| (index, call.clone()));
        let length = constructor.function.body.len();
        let stores = chained.as_ref().map_or(length, |it| it.0);
        let is_needed =
            chained.as_ref().is_some_and(|(_, call)| owner_of(cx, call) != Type::OBJECT)
                && stores > 0
                && !class.is_record;
        if !(is_positional || is_needed)
            || length > stores + 1
            || self.leading_initializers(class, constructor, false).len() == stores
                && !is_positional
        {
            return None;
        }
        let initializers = self.leading_initializers(class, constructor, true);
        if initializers.len() != stores {
            return None;
        }
        std::mem::swap(&mut self.code, &mut constructor.code);
        self.is_unsafe = false;
        // What is nested in the type is not in scope there.
        let inside = std::mem::replace(&mut self.scope, Scope::of(cx, class.definition, false));
        let parameters = self.apart(|writer| {
            writer.parameters(method, &constructor.function.parameters, ["(", ")"])
        });
        self.scope = inside;
        let call = chained.map(|it| it.1).filter(|call| call.args.len() > 1);
        let base_arguments =
            self.aside(|printer| call.iter().for_each(|call| _ = printer.arguments(call, 1)));
        let is_parameter = |name: &str| {
            constructor
                .function
                .parameters
                .iter()
                .any(|&it| self.code.variables[it].name.as_deref() == Some(name))
        };
        let is_implied = |it: &&Initializer| {
            is_positional
                && accessed_by_field(cx, it.field) == Some(&it.text)
                && is_parameter(&it.text)
                && has_usual_accessors(cx, class, &it.text)
        };
        let implied = initializers.iter().filter(is_implied).map(|it| it.field).collect();
        Some((
            Primary { method, parameters, base_arguments, is_unsafe: self.is_unsafe },
            initializers,
            implied,
        ))
    }

    pub(super) fn constructor(&mut self, class: &mut Class, method: Method) {
        let cx = self.cx;
        let all = &mut class.construction;
        if all.primary.as_ref().is_some_and(|primary| primary.method == method) {
            return;
        }
        let known = all.constructors.remove(&method);
        let is_alone = known.is_none();
        let (mut function, has_body) = match known {
            Some(Constructor { function, code }) => {
                self.code = code;
                (function, true)
            }
            None => self
                .body_of(method)
                .map_or_else(|| (self.without_body(method), false), |function| (function, true)),
        };
        let call = self.take_chained_call(&mut function, is_alone).unwrap_or_else(|failure| {
            function = self.hole(method, &failure);
            None
        });
        let is_hole = matches!(function.body.first(), Some(Stmt::Comment(_)));
        let needs_call = is_hole && !cx.method(method).is_static();
        let call = call.or_else(|| needs_call.then(|| stand_in_base_call(cx, class.ty))?);
        let attributes = self.apart(|writer| writer.method_attributes(method));
        if has_body
            && !is_alone
            && function.body.is_empty()
            && call.is_none()
            && attributes.is_empty()
            && is_made_unasked(cx, class, method)
        {
            return;
        }
        self.gap().put(&attributes);
        if cx.is_global(class.ty) {
            self.line().put("[").attribute_name(COMPILER_SERVICES, "ModuleInitializer").put("]");
            return self.member_with("internal static ", |writer| {
                _ = writer.put("void _cctor()").block(&function.body)
            });
        }
        if cx.method(method).is_static()
            && let Some(lazy) = &class.construction.lazy
        {
            return self.lazy_initializer(function, lazy);
        }
        self.member_with(&self.modifiers(class, method), |writer| {
            writer.simple_name(class.definition);
            writer.parameters(method, &function.parameters, ["(", ")"]);
            if let Some(call) = &call {
                writer
                    .put(if owner_of(cx, call) == class.ty { " : this" } else { " : base" })
                    .arguments(call, 1);
            }
            if has_body {
                writer.block(&function.body)
            } else {
                writer.put(";")
            };
        });
    }

    /// Takes `base(..)` or `this(..)` out of a body, and gives it unless it goes without saying.
    fn take_chained_call(
        &self,
        function: &mut Function,
        is_alone: bool,
    ) -> crate::Result<Option<Expr>> {
        let cx = self.cx;
        let index = function.body.iter().position(|statement| cx.is_constructor_call(statement));
        let call = index.and_then(|index| function.body.remove(index).as_expr().cloned());
        let mut has_more = false;
        walk_statements(&function.body, &mut |statement| {
            has_more |= cx.is_constructor_call(statement)
        });
        // Nothing can tell when the constructor of `object` runs. Shown alone, initialisers have nowhere else to go.
        let is_harmless = |it: &Stmt| match it {
            Stmt::Declare(var) => call.as_ref().is_none_or(|call| !call.mentions(*var)),
            _ => {
                is_alone
                    && it.as_expr().is_some_and(|it| {
                        matches!(it.args.first(), Some(Expr { kind: Kind::Field(_), .. }))
                    })
            }
        };
        let can_move = call.as_ref().is_none_or(|it| owner_of(cx, it) == Type::OBJECT)
            || function.body[..index.unwrap_or(0)].iter().all(is_harmless);
        if has_more || !can_move {
            return Err(Failure::new("it has statements before its call to another constructor"));
        }
        Ok(call.filter(|call| {
            call.args.len() > 1 || owner_of(cx, call) == cx.method(function.method).owner
        }))
    }
}

/// Before `base(..)`, a parameter that a primary constructor keeps in a field is read from there.
fn read_captured_parameters(cx: &Context, constructor: &mut Constructor) {
    let Constructor { function: Function { parameters, body, .. }, code } = constructor;
    let parameter = |node: &Expr| {
        let Kind::Field(field) = node.kind else { return None };
        let name = cx.field_name(field).strip_prefix('<')?.strip_suffix(">P")?;
        parameters.iter().copied().find(|&var| code.variables[var].name.as_deref() == Some(name))
    };
    let mut changes = 0;
    walk_exprs(body, &mut |node| {
        changes += usize::from(node.takes_place() && parameter(&node.args[0]).is_some())
    });
    let kept = body
        .iter()
        .take_while(|it| {
            it.as_expr().is_some_and(|it| it.takes_place() && parameter(&it.args[0]).is_some())
        })
        .count();
    if changes == kept {
        rewrite_exprs(&mut body[kept..], &mut |node| {
            if let Some(var) = parameter(node) {
                *node = code.variables.load(var);
            }
        });
    }
}

/// Whether C# makes this constructor, if it is empty, without being told.
fn is_made_unasked(cx: &Context, class: &Class, method: Method) -> bool {
    let (flags, info) = (cx.type_flags(class.ty), cx.method(method));
    let usual =
        if flags.contains(TypeFlags::ABSTRACT) { MethodFlags::FAMILY } else { MethodFlags::PUBLIC };
    let mut written = cx.methods_named(class.ty, ".ctor").filter(|&it| !class.is_implied(cx, it));
    match info.is_static() {
        true => flags.contains(TypeFlags::BEFORE_FIELD_INIT),
        false => {
            written.nth(1).is_none()
                && cx.signature(method).parameters.is_empty()
                && info.flags.is(MethodFlags::ACCESS_MASK, usual)
                && !cx.is_value_type(class.ty)
        }
    }
}

/// Whether a property is as a record would make it of a parameter.
fn has_usual_accessors(cx: &Context, class: &Class, property: &str) -> bool {
    let accessor = |prefix: &str| cx.methods_named(class.ty, &format!("{prefix}{property}")).next();
    let is_mutable =
        cx.is_value_type(class.ty) && !cx.is_type_marked(class.ty, "IsReadOnlyAttribute");
    let is_plain = |method: Method| {
        let flags = cx.method(method).flags;
        flags.is(MethodFlags::ACCESS_MASK, MethodFlags::PUBLIC)
            && (!flags.contains(MethodFlags::VIRTUAL) || flags.contains(MethodFlags::FINAL))
    };
    let has_attributes = |getter: Method| match cx.accessor(getter).and_then(|it| it.owner) {
        Some(ilkit_metadata::HasSemantics::Property(id)) => {
            super::attributes::has_shown(cx, id.into())
        }
        _ => true,
    };
    accessor("get_").is_some_and(|it| is_plain(it) && !has_attributes(it))
        && accessor("set_").is_some_and(|it| is_plain(it) && cx.is_init_accessor(it) != is_mutable)
}
