//! What the commands that read an assembly do with it.

use std::io;
use std::sync::Arc;

use ilkit_decompile::Input;
use ilkit_diagnostic::{Diagnostic, Severity, Sources};
use ilkit_diff::Precision;
use ilkit_graph::Chart;
use ilkit_ildasm::Disassembly;
use ilkit_listing::{DebugInfo, StackRemarks};
use ilkit_metadata::{Image, Metadata};
use ilkit_types::{Assembly, Universe};
use ilkit_verify::{Rules, analyze, verify_assembly};

use crate::locate;

fn render(diagnostics: &[Diagnostic]) {
    crate::render(diagnostics, &Sources::default());
}

/// `dis`, as it is by default and with all that it can add.
pub fn disassemble(assembly: &Arc<Assembly>, pdb: Option<&Metadata>) {
    let remarks = StackRemarks::new(Arc::clone(assembly), Arc::new(locate));
    let everything = ilkit_ildasm::Options {
        pdb,
        annotator: Some(&remarks),
        resource_folder: Some("resources".to_owned()),
        is_coloured: true,
        shows_bytes: true,
        shows_tokens: true,
        shows_layout: true,
        labels_clauses: true,
        decodes_attributes: true,
        ..Default::default()
    };
    for options in [ilkit_ildasm::Options::default(), everything] {
        render(&match Disassembly::new(assembly.image(), &options) {
            Ok(disassembly) => disassembly.write(&mut io::sink()).expect("a sink takes any text"),
            Err(error) => vec![*error],
        });
    }
    ilkit_ildasm::resource_files(assembly.image()).for_each(drop);
}

/// `verify`
pub fn verify(assembly: &Arc<Assembly>) {
    for report in verify_assembly(assembly, &Arc::new(locate), Rules::Verifiable) {
        render(&[report.to_diagnostic(Severity::Error, |at| report.place_in("input", at))]);
    }
}

/// `diff`, which must find an image the same as itself.
pub fn diff(image: &Image) {
    if let Ok(differences) = ilkit_diff::diff(image, image, Precision::Exact) {
        assert_eq!(differences, []);
    }
}

/// `decompile`, to a project and for one method by steps.
pub fn decompile(assembly: &Arc<Assembly>, pdb: Option<&Metadata>) {
    let project = ilkit_decompile::Options { is_project: true, ..Default::default() };
    let steps = ilkit_decompile::Options {
        method: Some("Main".to_owned()),
        shows_steps: true,
        ..Default::default()
    };
    for options in [project, steps] {
        let mut input = Input::new(Arc::clone(assembly), Arc::new(locate), &options);
        input.pdb = pdb;
        match ilkit_decompile::decompile(&input) {
            Ok(output) => {
                render(&output.warnings);
                assert!(!output.project(|_| None).is_empty());
            }
            Err(error) => render(&[*error]),
        }
    }
}

/// `graph` for each method, which also makes the listing that the explorer shows.
pub fn draw(assembly: &Arc<Assembly>, debug: Option<&DebugInfo>) {
    let types = Universe::new(locate);
    let module = types.add(Arc::clone(assembly));
    for method in assembly.image().ids().flat_map(|id| types.method_at(module, id)) {
        let analysis = analyze(&types, method, Rules::Runtime);
        if let Ok(chart) = Chart::of_method(&types, method, &analysis, debug) {
            assert!(chart.to_svg().ends_with("</svg>\n"));
            assert!(chart.to_dot().ends_with("}\n"));
        }
    }
}

/// A PDB whose every source file is this text.
pub fn debug_info(pdb: &[u8]) -> DebugInfo {
    DebugInfo::new(pdb.to_vec(), |_| Some("for (;;) // é\n  while (ü)\n{\n".repeat(20)))
}
