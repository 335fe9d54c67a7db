//! What each opcode does, in a sentence. Families share their wording, as they share an operation.

use ilkit_metadata::{
    Accessed, BinaryOperator, CheckedOperator, Comparison, Instructions, Opcode, Operation, Prefix,
    Primitive, ShiftOperator, Signedness, Variable,
};

/// A sentence or two for someone who is learning IL.
pub fn explain(opcode: Opcode) -> String {
    // The operation does not depend on the operand, so any will do.
    let mut code = opcode.code().to_be_bytes()[2 - opcode.size()..].to_vec();
    code.extend([0; 8]);
    let instruction = Instructions::new(&code).next().and_then(Result::ok);
    let operation = instruction.expect("every opcode decodes with a zero operand").operation();
    let is_implied = opcode.operand_kind() == ilkit_metadata::OperandKind::None;
    let explained = variable(operation, is_implied)
        .or_else(|| arithmetic(operation))
        .or_else(|| memory(operation));
    let mut text = explained.unwrap_or_else(|| plain(operation).to_owned());
    if opcode.mnemonic().ends_with(".s") {
        text += " This is the short form, whose operand is one byte.";
    }
    text
}

fn variable(operation: Operation, is_implied: bool) -> Option<String> {
    let name = |variable| match (variable, is_implied) {
        (Variable::Argument(0), true) => {
            "argument 0, which in an instance method is `this`".to_owned()
        }
        (Variable::Argument(number), true) => format!("argument {number}"),
        (Variable::Local(number), true) => format!("local {number}"),
        (Variable::Argument(_), false) => "an argument".to_owned(),
        (Variable::Local(_), false) => "a local".to_owned(),
    };
    Some(match operation {
        Operation::Load(variable) => format!("Pushes the value of {}.", name(variable)),
        Operation::LoadAddress(variable) => format!("Pushes the address of {}.", name(variable)),
        Operation::Store(variable) => format!("Pops a value into {}.", name(variable)),
        Operation::LoadInt32(value) if is_implied => format!("Pushes {value} as an int32."),
        _ => return None,
    })
}

fn relation(comparison: Comparison, signedness: Signedness) -> String {
    let words = match comparison {
        Comparison::Equal => return "equals the second".to_owned(),
        Comparison::NotEqual => return "differs from the second".to_owned(),
        Comparison::Less => "less than",
        Comparison::LessOrEqual => "at most",
        Comparison::Greater => "greater than",
        Comparison::GreaterOrEqual => "at least",
    };
    let unsigned = if signedness == Signedness::Unsigned {
        " (integers as unsigned; a NaN counts)"
    } else {
        ""
    };
    format!("is {words} the second{unsigned}")
}

fn type_name(primitive: Primitive) -> String {
    format!("`{}`", primitive.type_name())
}

fn arithmetic(operation: Operation) -> Option<String> {
    let reading =
        |signedness| if signedness == Signedness::Unsigned { ", taken as unsigned," } else { "" };
    Some(match operation {
        Operation::Binary(operator) => {
            let (signedness, result) = match operator {
                BinaryOperator::Add => (Signedness::Signed, "their sum. Integers wrap around"),
                BinaryOperator::Subtract => {
                    (Signedness::Signed, "the first less the second. Integers wrap around")
                }
                BinaryOperator::Multiply => {
                    (Signedness::Signed, "their product. Integers wrap around")
                }
                BinaryOperator::Divide(signedness) => {
                    (signedness, "the first divided by the second")
                }
                BinaryOperator::Remainder(signedness) => {
                    (signedness, "what is left of the first after dividing by the second")
                }
                BinaryOperator::And => (Signedness::Signed, "the bits that are set in both"),
                BinaryOperator::Or => (Signedness::Signed, "the bits that are set in either"),
                BinaryOperator::Xor => (Signedness::Signed, "the bits that are set in just one"),
            };
            format!("Pops two numbers{} and pushes {result}.", reading(signedness))
        }
        Operation::Checked(operator, signedness) => {
            let result = match operator {
                CheckedOperator::Add => "their sum",
                CheckedOperator::Subtract => "the first less the second",
                CheckedOperator::Multiply => "their product",
            };
            format!(
                "Pops two integers{} and pushes {result}, or throws `OverflowException`.",
                reading(signedness)
            )
        }
        Operation::Shift(operator) => {
            let way = match operator {
                ShiftOperator::Left => "left",
                ShiftOperator::Right(Signedness::Signed) => "right, keeping its sign",
                ShiftOperator::Right(Signedness::Unsigned) => "right, filling with zeros",
            };
            format!("Pops an integer and a count, and pushes the integer shifted {way}.")
        }
        Operation::Compare(comparison, signedness) => {
            format!(
                "Pops two values, and pushes 1 if the first {}, or else 0.",
                relation(comparison, signedness)
            )
        }
        Operation::BranchIf(comparison, signedness, _) => {
            format!("Pops two values, and jumps if the first {}.", relation(comparison, signedness))
        }
        Operation::Convert(to) => {
            format!("Converts the number on top to {}, dropping what does not fit.", type_name(to))
        }
        Operation::ConvertChecked(to, from) => {
            format!(
                "Converts the number on top{} to {}, or throws `OverflowException`.",
                reading(from),
                type_name(to)
            )
        }
        _ => return None,
    })
}

