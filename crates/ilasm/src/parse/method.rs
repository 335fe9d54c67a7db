//! The head of a method, and the directives in its braces that are not code (ECMA-335 II.15.4).

use ilkit_diagnostic::Span;
use ilkit_keywords::{flags, split_twin_suffix};
use ilkit_metadata::MethodSig;
use ilkit_metadata::flags::{MethodFlags, MethodImplFlags, PInvokeFlags, ParamFlags, TypeFlags};
use rustc_hash::FxHashMap;
use thin_vec::ThinVec;

use super::body::Draft;
use super::cursor::WrittenFlags;
use super::references::Receiver;
use super::types::{GenericList, Marks, Variable};
use super::{Parser, Result};
use crate::lexer::Kind;
use crate::signatures::SignatureId;
use crate::symbols::{NameId, Symbol};
use crate::syntax::*;

/// A method up to its opening brace.
pub(super) struct Head<'a> {
    pub(super) method: Method<'a>,
    pub(super) signature: MethodSig,
    /// Whether its flags were given as a number, and so nothing is to be repaired.
    pub(super) is_exact: bool,
}

/// A method whose braces are open.
pub(super) struct OpenMethod<'a> {
    pub(super) method: Method<'a>,
    pub(super) draft: Box<Draft<'a>>,
    is_exact: bool,
    parameter_count: usize,
    /// The parameters that need a row only since `.param` names them.
    late_rows: FxHashMap<u16, Parameter>,
    /// What the next `.custom` is on.
    subject: Target,
}

impl<'a> Method<'a> {
    pub(super) fn new(
        name: NameId,
        span: Span,
        flags: MethodFlags,
        signature: SignatureId,
    ) -> Self {
        Self {
            name,
            span,
            flags,
            impl_flags: MethodImplFlags::empty(),
            signature,
            generics: ThinVec::new(),
            parameters: Vec::new(),
            import: None,
            overrides: ThinVec::new(),
            annotations: Annotations::default(),
            entry_point: None,
            native_entry: None,
            body: None,
        }
    }
}

