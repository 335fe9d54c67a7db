//! `cargo xtask library`: compares the embedded class library with .NET's.
//!
//! Every public member must exist in .NET, in the assembly that the library says. Then each method
//! whose parameters have samples is called with many combinations of them, on both runtimes.

mod samples;

use std::collections::HashSet;
use std::fmt::Write;
use std::fs;
use std::process::Command;
use std::sync::Arc;

use anyhow::{Result, ensure};
use ilkit_types::{Access, Assembly, Method, Type, TypeKind, Universe};
use tempfile::TempDir;

use crate::process::{output_of, stdout_of};
use crate::tools::{self, Dotnet};

/// How many combinations of samples a method is called with.
const MOST_CALLS: usize = 1500;
/// Methods whose answers differ from run to run, or that end it.
const UNREPEATABLE: [&str; 7] = [
    "System.Object::GetHashCode",
    "System.String::GetHashCode",
    "System.Runtime.CompilerServices.RuntimeHelpers::GetHashCode",
    "System.Environment::Exit",
    "System.Environment::set_ExitCode",
    "System.GC::Collect",
    "System.Threading.Monitor::Exit",
];

pub(crate) fn run() -> Result<()> {
    let (ilkit, dotnet, scratch) = (tools::ilkit()?, Dotnet::find()?, TempDir::new()?);
    let ours = Universe::new(|_: &str| None);
    let module = ours.add(Arc::new(Assembly::new(ilkit_corelib::IMAGE)?));
    let all = ours.image(module).ids().map(|id| ours.open_type(ours.definition_at(module, id)));
    let types: Vec<Type> =
        all.filter(|&ty| Access::from(ours.type_flags(ty)) == Access::Public).collect();

    let theirs = dotnet.universe()?;
    let absent: Vec<String> =
        types.iter().flat_map(|&ty| absent_members(&ours, &theirs, ty)).collect();
    ensure!(absent.is_empty(), "these are not in .NET:\n{}", absent.join("\n"));

    let (text, program) = (scratch.path().join("Library.il"), scratch.path().join("Library.dll"));
    fs::write(&text, calls(&ours, &types)?)?;
    stdout_of(Command::new(&ilkit).arg("asm").arg(&text))?;
    let on_engine =
        answers(Command::new(&ilkit).args(["run", "--runtime", "embedded"]).arg(&program))?;
    compare(&on_engine, &answers(dotnet.command().arg(&program))?)
}

fn answers(command: &mut Command) -> Result<String> {
    let output = output_of(command)?;
    let text = String::from_utf8(output.stdout)?;
    let last = text.lines().last().unwrap_or_default();
    ensure!(output.status.success(), "{command:?} ended with {} in {last}", output.status);
    Ok(text)
}

/// The type itself, or those of its visible members that .NET lacks.
fn absent_members(ours: &Universe, theirs: &Universe, ty: Type) -> Vec<String> {
    let (namespace, name) = name_of(ours, ty);
    let home = theirs.locate(ilkit_corelib::home_of(namespace, name));
    let Some(twin) =
        home.and_then(|home| theirs.definition_of(theirs.find_type(home, namespace, name)))
    else {
        return vec![ours.type_name(ty)];
    };
    let mut members = visible_members(ours, ty);
    let known: Vec<String> = theirs
        .ancestry(theirs.open_type(twin))
        .flat_map(|ty| visible_members(theirs, ty))
        .collect();
    members.retain(|member| !known.contains(member));
    members.into_iter().map(|member| format!("{}: {member}", ours.type_name(ty))).collect()
}

/// Supertypes, fields and methods, with no owner, since an override may stand in a base.
fn visible_members(universe: &Universe, ty: Type) -> Vec<String> {
    let is_visible =
        |access| matches!(access, Access::Public | Access::Family | Access::FamilyOrAssembly);
    let supertypes = universe.base(ty).into_iter().chain(universe.interfaces(ty).iter().copied());
    let fields =
        universe.fields(ty).iter().filter(|&&field| is_visible(universe.field(field).flags.into()));
    let methods = universe
        .methods(ty)
        .iter()
        .filter(|&&method| is_visible(universe.method(method).flags.into()));
    let descriptions = fields
        .map(|&field| universe.describe_field(field))
        .chain(methods.map(|&method| universe.describe_method(method)));
    let (namespace, name) = name_of(universe, ty);
    let owner = if ty.primitive().is_some() {
        format!("{namespace}.{name}::")
    } else {
        universe.type_name(ty) + "::"
    };
    descriptions
        .map(|text| text.replace(&owner, ""))
        .chain(supertypes.map(|ty| universe.type_name(ty)))
        .collect()
}

fn name_of(universe: &Universe, ty: Type) -> (&str, &str) {
    universe
        .definition_of(ty)
        .map(|definition| universe.definition_name(definition))
        .unwrap_or_default()
}

/// A program that prints a record for each call: the method, its arguments, and what came of it.
fn calls(universe: &Universe, types: &[Type]) -> Result<String> {
    let (mut text, mut main) = (include_str!("driver.il").to_owned(), String::new());
    let is_callable = |&&ty: &&Type| !universe.is_open(ty) && !universe.is_delegate(ty);
    let methods = types.iter().filter(is_callable).flat_map(|&ty| universe.methods(ty));
    for (number, &open) in methods.enumerate() {
        let arguments = vec![Type::INT32; universe.signature(open).generic_arity as usize];
        let call = Call { universe, open, method: universe.instantiate_method(open, &arguments) };
        if let Some((body, combinations)) = call.body() {
            writeln!(text, ".method static void Ask{number}(int32 combination) {{\n{body}}}")?;
            let (label, count) =
                (universe.describe_method(call.method), combinations.min(MOST_CALLS));
            writeln!(
                main,
                "ldstr \"{label}\"  ldftn void Ask{number}(int32)  ldc.i4 {combinations}  ldc.i4 {count}"
            )?;
            writeln!(main, "call void Run(string, native int, int32, int32)")?;
        }
    }
    Ok(format!("{text}.method static void Main() {{ .entrypoint\n{main} ret }}"))
}

