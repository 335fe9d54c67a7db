//! Custom attributes.

use ilkit_metadata::{CustomAttributeType, HasCustomAttribute, MethodDefOrRef, tables};
use rustc_hash::FxHashMap;

use super::Emitter;
use super::signatures::Context;
use super::values::write_text;
use crate::bound::{Attribute, AttributeTarget, NamedArgument, Program};
use crate::lower::Module;
use crate::symbols::{MemberDef, MethodDef};

const PROLOG: [u8; 2] = [1, 0];
const FIELD: u8 = 0x53;
const PROPERTY: u8 = 0x54;

/// Those of a local function go to the method that it became.
pub(super) fn by_target<'a>(
    program: &Program<'a>,
    module: &Module<'a>,
) -> FxHashMap<AttributeTarget<'a>, Vec<Attribute<'a>>> {
    let lifted = |def: &'a MethodDef<'a>| module.local_functions.get(def).copied().unwrap_or(def);
    let mut written = FxHashMap::<_, Vec<_>>::default();
    for &(target, attribute) in &program.attributes {
        let target = match target {
            AttributeTarget::Member(MemberDef::Method(def)) => {
                AttributeTarget::Member(MemberDef::Method(lifted(def)))
            }
            AttributeTarget::Param(def, position) => AttributeTarget::Param(lifted(def), position),
            AttributeTarget::Result(def) => AttributeTarget::Result(lifted(def)),
            other => other,
        };
        written.entry(target).or_default().push(attribute);
    }
    written
}

impl<'a> Emitter<'_, 'a> {
    pub(super) fn add_written(&mut self, target: AttributeTarget<'a>, parent: HasCustomAttribute) {
        for attribute in self.written.get(&target).cloned().unwrap_or_default() {
            if !self.apply_pseudo_attribute(&attribute, target, parent) {
                self.add_attribute(&attribute, parent);
            }
        }
    }

    pub(super) fn add_attribute(&mut self, attribute: &Attribute<'a>, parent: HasCustomAttribute) {
        let mut value = PROLOG.to_vec();
        for (declared, argument) in attribute.constructor.param_types().zip(attribute.args) {
            self.write_argument(&mut value, declared, argument);
        }
        value.extend((attribute.named.len() as u16).to_le_bytes());
        for (member, argument) in attribute.named {
            let (kind, name, declared) = match member {
                NamedArgument::Field(def) => (FIELD, def.name, def.ty()),
                NamedArgument::Property(def) => (PROPERTY, def.name, def.ty()),
            };
            let declared = attribute.constructor.owner.apply(declared);
            value.push(kind);
            self.write_argument_type(&mut value, declared);
            write_text(&mut value, name);
            self.write_argument(&mut value, declared, argument);
        }
        let constructor: CustomAttributeType = match self
            .method_row(attribute.constructor, Context::default())
        {
            Ok(MethodDefOrRef::MethodDef(id)) => id.into(),
            Ok(MethodDefOrRef::MemberRef(id)) => id.into(),
            Err(error) => return self.symbols.error("CS0009", attribute.span, error.to_string()),
        };
        let value = self.rows().blob(&value);
        self.rows().add(tables::CustomAttribute { parent, constructor, value });
    }
}
