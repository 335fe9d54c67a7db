//! What compilers make for lambdas, iterators and constants. Each is written only if some code
//! still names it, or if its own code has gone nowhere else.

use ilkit_metadata::Token;
use ilkit_types::{Definition, Field, FieldOrigin, Method};

use super::{Class, Writer};
use crate::context::{Context, DETAILS};

/// Whether it is the entry point that C# adds to wait for an `async Main`, and will add again.
fn waits_for_main(cx: &Context, method: Method) -> bool {
    let owner = cx.method(method).owner;
    let mut mains = ["Main", "<Main>$"].into_iter().flat_map(|name| cx.methods_named(owner, name));
    cx.is_named(method, "<Main>")
        && mains.any(|main| cx.name_of(cx.signature(main).returns).1.starts_with("Task"))
}

pub(super) fn is_deferred_method(cx: &Context, method: Method) -> bool {
    let name = cx.method_name(method);
    name.starts_with('<') && !matches!(name, "<Main>" | "<Main>$" | "<Clone>$")
        || waits_for_main(cx, method)
        || !name.starts_with('.') && cx.name_of(cx.method(method).owner).1.starts_with(DETAILS)
}

pub(super) fn is_deferred_field(cx: &Context, field: Field) -> bool {
    let (info, name) = (cx.field(field), cx.field_name(field));
    name.starts_with("<>9__")
        || name.starts_with("<>f__") && info.is_static()
        || cx.name_of(info.owner).1.starts_with(DETAILS)
}

/// A member of the type in hand, or of one of its deferred types, by that one's index.
#[derive(Clone, Copy)]
enum Item {
    Type(usize),
    Method(Option<usize>, Method),
    Field(Option<usize>, Field),
}

/// A deferred type, and its text so far.
struct Inner {
    definition: Definition,
    class: Option<Class>,
    text: Option<String>,
}

impl Writer<'_> {
    fn deferred(&self, class: &Class) -> (Vec<Inner>, Vec<(Token, Item)>) {
        let cx = self.cx;
        let types = cx.nested(class.definition).into_iter().filter(|&it| cx.is_deferred_type(it));
        let inner: Vec<Inner> =
            types.map(|definition| Inner { definition, class: None, text: None }).collect();
        let mut items = Vec::new();
        let owners =
            inner.iter().enumerate().map(|(index, it)| (Some(index), cx.open_type(it.definition)));
        for (owner, ty) in [(None, class.ty)].into_iter().chain(owners) {
            for &method in cx.methods(ty).iter().filter(|&&it| is_deferred_method(cx, it)) {
                items.extend(cx.own_row(method).map(|id| (id.into(), Item::Method(owner, method))));
            }
            for &field in cx.fields(ty).iter().filter(|&&it| is_deferred_field(cx, it)) {
                let FieldOrigin::Defined(_, id) = cx.field(field).origin else { continue };
                items.push((id.into(), Item::Field(owner, field)));
            }
        }
        items.extend(
            inner
                .iter()
                .enumerate()
                .map(|(index, it)| (cx.definition(it.definition).id.into(), Item::Type(index))),
        );
        (inner, items)
    }

    /// Whether an item has code that would otherwise be lost.
    fn is_orphan(&self, class: &Class, inner: &[Inner], (token, item): (Token, Item)) -> bool {
        let cx = self.cx;
        let is_kept = |owner: Option<usize>| {
            owner.is_none_or(|it| {
                cx.is_closure(cx.bare_type(inner[it].definition))
                    || cx.definition_name(inner[it].definition).1 == "<>c"
            })
        };
        let has_code = match item {
            Item::Method(owner, method) => is_kept(owner) && !waits_for_main(cx, method),
            Item::Type(index) => !cx.definition_name(inner[index].definition).1.starts_with("<>"),
            Item::Field(..) => false,
        };
        has_code && !self.absorbed.contains(&token) && !cx.is_in_details(class.definition)
    }

    pub(super) fn has_generated_members(&self, class: &Class) -> bool {
        let (inner, items) = self.deferred(class);
        items.into_iter().any(|item| {
            self.needs.generated.contains(&item.0) || self.is_orphan(class, &inner, item)
        })
    }

    pub(super) fn generated_members(&mut self, class: &Class) {
        let (mut inner, mut items) = self.deferred(class);
        loop {
            let named = items.iter().position(|(token, _)| self.needs.generated.contains(token));
            let Some(index) = named
                .or_else(|| items.iter().position(|&item| self.is_orphan(class, &inner, item)))
            else {
                break;
            };
            match items.remove(index).1 {
                Item::Type(owner) => self.start_inner(&mut inner[owner]),
                item @ (Item::Method(Some(owner), _) | Item::Field(Some(owner), _)) => {
                    self.add_to_inner(&mut inner[owner], item)
                }
                item => self.item(class, item),
            }
        }
        for Inner { class, text, .. } in inner {
            let Some(text) = text else { continue };
            self.gap().put(&text);
            if class.is_some() {
                self.line().put("}");
            }
        }
    }

    fn item(&mut self, class: &Class, item: Item) {
        match item {
            Item::Method(_, method) => self.method(class, method),
            Item::Field(_, field) => _ = self.field(class, field),
            Item::Type(_) => {}
        }
    }

    fn start_inner(&mut self, inner: &mut Inner) {
        if inner.text.is_none() {
            let (cx, depth) = (self.cx, self.depth);
            inner.text = Some(self.apart(|writer| {
                inner.class = writer.open_type(inner.definition);
                let deeper =
                    cx.nested(inner.definition).into_iter().filter(|&it| cx.is_deferred_type(it));
                deeper
                    .filter(|&it| inner.class.is_some() && !cx.is_too_deep(it))
                    .for_each(|it| writer.whole_type(it));
            }));
            self.depth = depth;
        }
    }

    fn add_to_inner(&mut self, inner: &mut Inner, item: Item) {
        self.start_inner(inner);
        let (Some(class), Some(text)) = (&inner.class, &mut inner.text) else { return };
        self.depth += 1;
        *text += &self.apart(|writer| {
            writer.in_scope(inner.definition, true, |writer| writer.item(class, item))
        });
        self.depth -= 1;
    }
}