struct Call<'u> {
    universe: &'u Universe,
    /// The method as references name it.
    open: Method,
    /// With `int32` for each generic parameter.
    method: Method,
}

impl Call<'_> {
    /// The code that makes one call, and how many combinations of samples there are.
    fn body(&self) -> Option<(String, usize)> {
        let (universe, info) = (self.universe, self.universe.method(self.method));
        let is_constructor = universe.is_named(self.method, ".ctor");
        if Access::from(info.flags) != Access::Public
            || UNREPEATABLE.contains(&&*universe.method_path(self.method))
        {
            return None;
        }
        let (mut choosing, mut loading, mut showing) =
            (String::new(), String::new(), String::new());
        let mut combinations = 1;
        for (local, &passed) in
            universe.argument_types(self.method).iter().skip(is_constructor.into()).enumerate()
        {
            let (ty, load) = match *universe.kind(passed) {
                TypeKind::ByRef(target) => (target, "ldloca"),
                _ => (passed, "ldloc"),
            };
            let samples = samples::of(
                &universe.type_name(ty),
                name_of(universe, info.owner).1,
                universe.is_value_type(info.owner),
            );
            if samples.is_empty() {
                return None;
            }
            choosing += &format!(
                ".locals init ({} v{local})\n{}",
                self.spell(ty),
                choice(local, &samples, combinations)
            );
            loading += &format!("{load} v{local}  ");
            let show = format!("ldloc v{local}  box {}  call void Show(object)\n", self.spell(ty));
            choosing += &show;
            showing += &show;
            combinations *= samples.len();
        }
        let result =
            if is_constructor { info.owner } else { universe.signature(self.method).returns };
        let show_result = match result {
            Type::VOID => String::new(),
            _ if universe.is_interface(result) || name_of(universe, result).1 == "TextWriter" => {
                return None;
            }
            _ => format!("box {}  call void Show(object)", self.spell(result)),
        };
        Some((
            format!("{choosing}{loading}{}\n{show_result}\n{showing}ret\n", self.instruction()),
            combinations,
        ))
    }

    fn instruction(&self) -> String {
        let universe = self.universe;
        let (info, signature) = (universe.method(self.method), universe.signature(self.open));
        let name = universe.method_name(self.method);
        let verb = match name {
            ".ctor" => "newobj instance",
            _ if info.is_static() => "call",
            _ if universe.is_value_type(info.owner) => "call instance",
            _ => "callvirt instance",
        };
        let list =
            |types: &[Type]| types.iter().map(|&ty| self.spell(ty)).collect::<Vec<_>>().join(", ");
        let generic = if info.arguments.is_empty() {
            String::new()
        } else {
            format!("<{}>", list(&info.arguments))
        };
        let (returns, owner) = (self.spell(signature.returns), self.spell(info.owner));
        format!("{verb} {returns} {owner}::{name}{generic}({})", list(&signature.parameters))
    }

    fn spell(&self, ty: Type) -> String {
        match *self.universe.kind(ty) {
            TypeKind::Vector(element) => self.spell(element) + "[]",
            TypeKind::ByRef(target) => self.spell(target) + "&",
            TypeKind::Named { .. } => {
                let (namespace, name) = name_of(self.universe, ty);
                let kind = if self.universe.is_value_type(ty) { "valuetype" } else { "class" };
                format!("{kind} [{}]{namespace}.{name}", ilkit_corelib::home_of(namespace, name))
            }
            _ => self.universe.type_name(ty),
        }
    }
}

/// Code that stores in a local the sample that the combination, less its lower digits, picks.
fn choice(local: usize, samples: &[String], lower: usize) -> String {
    let labels: Vec<String> =
        (0..samples.len()).map(|index| format!("pick{local}_{index}")).collect();
    let arms = labels
        .iter()
        .zip(samples)
        .map(|(label, code)| format!("{label}: {code}  stloc v{local}  br picked{local}\n"));
    let (count, arms) = (samples.len(), arms.collect::<String>());
    format!(
        "ldarg.0  ldc.i4 {lower}  div  ldc.i4 {count}  rem  switch ({})\n{arms}picked{local}:\n",
        labels.join(", ")
    )
}

/// Shows one call for each method and kind of exception that differ.
fn compare(ours: &str, theirs: &str) -> Result<()> {
    let [ours, theirs] =
        [ours, theirs].map(|text| text.split_terminator("¶\n").collect::<Vec<_>>());
    ensure!(ours.len() == theirs.len(), "the two runs made different calls");
    let mut shown = HashSet::new();
    for (ours, theirs) in ours.iter().zip(&theirs).filter(|(ours, theirs)| ours != theirs) {
        let method = theirs.split(")>").next();
        let exception = theirs.rsplit_once("Exception: ").and_then(|(_, message)| message.get(..8));
        if shown.insert((method, exception)) {
            println!("ours:   {ours}\n.NET's: {theirs}");
        }
    }
    ensure!(shown.is_empty(), "the library differs from .NET's");
    println!("all {} calls agree", theirs.len());
    Ok(())
}
