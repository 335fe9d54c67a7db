//! Finds the `impl` that some types select, and solves what inference has had to put off.

use ilkit_diagnostic::{Diagnostic, Span};

use super::bounds::bounds;
use super::declarations::syntax::Shape;
use super::declarations::{DeclarationId, Kind};
use super::goals::{Goal, Goals};
use super::program::{Env, Program};
use super::typed::Callee;
use super::types::{Class, Head, Ty};
use crate::Result;
use crate::model::BinaryOp;

/// Goals that lead to more goals this many times over are taken never to end.
const MOST_ROUNDS: usize = 1000;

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
            let ready = goals.take_ready(&self.inference);
            if ready.is_empty() {
                goals.span = span;
                return Ok(());
            }
            for (goal, span) in ready {
                goals.span = span;
                if !self.try_goal(&goal, goals)? {
                    goals.put_off(goal, span, &self.inference);
                }
            }
        }
        Err(Diagnostic::error("the bounds here depend on each other without end")
            .at(goals.span)
            .into())
    }

    /// Makes one guess that Rust would make, where nothing more will be learnt. False if none is left.
    pub(super) fn guess(&mut self, goals: &mut Goals) -> Result<bool> {
        let mark = self.inference.mark();
        for (goal, _) in goals.pending() {
            match goal {
                Goal::Returns { .. } => {
                    let unknowns = goal.unknowns(&self.inference);
                    unknowns.into_iter().for_each(|it| self.inference.apply_default(it));
                }
                Goal::Operator { left, right, operator, .. } if !operator.is_shift() => {
                    _ = self.inference.unify(left, right)
                }
                _ => {}
            }
            if self.inference.mark() > mark {
                break;
            }
        }
        let has_guessed = self.inference.mark() > mark;
        self.solve(goals).map(|()| has_guessed)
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
                if !goal.unknowns(&self.inference).is_empty() {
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
        if self.dispatches(&types[0], interface, goals.span)? {
            self.implement_dynamically(interface, types, associated, goals.span)?;
            return Ok(true);
        }
        let wanted = if self.inference.unknowns(types).is_empty() { 1 } else { 2 };
        let candidates = self.candidates(interface, types, wanted, goals.span)?;
        if candidates.len() > 1 {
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
            let subject = self.show(&types[0]);
            let name = &self.declarations[interface].name;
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

    /// The first `wanted` of the `impl`s of `interface` that `types` may turn out to select.
    fn candidates(
        &mut self,
        interface: DeclarationId,
        types: &[Ty],
        wanted: usize,
        span: Span,
    ) -> Result<Vec<DeclarationId>> {
        let subject = self.inference.shallow(&types[0]);
        let argument = types.get(1).and_then(|ty| self.inference.shallow(ty).head());
        let mut candidates = Vec::new();
        for implementation in self.declarations.implementations(interface, &subject, argument)? {
            if candidates.len() == wanted {
                break;
            }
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
        let class = self.inference.class(&types[0]);
        let head = self.inference.shallow(&types[0]).head();
        let is =
            |wanted: Class| class == Some(wanted) || head.is_some_and(|head| wanted.admits(head));
        let declaration = &self.declarations[interface];
        Ok(match declaration.span.map_or(&*declaration.name, |_| "") {
            _ if class == Some(Class::Any) => true,
            "Copy" | "Eq" | "Send" | "Sync" => true,
            "Sized" => !matches!(head, Some(Head::Dyn(_) | Head::Slice | Head::Str)),
            // The library's names for the kinds of primitive.
            "Integer" => is(Class::Integer),
            "Word" => {
                is(Class::Integer) && !matches!(head, Some(Head::Integer(it)) if it.is_wide())
            }
            "Float" => is(Class::Float),
            "Number" => is(Class::Integer) || is(Class::Float),
            "Function" => matches!(head, Some(Head::Closure(_) | Head::Callable)),
            "Scalar" => self.inference.is_scalar(&types[0]),
            _ => {
                self.dispatches(&types[0], interface, span)?
                    || !self.candidates(interface, types, 1, span)?.is_empty()
            }
        })
    }

    /// The function that really runs. Every type of `callee` is known by now.
    pub(super) fn select(&mut self, callee: &Callee, span: Span) -> Result<Callee> {
        let parameters = callee.parameters.iter().map(|ty| self.inference.deep(ty)).collect();
        let mut declaration = callee.declaration;
        let mut generics = callee.generics.to_vec();
        if let Some(interface) = self.declarations[declaration]
            .owner
            .filter(|&it| self.declarations[it].kind == Kind::Trait)
            && !self.dispatches(&generics[0], interface, span)?
        {
            let (types, own) =
                callee.generics.split_at(self.declarations.syntax(declaration)?.inherited);
            let implementation = self.candidates(interface, types, 1, span)?.first().copied();
            let mut goals = Goals::new(span);
            let env = self.commit(interface, implementation, types, &mut goals)?;
            self.solve(&mut goals)?;
            if let Some(member) =
                self.declarations.member(env.declaration, &self.declarations[declaration].name)
            {
                (declaration, generics) = (member, env.types.iter().chain(own).cloned().collect());
                self.check_against_trait(member, &generics, callee, span)?;
            }
        }
        Ok(Callee {
            declaration,
            generics: generics.iter().map(|ty| self.inference.deep(ty)).collect(),
            parameters,
        })
    }

    /// Callers go by the trait's signature, so a user's `member` must have the same.
    fn check_against_trait(
        &mut self,
        member: DeclarationId,
        generics: &[Ty],
        declared: &Callee,
        span: Span,
    ) -> Result<()> {
        let Some(place) = self.declarations[member].span else { return Ok(()) };
        let mut goals = Goals::new(span);
        let env = self.env(declared.declaration, declared.generics.iter().cloned(), span)?;
        let (_, expected) = self.signature(&env, &mut goals)?;
        let env = self.env(member, generics.iter().cloned(), span)?;
        let (parameters, output) = self.signature(&env, &mut goals)?;
        self.solve(&mut goals)?;
        let is_alike = self.declarations[member].kind
            == self.declarations[declared.declaration].kind
            && parameters.len() == declared.parameters.len();
        if !is_alike {
            let name = &self.declarations[member].name;
            return Err(env.error(format!("`{name}` is not as its trait declares it")).into());
        }
        self.unify(&expected, &output, place)
    }
}
