//! The expressions that make objects, arrays and strings.

use ilkit_types::{Method, Type};

use super::Printer;
use crate::ir::*;
use crate::names::identifier;
use crate::numbers::value_in;
use crate::operators::Precedence::{self, *};

impl Printer<'_> {
    pub(super) fn new_object(&mut self, made: &Expr, constructor: Method) -> Precedence {
        let cx = self.cx;
        let number = |part: &Expr| Some(value_in(cx.number(part.ty)?, part.as_int()?));
        let numbers = || made.args.iter().map(number).collect::<Option<Vec<_>>>();
        match cx.is_system(made.ty, "Decimal").then(numbers).flatten().as_deref() {
            Some(&[whole]) => return self.decimal(whole < 0, whole.unsigned_abs(), 0),
            Some(&[low, middle, high, sign, scale @ 0..=28]) => {
                let magnitude = [high, middle, low]
                    .iter()
                    .fold(0, |upper, &part| upper << 32 | u128::from(part as u32));
                return self.decimal(sign != 0, magnitude, scale as usize);
            }
            _ => {}
        }
        if cx.is_tuple(made.ty) {
            self.arguments(made, 0);
        } else if cx.is_anonymous(made.ty) && !self.code.is_plain {
            let member = |(index, value)| {
                let name = identifier(cx.parameter_name(constructor, index).unwrap_or_default());
                self.indented(|printer| _ = printer.put(&name).put(" = ").value(value))
            };
            let members = made.args.iter().enumerate().map(member).collect();
            self.put("new").braced(members);
        } else {
            self.is_unsafe |=
                cx.signature(constructor).parameters.iter().any(|&ty| cx.is_pointer(ty));
            self.put("new ").ty(made.ty).arguments(made, 0);
        }
        Primary
    }

    /// An item of a list, in case it gets a line of its own.
    fn indented(&mut self, write: impl FnOnce(&mut Self)) -> String {
        self.depth += 1;
        let text = self.aside(write);
        self.depth -= 1;
        text
    }

    pub(super) fn entries(&mut self, entries: &[Expr]) -> &mut Self {
        let text = |entry: &Expr| match entry.kind {
            Kind::Assign => self
                .indented(|printer| _ = printer.expr(entry, Assignment))
                .trim_start_matches('.')
                .to_owned(),
            _ if entry.args.len() == 2 => {
                self.indented(|printer| _ = printer.expr(&entry.args[1], Conditional))
            }
            _ => self.indented(|printer| {
                _ = printer
                    .put("{ ")
                    .commas(&entry.args[1..], |printer, it| _ = printer.expr(it, Conditional))
                    .put(" }")
            }),
        };
        let entries = entries.iter().map(text).collect();
        self.braced(entries);
        self
    }

    pub(super) fn array(&mut self, array: &Expr, lengths: &[u32]) -> &mut Self {
        let zero = Expr::leaf(Kind::Default, self.cx.element(array.ty).unwrap_or(Type::OBJECT));
        let count = lengths.iter().product::<u32>() as usize;
        let elements = array.args.iter().chain(std::iter::repeat(&zero)).take(count);
        let mut items: Vec<String> =
            elements.map(|it| self.indented(|printer| _ = printer.targeted(it))).collect();
        for &length in lengths[1..].iter().rev() {
            items = items
                .chunks(length.max(1) as usize)
                .map(|row| format!("{{ {} }}", row.join(", ")))
                .collect();
        }
        if self.is_unspeakable(array.ty) && lengths.len() == 1 {
            self.put("new[]")
        } else {
            self.put("new ").array_type(array.ty, |_| {})
        }
        .braced(items);
        self
    }

    pub(super) fn collection(&mut self, collection: &Expr) -> &mut Self {
        let items: Vec<String> = collection
            .args
            .iter()
            .map(|it| self.indented(|printer| _ = printer.value(it)))
            .collect();
        if self.fits(items.iter().map(|item| item.len() + 2).sum()) {
            return self.put("[").put(&items.join(", ")).put("]");
        }
        self.put("[").depth += 1;
        self.filled(&items);
        self.depth -= 1;
        self.line().put("]")
    }

    pub(super) fn interpolated(&mut self, parts: &[Expr]) -> &mut Self {
        self.put("$\"");
        for part in parts {
            match &part.kind {
                Kind::Text(units) => {
                    let text = self.aside(|printer| printer.escaped(units, '"'));
                    self.put(&text.replace('{', "{{").replace('}', "}}"));
                }
                Kind::Hole(width, format) => {
                    // A colon would start the format.
                    let value = self.aside(|printer| _ = printer.expr(&part.args[0], Coalesce));
                    let has_colon = value.contains("global::");
                    self.put("{").put_if(has_colon, "(").put(&value).put_if(has_colon, ")");
                    width.iter().for_each(|&width| _ = self.put(",").number(width));
                    format.iter().for_each(|format| self.put(":").escaped(format, '"'));
                    self.put("}");
                }
                _ => {}
            }
        }
        self.put("\"")
    }
}
