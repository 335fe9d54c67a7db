//! The names of types, as short as they can be and still mean the same.

use std::rc::Rc;

use ilkit_metadata::{CallingConvention, Primitive};
use ilkit_types::{Cause, Definition, Missing, Signature, Type, TypeKind};
use rustc_hash::FxHashMap;

use super::Printer;
use crate::context::{Context, NestedNames};
use crate::names::{identifier, without_arity};

/// What the class of global members is called.
const GLOBALS: &str = "Module";

/// What names mean where the text is.
#[derive(Default)]
pub(crate) struct Scope {
    pub(crate) namespace: String,
    /// The type in hand and those around it, each with its bases: all whose members need no qualifier, nearest first.
    pub(super) around: Vec<Type>,
    /// The types nested in those.
    nested: Vec<Rc<NestedNames>>,
    parameters: Vec<String>,
    /// Whether each top-level type seen so far can go by its own name: as a type, and in an expression.
    short: FxHashMap<Definition, (bool, bool)>,
}

impl Scope {
    /// The inside of a type or, for its head, the place where it is declared.
    pub(crate) fn of(cx: &Context, definition: Definition, is_inside: bool) -> Self {
        let owner = cx.open_type(definition);
        let nesting: Vec<Definition> = cx.nesting(definition).collect();
        let outer = nesting.iter().skip(usize::from(!is_inside));
        let around: Vec<Type> = outer.flat_map(|&it| cx.ancestry(cx.open_type(it))).collect();
        let definitions = around.iter().filter_map(|&ty| cx.definition_of(ty));
        let nested =
            definitions.map(|it| cx.nested_names(it)).filter(|names| !names.is_empty()).collect();
        let mut parameters: Vec<String> = Vec::new();
        for parameter in cx.type_parameters(owner) {
            let name = identifier(parameter.name).into_owned();
            parameters.push(if parameters.contains(&name) {
                format!("{name}{}", parameters.len())
            } else {
                name
            });
        }
        let namespace = nesting.last().map_or("", |&top| cx.definition_name(top).0).to_owned();
        Self { namespace, around, nested, parameters, short: FxHashMap::default() }
    }

    fn nested_type(&self, name: &str) -> Option<Definition> {
        self.nested.iter().find_map(|names| names.get(name).copied())
    }
}

fn keyword(primitive: Primitive) -> Option<&'static str> {
    use Primitive::*;
    Some(match primitive {
        Void => "void",
        Bool => "bool",
        Char => "char",
        Int8 => "sbyte",
        UInt8 => "byte",
        Int16 => "short",
        UInt16 => "ushort",
        Int32 => "int",
        UInt32 => "uint",
        Int64 => "long",
        UInt64 => "ulong",
        Float32 => "float",
        Float64 => "double",
        NativeInt => "nint",
        NativeUInt => "nuint",
        String => "string",
        Object => "object",
        TypedRef => return None,
    })
}

