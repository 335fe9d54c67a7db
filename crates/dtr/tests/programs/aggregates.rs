// Arrays, vectors, slices, tuples and structs: what is copied, and what is shared.
const SIDE: usize = 2 + 1;

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
struct Board {
    cells: [[u8; SIDE]; SIDE],
    moves: u32,
}

impl Board {
    const EMPTY: Board = Board { cells: [[0; SIDE]; SIDE], moves: 0 };

    fn play(&mut self, (row, column): (usize, usize)) -> &mut Self {
        self.moves += 1;
        self.cells[row][column] = self.moves as u8;
        self
    }
}

fn bump(counter: &mut i32) -> i32 {
    *counter += 1;
    *counter
}

fn largest(values: &mut [i32]) -> &mut i32 {
    let mut best = 0;
    for index in 1..values.len() {
        if values[index] > values[best] {
            best = index;
        }
    }
    &mut values[best]
}

fn total(values: &[i32]) -> i32 {
    match values {
        [] => 0,
        [first, rest @ ..] => first + total(rest),
    }
}

fn main() {
    let mut board = Board::EMPTY;
    let before = board;
    board.play((0, 1)).play((2, 2));
    let later = Board { moves: 9, ..board };
    board.cells[0][0] = 7;
    println!("{before:?}\n{board:?}\n{later:?}\n{} {}", before == Board::EMPTY, before < board);

    let mut x = 1;
    let sum = x + bump(&mut x) * 10 + x;
    let mut values = vec![3, 9, 2];
    values[bump(&mut x) as usize - 2] += x;
    *largest(&mut values) = -1;
    (values[0], x) = (x, values[0] + 100);
    println!("{sum} {x} {values:?} {}", total(&values));

    let mut grid = vec![vec![0; 2]; 2];
    grid[1][0] = 5;
    grid[0].push(1);
    for cell in grid.iter_mut().flatten() {
        *cell += 1;
    }
    let copy = grid.clone();
    grid.swap(0, 1);
    println!("{grid:?} {copy:?} {:?}", grid.concat());

    values.extend([8, 8, 5]);
    values.insert(1, 4);
    values.sort();
    values.dedup();
    values.retain(|&v| v != 4);
    println!("{} {:?} {:?} {:?}", values.remove(0), values.last(), values.get(9), &values[1..]);
    println!("{:?} {} {}", values.binary_search(&5), values.contains(&8), values == [2, 3, 5, 8]);
    println!("{:?} {:?}", values.windows(2).collect::<Vec<_>>(), values.chunks(3).last());
    let mut pairs = [("b", 2), ("a", 2), ("c", 1)];
    pairs.sort_by_key(|&(_, rank)| rank);
    let [(first, _), .., last] = pairs;
    let (mut a, mut b) = (1, 2);
    std::mem::swap(&mut a, &mut b);
    println!("{first} {last:?} {a} {b} {}", (1, 'b') < (1, 'c'));
}
