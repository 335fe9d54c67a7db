//! The runs of rows that belong to a type or a method, and the way back from a row to its owner.

use super::Metadata;
use crate::tables::{EventMap, NestedClass, PropertyMap};
use crate::{Error, IdRange, Result, RowId};
use crate::{EventId, FieldId, MethodDefId, ParamId, PropertyId, TypeDefId};

impl Metadata<'_> {
    /// The fields of a type.
    pub fn fields(&self, ty: TypeDefId) -> Result<IdRange<FieldId>> {
        self.list(ty, |row| row.field_list)
    }

    /// The methods of a type.
    pub fn methods(&self, ty: TypeDefId) -> Result<IdRange<MethodDefId>> {
        self.list(ty, |row| row.method_list)
    }

    /// The parameter rows of a method. A parameter need not have one.
    pub fn params(&self, method: MethodDefId) -> Result<IdRange<ParamId>> {
        self.list(method, |row| row.param_list)
    }

    /// The row of a parameter, counting from 1; the result is 0.
    pub fn param(&self, method: MethodDefId, sequence: usize) -> Option<ParamId> {
        let rows = self.params(method).ok()?;
        // Rows are nearly always in order, and one for each parameter.
        let likely = rows.clone().skip(sequence.saturating_sub(1)).take(2);
        likely
            .chain(rows)
            .find(|&id| self.row(id).is_ok_and(|row| usize::from(row.sequence) == sequence))
    }

    /// The properties of a type.
    pub fn properties(&self, ty: TypeDefId) -> Result<IdRange<PropertyId>> {
        match self.find::<PropertyMap>(ty).next() {
            Some(map) => self.list(map, |row| row.property_list),
            None => Ok(IdRange::new(0..0)),
        }
    }

    /// The events of a type.
    pub fn events(&self, ty: TypeDefId) -> Result<IdRange<EventId>> {
        match self.find::<EventMap>(ty).next() {
            Some(map) => self.list(map, |row| row.event_list),
            None => Ok(IdRange::new(0..0)),
        }
    }

    /// The type that declares a field.
    pub fn field_owner(&self, field: FieldId) -> Result<TypeDefId> {
        self.owner(field)
    }

    /// The type that declares a method.
    pub fn method_owner(&self, method: MethodDefId) -> Result<TypeDefId> {
        self.owner(method)
    }

    /// The type that `ty` is nested in.
    pub fn enclosing_type(&self, ty: TypeDefId) -> Result<Option<TypeDefId>> {
        Ok(self.find_row::<NestedClass>(ty)?.map(|row| row.enclosing))
    }

    /// The run of rows that the column `first` of `owner` starts.
    pub fn list<O: RowId, I: RowId>(
        &self,
        owner: O,
        first: impl Fn(O::Row) -> I,
    ) -> Result<IdRange<I>> {
        let start = first(self.row(owner)?).row();
        let limit = self.row_count(I::TABLE) + 1;
        let end = match owner.row() < self.row_count(O::TABLE) {
            true => first(self.row(O::new(owner.row() + 1))?).row().min(limit),
            false => limit,
        };
        Ok(IdRange::new(if start == 0 { 0..0 } else { start.min(end)..end }))
    }

    fn owner<O: RowId, I: RowId>(&self, member: I) -> Result<O> {
        self.row(member)?;
        match self.last_to_start_by(O::TABLE, member) {
            0 => Err(Error::new(format!("{:?} row {} has no owner", I::TABLE, member.row()))),
            row => Ok(O::new(row)),
        }
    }
}
