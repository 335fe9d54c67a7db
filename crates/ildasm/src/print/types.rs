//! Types, signatures and generic parameters (ECMA-335 II.7, II.10.1.7, II.15.3).

use ilkit_keywords::{CONVENTIONS, flags};
use ilkit_metadata::tables::{GenericParam, GenericParamConstraint};
use ilkit_metadata::*;

use super::Printer;

/// With more generic parameters than this, numbers are used: telling names apart is quadratic.
const MOST_NAMED: usize = 64;

/// The names that `!T` and `!!T` can use. One that would be ambiguous is left out.
#[derive(Default)]
pub(super) struct GenericNames<'a> {
    class: TypeDefId,
    of_class: Vec<Option<&'a str>>,
    of_method: Vec<Option<&'a str>>,
    /// Changes whenever the names do.
    epoch: u32,
    /// Whether text that depends on them has been printed since this was last cleared.
    pub(super) are_used: bool,
    /// Within a member's signature, whose variables are those of the member's owner.
    are_hidden: bool,
}

impl GenericNames<'_> {
    /// What stands for the names in use, if any are.
    pub(super) fn current_epoch(&self) -> Option<u32> {
        (!self.are_hidden).then_some(self.epoch)
    }
}

impl<'a> Printer<'a> {
    pub(super) fn enter_class(&mut self, class: TypeDefId) {
        if self.generics.class != class || !self.generics.of_method.is_empty() {
            self.generics = GenericNames {
                class,
                of_class: self.generic_names(class.into()),
                epoch: self.generics.epoch + 1,
                ..GenericNames::default()
            };
        }
        self.generics.are_hidden = false;
    }

    pub(super) fn enter_generic_method(&mut self, method: MethodDefId) {
        self.generics.of_method = self.generic_names(method.into());
        self.generics.epoch += 1;
    }

