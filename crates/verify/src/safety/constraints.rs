//! Generic arguments against the constraints on their parameters (ECMA-335 II.9.11).

use ilkit_metadata::flags::{GenericParamFlags, TypeFlags};
use ilkit_types::{Access, GenericParameter, Method, Type};

use crate::check::Checker;
use crate::{Code, Rules, Verdict};

impl Checker<'_> {
    pub(super) fn verify_type_constraints(&mut self, ty: Type, code: Code) {
        let arguments = self.universe.type_arguments(ty);
        let may_fail = || {
            self.universe.is_constrained(ty)
                || arguments.iter().any(|&argument| self.universe.is_byref_like(argument))
        };
        if !arguments.is_empty() && self.checks_constraints() && ty != self.own_type() && may_fail()
        {
            self.verify_arguments(self.universe.type_parameters(ty), arguments, code);
        }
    }

    pub(super) fn verify_method_constraints(&mut self, method: Method) {
        let arguments = &self.universe.method(method).arguments;
        if !arguments.is_empty() && self.checks_constraints() {
            self.verify_arguments(
                self.universe.method_parameters(method),
                arguments,
                Code::UnsatisfiedMethodInst,
            );
        }
    }

    /// A runtime trusts its own library, whose generic code is most of what it compiles.
    fn checks_constraints(&self) -> bool {
        self.rules != Rules::Runtime
            || self.universe.method(self.method).module() != self.universe.core_library()
    }

    fn verify_arguments<'u>(
        &mut self,
        parameters: impl Iterator<Item = GenericParameter<'u>>,
        arguments: &[Type],
        code: Code,
    ) {
        let universe = self.universe;
        for (parameter, &argument) in parameters.zip(arguments) {
            let Some((verdict, need)) = self.unmet_need(&parameter, argument) else { continue };
            if universe.missing_for(argument).is_none() {
                // An open argument may still meet it in every instance that is made.
                let verdict =
                    if universe.is_open(argument) { Verdict::Unverifiable } else { verdict };
                self.report(verdict, code, |_| {
                    format!(
                        "gives `{}` for `{}`, which must {need}",
                        universe.type_name(argument),
                        parameter.name
                    )
                });
            }
        }
    }

    fn unmet_need(
        &self,
        parameter: &GenericParameter,
        argument: Type,
    ) -> Option<(Verdict, String)> {
        let universe = self.universe;
        let wants = |flag| parameter.flags.contains(flag);
        let special = if wants(GenericParamFlags::REFERENCE_TYPE)
            && !universe.is_reference_type_in(self.method, argument)
        {
            Some("be a reference type")
        } else if wants(GenericParamFlags::VALUE_TYPE) && !self.is_plain_value(argument) {
            Some("be a value type other than `Nullable`")
        } else if wants(GenericParamFlags::DEFAULT_CONSTRUCTOR)
            && !self.has_default_constructor(argument)
        {
            Some("have a public constructor with no parameters")
        } else if !wants(GenericParamFlags::ALLOWS_BYREF_LIKE) && universe.is_byref_like(argument) {
            Some("not be byref-like")
        } else {
            None
        };
        if let Some(need) = special {
            return Some((Verdict::Refused, need.to_owned()));
        }
        let bound =
            *parameter.constraints.iter().find(|&&bound| !self.is_instance_of(argument, bound))?;
        // The core library at run time may give its types more interfaces than this one does.
        let is_core = universe.definition_of(bound).map(|found| universe.definition(found).module)
            == universe.core_library();
        let verdict = if is_core { Verdict::Unverifiable } else { Verdict::Refused };
        Some((verdict, format!("be a `{}`", universe.type_name(bound))))
    }

    fn is_plain_value(&self, ty: Type) -> bool {
        match self.universe.generic_parameter(self.method, ty) {
            Some(parameter) => parameter.flags.contains(GenericParamFlags::VALUE_TYPE),
            None => {
                self.universe.is_value_type(ty) && self.universe.nullable_underlying(ty).is_none()
            }
        }
    }

    fn has_default_constructor(&self, ty: Type) -> bool {
        let universe = self.universe;
        if let Some(parameter) = universe.generic_parameter(self.method, ty) {
            return parameter.flags.intersects(
                GenericParamFlags::DEFAULT_CONSTRUCTOR | GenericParamFlags::VALUE_TYPE,
            );
        }
        let is_public =
            |constructor| Access::from(universe.method(constructor).flags) == Access::Public;
        universe.is_value_type(ty)
            || (!universe.type_flags(ty).contains(TypeFlags::ABSTRACT)
                && universe.find_method(ty, ".ctor", &[]).is_some_and(is_public))
    }
}
