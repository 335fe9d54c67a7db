//! A method's code, and its source lines and local names.

use ilkit_diagnostic::Span;
use ilkit_metadata::{
    ExceptionClause, Handler, MethodBody, MethodDefId, PdbBuilder, Result, SequencePoint,
    Signature, SourceRange, Token, TypeSig, guid_bytes, tables,
};

use super::Emitter;
use super::signatures::Context;
use crate::code::{Code, HandlerKind};
use crate::symbols::MethodDef;

const CSHARP_LANGUAGE: u128 = 0x3F5162F8_07C6_11D3_9053_00C04FA302A1;

impl<'a> Emitter<'_, 'a> {
    pub(super) fn add_body(&mut self, def: &'a MethodDef<'a>, id: MethodDefId) -> Result<()> {
        let Some(code) = self.module.code.get(def) else {
            self.pdb.iter_mut().for_each(|pdb| pdb.add_method(None, &[]));
            return Ok(());
        };
        let context = Context::of_method(def);
        let mut bytes = code.bytes.clone();
        for &(offset, symbol) in &code.tokens {
            let token = self.token(symbol, context)?;
            bytes[offset as usize..][..4].copy_from_slice(&token.0.to_le_bytes());
        }
        let locals = self.add_locals(code, context);
        let body = MethodBody {
            max_stack: code.max_stack,
            init_locals: locals.is_some() || code.has_localloc,
            locals,
            code: &bytes,
            clauses: self.clauses(code, context),
        };
        let address = self.image.bodies.add(&body);
        self.image.bodies.assign(id, address);
        if let Some(mut pdb) = self.pdb.take() {
            self.add_points(&mut pdb, code, locals);
            add_scopes(&mut pdb, code, id);
            self.pdb = Some(pdb);
        }
        Ok(())
    }

    fn add_locals(&mut self, code: &Code<'a>, context: Context<'a>) -> Option<Token> {
        code.locals.first()?;
        let types = code.locals.iter().map(|local| {
            let ty = self.held(local.ty, local.is_ref, context);
            if local.is_pinned { TypeSig::Pinned(ty.into()) } else { ty }
        });
        let locals = Signature::Locals(types.collect());
        let signature = self.rows().signature(&locals);
        Some(self.rows().add(tables::StandAloneSig { signature }).into())
    }

    fn clauses(&mut self, code: &Code<'a>, context: Context<'a>) -> Vec<ExceptionClause> {
        let clauses = code.clauses.iter().map(|clause| ExceptionClause {
            protected: clause.protected.clone(),
            kind: match clause.kind {
                HandlerKind::Catch(ty) => Handler::Catch(self.type_row(ty, context).into()),
                HandlerKind::Filter(start) => Handler::Filter(start),
                HandlerKind::Finally => Handler::Finally,
                HandlerKind::Fault => Handler::Fault,
            },
            handler: clause.handler.clone(),
        });
        clauses.collect()
    }

    fn add_points(&self, pdb: &mut PdbBuilder, code: &Code<'a>, locals: Option<Token>) {
        let mut document_of = |span: Span| {
            (span.file, pdb.document(self.sources.name(span.file), guid_bytes(CSHARP_LANGUAGE)))
        };
        let mut points = Vec::new();
        if let Some(mut current) =
            code.points.iter().find_map(|&(_, span)| span).map(&mut document_of)
        {
            for &(offset, span) in &code.points {
                current =
                    span.filter(|span| span.file != current.0).map_or(current, &mut document_of);
                let range = span.map(|span| self.source_range(span));
                points.push(SequencePoint { offset, document: current.1, range });
            }
        }
        pdb.add_method(locals, &points);
    }

    fn source_range(&self, span: Span) -> SourceRange {
        let place = |offset| {
            let position = self.sources.position(span.file, offset);
            (position.line, position.column.try_into().unwrap_or(u16::MAX))
        };
        SourceRange { start: place(span.start), end: place(span.end) }
    }
}

fn add_scopes(pdb: &mut PdbBuilder, code: &Code<'_>, method: MethodDefId) {
    let mut locals: Vec<_> = code.scopes.iter().filter(|local| !local.code.is_empty()).collect();
    locals.sort_by_key(|local| (local.code.start, std::cmp::Reverse(local.code.end)));
    for scope in locals.chunk_by(|a, b| a.code == b.code) {
        pdb.add_scope(
            method,
            scope[0].code.clone(),
            scope.iter().map(|local| (local.slot, local.name)),
        );
    }
}
