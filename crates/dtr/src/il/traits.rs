//! Finds the `impl` that some types select, and solves what inference has had to put off.

use ilkit_diagnostic::{Diagnostic, Span};
use rustc_hash::FxHashMap;

use super::bounds::bounds;
use super::declarations::syntax::Shape;
use super::declarations::{DeclarationId, Kind};
use super::program::{Env, Program};
use super::typed::Callee;
use super::types::{Class, Head, Ty};
use crate::Result;
use crate::model::BinaryOp;

/// Goals that lead to more goals this many times over are taken never to end.
const MOST_ROUNDS: usize = 1000;

/// Something that must hold, and may tell what unknown types are.
#[derive(Clone, Debug)]
pub(super) enum Goal {
    /// `types` are `Self` and the trait's arguments. An associated type may be asked for.
    Implements { interface: DeclarationId, types: Vec<Ty>, associated: Option<(String, Ty)> },
    /// `signature` is a [`Head::Callable`].
    Callable { callee: Ty, signature: Ty },
    /// With no output, it is `left op= right`.
    Operator { operator: BinaryOp, left: Ty, right: Ty, output: Option<Ty> },
    /// `output` has an `impl Trait` in it, which the callee's body settles.
    Returns { callee: Callee, output: Ty },
}

impl Goal {
    /// The types that must be known for it to make progress.
    fn inputs(&self) -> Vec<&Ty> {
        match self {
            Self::Implements { types, .. } => types.iter().collect(),
            Self::Callable { callee, .. } => vec![callee],
            Self::Operator { left, right, .. } => vec![left, right],
            Self::Returns { callee, .. } => {
                callee.generics.iter().chain(callee.parameters.iter()).collect()
            }
        }
    }
}

struct Pending {
    goal: Goal,
    span: Span,
    /// It is not tried again until one of these is settled. None before the first try.
    awaited: Option<Vec<u32>>,
}

/// The goals of one function.
pub(super) struct Goals {
    pending: Vec<Pending>,
    /// The unknown that stands for each associated type that has been asked for.
    projections: FxHashMap<(DeclarationId, Vec<Ty>, String), Ty>,
    /// What new goals are blamed on.
    pub(super) span: Span,
}

impl Goals {
    pub(super) fn new(span: Span) -> Self {
        Self { pending: Vec::new(), projections: FxHashMap::default(), span }
    }

    pub(super) fn add(&mut self, goal: Goal) {
        self.pending.push(Pending { goal, span: self.span, awaited: None });
    }

    pub(super) fn pending(&self) -> impl Iterator<Item = (&Goal, Span)> {
        self.pending.iter().map(|pending| (&pending.goal, pending.span))
    }
}

impl Program {
    /// The type that will be found to be `<types[0] as interface<..>>::name`.
    pub(super) fn project(
        &mut self,
        interface: DeclarationId,
        types: Vec<Ty>,
        name: &str,
        goals: &mut Goals,
    ) -> Ty {
        let key =
            (interface, types.iter().map(|ty| self.inference.deep(ty)).collect(), name.to_owned());
        if let Some(known) = goals.projections.get(&key) {
            return known.clone();
        }
        let result = self.fresh();
        goals.projections.insert(key, result.clone());
        goals.add(Goal::Implements {
            interface,
            types,
            associated: Some((name.to_owned(), result.clone())),
        });
        result
    }

    /// Solves all that can be solved as yet.
    pub(super) fn solve(&mut self, goals: &mut Goals) -> Result<()> {
        let span = goals.span;
        for _ in 0..MOST_ROUNDS {
            let is_ready = |pending: &Pending| {
                pending
                    .awaited
                    .as_ref()
                    .is_none_or(|it| it.iter().any(|&it| self.inference.is_settled(it)))
            };
            let ready: Vec<Pending> =
                goals.pending.extract_if(.., |pending| is_ready(pending)).collect();
            if ready.is_empty() {
                goals.span = span;
                return Ok(());
            }
            for mut pending in ready {
                goals.span = pending.span;
                if !self.try_goal(&pending.goal, goals)? {
                    pending.awaited = Some(self.unknowns(pending.goal.inputs()));
                    goals.pending.push(pending);
                }
            }
        }
        Err(Diagnostic::error("the bounds here depend on each other without end")
            .at(goals.span)
            .into())
    }

