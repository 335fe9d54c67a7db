//! Removes write barriers that cannot matter.

use crate::ir::*;
use crate::runtime::Runtime;

/// A store into the newest object needs no barrier: it is young until something can collect.
pub(super) fn remove_barriers(function: &mut Function, _: &Runtime) {
    for data in function.blocks.values_mut() {
        let mut newest = None;
        for Statement { action, .. } in &mut data.statements {
            match action {
                Action::Let(object, Expression::Allocate(_)) => {
                    newest = Some(Base::Pointer(*object))
                }
                Action::Store(address, scalar @ Scalar::Reference, _)
                    if Some(address.base) == newest =>
                {
                    *scalar = Scalar::I64;
                }
                _ if action.may_collect() => newest = None,
                _ => {}
            }
        }
    }
}
