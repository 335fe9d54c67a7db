//! The head of a method, and the directives in its braces that are not code (ECMA-335 II.15.4).

use ilkit_diagnostic::Diagnostic;
use ilkit_keywords::flags;
use ilkit_metadata::flags::{MethodFlags, MethodImplFlags, ParamFlags, TypeFlags};
use ilkit_metadata::tables::*;
use ilkit_metadata::*;

use super::Printer;
use crate::module::MODULE_CLASS;

/// Past this column, the flags of a method get a line of their own, as in ildasm.
const WIDEST_FLAGS: usize = 40;

/// What the rows say of a parameter, or of the result.
pub(super) struct Parameter<'a> {
    id: ParamId,
    flags: ParamFlags,
    pub(super) name: &'a str,
    marshal: Option<FieldMarshal>,
    constant: Option<Constant>,
}

impl<'a> Printer<'a> {
    pub(super) fn method(&mut self, class: TypeDefId, id: MethodDefId) -> Result<()> {
        let row = self.image.row(id)?;
        let signature = self.image.method_signature(row.signature)?;
        if signature.generic_arity > 0 {
            self.enter_generic_method(id);
        }
        let parameters = self.parameters(id, &signature)?;
        let body = self.image.body(&row);

        self.start(".method ").token_comment(id);
        self.method_flags(class, id, &row, &signature, body.as_ref().map(Option::as_ref))?;
        if self.column() > WIDEST_FLAGS {
            self.trim().end().start("        ");
        }
        self.convention(&signature)
            .parameter_type(&signature.returns, parameters[0].as_ref())?
            .put(" ");
        self.defined_name(class, id.into(), row.name)?;
        if signature.generic_arity > 0 {
            self.generic_parameters(id.into())?;
        }
        self.put("(").stacked(
            signature.parameters.iter().zip(&parameters[1..]),
            |printer, (ty, parameter)| {
                printer.parameter_type(ty, parameter.as_ref())?;
                match parameter {
                    Some(parameter) => printer.id(parameter.name),
                    None => printer.trim(),
                };
                Ok(())
            },
        )?;
        self.put(") ").flags(flags::IMPLEMENTATION, row.impl_flags.bits()).trim().end();

        self.open_brace();
        self.method_directives(id, &row, &signature, &parameters)?;
        if row.rva != 0
            && row.impl_flags.intersects(MethodImplFlags::CODE_TYPE_MASK)
            && !row.flags.contains(MethodFlags::PINVOKE_IMPL)
        {
            self.line("// The native code of this method is left out.");
            self.report(Diagnostic::warning("text cannot hold native code"));
        }
        if !self.options.omits_code {
            let hidden_this = signature.has_this && !signature.explicit_this;
            self.or_hole(|printer| {
                body?.map_or(Ok(()), |body| {
                    printer.body(id, &body, &parameters[usize::from(!hidden_this)..])
                })
            });
        }
        self.end_member("method", class, row.name)?;
        self.end();
        Ok(())
    }

