//! Writes a program that calls each of the library's methods with many combinations of samples.

use std::collections::{BTreeSet, HashMap};
use std::fmt::Write;

use anyhow::Result;
use ilkit_types::{Access, Method, ModuleId, Type, TypeKind, Universe};

use super::name_of;

/// The starts of the names of methods whose answers differ from run to run, that end it, that
/// change the process or its files, or that `int32` is no argument for.
const NOT_CALLED: &[&str] = &[
    "Object::GetHashCode",
    "String::GetHashCode",
    "RuntimeHelpers::",
    "HashCode::",
    "Range::GetHashCode",
    "BigInteger::GetHashCode",
    "CultureInfo::GetHashCode",
    "Guid::NewGuid",
    "WeakReference",
    "Environment::",
    "Debug::",
    "GC::",
    "Monitor::",
    "Thread::",
    "Stopwatch::",
    "Console::",
    "CultureInfo::set_",
    "DateTime::get_Now",
    "DateTime::get_UtcNow",
    "DateTime::get_Today",
    "Enumerable::Shuffle",
    "File",
    "Directory",
    "Stream",
    "Path::GetTemp",
    "Path::GetRandom",
    "Unsafe::",
    "MemoryMarshal::",
    "Activator::",
    "ValueTuple`8",
    "DefaultInterpolatedStringHandler::",
];

/// Like those, but they are known to differ: in how much room a table takes, in a name that no
/// culture has, where .NET's view of a set misses an item, and in what a failed `TryFormat` leaves.
const DIFFERING: &[&str] = &[
    "HashSet`1::EnsureCapacity",
    "Dictionary`2::EnsureCapacity",
    "PriorityQueue`2::EnsureCapacity",
    "PriorityQueue`2::get_Capacity",
    "SortedList`2::get_Capacity",
    "CultureInfo::.ctor",
    "CultureInfo::GetCultureInfo",
    "SortedSet`1::ExceptWith",
    "DateOnly::TryFormat",
    "DateTime::TryFormat",
    "TimeOnly::TryFormat",
    "TimeSpan::TryFormat",
];

/// The generic parameters whose constraints `int32` does not meet.
const NO_INTEGERS: [&str; 4] = ["TComparable", "TComparer", "TDerived", "TEnum"];

/// Owners whose integer parameters are values, besides the structs.
const TAKE_ANY_INTEGER: [&str; 4] = ["Convert", "Math", "BitConverter", "BitOperations"];

pub(super) fn program(universe: &Universe, driver: ModuleId, types: &[Type]) -> Result<String> {
    let samples = universe.methods(universe.find_type(driver, "", "Samples")).iter();
    let samples =
        samples.filter_map(|&it| Some((universe.element(universe.signature(it).returns)?, it)));
    let writer =
        Writer { universe, samples: samples.filter(|&(_, it)| is_public(universe, it)).collect() };

    let mut text = ".assembly Library {}\n".to_owned();
    let mut main = String::new();
    let homes = types
        .iter()
        .map(|&ty| name_of(universe, ty))
        .map(|(namespace, name)| ilkit_corelib::home_of(namespace, name));
    for assembly in homes.chain(["Driver"]).collect::<BTreeSet<_>>() {
        writeln!(text, ".assembly extern {assembly} {{}}")?;
    }
    let methods = types
        .iter()
        .filter(|&&ty| !universe.is_delegate(ty) && !universe.is_interface(ty))
        .flat_map(|&ty| writer.methods_of(ty));
    for (number, (open, method)) in methods.enumerate() {
        let Some(body) = writer.body(open, method) else { continue };
        let owner = universe.method(method).owner;
        let takes_any =
            universe.is_value_type(owner) || TAKE_ANY_INTEGER.contains(&name_of(universe, owner).1);
        writeln!(text, ".method static void Call{number}() {{\n{body}}}")?;
        writeln!(
            main,
            "ldstr \"{}\"  ldnull  ldftn void Call{number}()",
            universe.describe_method(method)
        )?;
        writeln!(
            main,
            "newobj instance void [System.Runtime]System.Action::.ctor(object, native int)"
        )?;
        writeln!(
            main,
            "ldc.i4 {}",
            u8::from(
                takes_any
                    && !["Span", "Memory", "BigInteger"]
                        .iter()
                        .any(|name| universe.method_path(method).contains(name))
            )
        )?;
        writeln!(
            main,
            "call void [Driver]Driver::Run(string, class [System.Runtime]System.Action, bool)"
        )?;
    }
    Ok(format!("{text}.method static void Main() {{ .entrypoint\n{main} ret }}"))
}

fn is_public(universe: &Universe, method: Method) -> bool {
    Access::from(universe.method(method).flags) == Access::Public
}

struct Writer<'u> {
    universe: &'u Universe,
    /// The method that gives an array of each type.
    samples: HashMap<Type, Method>,
}