impl Printer<'_> {
    pub(crate) fn ty(&mut self, ty: Type) -> &mut Self {
        self.type_in(ty, false)
    }

    /// A type before the dot of a static member, where variables and members could hide it too.
    pub(crate) fn qualifier(&mut self, ty: Type) -> &mut Self {
        self.type_in(ty, true).put(".")
    }

    /// A type of the class library that the assembly itself need not name.
    pub(crate) fn library_type(&mut self, namespace: &str, name: &str) -> &mut Self {
        let is_short =
            self.cx.input.index(self.cx).is_unique(namespace, name) && !self.is_hidden(name, true);
        self.namespace_prefix(namespace, is_short).put(name)
    }

    fn type_in(&mut self, ty: Type, is_expression: bool) -> &mut Self {
        let cx = self.cx;
        match cx.kind(ty) {
            &TypeKind::Primitive(primitive) => match keyword(primitive) {
                Some(keyword) => self.put(keyword),
                None => self.library_type("System", primitive.type_name()),
            },
            TypeKind::Named { .. }
                if cx.is_system(ty, "Decimal") && cx.name_of(ty).0 == "System" =>
            {
                self.put("decimal")
            }
            TypeKind::Named { .. }
                if !is_expression && let Some(inner) = cx.nullable_underlying(ty) =>
            {
                self.ty(inner).put("?")
            }
            TypeKind::Named { arguments, .. } if !is_expression && cx.is_tuple(ty) => {
                self.put("(").commas(arguments, |printer, &it| _ = printer.ty(it)).put(")")
            }
            TypeKind::Named { definition, arguments } => {
                self.named(*definition, arguments, is_expression)
            }
            TypeKind::Vector(_) | TypeKind::Array { .. } => self.array_type(ty, |_| {}),
            &TypeKind::Pointer(target) => {
                self.is_unsafe = true;
                self.ty(target).put("*")
            }
            &TypeKind::ByRef(target) => self.put("ref ").ty(target),
            TypeKind::FunctionPointer(signature) => self.function_pointer(signature),
            &TypeKind::TypeParameter(index) => match self.scope.parameters.get(index as usize) {
                Some(name) => {
                    self.out.push_str(name);
                    self
                }
                None => self.put("T").number(index),
            },
            TypeKind::MethodParameter(index) => {
                match self.code.method.and_then(|method| cx.generic_parameter(method, ty)) {
                    Some(parameter) => {
                        let name = identifier(parameter.name);
                        // The method's own would hide that of its type.
                        let is_twin = self.scope.parameters.iter().any(|it| *it == name);
                        self.put(&name).put_if(is_twin, "_")
                    }
                    None => self.put("M").number(*index),
                }
            }
            TypeKind::Missing(missing) => self.missing(missing),
        }
    }

    /// C# writes the outermost rank first. `lengths` fills that.
    pub(super) fn array_type(&mut self, ty: Type, lengths: impl FnOnce(&mut Self)) -> &mut Self {
        let cx = self.cx;
        let levels: Vec<Type> = std::iter::successors(Some(ty), |&it| cx.element(it)).collect();
        let Some((&element, arrays)) = levels.split_last() else { return self };
        let mut lengths = Some(lengths);
        self.ty(element);
        for &array in arrays {
            let start = self.put("[").out.len();
            lengths.take().into_iter().for_each(|lengths| lengths(self));
            if let (&TypeKind::Array { rank, .. }, true) = (cx.kind(array), self.out.len() == start)
            {
                (1..rank).for_each(|_| _ = self.put(","));
            }
            self.put("]");
        }
        self
    }

    fn function_pointer(&mut self, signature: &Signature) -> &mut Self {
        self.is_unsafe = true;
        let convention = match signature.convention {
            CallingConvention::CDECL => " unmanaged[Cdecl]",
            CallingConvention::STDCALL => " unmanaged[Stdcall]",
            CallingConvention::THISCALL => " unmanaged[Thiscall]",
            CallingConvention::FASTCALL => " unmanaged[Fastcall]",
            CallingConvention::UNMANAGED => " unmanaged",
            _ => "",
        };
        let types = signature.parameters.iter().chain([&signature.returns]);
        self.put("delegate*")
            .put(convention)
            .put("<")
            .commas(types, |printer, &it| _ = printer.ty(it))
            .put(">")
    }

    fn named(
        &mut self,
        definition: Definition,
        arguments: &[Type],
        is_expression: bool,
    ) -> &mut Self {
        let cx = self.cx;
        let (info, (namespace, name)) = (cx.definition(definition), cx.definition_name(definition));
        let mut inherited = 0;
        match cx.enclosing(definition).filter(|_| !cx.is_too_deep(definition)) {
            Some(outer) => {
                inherited = cx.definition(outer).parameters.len().min(info.parameters.len());
                let outer_arguments = arguments.get(..inherited).unwrap_or_default();
                let is_outer = |&it: &Type| cx.definition_of(it) == Some(outer);
                let is_in_reach = self.scope.nested_type(name) == Some(definition)
                    && self
                        .scope
                        .around
                        .iter()
                        .find(|it| is_outer(it))
                        .is_some_and(|&it| cx.type_arguments(it) == outer_arguments)
                    && !self.scope.parameters.iter().any(|it| it == name)
                    && !(is_expression && self.is_value(name));
                if !is_in_reach {
                    self.named(outer, outer_arguments, is_expression).put(".");
                }
            }
            None => {
                let (as_type, in_expression) = self.can_be_short(definition);
                let is_short = if is_expression {
                    in_expression && !self.code.has_variable(name)
                } else {
                    as_type
                };
                self.namespace_prefix(namespace, is_short);
            }
        }
        if info.module == cx.module && cx.is_deferred_type(definition) {
            self.needs.generated.insert(info.id.into());
            self.names_anonymous |= cx.is_anonymous(cx.bare_type(definition));
        }
        self.simple_name(definition);
        match (info.parameters.len() - inherited, arguments.get(inherited..)) {
            (0, _) => self,
            (_, Some(own @ [_, ..])) => self.type_arguments(own),
            (count, _) => self.put("<").put(&",".repeat(count - 1)).put(">"),
        }
    }

    pub(crate) fn simple_name(&mut self, definition: Definition) -> &mut Self {
        let name = self.cx.definition_name(definition).1;
        if name == "<Module>" {
            self.put(GLOBALS)
        } else {
            self.put(&identifier(without_arity(name)))
        }
    }

    pub(crate) fn type_arguments(&mut self, arguments: &[Type]) -> &mut Self {
        if arguments.is_empty() {
            self
        } else {
            self.put("<").commas(arguments, |printer, &it| _ = printer.ty(it)).put(">")
        }
    }

    fn can_be_short(&mut self, definition: Definition) -> (bool, bool) {
        if let Some(&known) = self.scope.short.get(&definition) {
            return known;
        }
        let (namespace, name) = self.cx.definition_name(definition);
        let is_found = namespace == self.scope.namespace
            || self.cx.input.index(self.cx).is_unique(namespace, name);
        let as_type = is_found && !self.is_hidden(name, false);
        let verdict = (as_type, as_type && !self.is_value(name));
        *self.scope.short.entry(definition).or_insert(verdict)
    }

    fn is_hidden(&self, name: &str, is_expression: bool) -> bool {
        self.scope.nested_type(name).is_some()
            || self.scope.parameters.iter().any(|it| it == name)
            || is_expression && self.is_value(name)
    }

    fn is_value(&self, name: &str) -> bool {
        self.scope.around.iter().any(|&ty| self.cx.declares(ty, name))
    }

    /// What must stand before the name of a top-level type.
    fn namespace_prefix(&mut self, namespace: &str, is_short: bool) -> &mut Self {
        if is_short {
            self.import(namespace);
            return self;
        }
        let root = namespace.split('.').next().unwrap_or_default();
        let is_doubtful = root.is_empty()
            || self.is_hidden(root, true)
            || self.cx.input.index(self.cx).is_inner_namespace(root);
        self.put_if(is_doubtful, "global::").dotted(namespace).put_if(!root.is_empty(), ".")
    }

    pub(super) fn import(&mut self, namespace: &str) {
        let is_around = self
            .scope
            .namespace
            .strip_prefix(namespace)
            .is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
        if !namespace.is_empty() && !is_around && !self.needs.namespaces.contains(namespace) {
            self.needs.namespaces.insert(namespace.into());
        }
    }

    pub(crate) fn dotted(&mut self, name: &str) -> &mut Self {
        for (index, part) in name.split('.').enumerate().filter(|_| !name.is_empty()) {
            self.put_if(index > 0, ".").put(&identifier(part));
        }
        self
    }

    fn missing(&mut self, missing: &Missing) -> &mut Self {
        if let Cause::Invalid(_) = missing.cause {
            self.needs.faults.insert(missing.to_string());
            self.put("/* cannot be loaded */ ");
        }
        let mut levels = missing.name.split('/');
        let top = levels.next().unwrap_or_default();
        let (namespace, name) = top.rsplit_once('.').unwrap_or(("", top));
        let is_short =
            self.cx.input.index(self.cx).is_unique(namespace, name) && !self.is_hidden(name, true);
        self.namespace_prefix(namespace, is_short);
        let mut arguments = &missing.arguments[..];
        for (index, level) in [name].into_iter().chain(levels).enumerate() {
            let count =
                level.rsplit_once('`').and_then(|(_, arity)| arity.parse().ok()).unwrap_or(0);
            let own = arguments.split_off(..count).unwrap_or_default();
            self.put_if(index > 0, ".").put(&identifier(without_arity(level))).type_arguments(own);
        }
        self
    }
}
