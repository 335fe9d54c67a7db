//! The types and members that instructions name.

use ilkit_metadata::Token;
use ilkit_metadata::flags::FieldFlags;
use ilkit_types::{Field, Member, Method, Type, TypeKind};

use super::{Checker, Lost, Outcome};
use crate::{Code, Finding, Site, StackType, Verdict, missing};

impl Checker<'_> {
    /// Reads the types of the locals, and checks them and the method's signature.
    pub(super) fn read_variables(&mut self) -> Outcome {
        let universe = self.universe;
        let whole =
            |message| Finding::new(Verdict::Refused, Code::ExpectedTypeToken, None, message);
        if let Some(token) = self.body.locals {
            let locals = universe.resolve_locals(self.method, token);
            self.analysis.locals = locals.map_err(|error| {
                let finding = whole(format!("the locals cannot be read: {error}"));
                self.analysis.findings.push(Finding { site: Some(Site::Locals), ..finding });
                Lost
            })?;
        }
        let returns = Some(universe.signature(self.method).returns).filter(|&ty| ty != Type::VOID);
        let signature = self.arguments.iter().chain(&returns).map(|&ty| (ty, None));
        let locals = self.analysis.locals.iter().map(|&ty| (ty, Some(Site::Locals)));
        for (ty, site) in signature.chain(locals) {
            let fault =
                self.fault_in_type(ty).map(|fault| whole(format!("a variable has {fault}")));
            let fault = fault.or_else(|| self.missing_type(ty));
            self.analysis.findings.extend(fault.map(|finding| Finding { site, ..finding }));
        }
        self.verify_locals_are_zeroed();
        Ok(())
    }

    pub(super) fn load_string(&mut self, token: Token) {
        let image = self.universe.image(self.module);
        if token.user_string().is_none_or(|id| image.user_string(id).is_err()) {
            self.refuse(
                Code::StringOperand,
                format!("has the token {token}, which names no string"),
            );
        }
        self.push(StackType::Object(Type::STRING));
    }

    pub(super) fn load_token(&mut self, token: Token) -> Outcome {
        let member =
            self.resolved(Code::TokenResolve, self.universe.resolve(self.method, token))?;
        self.report_missing(member);
        let handle = match member {
            Member::Type(_) => "RuntimeTypeHandle",
            Member::Method(_) => "RuntimeMethodHandle",
            Member::Field(_) => "RuntimeFieldHandle",
        };
        self.push_loaded(self.universe.core_type("System", handle));
        Ok(())
    }

    pub(super) fn type_operand(&mut self, token: Token) -> Outcome<Type> {
        let ty =
            self.resolved(Code::ExpectedTypeToken, self.universe.resolve_type(self.method, token))?;
        self.require_usable(Code::ExpectedTypeToken, ty)?;
        self.report_missing(Member::Type(ty));
        self.verify_type_use(ty);
        Ok(ty)
    }

    pub(super) fn method_operand(&mut self, token: Token) -> Outcome<Method> {
        let universe = self.universe;
        let method =
            self.resolved(Code::ExpectedMethodToken, universe.resolve_method(self.method, token))?;
        let info = universe.method(method);
        self.require_usable(Code::ExpectedMethodToken, info.owner)?;
        if universe.signature(method).generic_arity as usize != info.arguments.len() {
            let name = universe.method_path(method);
            self.refuse(
                Code::ExpectedMethodToken,
                format!("names `{name}` without its generic arguments"),
            );
            return Err(Lost);
        }
        self.report_missing(Member::Method(method));
        self.verify_method_use(method);
        Ok(method)
    }

    pub(super) fn field_operand(&mut self, token: Token) -> Outcome<Field> {
        let universe = self.universe;
        let field =
            self.resolved(Code::ExpectedFieldToken, universe.resolve_field(self.method, token))?;
        let info = universe.field(field);
        self.require_usable(Code::ExpectedFieldToken, info.owner)?;
        if info.flags.contains(FieldFlags::LITERAL) {
            let name = universe.field_name(field);
            let message = |_: &Self| format!("names the literal `{name}`, which has no storage");
            // To the runtime such a field does not exist.
            if let Some(finding) = self.report(Verdict::Refused, Code::ExpectedFieldToken, message)
            {
                finding.missing = Some(Member::Field(field));
            }
        }
        self.report_missing(Member::Field(field));
        self.verify_field_use(field);
        Ok(field)
    }

    /// The type of a `catch`, whose handler starts at `offset`.
    pub(super) fn caught_type(&mut self, token: Token, offset: u32) -> Type {
        let (code, fault) = match self.universe.resolve_type(self.method, token) {
            Ok(ty) if matches!(self.universe.kind(ty), TypeKind::ByRef(_)) => {
                (Code::CatchByRef, "it is an address".to_owned())
            }
            Ok(ty) => {
                let missing = self.missing_type(ty);
                self.analysis
                    .findings
                    .extend(missing.map(|found| Finding { offset: Some(offset), ..found }));
                return ty;
            }
            Err(error) => (Code::ExpectedTypeToken, error.to_string()),
        };
        let message = format!("the handler's type cannot be caught: {fault}");
        self.analysis.findings.push(Finding::refusal(code, offset, message));
        Type::OBJECT
    }

    pub(super) fn resolved<T>(&mut self, code: Code, result: ilkit_types::Result<T>) -> Outcome<T> {
        result.map_err(|error| {
            self.refuse(code, format!("has a bad operand: {error}"));
            Lost
        })
    }

    fn require_usable(&mut self, code: Code, ty: Type) -> Outcome {
        let Some(fault) = self.fault_in_type(ty) else { return Ok(()) };
        self.refuse(code, format!("names {fault}"));
        Err(Lost)
    }

    /// Why no value can have this type.
    fn fault_in_type(&self, ty: Type) -> Option<String> {
        let fault = match ty {
            Type::VOID => "which has no values",
            _ if self.universe.lacks_arguments(ty) => "without its generic arguments",
            _ => return None,
        };
        Some(format!("the type `{}`, {fault}", self.universe.type_name(ty)))
    }

    #[inline]
    fn report_missing(&mut self, member: Member) {
        let universe = self.universe;
        let (owner, is_missing, arguments): (_, _, &[Type]) = match member {
            Member::Type(ty) => (ty, false, &[]),
            Member::Field(field) => {
                (universe.field(field).owner, universe.field(field).is_missing(), &[])
            }
            Member::Method(method) => {
                let info = universe.method(method);
                (info.owner, info.is_missing(), &info.arguments)
            }
        };
        let finding = match is_missing {
            true => Some(missing::of_member(universe, self.module, owner, member)),
            false => arguments.iter().chain([&owner]).find_map(|&ty| self.missing_type(ty)),
        };
        if let Some(finding) = finding {
            self.analysis
                .findings
                .push(Finding { offset: Some(self.instruction().offset), ..finding });
        }
    }

    #[inline]
    fn missing_type(&self, ty: Type) -> Option<Finding> {
        self.universe.missing_in(ty).map(|part| missing::of_type(self.universe, part))
    }
}
