//! Pairs the items of two assemblies by name, and compares each pair.

use std::collections::VecDeque;

use ilkit_metadata::{Image, Table, TypeDefId};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::describe::{Describer, Item};
use crate::{Change, Difference, Error, Precision, Side};

/// With fewer methods than this, starting threads costs more than it saves.
const FEWEST_FOR_THREADS: u32 = 1000;

/// What stands under one name.
enum Pair<T> {
    Removed(T),
    Added(T),
    Both(T, T),
}

pub(crate) fn assemblies(
    old: &Image,
    new: &Image,
    precision: Precision,
) -> Result<Vec<Difference>, Error> {
    let is_large = old.row_count(Table::MethodDef) >= FEWEST_FOR_THREADS;
    let old = Describer::new(old, precision);
    let new = Describer::new(new, precision);
    let [in_old, in_new] = [Side::Old, Side::New].map(|side| move |cause| Error { side, cause });

    let mut differences = items(&old.manifest().map_err(in_old)?, &new.manifest().map_err(in_new)?);
    let old_types = old.type_names().map_err(in_old)?;
    let new_types = new.type_names().map_err(in_new)?;
    let compare_type = |pair: &Pair<&(String, TypeDefId)>| {
        Ok(match *pair {
            Pair::Removed((name, _)) => {
                vec![Difference { subject: name.clone(), change: Change::Removed }]
            }
            Pair::Added((name, _)) => {
                vec![Difference { subject: name.clone(), change: Change::Added }]
            }
            Pair::Both(&(_, a), &(_, b)) => {
                items(&old.type_items(a).map_err(in_old)?, &new.type_items(b).map_err(in_new)?)
            }
        })
    };
    let types = pair(&old_types, &new_types, |(name, _)| name);
    let by_type: Vec<Result<_, Error>> = match is_large {
        true => types.par_iter().map(compare_type).collect(),
        false => types.iter().map(compare_type).collect(),
    };
    for outcome in by_type {
        differences.extend(outcome?);
    }
    Ok(differences)
}

fn items(old: &[Item], new: &[Item]) -> Vec<Difference> {
    if old == new {
        return Vec::new();
    }
    let differences = pair(old, new, |item| &item.name).into_iter().filter_map(|pair| {
        let (item, change) = match pair {
            Pair::Removed(item) => (item, Change::Removed),
            Pair::Added(item) => (item, Change::Added),
            Pair::Both(old, new) if old.facts == new.facts => return None,
            Pair::Both(old, new) => (old, Change::between(&old.facts, &new.facts)),
        };
        Some(Difference { subject: item.name.clone(), change })
    });
    differences.collect()
}

/// The old things in their order, then those that are only new. Namesakes pair in their order.
fn pair<'a, T>(old: &'a [T], new: &'a [T], name: impl Fn(&T) -> &String) -> Vec<Pair<&'a T>> {
    let mut unpaired = FxHashMap::<&String, VecDeque<usize>>::default();
    for (index, thing) in new.iter().enumerate() {
        unpaired.entry(name(thing)).or_default().push_back(index);
    }
    let mut pairs = Vec::with_capacity(old.len());
    for thing in old {
        pairs.push(match unpaired.get_mut(name(thing)).and_then(VecDeque::pop_front) {
            Some(index) => Pair::Both(thing, &new[index]),
            None => Pair::Removed(thing),
        });
    }
    let mut added: Vec<usize> = unpaired.into_values().flatten().collect();
    added.sort_unstable();
    pairs.extend(added.into_iter().map(|index| Pair::Added(&new[index])));
    pairs
}
