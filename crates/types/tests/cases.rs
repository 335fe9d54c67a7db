//! Runs the questions in `cases/*.il`.
//!
//! A question is a line of `ldtoken`s with a comment, such as `// casts: true`, that says what to
//! ask of their operands and what the answer is.

use std::collections::BTreeMap;
use std::fs;
use std::sync::Arc;

use ilkit_diagnostic::Sources;
use ilkit_ilasm::{Assembled, NoFiles, Options, assemble};
use ilkit_metadata::{MethodDefId, Operation};
use ilkit_types::{Assembly, MAX_INHERITANCE_DEPTH, MAX_TYPE_DEPTH, Member, Type, Universe};

fn assembled(sources: &mut Sources, text: &str) -> Assembled {
    let file = sources.add("case.il", text.to_owned());
    let outcome = assemble(sources, &[file], &Options::new("case.dll"), &mut NoFiles);
    outcome.assembly.unwrap_or_else(|| panic!("{:#?}", outcome.diagnostics))
}

fn load(text: &str) -> Arc<Assembly> {
    Arc::new(Assembly::new(assembled(&mut Sources::default(), text).image).unwrap())
}

/// `Facade` forwards one type to the core library, and another to itself.
fn universe() -> Universe {
    let core = load(include_str!("core.il"));
    let facade = load(
        ".assembly extern mscorlib {} .assembly extern Loop {} .assembly Facade {}
         .class extern forwarder System.String { .assembly extern mscorlib }
         .class extern forwarder Circular { .assembly extern Loop }",
    );
    Universe::new(move |name: &str| match name {
        "mscorlib" => Some(core.clone()),
        "Facade" | "Loop" => Some(facade.clone()),
        _ => None,
    })
}

fn answer(universe: &Universe, question: &str, operands: &[Member]) -> String {
    match (question, operands) {
        ("casts", &[Member::Type(from), Member::Type(to)]) => {
            universe.is_castable(from, to).to_string()
        }
        ("same", &[a, b]) => (a == b).to_string(),
        ("reaches", &[Member::Type(exact), Member::Method(declared)]) => {
            let reached = universe.resolve_virtual(exact, declared);
            reached.map_or("nothing".to_owned(), |method| universe.describe_method(method))
        }
        ("binds", &[Member::Method(method)]) if universe.method(method).is_missing() => {
            "nothing".to_owned()
        }
        ("binds", &[Member::Method(method)]) => universe.describe_method(method),
        ("binds", &[Member::Field(field)]) if universe.field(field).is_missing() => {
            "nothing".to_owned()
        }
        ("binds", &[Member::Field(field)]) => universe.describe_field(field),
        ("missing", &[Member::Type(ty)]) => {
            universe.as_missing(universe.missing_for(ty).unwrap()).unwrap().to_string()
        }
        ("reflects", &[Member::Type(ty)]) => universe.reflection_name(ty),
        ("reflects", &[Member::Method(method)]) => universe.reflection_signature(method),
        ("frame", &[Member::Method(method)]) => universe.frame_name(method),
        _ => panic!("cannot ask `{question}` of {operands:?}"),
    }
}

#[test]
fn every_question_has_its_answer() {
    let mut asked = 0;
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases")).unwrap() {
        let path = entry.unwrap().path();
        let text = fs::read_to_string(&path).unwrap();
        let mut sources = Sources::default();
        let Assembled { image, source_map, .. } = assembled(&mut sources, &text);
        let universe = universe();
        let module = universe.add(Arc::new(Assembly::new(image).unwrap()));

        // The questions are in the one global method, which has the first row.
        let asker = universe.method_at(module, MethodDefId(1)).unwrap();
        let mut lines = BTreeMap::<u32, Vec<Member>>::new();
        for instruction in universe.body(asker).unwrap().unwrap().instructions().flatten() {
            if let Operation::LoadToken(token) = instruction.operation() {
                let span = source_map.instruction(MethodDefId(1), instruction.offset).unwrap();
                let operand = universe.resolve(asker, token).unwrap();
                lines.entry(sources.line(span.file, span.start)).or_default().push(operand);
            }
        }
        for (number, operands) in lines {
            let line = text.lines().nth(number as usize - 1).unwrap();
            let (question, expected) = line.split_once("// ").unwrap().1.split_once(": ").unwrap();
            assert_eq!(
                answer(&universe, question, &operands),
                expected,
                "{}:{number}",
                path.display()
            );
            asked += 1;
        }
    }
    assert!(asked > 0);
}