fn memory(operation: Operation) -> Option<String> {
    let value = |accessed| match accessed {
        Accessed::Number(primitive) => type_name(primitive),
        Accessed::Reference => "reference".to_owned(),
        Accessed::Named(_) => "value of the named type".to_owned(),
    };
    Some(match operation {
        Operation::LoadIndirect(held) => {
            format!("Pops an address, and pushes the {} that is there.", value(held))
        }
        Operation::StoreIndirect(held) => {
            format!("Pops an address and a {}, and stores that there.", value(held))
        }
        Operation::LoadElement(held) => {
            format!("Pops an array and an index, and pushes the {} at that index.", value(held))
        }
        Operation::StoreElement(held) => {
            format!("Pops an array, an index and a {}, and stores that at the index.", value(held))
        }
        _ => return None,
    })
}

fn plain(operation: Operation) -> &'static str {
    match operation {
        Operation::Nop => "Does nothing. In debug builds it gives a debugger somewhere to stop.",
        Operation::Break => "Stops in the debugger, if there is one.",
        Operation::Prefix(Prefix::Constrained(_)) => {
            "Makes the next call work on an address of the named type, so that a struct need not be boxed."
        }
        Operation::Prefix(Prefix::NoCheck(_)) => {
            "Lets the next instruction skip some of its checks."
        }
        Operation::Prefix(Prefix::ReadOnly) => {
            "Promises that the address from the next `ldelema` is only read."
        }
        Operation::Prefix(Prefix::Tail) => "Makes the next call replace this method's frame.",
        Operation::Prefix(Prefix::Unaligned(_)) => {
            "Says that the next instruction's address may not be aligned."
        }
        Operation::Prefix(Prefix::Volatile) => {
            "Says that the next read or write may not be cached or reordered."
        }
        Operation::LoadNull => "Pushes a null reference.",
        Operation::LoadInt32(_) => "Pushes a constant int32.",
        Operation::LoadInt64(_) => "Pushes a constant int64.",
        Operation::LoadFloat32(_) => "Pushes a constant float32.",
        Operation::LoadFloat64(_) => "Pushes a constant float64.",
        Operation::LoadString(_) => "Pushes a reference to a constant string.",
        Operation::LoadToken(_) => "Pushes a handle for the named type, method or field.",
        Operation::Duplicate => "Pushes a second copy of the value on top.",
        Operation::Pop => "Drops the value on top.",
        Operation::Negate => "Changes the sign of the number on top.",
        Operation::Not => "Flips every bit of the integer on top.",
        Operation::ConvertUnsignedToFloat => {
            "Converts the integer on top, taken as unsigned, to a float."
        }
        Operation::CheckFinite => {
            "Throws `ArithmeticException` if the float on top is infinite or NaN."
        }
        Operation::Branch(_) => "Jumps to the label.",
        Operation::BranchIfTrue(_) => "Pops a value, and jumps if it is not zero or null.",
        Operation::BranchIfFalse(_) => "Pops a value, and jumps if it is zero or null.",
        Operation::Switch(_) => {
            "Pops a number and jumps to the label at that place in the list. Past the list's end, it goes on."
        }
        Operation::Return => {
            "Returns to the caller, with the value on top if the method has a result."
        }
        Operation::Throw => "Pops an exception and throws it.",
        Operation::Rethrow => {
            "Throws again the exception that is being handled, keeping its stack trace."
        }
        Operation::Leave(_) => {
            "Empties the stack and jumps out of a `try` or `catch`, running any `finally` on the way."
        }
        Operation::EndFinally => {
            "Ends a `finally` or `fault` block, and goes on with whatever led into it."
        }
        Operation::EndFilter => {
            "Pops a filter's verdict: 1 to handle the exception, 0 to go on looking."
        }
        Operation::Call(_) => "Pops the arguments, calls that very method, and pushes any result.",
        Operation::CallVirtual(_) => {
            "Pops an object and the arguments, calls the object's own override of the method, and pushes any result. A null object throws."
        }
        Operation::CallIndirect(_) => {
            "Pops the arguments and a function pointer, calls it, and pushes any result."
        }
        Operation::Jump(_) => "Goes on in another method, with the same arguments.",
        Operation::NewObject(_) => {
            "Pops the arguments, makes an object, runs the constructor on it, and pushes it."
        }
        Operation::LoadFunction(_) => "Pushes a pointer to a method's code, as for a delegate.",
        Operation::LoadVirtualFunction(_) => {
            "Pops an object, and pushes a pointer to its own override of the method."
        }
        Operation::ArgumentList => "Pushes a handle for the extra arguments of a `vararg` method.",
        Operation::CopyObject(_) => {
            "Pops two addresses, and copies a value of the named type from the second to the first."
        }
        Operation::InitObject(_) => {
            "Pops an address, and zeroes the value of the named type there."
        }
        Operation::CopyBlock => {
            "Pops two addresses and a size, and copies that many bytes from the second to the first."
        }
        Operation::InitBlock => {
            "Pops an address, a byte and a size, and fills that memory with the byte."
        }
        Operation::AllocateLocal => {
            "Pops a size, and pushes the address of that much memory, which lasts until the method returns."
        }
        Operation::SizeOf(_) => "Pushes the size of the named type in bytes.",
        Operation::LoadField(_) => "Pops an object or struct, and pushes the value of its field.",
        Operation::LoadFieldAddress(_) => {
            "Pops an object or a struct's address, and pushes the address of its field."
        }
        Operation::StoreField(_) => {
            "Pops an object and a value, and stores the value in its field."
        }
        Operation::LoadStatic(_) => "Pushes the value of a static field.",
        Operation::LoadStaticAddress(_) => "Pushes the address of a static field.",
        Operation::StoreStatic(_) => "Pops a value into a static field.",
        Operation::NewArray(_) => {
            "Pops a length, and pushes a new array of that many zeroed elements."
        }
        Operation::LoadLength => "Pops an array, and pushes its length.",
        Operation::LoadElementAddress(_) => {
            "Pops an array and an index, and pushes the address of that element."
        }
        Operation::Box(_) => "Pops a value, copies it into a new object, and pushes that.",
        Operation::Unbox(_) => "Pops a box, and pushes the address of the value in it.",
        Operation::UnboxAny(_) => {
            "Pops a box, and pushes a copy of the value in it. For a reference type it is a cast."
        }
        Operation::Cast(_) => {
            "Throws `InvalidCastException` unless the reference on top is null or of the named type."
        }
        Operation::IsInstance(_) => {
            "Leaves the reference on top if it is of the named type, and else replaces it with null."
        }
        Operation::MakeTypedRef(_) => {
            "Pops an address, and pushes a reference that also carries its type."
        }
        Operation::TypedRefAddress(_) => {
            "Pops a typed reference, checks its type, and pushes its address."
        }
        Operation::TypedRefType => "Pops a typed reference, and pushes a handle for its type.",
        _ => unreachable!("`{operation:?}` is explained with its family"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_opcode_has_a_sentence() {
        assert!(Opcode::ALL.iter().all(|&opcode| explain(opcode).ends_with('.')));
        assert_eq!(explain(Opcode::from_code(0x0B).unwrap()), "Pops a value into local 1.");
    }
}
