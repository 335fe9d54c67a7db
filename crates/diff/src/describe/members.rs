//! A type, and each of its members.

use ilkit_keywords::{ACCESSORS, flags as words};
use ilkit_metadata::flags::{FieldFlags, MethodFlags, TypeFlags};
use ilkit_metadata::tables::*;
use ilkit_metadata::{
    EventId, FieldId, HasSemantics, MemberForwarded, MethodDefId, PropertyId, Result, TypeDefId,
    TypeOrMethodDef,
};

use super::{Bytes, Describer, Item};

/// How much data is compared for a field whose type is in another assembly: a `Guid` or `decimal`.
const GUESSED_SIZE: u32 = 16;

impl Describer<'_> {
    /// The item of a type, then those of its members.
    pub(crate) fn type_items(&self, id: TypeDefId) -> Result<Vec<Item>> {
        let image = self.image;
        let mut items = vec![self.type_item(id)?];
        let fields = image.fields(id)?.map(|field| self.field(field));
        let methods = image.methods(id)?.map(|method| self.method(method));
        let properties = image.properties(id)?.map(|property| self.property(id, property));
        let events = image.events(id)?.map(|event| self.event(id, event));
        for item in fields.chain(methods).chain(properties).chain(events) {
            items.push(item?);
        }
        let order = match self.is_exact() {
            true => items[1..].iter().map(|member| member.name.clone()).collect(),
            false => self.significant_order(id)?,
        };
        order.iter().for_each(|member| items[0].add(format_args!("in order: {member}")));
        Ok(items)
    }

    /// The members whose order sets a layout in memory, or the slots of a COM interface.
    fn significant_order(&self, id: TypeDefId) -> Result<Vec<String>> {
        let flags = self.image.row(id)?.flags;
        let mut order = Vec::new();
        if flags.intersects(TypeFlags::SEQUENTIAL_LAYOUT) {
            for field in self.image.fields(id)? {
                let row = self.image.row(field)?;
                if !row.flags.contains(FieldFlags::STATIC) {
                    order.push(format!("field {}", self.word(row.name)?));
                }
            }
        }
        if flags.contains(TypeFlags::INTERFACE | TypeFlags::IMPORT) {
            for method in self.image.methods(id)? {
                if self.image.row(method)?.flags.contains(MethodFlags::VIRTUAL) {
                    order.push(format!("method {}", self.name(method)?));
                }
            }
        }
        Ok(order)
    }

    fn type_item(&self, id: TypeDefId) -> Result<Item> {
        let (image, mut item) = (self.image, Item::new("type", self.name(id)?));
        let row = image.row(id)?;
        item.add_flags(".class", words::CLASS, row.flags.bits());
        self.add_generic_parameters(&mut item, id.into())?;
        if let Some(base) = row.extends {
            item.add(format_args!("extends {}", self.name(base)?));
        }
        for id in image.find::<InterfaceImpl>(id) {
            let fact = format!("implements {}", self.name(image.row(id)?.interface)?);
            item.add(&fact);
            self.add_attributes(&mut item, &(fact + " "), id)?;
        }
        let layout = image.find_row::<ClassLayout>(id)?;
        if let Some(layout) =
            layout.filter(|layout| layout.packing_size != 0 || layout.class_size != 0)
        {
            item.add(format_args!(".pack {} .size {}", layout.packing_size, layout.class_size));
        }
        let overrides = image.find::<MethodImpl>(id).map(|id| {
            let row = image.row(id)?;
            Ok(format!(".override {} with {}", self.name(row.declaration)?, self.name(row.body)?))
        });
        add_sorted(&mut item, overrides)?;
        self.add_security(&mut item, id)?;
        self.add_attributes(&mut item, "", id)?;
        Ok(item)
    }

    fn add_generic_parameters(&self, item: &mut Item, owner: TypeOrMethodDef) -> Result<()> {
        for id in self.image.find::<GenericParam>(owner) {
            let row = self.image.row(id)?;
            let prefix = format!(".param type [{}] ", row.number);
            item.add_flags(
                &format!("{prefix}{}", self.word(row.name)?),
                words::GENERIC_PARAMETER,
                row.flags.bits(),
            );
            self.add_attributes(item, &prefix, id)?;
            for id in self.image.find::<GenericParamConstraint>(id) {
                let fact =
                    format!("{prefix}constraint {}", self.name(self.image.row(id)?.constraint)?);
                item.add(&fact);
                self.add_attributes(item, &(fact + " "), id)?;
            }
        }
        Ok(())
    }

    fn field(&self, id: FieldId) -> Result<Item> {
        let mut item = Item::new("field", self.name(id)?);
        item.add_flags(".field", words::FIELD, self.image.row(id)?.flags.bits());
        if let Some(layout) = self.image.find_row::<FieldLayout>(id)? {
            item.add(format_args!("offset {}", layout.offset));
        }
        if let Some(FieldRva { rva, .. }) = self.image.find_row(id)? {
            self.add_data(&mut item, id, rva);
        }
        self.add_import(&mut item, id.into())?;
        self.add_constant(&mut item, "", id)?;
        self.add_marshalling(&mut item, "", id)?;
        self.add_attributes(&mut item, "", id)?;
        Ok(item)
    }

    fn add_data(&self, item: &mut Item, field: FieldId, rva: u32) {
        let extent = self.image.field_extent(field);
        let size = extent.map_or(GUESSED_SIZE, |extent| extent.size) as usize;
        // Zeros at the end of a section need not be in the file.
        let stored = self.image.at_rva(rva).map_or(&[][..], |reader| reader.rest());
        let data = &stored[..size.min(stored.len())];
        let length = data.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
        item.add(format_args!("data {}", Bytes(&data[..length])));
    }

    fn method(&self, id: MethodDefId) -> Result<Item> {
        let image = self.image;
        let mut item = Item::new("method", self.name(id)?);
        let row = image.row(id)?;
        item.add_flags(".method", words::METHOD, row.flags.bits());
        item.add_flags("implemented as", words::IMPLEMENTATION, row.impl_flags.bits());
        self.add_generic_parameters(&mut item, id.into())?;
        for id in image.params(id)? {
            let parameter = image.row(id)?;
            let prefix = format!(".param [{}] ", parameter.sequence);
            let name = self.word(parameter.name)?;
            if !name.is_empty() || !parameter.flags.is_empty() {
                item.add_flags(
                    &format!("{prefix}{name}"),
                    words::PARAMETER,
                    parameter.flags.bits(),
                );
            }
            self.add_constant(&mut item, &prefix, id)?;
            self.add_marshalling(&mut item, &prefix, id)?;
            self.add_attributes(&mut item, &prefix, id)?;
        }
        self.add_import(&mut item, id.into())?;
        self.add_security(&mut item, id)?;
        self.add_attributes(&mut item, "", id)?;
        if let Some(body) = image.body(&row)? {
            self.add_body(&mut item, &body)?;
        }
        Ok(item)
    }

    fn add_import(&self, item: &mut Item, member: MemberForwarded) -> Result<()> {
        if let Some(row) = self.image.find_row::<ImplMap>(member)? {
            let label = format!(
                "pinvokeimpl {}{}",
                self.name(row.import_scope)?,
                self.word(row.import_name)?
            );
            item.add_flags(&label, words::PINVOKE, row.flags.bits());
        }
        Ok(())
    }

    fn property(&self, owner: TypeDefId, id: PropertyId) -> Result<Item> {
        let row = self.image.row(id)?;
        let name = format!("{}::{}", self.name(owner)?, self.word(row.name)?);
        let mut item = Item::new("property", self.signature(row.signature, &name, 0)?);
        item.add_flags(".property", words::PROPERTY_OR_EVENT, row.flags.bits());
        self.add_accessors(&mut item, id.into())?;
        self.add_constant(&mut item, "", id)?;
        self.add_attributes(&mut item, "", id)?;
        Ok(item)
    }

    fn event(&self, owner: TypeDefId, id: EventId) -> Result<Item> {
        let row = self.image.row(id)?;
        let ty = row.event_type.map_or(Ok(""), |ty| self.name(ty))?;
        let mut item = Item::new(
            "event",
            format_args!("{ty} {}::{}", self.name(owner)?, self.word(row.name)?),
        );
        item.add_flags(".event", words::PROPERTY_OR_EVENT, row.flags.bits());
        self.add_accessors(&mut item, id.into())?;
        self.add_attributes(&mut item, "", id)?;
        Ok(item)
    }

    fn add_accessors(&self, item: &mut Item, association: HasSemantics) -> Result<()> {
        let accessors = self.image.find::<MethodSemantics>(association).map(|id| {
            let MethodSemantics { semantics, method, .. } = self.image.row(id)?;
            let role = ACCESSORS
                .phrase(semantics)
                .map_or_else(|| format!("{semantics:#x}"), str::to_owned);
            Ok(format!("{role} {}", self.name(method)?))
        });
        add_sorted(item, accessors)
    }
}

/// Adds facts whose order not even reflection shows.
fn add_sorted(item: &mut Item, facts: impl Iterator<Item = Result<String>>) -> Result<()> {
    let mut facts = facts.collect::<Result<Vec<_>>>()?;
    facts.sort_unstable();
    facts.into_iter().for_each(|fact| item.add(fact));
    Ok(())
}
