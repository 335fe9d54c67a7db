//! What .NET throws for a body that it refuses.

use ilkit_types::{Member, Method};
use ilkit_verify::{Code, Finding};

use crate::failure::Failure;
use crate::runtime::Runtime;

impl Runtime {
    pub(super) fn refusal(&self, method: Method, finding: &Finding) -> Failure {
        let types = &self.types;
        let broken = || format!("{} {}.", types.method_path(method), finding.message);
        let particular = match finding.missing {
            Some(Member::Type(ty)) => Failure::check_type(types, ty).err(),
            Some(Member::Method(method)) => Failure::check_method(types, method).err(),
            Some(Member::Field(field)) => Failure::check_field(types, field).err(),
            None => match finding.code {
                Code::NewobjAbstractClass => Some(Failure::new(
                    "InvalidOperationException",
                    "Instances of abstract classes cannot be created.",
                )),
                Code::UnsatisfiedMethodInst => Some(Failure {
                    namespace: "System.Security",
                    ..Failure::new("VerificationException", broken())
                }),
                Code::UnsatisfiedMethodParentInst
                | Code::UnsatisfiedFieldParentInst
                | Code::UnsatisfiedBoxOperand => Some(Failure::new("TypeLoadException", broken())),
                Code::CallAbstract => {
                    Some(Failure::new("BadImageFormatException", "Bad IL format."))
                }
                _ => None,
            },
        };
        particular.unwrap_or_else(|| self.invalid_program(method, finding.offset, &finding.message))
    }

    pub(super) fn invalid_program(
        &self,
        method: Method,
        offset: Option<u32>,
        reason: &str,
    ) -> Failure {
        let name = self.types.method_path(method);
        let place = offset.map_or(String::new(), |offset| format!(", IL_{offset:04x}"));
        Failure::invalid_program(format!(
            "Common Language Runtime detected an invalid program. {name}{place}: {reason}."
        ))
    }
}