    fn generic_names(&self, owner: TypeOrMethodDef) -> Vec<Option<&'a str>> {
        let image = self.image;
        let name_of = |id| image.row(id).and_then(|row: GenericParam| image.string(row.name)).ok();
        let names: Vec<_> =
            image.find::<GenericParam>(owner).take(MOST_NAMED).map(name_of).collect();
        let is_first = |index: usize| !names[..index].contains(&names[index]);
        (0..names.len()).map(|index| names[index].filter(|_| is_first(index))).collect()
    }

    /// Prints with numbers in the place of generic parameters' names.
    pub(super) fn numbered<T>(
        &mut self,
        print: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<&mut Self> {
        let were_hidden = std::mem::replace(&mut self.generics.are_hidden, true);
        let printed = print(self);
        self.generics.are_hidden = were_hidden;
        printed.map(|_| self)
    }

    pub(super) fn ty(&mut self, ty: &TypeSig) -> Result<&mut Self> {
        Ok(match ty {
            TypeSig::Primitive(primitive) => self.primitive(*primitive),
            TypeSig::Named(named) => self.named_type(*named)?,
            TypeSig::Generic(named, arguments) => {
                self.named_type(*named)?.type_arguments(arguments)?
            }
            TypeSig::TypeParameter(index) => {
                self.put("!").generic_variable(*index, |names| &names.of_class)
            }
            TypeSig::MethodParameter(index) => {
                self.put("!!").generic_variable(*index, |names| &names.of_method)
            }
            TypeSig::Vector(element) => self.ty(element)?.put("[]"),
            TypeSig::Array(element, shape) => self.ty(element)?.shape(shape)?,
            TypeSig::Pointer(inner) => self.ty(inner)?.put("*"),
            TypeSig::ByRef(inner) => self.ty(inner)?.put("&"),
            TypeSig::Pinned(inner) => self.ty(inner)?.put(" pinned"),
            TypeSig::Modified(inner, Modifier { is_required, row }) => {
                self.ty(inner)?.put(if *is_required { " modreq(" } else { " modopt(" });
                self.reference((*row).into())?.put(")")
            }
            TypeSig::FunctionPointer(signature) => {
                self.put("method ").convention(signature).ty(&signature.returns)?;
                self.put(" *").parameter_types(signature)?
            }
        })
    }

    fn named_type(&mut self, named: NamedType) -> Result<&mut Self> {
        if matches!(named.row, TypeDefOrRef::TypeSpec(_)) {
            return Err(Error::new("a signature names a class by another signature"));
        }
        self.put(if named.is_value_type { "valuetype " } else { "class " })
            .reference(named.row.into())
    }

    pub(super) fn type_arguments(&mut self, arguments: &[TypeSig]) -> Result<&mut Self> {
        Ok(self
            .put("<")
            .separated(",", arguments, |printer, ty| printer.ty(ty).map(drop))?
            .put(">"))
    }

    fn generic_variable(
        &mut self,
        index: u32,
        list: for<'n> fn(&'n GenericNames<'a>) -> &'n Vec<Option<&'a str>>,
    ) -> &mut Self {
        if self.generics.are_hidden {
            return self.number(index);
        }
        self.generics.are_used = true;
        match list(&self.generics).get(index as usize) {
            Some(&Some(name)) => self.name(name),
            _ => self.number(index),
        }
    }

    fn shape(&mut self, shape: &ArrayShape) -> Result<&mut Self> {
        let longest_list = shape.sizes.len().max(shape.lower_bounds.len()).max(1);
        if (shape.rank as usize) < longest_list {
            return Err(Error::new(format!(
                "an array cannot have rank {} and these bounds",
                shape.rank
            )));
        }
        self.put("[").separated(",", 0..shape.rank as usize, |printer, dimension| {
            match (shape.lower_bounds.get(dimension), shape.sizes.get(dimension)) {
                (None, None) => printer.put(if shape.rank == 1 { "..." } else { "" }),
                (None, Some(&size)) => printer.put("...").number(size),
                (Some(&lower), None) => printer.number(lower).put("..."),
                (Some(0), Some(&size)) => printer.number(size),
                (Some(&lower), Some(&size)) => {
                    printer.number(lower).put("...").number(i64::from(lower) + i64::from(size) - 1)
                }
            };
            Ok(())
        })?;
        Ok(self.put("]"))
    }

    /// What stands before a signature's result, each word with a space after it.
    pub(super) fn convention(&mut self, signature: &MethodSig) -> &mut Self {
        self.put(if signature.has_this { "instance " } else { "" });
        self.put(if signature.explicit_this { "explicit " } else { "" });
        match (signature.convention, CONVENTIONS.phrase(signature.convention)) {
            (CallingConvention::DEFAULT, _) => self,
            (_, Some(phrase)) => self.put(phrase).put(" "),
            (other, None) => self.put("callconv(").number(other.0).put(") "),
        }
    }

    pub(super) fn parameter_types(&mut self, signature: &MethodSig) -> Result<&mut Self> {
        self.put("(").separated(
            ", ",
            (0..).zip(&signature.parameters),
            |printer, (index, ty)| {
                printer
                    .put(if signature.sentinel == Some(index) { "..., " } else { "" })
                    .ty(ty)
                    .map(drop)
            },
        )?;
        Ok(self.put(")"))
    }

    /// `<+T, class (Bound) U>`, if `owner` is generic.
    pub(super) fn generic_parameters(&mut self, owner: TypeOrMethodDef) -> Result<&mut Self> {
        let image = self.image;
        let parameters = image.find::<GenericParam>(owner);
        if parameters.len() == 0 {
            return Ok(self);
        }
        self.put("<").separated(", ", parameters, |printer, id| {
            let row = image.row(id)?;
            printer.flags(flags::GENERIC_PARAMETER, row.flags.bits());
            let constraints = image.find::<GenericParamConstraint>(id);
            if constraints.len() > 0 {
                let print = |printer: &mut Self, id: GenericParamConstraintId| {
                    printer.reference(image.row(id)?.constraint.into()).map(drop)
                };
                printer.put("(").separated(", ", constraints, print)?.put(") ");
            }
            printer.stored_name(row.name).map(drop)
        })?;
        Ok(self.put(">"))
    }

    /// The attributes of `owner`'s generic parameters, and of their constraints.
    pub(super) fn generic_attributes(&mut self, owner: TypeOrMethodDef) -> Result<()> {
        let image = self.image;
        for (parameter, number) in image.find::<GenericParam>(owner).zip(1usize..) {
            if self.has_attributes(parameter) {
                self.start(".param type [").number(number).put("]").end().attributes(parameter)?;
            }
            for constraint in image.find::<GenericParamConstraint>(parameter) {
                if self.has_attributes(constraint) {
                    self.start(".param constraint [").number(number).put("], ");
                    self.reference(image.row(constraint)?.constraint.into())?
                        .end()
                        .attributes(constraint)?;
                }
            }
        }
        Ok(())
    }
}
