// Searching, splitting and decoding text.
use std::borrow::Cow;
use std::str::{self, Chars, FromStr, Lines, SplitWhitespace};
struct Words<'a> {
    lines: Lines<'a>,
    words: SplitWhitespace<'a>,
    rest: Chars<'a>,
}
fn main() {
    let s = "a,b,,c,";
    println!("{:?} {:?}", s.rsplit(',').collect::<Vec<_>>(), s.rsplitn(3, ",").collect::<Vec<_>>());
    println!(
        "{:?} {:?}",
        "aaa".rsplit("aa").collect::<Vec<_>>(),
        "aé".rsplit("").collect::<Vec<_>>()
    );
    println!(
        "{:?} {:?}",
        s.split_terminator(',').collect::<Vec<_>>(),
        s.split_inclusive(',').collect::<Vec<_>>()
    );
    println!("{:?} {}", s.match_indices(",").collect::<Vec<_>>(), s.replacen(',', ";", 2));
    println!(
        "{:?} {}",
        s.split(&['a', 'c'][..]).collect::<Vec<_>>(),
        ["b", "z"].iter().filter(|it| s.contains(*it)).count()
    );
    println!("{:?} {:?} {:?}", bool::from_str("yes"), "x".parse::<char>(), "xy".parse::<char>());
    let mut t = String::from("hello world");
    t.replace_range(..1, "J");
    let tail = t.split_off(5);
    let cut: String = t.drain(1..3).collect();
    t.make_ascii_uppercase();
    println!("{t} {tail} {cut} {:?}", " a\tb ".split_ascii_whitespace().collect::<Vec<_>>());
    for bytes in [&b"a\xffb"[..], b"a\xe2\x82", b"\xe2\x82a\xed\xa0\x80", "é€😀".as_bytes()] {
        println!(
            "{:?} {}",
            str::from_utf8(bytes).map_err(|e| e.to_string()),
            String::from_utf8_lossy(bytes)
        );
    }
    println!("{:?}", String::from_utf8(vec![0xc0]));
    let mut cow: Cow<str> = "a".into();
    cow.to_mut().push('b');
    println!("{cow:?} {} {}", cow == "ab", cow.clone().into_owned() + &cow);
    let mut w = Words { lines: "a\nb".lines(), words: "c d".split_whitespace(), rest: "e".chars() };
    println!("{:?} {:?} {:?}", w.lines.next(), w.words.next(), w.rest.next());
}
