static mut CALLS: u32 = 0;

const SQUARES: [u8; 4] = {
    let mut table = [0; 4];
    let mut i = 0;
    while i < 4 {
        table[i] = (i * i) as u8;
        i += 1;
    }
    table
};

macro_rules! twice {
    // Kept as written.
    ($e:expr) => { $e; $e };
}

pub(crate) struct Meters<T>(pub T) where T: Copy;

#[repr(u8)]
enum Code {
    #[cfg(unix)]
    Ready = 1,
    #[cfg(not(unix))]
    Ready = 2,
}

trait Named: Sized {
    type Name;
    fn name(&self) -> Self::Name;

    fn twice<'a, T>(&'a mut self, (a, _): (T, T)) -> impl Iterator<Item = T> + 'a
    where
        T: Clone + 'a,
    {
        std::iter::repeat(a).take(2)
    }
}

mod inner {
    pub async fn fetch(client: &Client) -> Result<u8, Error> {
        let reply = async move { client.get().await? }.await;
        Ok(reply)
    }
}

fn places(grid: &mut [Vec<u8>], mut x: u8, s: Shape) {
    grid[0][next(&mut x)] += x;
    let sum = x + bump(&mut x) + x;
    x = x + 1;
    (x, grid[1][0]) = (grid[1][0], x);
    let &mut [ref first, .., ref mut last] = &mut grid[1..] else {
        return;
    };
    let borrowed = &make();
    (s.action)(&raw const x, -1, !x, (x as usize) < 3);
    unsafe {
        CALLS += 1;
    }
    *last = if (Point { x, y: 2 }) == origin() { vec![x; 3] } else { vec![] };
}

fn names(index: u8, i__2: u8) -> u8 {
    let start = start(index);
    let (TEMP_1, r#type) = (repeat(start), i__2);
    for index in index..=9 {
        let index = index + 1;
        twice!(show( index ));
    }
    let closure = move |index: u8, (a, b)| -> u8 { index + a * b };
    closure(index, (TEMP_1, r#type))
}

fn drops(lock: &Mutex<u8>) -> u8 {
    use std::mem::drop;
    fn helper() {}
    {
        let _guard = lock.lock();
        let _ = lock.try_lock();
    }
    if done() {
        return 0;
    } else {
        let _held = lock.lock();
    }
    #[cfg(test)]
    let checked = check();
    match lock.lock() {
        Ok(guard) => *guard,
        #[allow(unused)]
        Err(never) => match never {}
    };
    while let Some(next) = queue.pop() && next > 0 {
        'found: {
            if next == 1 {
                break 'found;
            }
            assert_eq!(next, 2, "at {}", place());
        }
    }
    loop {
        return 1;
    }
}

fn conditional(
    #[cfg(
        any(
            target_os = "an operating system with a rather long name",
            target_os = "another that has one too"
        )
    )]
    length: u8,
    family: u16,
) {}

fn mark_of_a_type_in_a_string(mut counts: Counts) {
    counts["|||"] = 1;
}

const _: () = {};

impl Unit {
    fn unpack(self) {
        let Self = Self;
    }
}
