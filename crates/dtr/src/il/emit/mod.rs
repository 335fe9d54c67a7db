//! Writes checked functions as IL text, and with them every type and function that they use.

mod arithmetic;
mod calls;
mod captures;
mod casts;
mod control;
mod dispatch;
mod layout;
mod method;
mod places;
mod slots;
mod values;

use std::collections::VecDeque;
use std::fmt::Write;
use std::rc::Rc;

use ilkit_diagnostic::{Sources, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use super::program::Program;
use super::typed::{Body, Callee};
use super::types::{Head, Ty};
use crate::Result;
use crate::traced::Traced;
use captures::Captures;
use dispatch::{Dispatcher, Erasures};
use layout::Layout;
use method::MethodWriter;

/// The entry point, and the methods that report a panic. Each stands after a blank line, and
/// before those that it calls.
const RUNTIME: &str = include_str!("../../../support/runtime.il");

/// Longer names are cut short. The types of chained iterators have very long ones.
const LONGEST_NAME: usize = 100;

pub(super) fn program(
    program: Program,
    main: &Callee,
    sources: &Sources,
    span: Span,
) -> Result<Traced> {
    let mut emitter = Emitter {
        program,
        sources,
        layouts: FxHashMap::default(),
        layout_depth: 0,
        class_names: FxHashMap::default(),
        on_heap: Vec::new(),
        methods: FxHashMap::default(),
        globals: FxHashMap::default(),
        texts: FxHashMap::default(),
        captures: FxHashMap::default(),
        queue: VecDeque::new(),
        dormant: Vec::new(),
        dispatchers: Vec::new(),
        erasures: FxHashMap::default(),
        names: reserved_names(),
        types: String::new(),
        fields: String::new(),
        code: Traced::default(),
    };
    let start = MethodWriter::start(&mut emitter, main, span)?;
    loop {
        while let Some(job) = emitter.queue.pop_front() {
            MethodWriter::write(&mut emitter, &job)?;
        }
        if emitter.program.has_format_options && !emitter.dormant.is_empty() {
            emitter.wake(span)?;
        } else if emitter.write_dispatchers()? {
            emitter.write_dormant();
            emitter.check_heap()?;
            return Ok(emitter.finish(&start, sources.name(span.file)));
        }
    }
}

/// The methods and classes of the runtime, each with its name.
fn runtime_parts(runtime: &str) -> impl Iterator<Item = (&str, &str)> {
    let parts = runtime.split("\n\n").skip(1);
    parts.map(|part| (part.split('\'').nth(1).unwrap_or_default(), part))
}

/// Those that a function or a type of the program must not take.
fn reserved_names() -> FxHashSet<String> {
    let runtime = RUNTIME.replace("\r\n", "\n");
    let names = runtime_parts(&runtime).map(|(name, _)| name);
    names.chain(["Statics", "site"]).map(str::to_owned).collect()
}

/// What a method is made from.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Source {
    Function(Callee),
    Closure(usize),
    /// The call of a value of this [`Head::Callable`] type.
    Callable(Ty),
}

/// A method, as its callers see it.
struct Method {
    /// As `call` takes it.
    reference: String,
    has_output: bool,
    is_users: bool,
}

/// A method that has been named but not yet written.
struct Job {
    /// Its output and its name.
    header: String,
    code: Code,
}

enum Code {
    Function(Rc<Body>),
    Closure(usize),
}

struct Emitter<'a> {
    program: Program,
    sources: &'a Sources,
    /// None while it is being worked out.
    layouts: FxHashMap<Ty, Option<Rc<Layout>>>,
    /// How many are being worked out, each for the last.
    layout_depth: usize,
    class_names: FxHashMap<Ty, String>,
    /// The types that have been put on the heap, and not yet checked.
    on_heap: Vec<(Ty, Span)>,
    methods: FxHashMap<Source, Rc<Method>>,
    /// For each constant or static, the field that holds it and the one that says whether it does.
    globals: FxHashMap<Callee, [String; 2]>,
    /// For each string literal, the field that holds its bytes.
    texts: FxHashMap<String, String>,
    captures: FxHashMap<usize, Rc<Captures>>,
    queue: VecDeque<Job>,
    /// The `#[needs_format_options]` functions that have been named, with their headers.
    dormant: Vec<(Callee, String)>,
    dispatchers: Vec<Rc<Dispatcher>>,
    /// For each type of `dyn` or function pointer, those that are made into it.
    erasures: FxHashMap<Ty, Erasures>,
    names: FxHashSet<String>,
    types: String,
    /// The static ones.
    fields: String,
    code: Traced,
}

