//! What inference falls back on where nothing more will be learnt.

use ilkit_diagnostic::Span;

use super::Checker;
use crate::Result;
use crate::il::declarations::DeclarationId;
use crate::il::goals::{Goal, Goals};
use crate::il::types::Ty;

/// A trait, with `Self` and its arguments.
pub(super) type Assumption = (DeclarationId, Vec<Ty>);

fn as_generic_trait((goal, _): &(Goal, Span)) -> Option<Assumption> {
    match goal {
        Goal::Implements { interface, types, .. } if types.len() > 1 => {
            Some((*interface, types.clone()))
        }
        _ => None,
    }
}

impl Checker<'_> {
    /// Makes one guess that Rust would make. False if none is left.
    pub(super) fn guess(&mut self) -> Result<bool> {
        if self.origin.is_none() && self.follow_bounds()? {
            return self.solve().map(|()| true);
        }
        self.program.guess(&mut self.goals)
    }

    /// A real type may have a trait for many arguments, but with `T: Into<String>` the function
    /// means just that one.
    fn follow_bounds(&mut self) -> Result<bool> {
        if self.goals.pending().next().is_none() {
            return Ok(false);
        }
        if self.assumptions.is_none() {
            self.assumptions = Some(self.stated_bounds()?);
        }
        let mark = self.program.inference.mark();
        let program = &mut *self.program;
        let [from, into] = ["From", "Into"].map(|name| program.declarations.standard(name));
        for (mut wanted, mut types) in self.goals.pending().filter_map(as_generic_trait) {
            // The one `impl` of `Into` has turned its goals round.
            if wanted == from {
                wanted = into;
                types.reverse();
            }
            let real = |ty: &Ty| program.inference.deep(&program.unshared(ty));
            let mut assumptions = self.assumptions.iter().flatten();
            let stated = assumptions
                .find(|(it, stated)| *it == wanted && real(&stated[0]) == real(&types[0]));
            for (argument, stated) in
                types.iter().zip(stated.into_iter().flat_map(|it| &it.1)).skip(1)
            {
                program.inference.unify(argument, stated);
            }
        }
        Ok(program.inference.mark() > mark)
    }

    /// Those of the function and of its `impl`, that have arguments.
    fn stated_bounds(&mut self) -> Result<Vec<Assumption>> {
        let (env, mut goals) = (&self.env, Goals::new(self.env.span));
        if !self.parameters.is_empty() {
            let (declared, _) = self.program.signature(env, &mut goals)?;
            declared
                .iter()
                .zip(&self.parameters)
                .for_each(|(a, b)| _ = self.program.inference.unify(a, b));
        }
        self.program.require_bounds(env, &mut goals)?;
        if let Some(owner) = self.program.declarations[env.declaration].owner {
            let outer = self.program.env(owner, env.types.iter().cloned(), env.span)?;
            self.program.require_bounds(&outer, &mut goals)?;
        }
        Ok(goals.pending().filter_map(as_generic_trait).collect())
    }
}
