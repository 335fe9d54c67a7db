//! Custom attributes, found by the name of their class.

use ilkit_metadata::tables::CustomAttribute;
use ilkit_metadata::{
    CustomAttributeType, HasCustomAttribute, MemberRefParent, Reader, TypeDefOrRef,
};

use crate::{ModuleId, Type, Universe};

pub(crate) const COMPILER_SERVICES: &str = "System.Runtime.CompilerServices";

impl Universe {
    /// Whether a row of a module has an attribute of this class.
    pub fn has_attribute(
        &self,
        module: ModuleId,
        parent: impl Into<HasCustomAttribute>,
        namespace: &str,
        name: &str,
    ) -> bool {
        self.attribute_values(module, parent.into(), namespace, name).next().is_some()
    }

    /// How often the one field of a struct with `InlineArrayAttribute` is repeated.
    pub fn inline_array_length(&self, ty: Type) -> Option<u32> {
        let info = self.definition(self.definition_of(ty)?);
        let name = "InlineArrayAttribute";
        let value =
            self.attribute_values(info.module, info.id.into(), COMPILER_SERVICES, name).next()?;
        arguments_in(value)?.u32().ok()
    }

    /// The first argument of each of a row's attributes of this class, which takes a string.
    pub fn attribute_strings<'u>(
        &'u self,
        module: ModuleId,
        parent: HasCustomAttribute,
        namespace: &'u str,
        name: &'u str,
    ) -> impl Iterator<Item = &'u str> {
        self.attribute_values(module, parent, namespace, name)
            .filter_map(|value| arguments_in(value)?.serialized_string().ok()?)
    }

    /// The encoded values of a row's attributes of this class, from whatever assembly.
    pub fn attribute_values<'u>(
        &'u self,
        module: ModuleId,
        parent: HasCustomAttribute,
        namespace: &'u str,
        name: &'u str,
    ) -> impl Iterator<Item = &'u [u8]> {
        let image = self.image(module);
        image.find::<CustomAttribute>(parent).filter_map(move |id| {
            let attribute = image.row(id).ok()?;
            let class = self.row_name(module, self.attribute_class(module, attribute)?)?;
            let is_wanted = image.string_is(class.1, name) && image.string_is(class.0, namespace);
            image.blob(attribute.value).ok().filter(|_| is_wanted)
        })
    }

    fn attribute_class(
        &self,
        module: ModuleId,
        attribute: CustomAttribute,
    ) -> Option<TypeDefOrRef> {
        let image = self.image(module);
        match attribute.constructor {
            CustomAttributeType::MethodDef(id) => Some(image.method_owner(id).ok()?.into()),
            CustomAttributeType::MemberRef(id) => match image.row(id).ok()?.parent {
                MemberRefParent::TypeDef(class) => Some(class.into()),
                MemberRefParent::TypeRef(class) => Some(class.into()),
                _ => None,
            },
        }
    }
}

fn arguments_in(value: &[u8]) -> Option<Reader<'_>> {
    value.strip_prefix(&ilkit_keywords::serialized::PROLOG).map(Reader::new)
}
