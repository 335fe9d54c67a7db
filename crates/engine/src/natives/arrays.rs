//! `System.Array`

use ilkit_types::Type;

use super::bind::{Bindable, Native, allocated, count, given, out_of_range};
use super::elements::{copy_converting, outside_array};
use super::reflection::class_of_type;
use super::support::{fill_bytes, move_bytes, move_with_barrier, new_array};
use crate::failure::{Failure, Fault, Result};
use crate::object::{Array, Object};
use crate::runtime::Runtime;

pub(super) fn find(member: &str) -> Option<Native> {
    Some(match member {
        "Elements(int32&)" => elements.bind(),
        "get_Rank()" => Array::rank.bind(),
        "GetLowerBound(int32)" => {
            (|array, index| dimension(array, index).map(|(lower, _)| lower)).bind()
        }
        "GetUpperBound(int32)" => {
            (|array, index| dimension(array, index).map(|(lower, length)| lower + (length - 1)))
                .bind()
        }
        "CreateInstance(System.Type, int32)" => create.bind(),
        "CreateInstance(System.Type, int32[], int32[])" => create_general.bind(),
        "Clear(System.Array)" => (|array: Option<Array>| {
            let array = given(array, "array")?;
            clear(Some(array), first_index(array), array.length() as i32)
        })
        .bind(),
        "Clear(System.Array, int32, int32)" => clear.bind(),
        "Copy(System.Array, System.Array, int32)" => {
            (|from: Option<Array>, to: Option<Array>, length| {
                copy(from, from.map_or(0, first_index), to, to.map_or(0, first_index), length)
            })
            .bind()
        }
        "Copy(System.Array, int32, System.Array, int32, int32)" => copy.bind(),
        _ => return None,
    })
}

fn dimension(array: Array, index: u32) -> Result<(i32, i32)> {
    Ok(array.dimension(index).ok_or(Fault::NoSuchDimension)?)
}

#[inline]
fn first_index(array: Array) -> i32 {
    array.dimension(0).map_or(0, |(lower, _)| lower)
}

/// The address of `length` elements from `index` on, all dimensions taken as one.
#[inline]
fn stretch(array: Array, index: i32, length: usize) -> Option<*mut u8> {
    let position = usize::try_from(i64::from(index) - i64::from(first_index(array))).ok()?;
    let address = array.elements().start + position * array.0.class().element_size as usize;
    (position + length <= array.length()).then_some(address as *mut u8)
}

fn create(element: Option<Object>, length: i32) -> Result<Array> {
    let element = class_of_type(given(element, "elementType")?).ty;
    let (runtime, length) = (Runtime::current(), count(length, "length")?);
    if element == Type::VOID {
        return Err(Failure::new(
            "NotSupportedException",
            "Arrays of System.Void are not supported.",
        ));
    }
    allocated(runtime.new_vector_of(element, length))
}

fn create_general(
    element: Option<Object>,
    lengths: Option<Array>,
    lower_bounds: Option<Array>,
) -> Result<Array> {
    let runtime = Runtime::current();
    let element = class_of_type(given(element, "elementType")?).ty;
    let lengths = given(lengths, "lengths")?;
    let lower_bounds = given(lower_bounds, "lowerBounds")?;
    if lengths.length() != lower_bounds.length() {
        return Err(Failure::new(
            "ArgumentException",
            "Number of lengths and lowerBounds must match.",
        ));
    }
    if lengths.length() == 0 {
        return Err(Failure::new("ArgumentException", "Must provide at least one rank."));
    }
    for &length in lengths.items() {
        count(length, "lengths")?;
    }
    let dimensions: Vec<i32> = [lengths.items(), lower_bounds.items()].concat();
    let class = runtime.class(runtime.types.array_of(element, lengths.length() as u32))?;
    allocated(new_array(class, dimensions.as_ptr()))
}

fn elements(array: Array, size: &mut u32) -> usize {
    *size = array.0.class().element_size;
    array.elements().start
}

fn clear(array: Option<Array>, index: i32, length: i32) -> Result<()> {
    let array = given(array, "array")?;
    let length = usize::try_from(length).map_err(|_| outside_array())?;
    let start = stretch(array, index, length).ok_or_else(outside_array)?;
    fill_bytes(start, 0, length * array.0.class().element_size as usize);
    Ok(())
}

/// Most copies are between vectors of one type, and have nothing wrong with them.
#[inline]
fn copy(
    from: Option<Array>,
    from_index: i32,
    to: Option<Array>,
    to_index: i32,
    length: i32,
) -> Result<()> {
    if let Some((source, target)) = from.zip(to)
        && source.0.class() == target.0.class()
        && let Ok(count) = usize::try_from(length)
        && let Some((start, destination)) =
            stretch(source, from_index, count).zip(stretch(target, to_index, count))
    {
        move_elements(source, destination, start, count);
        return Ok(());
    }
    copy_checking(from, from_index, to, to_index, length)
}

#[inline]
fn move_elements(like: Array, to: *mut u8, from: *mut u8, count: usize) {
    let class = like.0.class();
    let copy = if class.references().is_empty() { move_bytes } else { move_with_barrier };
    copy(to, from, count * class.element_size as usize);
}

fn copy_checking(
    from: Option<Array>,
    from_index: i32,
    to: Option<Array>,
    to_index: i32,
    length: i32,
) -> Result<()> {
    let from = given(from, "sourceArray")?;
    let to = given(to, "destinationArray")?;
    if from.rank() != to.rank() {
        return Err(Failure::new(
            "RankException",
            "The specified arrays must have the same number of dimensions.",
        ));
    }
    let length = count(length, "length")?;
    let place = |array, index: i32, index_name, name, role: &str| {
        let lower = first_index(array);
        if index < lower {
            let message =
                format!("{index_name} ('{index}') must be greater than or equal to '{lower}'.");
            return Err(Failure {
                actual_value: Some(index.into()),
                ..out_of_range(index_name, message)
            });
        }
        stretch(array, index, length).ok_or_else(|| {
            let index = role.to_lowercase();
            let message = format!("{role} array was not long enough. Check the {index} index, length, and the array's lower bounds.");
            Failure::argument("ArgumentException", name, message)
        })
    };
    let source = place(from, from_index, "sourceIndex", "sourceArray", "Source")?;
    let destination = place(to, to_index, "destinationIndex", "destinationArray", "Destination")?;

    let types = &Runtime::current().types;
    let vector = |array: Array| types.vector_of(array.element_type());
    if !types.is_castable(vector(from), vector(to)) {
        let position = |array, index: i32| (array, index.abs_diff(first_index(array)) as usize);
        return copy_converting(position(from, from_index), position(to, to_index), length);
    }
    move_elements(from, destination, source, length);
    Ok(())
}
