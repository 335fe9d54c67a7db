//! One method on its way to C#, with the lambdas, local functions and iterators inside it.

use ilkit_metadata::Token;
use ilkit_types::{Method, Type};
use rustc_hash::FxHashMap;

use crate::context::{Context, Passing};
use crate::ir::*;
use crate::lift::lift;
use crate::tree::closures;
use crate::tree::local_functions::LocalFunction;
use crate::{Failure, Result, finish, graph, tree};

/// How many functions one method may hold, and how deeply they may nest.
const MOST_FUNCTIONS: usize = 10_000;
const DEEPEST_FUNCTION: usize = 100;
/// Where two paths meet, their common base can be a type far longer than any that the IL names.
const LARGEST_TYPE: u32 = 10_000;

pub(crate) struct Unit<'u> {
    pub(crate) cx: &'u Context<'u>,
    pub(crate) method: Method,
    pub(crate) variables: Variables,
    /// Whether to leave closures, iterators and anonymous types as the classes that they are.
    pub(crate) is_plain: bool,
    /// The methods and types whose code has become part of this method.
    pub(crate) absorbed: Vec<Token>,
    pub(crate) local_functions: FxHashMap<Method, LocalFunction>,
    /// Whether it has tail calls that may recur, and are plain calls in C#.
    pub(crate) keeps_frames: bool,
    /// If wanted: the method after each pass.
    pub(crate) steps: Option<Vec<Step>>,
    labels: u32,
    functions: usize,
    depth: usize,
}

/// The body of the method after one pass.
pub(crate) struct Step {
    pub(crate) pass: &'static str,
    pub(crate) body: Vec<Stmt>,
    pub(crate) variables: Variables,
}

impl<'u> Unit<'u> {
    pub(crate) fn new(cx: &'u Context<'u>, method: Method, is_plain: bool) -> Self {
        Self {
            cx,
            method,
            variables: Variables::default(),
            is_plain,
            absorbed: Vec::new(),
            local_functions: FxHashMap::default(),
            keeps_frames: false,
            steps: None,
            labels: 0,
            functions: 0,
            depth: 0,
        }
    }

    /// The method, ready to print.
    pub(crate) fn decompile(&mut self) -> Result<Function> {
        let mut function = self.function(self.method, Vec::new())?;
        let size = |var| self.cx.written_size(self.variables[var].ty);
        if self.variables.ids().any(|var| size(var) > LARGEST_TYPE) {
            return Err(Failure::new(format!("it needs a type of more than {LARGEST_TYPE} parts")));
        }
        tree::improve(self, &mut function)?;
        finish::finish(self.cx, &mut self.variables, &mut function)?;
        Ok(function)
    }

    /// A method as statements. Each argument that has a binding stands for that, and is no parameter.
    pub(crate) fn function(
        &mut self,
        method: Method,
        bindings: Vec<Option<Expr>>,
    ) -> Result<Function> {
        (self.functions, self.depth) = (self.functions + 1, self.depth + 1);
        if self.functions > MOST_FUNCTIONS || self.depth > DEEPEST_FUNCTION {
            return Err(Failure::new("it has too many functions inside it"));
        }
        let first_own = self.variables.len();
        let (arguments, parameters) = self.declare_arguments(method, bindings);
        let mut result = self.cx.signature(method).returns;
        let mut graph = lift(self, method, &arguments)?;
        self.after_graph_pass("lift", &graph);
        graph::simplify(self, &mut graph, result, first_own);
        let iterator = if self.is_plain { None } else { graph::as_iterator(self, &graph) };
        let end = if iterator.is_some() { Kind::YieldBreak } else { Kind::Return };
        if let Some(iterator) = iterator {
            (graph, result) = iterator;
            self.after_graph_pass("find iterator", &graph);
            graph::simplify(self, &mut graph, Type::VOID, first_own);
        }
        let mut body = tree::structure(self, graph, end, first_own)?;
        self.after_tree_pass("structure", &body);
        if !self.is_plain {
            closures::expand(self, &mut body, first_own)?;
        }
        self.depth -= 1;
        Ok(Function { method, parameters, result, body })
    }

    pub(crate) fn declare_arguments(
        &mut self,
        method: Method,
        bindings: Vec<Option<Expr>>,
    ) -> (Vec<Expr>, Vec<Var>) {
        let cx = self.cx;
        let receivers = usize::from(cx.signature(method).has_this);
        let (mut bindings, mut parameters) = (bindings.into_iter(), Vec::new());
        let mut argument = |(index, ty): (usize, Type)| {
            if let Some(binding) = bindings.next().flatten() {
                return binding;
            }
            let Some(index) = index.checked_sub(receivers) else {
                let this = self.variables.add(Origin::This, ty);
                self.variables[this].is_read_only = cx.referent(ty).is_some_and(|owner| {
                    cx.keeps_receiver(owner, method)
                        && !cx.is_named(method, ".ctor")
                        && !cx.is_init_accessor(method)
                });
                return self.variables.load(this);
            };
            let var = *parameters.push_mut(self.variables.add(Origin::Parameter, ty));
            self.variables[var].name =
                cx.parameter_name(method, index).filter(|it| !it.is_empty()).map(str::to_owned);
            let passing = cx.passing(method, index);
            self.variables[var].is_out = passing == Passing::Out;
            self.variables[var].is_read_only =
                matches!(passing, Passing::In | Passing::RefReadonly);
            self.variables.load(var)
        };
        let arguments =
            cx.argument_types(method).into_iter().enumerate().map(&mut argument).collect();
        (arguments, parameters)
    }

    pub(crate) fn new_label(&mut self) -> Label {
        self.labels += 1;
        Label(self.labels)
    }

    pub(crate) fn absorb_type(&mut self, ty: Type) {
        let definition = self.cx.definition_of(ty).map(|it| self.cx.definition(it));
        self.absorbed.extend(
            definition.filter(|it| it.module == self.cx.module).map(|it| Token::from(it.id)),
        );
    }

    pub(crate) fn absorb_method(&mut self, method: Method) {
        self.absorbed.extend(self.cx.own_row(method).map(Token::from));
    }

    pub(crate) fn after_graph_pass(&mut self, pass: &'static str, graph: &Graph) {
        if self.steps.is_some() && self.depth <= 1 {
            let body = tree::flatten(self, graph);
            self.after_tree_pass(pass, &body);
        }
    }

    pub(crate) fn after_tree_pass(&mut self, pass: &'static str, body: &[Stmt]) {
        if let Some(steps) = self.steps.as_mut().filter(|_| self.depth <= 1) {
            steps.push(Step { pass, body: body.to_vec(), variables: self.variables.clone() });
        }
    }
}
