//! From an address in machine code back to the IL, the handlers and the checks there.

use std::ops::Range;

use cranelift_entity::PrimaryMap;

use super::Code;
use crate::failure::Fault;
use crate::ir::{Clause, ClauseData, Site, SiteData};

/// What is kept about a compiled function. Its lists are in the order of their offsets.
#[derive(Debug)]
pub(crate) struct CodeInfo {
    pub(crate) addresses: Range<usize>,
    pub(crate) sites: PrimaryMap<Site, SiteData>,
    /// The offset where the code of each site starts.
    pub(crate) site_starts: Vec<(u32, Site)>,
    pub(crate) traps: Vec<(u32, Fault)>,
    pub(crate) clauses: PrimaryMap<Clause, ClauseData>,
    pub(crate) landings: Vec<Landing>,
    /// How far under the frame pointer the slot is that filters use.
    pub(crate) shared_slot_depth: u32,
}

/// Where an exception goes from one protected call.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Landing {
    pub(crate) return_offset: u32,
    pub(crate) pad_offset: u32,
    pub(crate) frame_size: u32,
    /// The innermost clause, whose pad this is.
    pub(crate) clause: Clause,
}

impl Code {
    /// The function that a call will return into.
    pub(crate) fn function_returned_to(&self, return_address: usize) -> Option<&CodeInfo> {
        let inside = return_address.wrapping_sub(1);
        let found = self.compiled.partition_point(|info| info.addresses.end <= inside);
        self.compiled.get(found).filter(|info| info.addresses.contains(&inside))
    }
}

impl CodeInfo {
    fn offset(&self, address: usize) -> u32 {
        (address - self.addresses.start) as u32
    }

    /// Where in the IL a call is: in the innermost inlined method first, and in the function last.
    pub(crate) fn sites_at(&self, return_address: usize) -> impl Iterator<Item = SiteData> {
        let offset = self.offset(return_address);
        let started =
            &self.site_starts[..self.site_starts.partition_point(|&(start, _)| start < offset)];
        let innermost = started.last().map(|&(_, site)| site).or(self.sites.keys().next());
        std::iter::successors(innermost, |&site| self.sites[site].caller)
            .map(|site| self.sites[site])
    }

    pub(crate) fn fault_at(&self, address: usize) -> Option<Fault> {
        let found = self.traps.binary_search_by_key(&self.offset(address), |&(offset, _)| offset);
        Some(self.traps[found.ok()?].1)
    }

    pub(crate) fn landing_for(&self, return_address: usize) -> Option<Landing> {
        let found =
            self.landings.binary_search_by_key(&self.offset(return_address), |it| it.return_offset);
        Some(self.landings[found.ok()?])
    }

    /// `innermost`, then each clause around it.
    pub(crate) fn clauses_from(&self, innermost: Clause) -> impl Iterator<Item = Clause> {
        std::iter::successors(Some(innermost), |&clause| self.clauses[clause].outer)
    }
}
