fn loops(items: &[u8], limit: u32) -> Option<u32> {
    let mut total = 0;
    'rows: for row in 0..limit {
        for &item in items {
            if item == 0 || row > 9 {
                continue 'rows;
            }
            total += u32::from(item).checked_mul(row)?;
        }
    }
    while total > 100 {
        total /= 2;
    }
    let total = loop {
        match total % 3 {
            0 => break total,
            rest if rest > 1 => total += 1,
            _ => total -= 1,
        }
    };
    Some(total)
}