    fn unknowns<'a>(&self, types: impl IntoIterator<Item = &'a Ty>) -> Vec<u32> {
        let mut unknowns = Vec::new();
        types.into_iter().for_each(|ty| self.inference.collect_unknowns(ty, &mut unknowns));
        unknowns
    }

    /// Makes one guess that Rust would make, where nothing more will be learnt. False if none is left.
    pub(super) fn guess(&mut self, goals: &mut Goals) -> Result<bool> {
        let mark = self.inference.mark();
        for Pending { goal, .. } in &goals.pending {
            match goal {
                Goal::Returns { .. } => self
                    .unknowns(goal.inputs())
                    .into_iter()
                    .for_each(|it| self.inference.apply_default(it)),
                Goal::Operator { left, right, operator, .. } if !operator.is_shift() => {
                    _ = self.inference.unify(left, right)
                }
                _ => {}
            }
            if self.inference.mark() > mark {
                return self.solve(goals).map(|()| true);
            }
        }
        Ok(false)
    }

    /// Whether the goal has been met, or replaced by others.
    fn try_goal(&mut self, goal: &Goal, goals: &mut Goals) -> Result<bool> {
        match goal {
            Goal::Implements { interface, types, associated } => {
                self.try_trait(*interface, types, associated.as_ref(), goals)
            }
            Goal::Callable { callee, signature } => self.try_call(callee, signature, goals.span),
            Goal::Operator { operator, left, right, output } => {
                self.try_operator(*operator, [left, right], output.as_ref(), goals)
            }
            Goal::Returns { callee, output } => {
                if !self.unknowns(goal.inputs()).is_empty() {
                    return Ok(false);
                }
                let (callee, span) = (self.select(callee, goals.span)?, goals.span);
                let body = self.nested(span, |this| this.body(&callee, span))?;
                self.unify(output, &body.output, span).map(|()| true)
            }
        }
    }

    fn try_trait(
        &mut self,
        interface: DeclarationId,
        types: &[Ty],
        associated: Option<&(String, Ty)>,
        goals: &mut Goals,
    ) -> Result<bool> {
        if self.inference.class(&types[0]) == Some(Class::Any) {
            return Ok(false);
        }
        let candidates = self.candidates(interface, types, goals.span)?;
        if candidates.len() > 1 && !self.unknowns(types).is_empty() {
            return Ok(false);
        }
        let env = self.commit(interface, candidates.first().copied(), types, goals)?;
        if let Some((name, expected)) = associated {
            let alias = self.declarations.member(env.declaration, name);
            let alias =
                alias.ok_or_else(|| env.error(format!("this `impl` does not define `{name}`")))?;
            let env = self.env(alias, env.types.iter().cloned(), goals.span)?;
            let found = self.aliased(&env, goals)?;
            self.unify(expected, &found, goals.span)?;
        }
        Ok(true)
    }

    /// Makes `types` those of `implementation`, or says that there is none.
    fn commit(
        &mut self,
        interface: DeclarationId,
        implementation: Option<DeclarationId>,
        types: &[Ty],
        goals: &mut Goals,
    ) -> Result<Env> {
        let Some(env) = implementation
            .map(|it| self.match_header(it, Some(interface), types, goals))
            .transpose()?
            .flatten()
        else {
            let arguments: Vec<String> = types[1..].iter().map(|ty| self.show(ty)).collect();
            let arguments = if arguments.is_empty() {
                String::new()
            } else {
                format!("<{}>", arguments.join(", "))
            };
            let (subject, name) = (self.show(&types[0]), &self.declarations[interface].name);
            return Err(Diagnostic::error(format!(
                "no `impl {name}{arguments} for {subject}` is known"
            ))
            .at(goals.span)
            .into());
        };
        self.require_bounds(&env, goals)?;
        Ok(env)
    }

    fn try_call(&mut self, callee: &Ty, signature: &Ty, span: Span) -> Result<bool> {
        let callee = self.inference.shallow(callee);
        match (self.call_signature(&callee), callee.arguments()) {
            _ if callee.head().is_none() => Ok(false),
            (Some((parameters, output)), _) => self
                .unify(signature, &Head::Callable.of(parameters.into_iter().chain([output])), span)
                .map(|()| true),
            (_, [inner]) if callee.referent().is_some() || self.is_owner(&callee) => {
                self.try_call(inner, signature, span)
            }
            _ => Err(Diagnostic::error(format!(
                "expected a function, found `{}`",
                self.show(&callee)
            ))
            .at(span)
            .into()),
        }
    }

    /// Whether it is a `Box` or an `Rc`.
    pub(super) fn is_owner(&self, ty: &Ty) -> bool {
        ["Box", "Rc"]
            .into_iter()
            .any(|name| ty.is(Head::Declared(self.declarations.standard(name))))
    }

    /// Whether `subject` is `dyn`, and has the trait `interface` through the value that it holds.
    pub(super) fn dispatches(
        &mut self,
        subject: &Ty,
        interface: DeclarationId,
        span: Span,
    ) -> Result<bool> {
        match self.inference.shallow(subject).head() {
            Some(Head::Dyn(own)) => self.extends(own, interface, span),
            _ => Ok(false),
        }
    }

    /// `ty` without any `&` around it.
    pub(super) fn unshared(&self, ty: &Ty) -> Ty {
        match self.inference.shallow(ty) {
            Ty::Known(Head::Ref, inner) => self.unshared(&inner[0]),
            ty => ty,
        }
    }

    fn try_operator(
        &mut self,
        operator: BinaryOp,
        operands: [&Ty; 2],
        output: Option<&Ty>,
        goals: &mut Goals,
    ) -> Result<bool> {
        let [left, right] = operands.map(|ty| self.unshared(ty));
        let [is_left_open, is_right_open] =
            [&left, &right].map(|ty| self.inference.class(ty) == Some(Class::Any));
        if is_left_open
            || (self.inference.is_scalar(&left) && is_right_open && !operator.is_comparison())
        {
            return Ok(false);
        }
        if self.inference.is_scalar(&left) && (is_right_open || self.inference.is_scalar(&right)) {
            if !operator.is_shift() {
                self.unify(&left, &right, goals.span)?;
            }
            return output
                .filter(|_| !operator.is_comparison())
                .map_or(Ok(()), |it| self.unify(it, &left, goals.span))
                .map(|()| true);
        }
        let name =
            format!("{}{}", operator.overload().0, if output.is_some() { "" } else { "Assign" });
        let associated = output
            .filter(|_| !operator.is_comparison())
            .map(|ty| ("Output".to_owned(), ty.clone()));
        goals.add(Goal::Implements {
            interface: self.declarations.standard(&name),
            types: operands.map(Ty::clone).into(),
            associated,
        });
        Ok(true)
    }

    /// The `impl`s of `interface` that `types` may turn out to select.
    pub(super) fn candidates(
        &mut self,
        interface: DeclarationId,
        types: &[Ty],
        span: Span,
    ) -> Result<Vec<DeclarationId>> {
        let mut candidates = Vec::new();
        for implementation in
            self.declarations.implementations(interface, &self.inference.shallow(&types[0]))?
        {
            if self.may_select(implementation, Some(interface), types, span)? {
                candidates.push(implementation);
            }
        }
        Ok(candidates)
    }

    pub(super) fn may_select(
        &mut self,
        implementation: DeclarationId,
        interface: Option<DeclarationId>,
        types: &[Ty],
        span: Span,
    ) -> Result<bool> {
        let (mark, mut scratch) = (self.inference.mark(), Goals::new(span));
        let env = self.match_header(implementation, interface, types, &mut scratch)?;
        let may_select =
            env.map_or(Ok(false), |env| self.may_meet_bounds(&env, types, &mut scratch))?;
        self.inference.roll_back(mark);
        Ok(may_select)
    }

    /// Unifies `types` with the header of an `impl`, and gives the types of its parameters.
    pub(super) fn match_header(
        &mut self,
        implementation: DeclarationId,
        interface: Option<DeclarationId>,
        types: &[Ty],
        goals: &mut Goals,
    ) -> Result<Option<Env>> {
        let env = self.env(implementation, [types[0].clone()], goals.span)?;
        let Shape::Impl { interface: path, subject } = &env.syntax.shape else { return Ok(None) };
        let subject = self.lower(subject, &env, goals)?;
        if !self.inference.unify(&subject, &types[0]) {
            return Ok(None);
        }
        let named =
            path.as_ref().map(|path| self.named_trait(&subject, path, &env, goals)).transpose()?;
        let (found, arguments) = named.unzip();
        let mut pairs = arguments.iter().flatten().zip(types).skip(1);
        Ok((found == interface && pairs.all(|(a, b)| self.inference.unify(a, b))).then_some(env))
    }

    /// Tests the bounds that tell blanket `impl`s apart: those on `types`, or on what they point to.
    fn may_meet_bounds(&mut self, env: &Env, types: &[Ty], goals: &mut Goals) -> Result<bool> {
        for bound in bounds(&env.syntax.generics) {
            let subject = self.subject(&bound, env, goals)?;
            let subject = self.inference.deep(&subject);
            let is_subject = |ty: Ty| ty == subject || ty.referent() == Some(&subject);
            if types.iter().map(|ty| self.inference.deep(ty)).any(is_subject)
                && let Some((interface, types)) =
                    self.bound_trait(&subject, bound.bound, env, goals)?
                && !self
                    .nested(goals.span, |this| this.may_implement(interface, &types, goals.span))?
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub(super) fn may_implement(
        &mut self,
        interface: DeclarationId,
        types: &[Ty],
        span: Span,
    ) -> Result<bool> {
        let (class, head) =
            (self.inference.class(&types[0]), self.inference.shallow(&types[0]).head());
        let is =
            |wanted: Class| class == Some(wanted) || head.is_some_and(|head| wanted.admits(head));
        let declaration = &self.declarations[interface];
        Ok(match declaration.span.map_or(&*declaration.name, |_| "") {
            _ if class == Some(Class::Any) => true,
            "Copy" | "Eq" | "Send" | "Sized" | "Sync" => true,
            // The library's names for the kinds of primitive.
            "Integer" => is(Class::Integer),
            "Word" => {
                is(Class::Integer) && !matches!(head, Some(Head::Integer(it)) if it.is_wide())
            }
            "Float" => is(Class::Float),
            "Number" => is(Class::Integer) || is(Class::Float),
            "Scalar" => self.inference.is_scalar(&types[0]),
            _ => {
                self.dispatches(&types[0], interface, span)?
                    || !self.candidates(interface, types, span)?.is_empty()
            }
        })
    }

    /// The function that really runs. Every type of `callee` is known by now.
    pub(super) fn select(&mut self, callee: &Callee, span: Span) -> Result<Callee> {
        let parameters = callee.parameters.iter().map(|ty| self.inference.deep(ty)).collect();
        let (mut declaration, mut generics) = (callee.declaration, callee.generics.to_vec());
        if let Some(interface) = self.declarations[declaration]
            .owner
            .filter(|&it| self.declarations[it].kind == Kind::Trait)
            && !self.dispatches(&generics[0], interface, span)?
        {
            let (types, own) =
                callee.generics.split_at(self.declarations.syntax(declaration)?.inherited);
            let (implementation, mut goals) =
                (self.candidates(interface, types, span)?.first().copied(), Goals::new(span));
            let env = self.commit(interface, implementation, types, &mut goals)?;
            self.solve(&mut goals)?;
            if let Some(member) =
                self.declarations.member(env.declaration, &self.declarations[declaration].name)
            {
                (declaration, generics) = (member, env.types.iter().chain(own).cloned().collect());
            }
        }
        Ok(Callee {
            declaration,
            generics: generics.iter().map(|ty| self.inference.deep(ty)).collect(),
            parameters,
        })
    }
}
