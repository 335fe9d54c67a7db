// A `RefCell` that is shared both as itself and as a `dyn`.
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
trait Obs {
    fn on(&mut self, e: &str);
}
#[derive(Default)]
struct Log(Vec<String>);
impl Obs for Log {
    fn on(&mut self, e: &str) {
        self.0.push(e.to_uppercase())
    }
}
struct Bus<'a> {
    obs: Vec<Rc<RefCell<dyn Obs>>>,
    hooks: HashMap<String, Vec<Box<dyn Fn(&str) -> usize + 'a>>>,
}
fn main() {
    let log = Rc::new(RefCell::new(Log::default()));
    let k = 2;
    let mut bus = Bus { obs: vec![log.clone()], hooks: HashMap::new() };
    bus.hooks.entry("a".into()).or_default().push(Box::new(|s| s.len() * k));
    for o in &bus.obs {
        o.borrow_mut().on("hi")
    }
    println!("{:?} {}", log.borrow().0, bus.hooks["a"].iter().map(|h| h("abc")).sum::<usize>());
}
