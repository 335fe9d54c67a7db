// A builder whose bounds say what `into` and `as_ref` give.
use std::collections::HashMap;
use std::fmt;
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Cat {
    Food,
    Tool { weight: u32 },
    Other(String),
}
#[derive(Debug, Clone)]
struct Item {
    name: String,
    price: f64,
    cat: Cat,
    tags: Vec<&'static str>,
}
#[derive(Default)]
struct Builder {
    name: Option<String>,
    price: f64,
}
impl Builder {
    fn name<S: Into<String>>(mut self, n: S) -> Self {
        self.name = Some(n.into());
        self
    }
    fn price(&mut self, p: impl Into<f64>) -> &mut Self {
        self.price = p.into() * 2.0;
        self
    }
    fn build(&self) -> Result<Item, &'static str> {
        Ok(Item {
            name: self.name.clone().ok_or("no name")?,
            price: self.price,
            cat: Cat::Tool { weight: 3 },
            tags: vec![],
        })
    }
}
impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:w$} ${:>8.2}", self.name, self.price, w = 6)?;
        if !self.tags.is_empty() {
            write!(f, " [{}]", self.tags.join(", "))?
        }
        Ok(())
    }
}
fn len<S: AsRef<str>>(s: S) -> usize {
    s.as_ref().len()
}
fn main() {
    let mut items = vec![
        Builder::default().name("saw").price(4).build().unwrap(),
        Item { name: "egg".to_owned(), price: 0.5, cat: Cat::Food, tags: vec!["a", "b"] },
    ];
    items.push(Item { cat: Cat::Other("x".into()), ..items[0].clone() });
    items.sort_by(|a, b| b.price.total_cmp(&a.price).then(a.cat.cmp(&b.cat)));
    if let Some(i) = items.iter_mut().find(|i| i.name == "egg") {
        i.price *= 3.0
    }
    let by: HashMap<&Cat, f64> = items.iter().fold(HashMap::new(), |mut m, i| {
        *m.entry(&i.cat).or_insert(0.0) += i.price;
        m
    });
    let mut by: Vec<_> = by.into_iter().collect();
    by.sort_by_key(|p| p.0);
    println!("{by:?} {}", len("ab") + len(&items[0].name));
    items.iter().for_each(|i| println!("{i}"));
    println!("{:#?}", items[1]);
    println!("{}", std::mem::discriminant(&items[0].cat) == std::mem::discriminant(&Cat::Food));
}
