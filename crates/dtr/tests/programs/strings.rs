// Strings and characters.
fn caesar(text: &str, shift: u8) -> String {
    let rotate = |c: char| match c {
        'a'..='z' => ((c as u8 - b'a' + shift) % 26 + b'a') as char,
        _ => c,
    };
    text.chars().map(rotate).collect()
}

fn classify(word: &str) -> &'static str {
    match word {
        "" => "empty",
        "yes" | "no" => "answer",
        _ if word.chars().all(char::is_numeric) => "number",
        _ => "other",
    }
}

fn main() {
    let mut text = String::from("naïve");
    text.push(' ');
    text.push_str("café");
    text += "!";
    println!("{text} {} {} {:?}", text.len(), text.chars().count(), text.pop());
    println!("{} {}", text.to_uppercase(), text.chars().rev().collect::<String>());
    for (index, character) in text.char_indices().filter(|(_, c)| !c.is_ascii()) {
        println!("{index} {character} {}", character.is_alphabetic());
    }
    println!("{} {:?} {}", &text[..2], text.find("caf"), text.contains(|c: char| c == 'v'));
    println!("{} {}", caesar("hello, world", 3), "ab".repeat(3).replace('a', "xy"));
    let words: Vec<&str> = "  yes 12  maybe ".split_whitespace().collect();
    println!("{:?} {}", words.iter().map(|w| classify(w)).collect::<Vec<_>>(), words.join("-"));
    println!("{:?} {:?}", "a,b,,c".split(',').collect::<Vec<_>>(), "k=v".split_once('='));
    println!("{:?} [{}]", "a\r\nb\n".lines().collect::<Vec<_>>(), " x ".trim());
    println!(
        "{} {} {}",
        text == "naïve café",
        "abc" < "abd",
        text.starts_with("na") && text.ends_with('é')
    );
    let digits: u32 = 9075.to_string().chars().map(|c| c.to_digit(10).unwrap()).sum();
    println!("{digits} {:?} {}", char::from_u32(0x41), "Straße".to_uppercase());
    let mut letters = String::new();
    for letter in ('a'..='e').rev() {
        letters.insert(0, letter.to_ascii_uppercase());
    }
    for letter in 'x'..'z' {
        letters = letters + &letter.to_string();
    }
    let bytes = letters.clone().into_bytes();
    println!("{letters} {bytes:?} {:?} {}", b"hi", String::from_utf8(bytes.clone()).unwrap());
}