#[test]
fn a_type_that_nests_too_deeply_is_missing() {
    let universe = universe();
    let deepest = (0..MAX_TYPE_DEPTH).fold(Type::INT32, |ty, _| universe.vector_of(ty));
    assert_eq!(universe.missing_in(deepest), None);
    assert_eq!(universe.type_name(deepest).len(), "int32".len() + 2 * MAX_TYPE_DEPTH as usize);
    assert!(universe.missing_in(universe.vector_of(deepest)).is_some());
}

#[test]
fn an_ancestry_that_is_too_long_is_missing() {
    let classes =
        (1..=MAX_INHERITANCE_DEPTH).map(|n| format!(".class C{n} extends C{} {{}}\n", n - 1));
    let universe = universe();
    let text = ".assembly A {} .class C0 {}".to_owned() + &classes.collect::<String>();
    let module = universe.add(load(&text));
    let class = |n: u32| universe.find_type(module, "", &format!("C{n}"));
    assert!(universe.missing_for(class(MAX_INHERITANCE_DEPTH)).is_some());
    assert!(universe.is_castable(class(MAX_INHERITANCE_DEPTH - 1), class(0)));
}

#[test]
fn a_type_that_doubles_at_every_level_costs_little() {
    let universe = universe();
    let pair =
        universe.find_type(universe.add(load(".assembly A {} .class Pair<A, B> {}")), "", "Pair");
    let huge = (0..100).fold(Type::INT32, |ty, _| universe.instantiate(pair, &[ty, ty]));
    assert!(universe.reflection_name(huge).len() < 100_000);
    assert!(universe.can_see_type(pair, huge));

    let open = universe.open_type(universe.definition_of(pair).unwrap());
    let huge = (0..100).fold(open, |ty, _| universe.instantiate(pair, &[ty, ty]));
    assert!(universe.missing_in(huge).is_some());
}

#[test]
fn calls_reach_the_right_one_among_hundreds_of_interfaces_and_overloads() {
    const COUNT: usize = 300;
    let each =
        |line: &str| (0..COUNT).map(|n| line.replace('#', &n.to_string())).collect::<String>();
    let text = format!(
        ".assembly extern mscorlib {{}} .assembly A {{}} .class Other {{}} {}
         .class interface abstract I<T> {{ .method public virtual abstract void M(!0) {{}} }}
         .class Base implements {} class I<int32> {{ {} }}
         .class Derived extends Base {{ {} }}",
        each(".class T# {}"),
        each("class I<class T#>,"),
        each(".method public virtual newslot void M(class T#) { ret }"),
        each(".method public virtual void M(class T#) { ret }"),
    );
    let universe = universe();
    let module = universe.add(load(&text));
    let class = |name: &str| universe.find_type(module, "", name);
    let interface_of = |name: &str| universe.instantiate(class("I"), &[class(name)]);

    for name in (0..COUNT).map(|n| format!("T{n}")) {
        assert!(universe.is_castable(class("Derived"), interface_of(&name)));
        let declared = universe.methods(interface_of(&name))[0];
        let reached = universe.resolve_virtual(class("Derived"), declared).unwrap();
        assert_eq!(universe.describe_method(reached), format!("instance void Derived::M({name})"));
    }
    assert!(!universe.is_castable(class("Derived"), interface_of("Other")));
}