impl Emitter<'_> {
    /// A quoted name like `wanted` that nothing else has.
    fn unique_name(&mut self, wanted: &str) -> String {
        // A `;` would be taken for the end of an instruction.
        let mut name = wanted[..wanted.floor_char_boundary(LONGEST_NAME)].replace(';', ",");
        if self.names.contains(&name) {
            let _ = write!(name, "#{}", self.names.len());
        }
        self.names.insert(name.clone());
        format!("'{name}'")
    }

    /// Adds a static field, and returns it as `ldsfld` takes it.
    fn static_field(&mut self, ty: &str, name: &str) -> String {
        let name = self.unique_name(name);
        let _ = writeln!(self.fields, "  .field public static {ty} {name}");
        format!("{ty} Statics::{name}")
    }

    /// `callee` has been selected.
    fn function(&mut self, callee: Callee, span: Span) -> Result<Rc<Method>> {
        let source = Source::Function(callee.clone());
        if let Some(known) = self.methods.get(&source) {
            return Ok(known.clone());
        }
        if self.program.is_dispatched(&callee, span)? {
            return self.member_dispatcher(callee, span);
        }
        let declaration = &self.program.declarations[callee.declaration];
        let name = match declaration.owner {
            Some(_) => format!("{}::{}", self.program.show(&callee.generics[0]), declaration.name),
            None => declaration.name.to_string(),
        };
        let syntax = self.program.declarations.syntax(callee.declaration)?;
        if syntax.function().is_some_and(|function| function.needs_format_options) {
            let (header, method) =
                self.declare(source, &name, &callee.parameters, &Ty::unit(), false, span)?;
            self.dormant.push((callee, header));
            return Ok(method);
        }
        let body = self.program.body(&callee, span)?;
        self.add_method(source, &name, &callee.parameters, Code::Function(body), span)
    }

    fn wake(&mut self, span: Span) -> Result<()> {
        for (callee, header) in std::mem::take(&mut self.dormant) {
            let code = Code::Function(self.program.body(&callee, span)?);
            self.queue.push_back(Job { header, code });
        }
        Ok(())
    }

    /// No call reaches them, so they are left empty.
    fn write_dormant(&mut self) {
        for (callee, _) in std::mem::take(&mut self.dormant) {
            let reference = &self.methods[&Source::Function(callee)].reference;
            let _ = writeln!(self.code, ".method static {reference} {{\n    ret\n}}\n");
        }
    }

    fn closure(&mut self, number: usize, span: Span) -> Result<Rc<Method>> {
        if let Some(known) = self.methods.get(&Source::Closure(number)) {
            return Ok(known.clone());
        }
        let (parameters, _) = self
            .program
            .call_signature(&Head::Closure(number).ty())
            .unwrap_or_else(|| (Vec::new(), Ty::unit()));
        let parameters: Vec<Ty> =
            [self.captures(number).receiver(number)].into_iter().chain(parameters).collect();
        self.add_method(
            Source::Closure(number),
            &format!("closure#{number}::call"),
            &parameters,
            Code::Closure(number),
            span,
        )
    }

    fn add_method(
        &mut self,
        source: Source,
        name: &str,
        parameters: &[Ty],
        code: Code,
        span: Span,
    ) -> Result<Rc<Method>> {
        let (output, is_users) = match &code {
            Code::Function(body) => (body.output.clone(), body.is_users),
            Code::Closure(number) => (self.program.closures[*number].body.output.clone(), true),
        };
        let (header, method) = self.declare(source, name, parameters, &output, is_users, span)?;
        self.queue.push_back(Job { header, code });
        Ok(method)
    }

    /// Names a method, and returns its header too.
    fn declare(
        &mut self,
        source: Source,
        name: &str,
        parameters: &[Ty],
        output: &Ty,
        is_users: bool,
        span: Span,
    ) -> Result<(String, Rc<Method>)> {
        let has_output = !layout::is_void(output);
        let returned =
            if has_output { self.layout(output, span)?.il.clone() } else { "void".to_owned() };
        let header = format!("{returned} {}", self.unique_name(name));
        let parameters: Vec<String> = parameters
            .iter()
            .map(|ty| Ok(self.layout(ty, span)?.il.clone()))
            .collect::<Result<_>>()?;
        let method = Rc::new(Method {
            reference: format!("{header}({})", parameters.join(", ")),
            has_output,
            is_users,
        });
        self.methods.insert(source, method.clone());
        Ok((header, method))
    }

    /// `start` is the instructions that run `main`.
    fn finish(self, start: &str, file_name: &str) -> Traced {
        let runtime = RUNTIME
            .replace("\r\n", "\n")
            .replace("{start}", start.trim())
            .replace("{file}", &method::quoted(file_name));
        let (heading, _) = runtime.split_once("\n\n").unwrap_or_default();
        let mut out = Traced::from(format!("{heading}\n\n"));
        out.append(&self.code);
        for (name, part) in runtime_parts(&runtime) {
            if part.contains(".entrypoint") || out.text.contains(name) || self.types.contains(name)
            {
                out.text.extend([part.trim_end(), "\n\n"]);
            }
        }
        let _ = write!(
            out,
            "{}.class abstract sealed Statics {{\n  .field public static int64 site\n{}}}\n",
            self.types, self.fields
        );
        out
    }
}