impl<'a> Parser<'a> {
    /// What follows `.method`.
    pub(super) fn method(&mut self) -> Result<Method<'a>> {
        let parsed = self.generic_head(Self::method_head).and_then(|head| {
            let mut open = self.open_method(head);
            let errors = self.errors;
            self.block(|parser| parser.statement(&mut open))?;
            Ok(self.close_method(open, errors))
        });
        if std::mem::take(&mut self.generics.of_method).count > 0 {
            self.memo.change_context();
        }
        parsed
    }

    fn method_head(&mut self) -> Result<Head<'a>> {
        let (mut written, mut import) = (WrittenFlags::default(), None);
        loop {
            if self.eat("pinvokeimpl") {
                import = self.parenthesised(Self::import)?;
                written.bits |= u32::from(MethodFlags::PINVOKE_IMPL.bits());
            } else if !self.eat_flag(flags::METHOD, &mut written)? {
                break;
            }
        }
        let mut signature = self.calling_convention()?;
        let marks = self.marks()?;
        signature.returns = self.ty()?;
        let result = Variable { marks, marshal: self.marshal_clause()?, name: None };
        let start = self.token.span;
        let name = self.member_name()?;
        let span = self.since(start);
        let generics = self.generic_parameters()?;
        signature.generic_arity = generics.len() as u32;
        self.generics.of_method = GenericList::of(&generics);

        let mut parameters = Vec::from_iter(self.parameter_row(0, result));
        let mut sequences = 1..=u16::MAX;
        self.parameters(&mut signature, |parser, variable| {
            parameters.extend(
                sequences.next().and_then(|sequence| parser.parameter_row(sequence, variable)),
            );
        })?;
        let impl_flags =
            MethodImplFlags::from_bits_retain(self.flags(flags::IMPLEMENTATION)? as u16);

        let mut flags = MethodFlags::from_bits_retain(written.bits as u16);
        if !written.are_exact {
            self.repair_method(split_twin_suffix(&name).0, span, &mut flags, &mut signature);
        }
        let id = self.unit.symbols.signatures.intern_method(&signature);
        let name = self.intern_name(&name);
        let method = Method {
            impl_flags,
            generics: generics.into(),
            parameters,
            import,
            ..Method::new(name, span, flags, id)
        };
        Ok(Head { method, signature, is_exact: written.are_exact })
    }

    fn import(&mut self) -> Result<Option<Box<Import<'a>>>> {
        let library = (self.token.kind == Kind::String).then(|| self.string()).transpose()?;
        let function = self.after("as", Self::string)?;
        let flags = PInvokeFlags::from_bits_retain(self.flags(flags::PINVOKE)? as u16);
        Ok(library.map(|library| Box::new(Import { library, function, flags })))
    }

    /// Mends what ilasm mends, which generators of IL have come to rely on.
    fn repair_method(
        &mut self,
        name: &str,
        span: Span,
        flags: &mut MethodFlags,
        signature: &mut MethodSig,
    ) {
        if self.enclosing.is_empty() && !flags.contains(MethodFlags::STATIC) {
            self.warn(span, "a global method must be static, so `static` is assumed");
            *flags = flags.difference(MethodFlags::ABSTRACT) | MethodFlags::STATIC;
        } else if flags.contains(MethodFlags::STATIC) && signature.has_this {
            self.warn(
                span,
                "a method cannot be both `static` and `instance`; it is taken as static",
            );
        }
        signature.has_this = !flags.contains(MethodFlags::STATIC);
        signature.explicit_this &= signature.has_this;

        // The runtime refuses a class that has `rtspecialname` on any other method.
        if name == ".ctor" || name == ".cctor" {
            *flags |= MethodFlags::SPECIAL_NAME | MethodFlags::RT_SPECIAL_NAME;
        } else if !name.starts_with("_Vtbl") {
            flags.remove(MethodFlags::RT_SPECIAL_NAME);
        }
        let is_concrete =
            |class: &super::class::Enclosing| !class.flags.contains(TypeFlags::ABSTRACT);
        if flags.contains(MethodFlags::ABSTRACT) && self.enclosing.last().is_some_and(is_concrete) {
            self.error(span, "this method is abstract, so its class must be too");
        }
    }

    pub(super) fn open_method(&mut self, head: Head<'a>) -> OpenMethod<'a> {
        let Head { method, signature, is_exact } = head;
        let mut draft = self.spare_body.take().unwrap_or_default();
        let hidden_this = signature.has_this && !signature.explicit_this;
        draft.begin(&method.parameters, hidden_this);
        let parameter_count = signature.parameters.len();
        let (late_rows, subject) = (FxHashMap::default(), Target::Whole);
        OpenMethod { method, draft, is_exact, parameter_count, late_rows, subject }
    }

    /// `earlier_errors` is how many there were when the method was opened.
    pub(super) fn close_method(
        &mut self,
        open: OpenMethod<'a>,
        earlier_errors: usize,
    ) -> Method<'a> {
        let OpenMethod { mut method, mut draft, is_exact, late_rows, .. } = open;
        if !late_rows.is_empty() {
            method.parameters.extend(late_rows.into_values());
            method.parameters.sort_unstable_by_key(|row| row.sequence);
        }
        let is_whole = self.errors == earlier_errors;
        match (self.reason_for_no_body(&method), draft.code.is_empty()) {
            _ if is_exact || !is_whole => {}
            (Some(reason), false) => {
                self.error(method.span, format!("a method that is {reason} cannot have code"));
            }
            (None, true) => {
                self.warn(method.span, "this method has no code, so `ret` is assumed");
                draft.code.push_return(method.span);
            }
            _ => {}
        }
        if method.impl_flags.is(MethodImplFlags::CODE_TYPE_MASK, MethodImplFlags::NATIVE)
            && method.import.is_none()
        {
            self.error(method.span, "a method in native code cannot be assembled");
        }
        if !draft.code.is_empty() || is_exact && draft.max_stack.is_some() {
            method.body = self.finish_body(&mut draft, method.span, is_whole);
        }
        method.annotations.implies_security =
            !is_exact && self.implies_security(&method.annotations);
        self.spare_body = Some(draft);
        self.errors_in_bodies += self.errors - earlier_errors;
        method
    }

    fn reason_for_no_body(&self, method: &Method) -> Option<&'static str> {
        let is_imported =
            self.enclosing.last().is_some_and(|class| class.flags.contains(TypeFlags::IMPORT));
        let reasons = [
            (method.flags.contains(MethodFlags::ABSTRACT), "abstract"),
            (method.flags.contains(MethodFlags::PINVOKE_IMPL), "a native import"),
            (method.impl_flags.intersects(MethodImplFlags::CODE_TYPE_MASK), "not `cil`"),
            (method.impl_flags.contains(MethodImplFlags::INTERNAL_CALL), "an internal call"),
            (is_imported, "in an imported class"),
        ];
        reasons.into_iter().find(|&(holds, _)| holds).map(|(_, reason)| reason)
    }

    /// Parses a directive about the method itself, if one comes next.
    pub(super) fn eat_method_directive(&mut self, open: &mut OpenMethod<'a>) -> Result<bool> {
        let (method, start) = (&mut open.method, self.token.span);
        if self.at_attribute() {
            method.annotations.attributes.push(self.attribute(open.subject)?);
        } else if self.eat(".param") {
            open.subject = match self.generic_target(true)? {
                Some(target) => target,
                None => self.parameter_target(open)?,
            };
        } else if self.eat(".override") {
            method.overrides.push(if self.eat("method") {
                self.method_ref(Receiver::AsWritten)?
            } else {
                let (owner, name) = self.member_path()?;
                self.intern(Symbol::Member { owner, name, signature: method.signature }, start)
            });
        } else if self.eat(".entrypoint") {
            if !method.flags.contains(MethodFlags::STATIC) {
                self.error(start, "the entry point must be a static method");
            }
            method.entry_point = Some(start);
        } else if self.at(".permissionset") || self.at(".permission") {
            method.annotations.permissions.push(self.permission_set()?);
        } else if self.eat(".vtentry") {
            let entry = self.uint16()?;
            self.expect(":")?;
            method.native_entry.get_or_insert_default().slot = Some((entry, self.uint16()?));
        } else if self.eat(".export") {
            let export = (self.bracketed(Self::uint16)?, self.after("as", Self::id)?);
            method.native_entry.get_or_insert_default().export = Some(export);
        } else {
            return self.eat_anywhere_directive();
        }
        Ok(true)
    }

    /// `[1] = int32(5)`, after `.param`.
    fn parameter_target(&mut self, open: &mut OpenMethod<'a>) -> Result<Target> {
        let most = open.parameter_count.min(u16::MAX.into()) as i128;
        let sequence = self.bracketed(|parser| parser.integer_in(0..=most))? as u16;
        let rows = &mut open.method.parameters;
        let row = match rows.binary_search_by_key(&sequence, |row| row.sequence) {
            Ok(position) => &mut rows[position],
            Err(_) => open.late_rows.entry(sequence).or_default(),
        };
        row.sequence = sequence;
        if let Some(constant) = self.constant()? {
            row.constant = Some(Box::new(constant));
        }
        Ok(Target::Parameter(sequence))
    }

    /// A parameter has a row only if there is something to say of it.
    fn parameter_row(&mut self, sequence: u16, variable: Variable) -> Option<Parameter> {
        let flags = ParamFlags::from_bits_retain(match variable.marks {
            Marks::Flags(bits) => bits,
            // How ilasm reads it, and so how ildasm writes flags that have no word.
            Marks::Number(number) => number.wrapping_add(1),
        });
        let name = variable.name.map(|name| self.intern_name(&name));
        let marshal = variable.marshal.map(Into::into);
        let is_needed = name.is_some() || marshal.is_some() || !flags.is_empty();
        is_needed.then_some(Parameter { sequence, flags, name, marshal, constant: None })
    }
}
