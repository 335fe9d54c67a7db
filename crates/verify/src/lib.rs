//! The typed stack at every instruction of a method, and what is wrong with it (ECMA-335 III).
//!
//! [`analyze`] is the one analysis that the assembler, the engine and the decompiler share. Each
//! [`Finding`] has one of four [`Verdict`]s, and ILVerify's name for its [`Code`]. A body with
//! nothing [refused](Verdict::Refused) is safe to translate: its stack depths agree, its operands
//! have a shape that fits their opcodes, and its branches and exception regions are sound.
//!
//! [`verify_assembly`] does this for every method of an assembly, on all cores.
//!
//! ```
//! # use ilkit_ilasm::{NoFiles, Options, assemble};
//! use ilkit_metadata::MethodDefId;
//! use ilkit_types::{Assembly, Universe};
//! use ilkit_verify::{Code, Rules, StackType, analyze};
//!
//! let text = ".method static int32 Half() { ldc.i4.1  add  ret }";
//! # let mut sources = ilkit_diagnostic::Sources::default();
//! # let file = sources.add("half.il", text.to_owned());
//! # let outcome = assemble(&mut sources, &[file], &Options::new("Half.dll"), &mut NoFiles);
//! # let image = outcome.assembly.unwrap().image;
//! let universe = Universe::new(|_: &str| None);
//! let module = universe.add(Assembly::new(image)?.into());
//! let analysis = analyze(&universe, universe.method_at(module, MethodDefId(1))?, Rules::Runtime);
//! assert_eq!(analysis.pushed(0), Some(StackType::Int32));
//! assert_eq!(analysis.refusal().map(|finding| finding.code), Some(Code::StackUnderflow));
//! # Ok::<(), ilkit_types::Error>(())
//! ```

mod advice;
mod analysis;
mod assembly;
mod check;
mod definitions;
mod finding;
mod layout;
mod members;
mod missing;
mod regions;
mod report;
mod safety;
mod stack;

pub use analysis::{Analysis, Rules, analyze};
pub use assembly::verify_assembly;
pub use definitions::{check_definition, check_entry_point};
pub use finding::{Code, Finding, Site, Verdict};
pub use regions::{Region, RegionKind};
pub use report::{Report, Subject};
pub use stack::StackType;
