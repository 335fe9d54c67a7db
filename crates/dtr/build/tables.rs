//! Writes the library's items as the tables that `src/il/declarations/library.rs` includes.

use std::collections::BTreeMap;

use crate::items::Item;

/// The numbers of declarations, by their names.
type Index<'a> = BTreeMap<&'a str, Vec<usize>>;

pub(crate) fn write(items: &[Item]) -> String {
    let mut rows = Vec::new();
    let [mut top_level, mut implementations, mut members] = <[Index; 3]>::default();
    for item in items {
        let number = rows.len();
        let index = if item.kind == "Impl" { &mut implementations } else { &mut top_level };
        index.entry(&item.name).or_default().push(number);
        rows.push(row(item, None));
        for member in &item.members {
            // Those of an `impl` of a trait are found through the trait.
            if item.kind == "Trait" || item.name.is_empty() {
                members.entry(&member.name).or_default().push(rows.len());
            }
            rows.push(row(member, Some(number)));
        }
    }
    let declarations =
        format!("static DECLARATIONS: [Declaration; {}] = [\n{}];\n", rows.len(), rows.concat());
    let indexes =
        [("TOP_LEVEL", top_level), ("IMPLEMENTATIONS", implementations), ("MEMBERS", members)];
    declarations + &indexes.map(|(name, index)| table(name, &index)).concat()
}

fn row(Item { kind, name, text, body, subject, .. }: &Item, owner: Option<usize>) -> String {
    let owner = owner.map_or("None".to_owned(), |number| format!("Some(DeclarationId({number}))"));
    format!("declare(Kind::{kind}, {name:?}, {owner}, {text:?}, {body:?}, {subject:?}),\n")
}

fn table(name: &str, index: &Index) -> String {
    let entry = |(name, numbers): (&&str, &Vec<usize>)| {
        let ids: String = numbers.iter().map(|it| format!("DeclarationId({it}),")).collect();
        format!("({name:?}, &[{ids}]),\n")
    };
    let entries: String = index.iter().map(entry).collect();
    format!("pub(super) static {name}: Index = Index(&[\n{entries}]);\n")
}