    /// By sequence number: the result, and then each parameter.
    fn parameters(
        &mut self,
        method: MethodDefId,
        signature: &MethodSig,
    ) -> Result<Vec<Option<Parameter<'a>>>> {
        let image = self.image;
        let mut parameters: Vec<_> = (0..=signature.parameters.len()).map(|_| None).collect();
        for id in image.params(method)? {
            let row = image.row(id)?;
            let name = image.string(row.name)?;
            let marshal = image.find_row(id)?;
            let constant = self.constant_of(id)?;
            if row.sequence == 0 && !name.is_empty() {
                self.lose("the name of a result");
            }
            match parameters.get_mut(usize::from(row.sequence)) {
                Some(slot @ None) => {
                    let name = if row.sequence == 0 { "" } else { name };
                    *slot = Some(Parameter { id, flags: row.flags, name, marshal, constant });
                }
                _ => {
                    self.lose("a row for a parameter that the signature lacks, or that has another")
                }
            }
        }
        Ok(parameters)
    }

    fn method_flags(
        &mut self,
        class: TypeDefId,
        id: MethodDefId,
        row: &MethodDef,
        signature: &MethodSig,
        body: Result<Option<&MethodBody>, &Error>,
    ) -> Result<()> {
        let import = self.image.find_row::<ImplMap>(id)?;
        let worded =
            row.flags.difference(MethodFlags::HAS_SECURITY | MethodFlags::PINVOKE_IMPL).bits();
        let is_exact = row.flags.contains(MethodFlags::PINVOKE_IMPL) != import.is_some()
            || row.flags.contains(MethodFlags::HAS_SECURITY) != self.implies_security(id)
            || self.would_repair_method(class, row, signature, body)?;
        if !is_exact {
            self.flags(flags::METHOD, worded);
        }
        if let Some(import) = import {
            let library = self.image.string(self.image.row(import.import_scope)?.name)?;
            let function = self.image.string(import.import_name)?;
            self.put("pinvokeimpl(").quoted(library, '"').put(" ");
            if function != self.image.string(row.name)? {
                self.put("as ").quoted(function, '"').put(" ");
            }
            self.flags(flags::PINVOKE, import.flags.bits()).trim().put(") ");
        }
        if is_exact {
            self.exact_flags(row.flags.bits());
        }
        Ok(())
    }

    /// Whether the assembler, given the flags in words, would change or refuse this method.
    fn would_repair_method(
        &self,
        class: TypeDefId,
        row: &MethodDef,
        signature: &MethodSig,
        body: Result<Option<&MethodBody>, &Error>,
    ) -> Result<bool> {
        let owner = self.image.row(class)?.flags;
        let name = self.image.string_bytes(row.name)?;
        let has = |flag| row.flags.contains(flag);
        let is_misnamed = match name {
            b".ctor" | b".cctor" => !has(MethodFlags::SPECIAL_NAME | MethodFlags::RT_SPECIAL_NAME),
            _ => has(MethodFlags::RT_SPECIAL_NAME) && !name.starts_with(b"_Vtbl"),
        };
        let needs_no_code = row.flags.intersects(MethodFlags::ABSTRACT | MethodFlags::PINVOKE_IMPL)
            || row
                .impl_flags
                .intersects(MethodImplFlags::CODE_TYPE_MASK | MethodImplFlags::INTERNAL_CALL)
            || owner.contains(TypeFlags::IMPORT);
        let has_odd_body = match body {
            Ok(Some(body)) => needs_no_code || body.code.is_empty(),
            Ok(None) => !needs_no_code,
            Err(_) => false,
        };
        Ok(is_misnamed
            || has_odd_body
            || signature.has_this == has(MethodFlags::STATIC)
            || class == MODULE_CLASS && !has(MethodFlags::STATIC)
            || has(MethodFlags::ABSTRACT) && !owner.contains(TypeFlags::ABSTRACT))
    }

    /// `[in] int32 marshal(...) `
    fn parameter_type(&mut self, ty: &TypeSig, parameter: Option<&Parameter>) -> Result<&mut Self> {
        let Some(parameter) = parameter else { return Ok(self.ty(ty)?.put(" ")) };
        let mut worded = parameter.flags;
        for (is_there, flag) in [
            (parameter.marshal.is_some(), ParamFlags::HAS_MARSHAL),
            (parameter.constant.is_some(), ParamFlags::HAS_DEFAULT),
        ] {
            worded.set(flag, worded.contains(flag) && !is_there);
        }
        if flags::PARAMETER.covers(worded.bits().into()) {
            self.flags(flags::PARAMETER, worded.bits());
        } else {
            // Assemblers add one to this number.
            self.put("[").number(worded.bits() - 1).put("] ");
        }
        self.ty(ty)?.put(" ").marshal(parameter.marshal)
    }

    fn method_directives(
        &mut self,
        id: MethodDefId,
        row: &MethodDef,
        signature: &MethodSig,
        parameters: &[Option<Parameter>],
    ) -> Result<()> {
        if self.image.entry_point() == Some(id) {
            self.line(".entrypoint");
        }
        self.attributes(id)?;
        self.permissions(id)?;
        if signature.generic_arity > 0 {
            self.generic_attributes(id.into())?;
        }
        for (sequence, parameter) in parameters.iter().enumerate() {
            let Some(parameter) = parameter else { continue };
            let is_unsaid =
                sequence == 0 && parameter.flags.is_empty() && parameter.marshal.is_none();
            if is_unsaid || parameter.constant.is_some() || self.has_attributes(parameter.id) {
                self.start(".param [")
                    .number(sequence)
                    .put("]")
                    .constant(parameter.constant)?
                    .end();
                self.attributes(parameter.id)?;
            }
        }
        for &declaration in self.module.overrides.get(&id).into_iter().flatten() {
            self.start(".override ");
            match self.image.blob(self.member_signature(declaration.into())?)?
                == self.image.blob(row.signature)?
            {
                true => self.member_path(declaration.into())?.end(),
                false => self.put("method ").reference(declaration.into())?.end(),
            };
        }
        if let Some(entry) = self.module.data.entries.get(&id.into()) {
            self.start(".vtentry ").number(entry.slot.0).put(" : ").number(entry.slot.1).end();
            if let Some(export) = entry.export {
                self.start(".export [").number(export.ordinal).put("]");
                if let Some(name) = export.name {
                    self.put(" as ").id(&String::from_utf8_lossy(name));
                }
                self.end();
            }
        }
        Ok(())
    }
}