impl Writer<'_> {
    /// Each as references name it, and with `int32` for every generic parameter.
    fn methods_of(&self, ty: Type) -> impl Iterator<Item = (Method, Method)> {
        let universe = self.universe;
        let integers = |count| vec![Type::INT32; count];
        let closed = match universe.definition_of(ty).filter(|_| universe.is_open(ty)) {
            Some(generic) => universe.instantiate(
                universe.bare_type(generic),
                &integers(universe.type_arguments(ty).len()),
            ),
            None => ty,
        };
        let pairs = universe.methods(ty).iter().zip(universe.methods(closed));
        pairs.filter_map(move |(&open, &method)| {
            let arity = universe.signature(open).generic_arity as usize;
            let name = format!("{}::{}", name_of(universe, ty).1, universe.method_name(open));
            let takes_integers =
                universe.method_parameters(open).all(|it| !NO_INTEGERS.contains(&it.name));
            let is_called = is_public(universe, open)
                && takes_integers
                && !NOT_CALLED.iter().chain(DIFFERING).any(|it| name.starts_with(it));
            is_called.then(|| (open, universe.instantiate_method(method, &integers(arity))))
        })
    }

    /// Shows the arguments, makes the call, and shows its result and the arguments again.
    fn body(&self, open: Method, method: Method) -> Option<String> {
        let universe = self.universe;
        let is_constructor = self.universe.is_named(method, ".ctor");
        let mut picking = String::new();
        let mut loading = String::new();
        let mut showing = String::new();
        for (local, &passed) in
            universe.argument_types(method).iter().skip(is_constructor.into()).enumerate()
        {
            let (ty, load) = match *universe.kind(passed) {
                TypeKind::ByRef(target) => (target, "ldloca"),
                _ => (passed, "ldloc"),
            };
            picking += &format!(
                ".locals init ({} v{local})  {}  stloc v{local}\n",
                self.spell(ty),
                self.pick(ty)?
            );
            loading += &format!("{load} v{local}  ");
            showing += &format!("ldloc v{local}  {}\n", self.show(ty)?);
        }
        let result = if is_constructor {
            universe.method(method).owner
        } else {
            universe.signature(method).returns
        };
        let show_result = if result == Type::VOID { String::new() } else { self.show(result)? };
        Some(format!(
            "{picking}{showing}{loading}{}\n{show_result}\n{showing}ret\n",
            self.instruction(open, method)
        ))
    }

    fn span_element(&self, ty: Type) -> Option<Type> {
        name_of(self.universe, ty)
            .1
            .ends_with("Span`1")
            .then(|| self.universe.type_arguments(ty)[0])
    }

    fn pick(&self, ty: Type) -> Option<String> {
        let name = self.spell(ty);
        if let Some(element) = self.span_element(ty) {
            return Some(format!(
                "{}  newobj instance void {name}::.ctor(!0[])",
                self.pick(self.universe.vector_of(element))?
            ));
        }
        let samples = self.universe.method_name(*self.samples.get(&ty)?);
        Some(format!(
            "call {name}[] [Driver]Samples::{samples}()  call !!0 [Driver]Driver::Pick<{name}>(!!0[])"
        ))
    }

    fn show(&self, ty: Type) -> Option<String> {
        let (argument, parameter) = match self.span_element(ty) {
            Some(element) => (
                element,
                format!("valuetype [System.Runtime]System.{}<!!0>", name_of(self.universe, ty).1),
            ),
            None if matches!(self.universe.kind(ty), TypeKind::ByRef(_) | TypeKind::Pointer(_))
                || self.universe.is_byref_like(ty) =>
            {
                return None;
            }
            None => (ty, "!!0".to_owned()),
        };
        Some(format!("call void [Driver]Driver::Show<{}>({parameter})", self.spell(argument)))
    }

    fn instruction(&self, open: Method, method: Method) -> String {
        let universe = self.universe;
        let info = universe.method(method);
        let signature = universe.signature(open);
        let name = universe.method_name(method);
        let verb = match name {
            ".ctor" => "newobj instance",
            _ if info.is_static() => "call",
            _ if universe.is_value_type(info.owner) => "call instance",
            _ => "callvirt instance",
        };
        let returns = self.spell(signature.returns);
        let owner = self.spell(info.owner);
        let parameters = self.list(&signature.parameters);
        format!("{verb} {returns} {owner}::{name}{}({parameters})", self.arguments(&info.arguments))
    }

    fn list(&self, types: &[Type]) -> String {
        types.iter().map(|&ty| self.spell(ty)).collect::<Vec<_>>().join(", ")
    }

    fn arguments(&self, types: &[Type]) -> String {
        if types.is_empty() { String::new() } else { format!("<{}>", self.list(types)) }
    }

    fn spell(&self, ty: Type) -> String {
        let universe = self.universe;
        match (universe.kind(ty), universe.definition_of(ty)) {
            (&TypeKind::Vector(element), _) => self.spell(element) + "[]",
            (&TypeKind::ByRef(target), _) => self.spell(target) + "&",
            (_, Some(definition)) if ty.primitive().is_none() => {
                let mut names: Vec<_> =
                    universe.nesting(definition).map(|it| universe.definition_name(it)).collect();
                let (namespace, outermost) = names.pop().unwrap_or_default();
                let nested: String =
                    names.iter().rev().map(|(_, name)| format!("/{name}")).collect();
                let kind = if universe.is_value_type(ty) { "valuetype" } else { "class" };
                let home = ilkit_corelib::home_of(namespace, outermost);
                let arguments = self.arguments(universe.type_arguments(ty));
                format!("{kind} [{home}]{namespace}.{outermost}{nested}{arguments}")
            }
            _ => universe.type_name(ty),
        }
    }
}
