//! Puts the tables that must be sorted in the order of their keys (ECMA-335 II.22).

use crate::{ColumnKind, Table};

/// Their keys point into other sorted tables, so they wait for those, in this order.
const SORTED_LAST: [Table; 3] =
    [Table::GenericParamConstraint, Table::CustomAttribute, Table::CustomDebugInformation];

/// `tables` holds the cells of each table, by table number.
pub(super) fn sort_tables(tables: &mut [Vec<u32>]) {
    let sorted_first =
        Table::ALL.iter().filter(|table| table.must_be_sorted() && !SORTED_LAST.contains(table));
    for &table in sorted_first.chain(&SORTED_LAST) {
        if let Some(new_rows) = sort(table, &mut tables[table as usize]) {
            renumber(tables, table, &new_rows);
        }
    }
}

/// Gives the new number of each row, by its old one, if any moved.
fn sort(table: Table, cells: &mut Vec<u32>) -> Option<Vec<u32>> {
    let key = table.key_column()?;
    let width = table.columns().len();
    if cells.chunks(width).is_sorted_by_key(|row| row[key]) {
        return None;
    }
    let mut rows: Vec<(usize, &[u32])> = (1..).zip(cells.chunks(width)).collect();
    rows.sort_by_key(|(_, row)| row[key]);

    let mut new_rows = vec![0; rows.len() + 1];
    for (new_row, &(old_row, _)) in (1..).zip(&rows) {
        new_rows[old_row] = new_row;
    }
    *cells = rows.iter().flat_map(|&(_, row)| row).copied().collect();
    Some(new_rows)
}

/// Makes every cell that points into `moved` follow its row.
fn renumber(tables: &mut [Vec<u32>], moved: Table, new_rows: &[u32]) {
    let new_row = |old: u32| new_rows.get(old as usize).copied().unwrap_or(old);
    for &table in Table::ALL {
        let width = table.columns().len();
        for (column, &(_, kind)) in table.columns().iter().enumerate() {
            let cells = tables[table as usize].iter_mut().skip(column).step_by(width);
            match kind {
                ColumnKind::Index(target) if target == moved => {
                    cells.for_each(|cell| *cell = new_row(*cell));
                }
                ColumnKind::Coded(coded) if coded.tables().any(|target| target == moved) => {
                    for cell in cells {
                        let token =
                            coded.decode(*cell).filter(|token| token.table() == Some(moved));
                        if let Some(token) = token {
                            *cell = coded.with_row(*cell, new_row(token.row()));
                        }
                    }
                }
                _ => {}
            }
        }
    }
}
