//! The objects that a step can reach, as far as they have changed since they were last shown.

use std::collections::VecDeque;

use ilkit_engine::{Content, Step, Value};
use ilkit_types::Universe;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::event::Object;
use crate::values::{Detail, Renderer, field_name, has_plain_fields, list_items};

/// The nearest objects are shown, and the first of their parts.
const MOST_OBJECTS: usize = 24;
const MOST_PARTS: usize = 32;

#[derive(Default)]
pub(crate) struct Objects {
    shown: FxHashMap<usize, Object>,
}

impl Objects {
    pub(crate) fn changes(&mut self, step: &Step<'_>, renderer: &mut Renderer) -> Vec<Object> {
        let mut pending: VecDeque<Value> = step.stack().map(|(_, value)| value).collect();
        pending.extend(step.variables().map(|(value, _)| value));
        let mut seen = FxHashSet::default();
        let mut changes = Vec::new();
        while let Some(value) = pending.pop_front().filter(|_| seen.len() < MOST_OBJECTS) {
            let (address, ty) = match value.content() {
                Content::Object(object) => (object.address(), object.ty()),
                Content::Array(array) => (array.address(), array.ty()),
                Content::Struct(_) => {
                    pending.extend(parts(step.types, value).0.into_iter().map(|(_, part)| part));
                    continue;
                }
                _ => continue,
            };
            let Some(id) = renderer.number(address, ty).filter(|&id| seen.insert(id)) else {
                continue;
            };
            let (own_parts, count) = parts(step.types, value);
            let mut object =
                Object { id, ty: renderer.type_name(step.types, ty).to_owned(), parts: Vec::new() };
            for (name, part) in own_parts {
                let mut text = String::new();
                renderer.value(step.types, part, Detail::Brief, &mut text);
                object.parts.push((name, text));
                pending.push_back(part);
            }
            if count > MOST_PARTS {
                object.parts.push(("…".to_owned(), format!("{count} in all")));
            }
            if self.shown.get(&id) != Some(&object) {
                self.shown.insert(id, object.clone());
                changes.push(object);
            }
        }
        changes
    }
}

/// The first fields or elements with their names, and how many there are.
fn parts<'a>(types: &Universe, value: Value<'a>) -> (Vec<(String, Value<'a>)>, usize) {
    let (items, count) = match value.content() {
        Content::Array(array) => (array, array.iter().len()),
        Content::Object(list) if let Some(items) = list_items(types, list) => items,
        Content::Object(instance) | Content::Struct(instance)
            if has_plain_fields(types, instance.ty()) =>
        {
            let is_own =
                |&(field, _): &(_, Value<'a>)| has_plain_fields(types, types.field(field).owner);
            let fields = instance
                .fields()
                .filter(is_own)
                .map(|(field, value)| (field_name(types, field), value));
            return (fields.take(MOST_PARTS).collect(), instance.fields().filter(is_own).count());
        }
        _ => return (Vec::new(), 0),
    };
    let elements = items.iter().take(count.min(MOST_PARTS)).enumerate();
    (elements.map(|(index, element)| (format!("[{index}]"), element)).collect(), count)
}
