//! Method bodies. They add no rows, so another thread can work on them while the linker adds those.

use ilkit_diagnostic::Sources;
use ilkit_metadata::{Bodies, BodyAddress, Handler, MethodBody, MethodDefId, PdbBuilder, Token};
use rustc_hash::FxHashMap;

use super::classes::Definition;
use super::pdb::add_debug_information;
use crate::Options;
use crate::source_map::BodyPlaces;
use crate::symbols::{PerPiece, SymbolId};
use crate::syntax::{AllCode, Body, Unit};

/// The methods of a module.
#[derive(Clone, Copy)]
pub(super) struct Methods<'a> {
    pub(super) classes: &'a [Definition<'a>],
    pub(super) units: &'a [Unit<'a>],
}

/// All that comes of the bodies.
#[derive(Default)]
pub(super) struct LinkedCode {
    pub(super) bodies: Bodies,
    pub(super) pdb: Option<PdbBuilder>,
    pub(super) places: BodyPlaces,
}

impl<'a> Methods<'a> {
    /// Each row, with the piece that its method is in, and any body.
    fn each(self) -> impl Iterator<Item = (MethodDefId, usize, Option<&'a Body<'a>>)> {
        let methods = self.classes.iter().flat_map(Definition::methods);
        let numbered = (1..).map(MethodDefId).zip(methods);
        numbered.map(|(id, method)| (id, method.name.0.piece(), method.body.as_ref()))
    }

    /// What the bodies refer to, in the order of first use.
    pub(super) fn symbols_used(self) -> Vec<SymbolId> {
        let mut is_used = PerPiece::new(self.units, |symbols| symbols.len(), false);
        let mut used = Vec::new();
        for (_, piece, body) in self.each() {
            let Some(body) = body else { continue };
            let operands = body.references.of(&self.units[piece].code.references);
            let caught = body.clauses.iter().filter_map(|clause| match clause.kind {
                Handler::Catch(token) => Some(SymbolId::of_token(token)),
                _ => None,
            });
            for symbol in operands.iter().map(|operand| operand.1).chain(caught).chain(body.locals)
            {
                if !std::mem::replace(&mut is_used[symbol.0], true) {
                    used.push(symbol);
                }
            }
        }
        used
    }

    /// `tokens` has one for each of [`Self::symbols_used`].
    pub(super) fn link(
        self,
        tokens: &PerPiece<Option<Token>>,
        sources: &Sources,
        options: &Options,
    ) -> LinkedCode {
        let token = |symbol: SymbolId| tokens[symbol.0].expect("the symbol has been resolved");
        let pdb = options.pdb.as_ref().map(|_| PdbBuilder::default());
        let mut linked = LinkedCode { pdb, ..LinkedCode::default() };
        let mut code = Vec::new();
        let mut folded = options.folds_bodies.then(Folded::default);
        for (id, piece, body) in self.each() {
            let all = &self.units[piece].code;
            if let Some(body) = body {
                let body = with_tokens(body, all, token, &mut code);
                let address = match &mut folded {
                    Some(folded) => folded.add(&body, &mut linked.bodies),
                    None => linked.bodies.add(&body),
                };
                linked.bodies.assign(id, address);
            }
            if let Some(pdb) = &mut linked.pdb {
                let locals = body.and_then(|body| body.locals).map(token);
                add_debug_information(pdb, sources, id, body, all, locals);
            }
            linked.places.push(id, piece, body);
        }
        linked
    }
}

/// The body, with tokens in the place of symbols. Its instructions are put in `code`.
fn with_tokens<'c>(
    body: &Body,
    all: &AllCode,
    token: impl Fn(SymbolId) -> Token,
    code: &'c mut Vec<u8>,
) -> MethodBody<'c> {
    code.clear();
    code.extend_from_slice(body.code.of(&all.bytes));
    for &(at, symbol) in body.references.of(&all.references) {
        code[at as usize..][..4].copy_from_slice(&token(symbol).0.to_le_bytes());
    }
    let mut clauses = body.clauses.to_vec();
    for clause in &mut clauses {
        if let Handler::Catch(caught) = &mut clause.kind {
            *caught = token(SymbolId::of_token(*caught));
        }
    }
    let Body { max_stack, init_locals, .. } = *body;
    MethodBody { max_stack, init_locals, locals: body.locals.map(token), code, clauses }
}

/// The bodies that have been added, by their bytes.
#[derive(Default)]
struct Folded(FxHashMap<Vec<u8>, BodyAddress>);

impl Folded {
    fn add(&mut self, body: &MethodBody, bodies: &mut Bodies) -> BodyAddress {
        let mut bytes = Vec::new();
        body.encode(&mut bytes);
        *self.0.entry(bytes).or_insert_with(|| bodies.add(body))
    }
}
