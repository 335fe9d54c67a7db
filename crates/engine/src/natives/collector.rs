//! `System.GC`

use ilkit_types::Type;

use super::bind::{Bindable, Native};
use crate::failure::Result;
use crate::object::{HEADER_SIZE, Object, Str};
use crate::runtime::Runtime;

pub(super) fn find(name: &str) -> Option<Native> {
    Some(match name {
        "CollectAll" => (|| Runtime::current().heap.collect(&Runtime::current().stack)).bind(),
        "BytesInUse" => (|| Runtime::current().heap.bytes_in_use()).bind(),
        "KeepAlive" => (|_: Option<Object>| ()).bind(),
        "SetFinalizable" => set_finalizable.bind(),
        "NextToFinalize" => (|| Runtime::current().heap.next_to_finalize()).bind(),
        "FinalizerOf" => finalizer_of.bind(),
        "Abort" => abort.bind(),
        // SAFETY: the library passes a `WeakReference`, whose first field is for its target.
        "SetWeakTarget" => (|holder, target, tracks| unsafe {
            Runtime::current().heap.set_weak_target(holder, target, tracks)
        })
        .bind(),
        "WeakTargetOf" => {
            // SAFETY: as above.
            (|holder: Object| unsafe { *holder.field::<Option<Object>>(HEADER_SIZE) }).bind()
        }
        _ => return None,
    })
}

fn set_finalizable(object: Object, is_finalizable: bool) {
    if object.class().has_finalizer {
        Runtime::current().heap.set_finalizable(object, is_finalizable);
    }
}

fn finalizer_of(object: Object) -> Result<usize> {
    let runtime = Runtime::current();
    let declared =
        runtime.types.find_method(Type::OBJECT, "Finalize", &[]).expect("objects have it");
    Ok(runtime.function_pointer(runtime.implementation(object.class().ty, declared)?))
}

fn abort(report: Str) {
    Runtime::current().abort(&report.text())
}
