//! The shortest encoding of each instruction (ECMA-335 III.1.7.2 and III.3).

use super::{Opcode, OperandKind};

/// How many more bytes a long branch takes than a short one.
const GROWTH: i64 = 3;
/// Short branches take two bytes, so no more than this lie within the reach of one.
const NEIGHBOURS: usize = 64;

impl Opcode {
    /// The shortest form for a constant or the number of a variable: `ldloc.0` for `ldloc 0`. Any
    /// other kind of opcode is left as it is.
    pub fn shortest_for(self, operand: i32) -> Opcode {
        use Opcode::*;
        let (numbered, short) = match self {
            LdcI4 | LdcI4S => {
                return match operand {
                    -1..=8 => LdcI4M1.later((operand + 1) as usize),
                    -128..=127 => LdcI4S,
                    _ => self,
                };
            }
            Ldarg | LdargS => (Some(Ldarg0), LdargS),
            Ldloc | LdlocS => (Some(Ldloc0), LdlocS),
            Stloc | StlocS => (Some(Stloc0), StlocS),
            Ldarga => (None, LdargaS),
            Starg => (None, StargS),
            Ldloca => (None, LdlocaS),
            _ => return self,
        };
        match (numbered, operand) {
            (Some(first), 0..=3) => first.later(operand as usize),
            (_, 0..=255) => short,
            _ => self,
        }
    }

    /// The form of a branch whose distance takes one byte. Any other opcode is left as it is.
    pub fn short_branch(self) -> Opcode {
        match self.operand_kind() {
            _ if self == Opcode::Leave => Opcode::LeaveS,
            OperandKind::Target32 => Opcode::BrS.later(self as usize - Opcode::Br as usize),
            _ => self,
        }
    }

    /// The reverse of [`Self::short_branch`].
    pub fn long_branch(self) -> Opcode {
        match self.operand_kind() {
            _ if self == Opcode::LeaveS => Opcode::Leave,
            OperandKind::Target8 => Opcode::Br.later(self as usize - Opcode::BrS as usize),
            _ => self,
        }
    }

    /// The opcode so many places on in the table.
    fn later(self, places: usize) -> Opcode {
        Opcode::ALL[self as usize + places]
    }
}

/// A branch in code whose branches are all short.
#[derive(Clone, Copy, Debug)]
pub struct ShortBranch {
    /// The offset just after it.
    pub end: u32,
    /// The offset that it goes to.
    pub target: u32,
}

/// The positions of the fewest branches that must be long for all to reach. `branches` are in the
/// order of the code.
pub fn far_branches(branches: &[ShortBranch]) -> Vec<usize> {
    let mut distances: Vec<i64> =
        branches.iter().map(|branch| i64::from(branch.target) - i64::from(branch.end)).collect();
    let reaches = |distance: i64| i8::try_from(distance).is_ok();
    let mut far: Vec<usize> = (0..branches.len()).filter(|&it| !reaches(distances[it])).collect();
    let mut done = 0;
    while let Some(&grown) = far.get(done) {
        done += 1;
        let growth_at = branches[grown].end;
        for near in grown.saturating_sub(NEIGHBOURS)..branches.len().min(grown + NEIGHBOURS + 1) {
            let (ShortBranch { end, target }, distance) = (branches[near], &mut distances[near]);
            if reaches(*distance) && (end.min(target) + 1..=end.max(target)).contains(&growth_at) {
                *distance += GROWTH * distance.signum();
                far.extend((!reaches(*distance)).then_some(near));
            }
        }
    }
    far
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn forms_are_those_that_the_mnemonics_say() {
        for &opcode in Opcode::ALL {
            let stem = opcode.mnemonic().trim_end_matches(".s");
            let form = |suffix: &str| Opcode::from_mnemonic(&format!("{stem}{suffix}"));
            if matches!(opcode.operand_kind(), OperandKind::Target8 | OperandKind::Target32) {
                assert_eq!(Some(opcode.short_branch()), form(".s"));
                assert_eq!(Some(opcode.long_branch()), form(""));
            } else if form(".s").is_some() {
                assert_eq!(Some(opcode.shortest_for(3)), form(".3").or(form(".s")));
                assert_eq!(Some(opcode.shortest_for(127)), form(".s"));
                assert_eq!(opcode.shortest_for(256), opcode);
            }
        }
    }

    #[test]
    fn a_branch_that_grows_pushes_those_over_it_out_of_reach() {
        let far = |pairs: &[(u32, u32)]| {
            let branches = pairs.iter().map(|&(end, target)| ShortBranch { end, target });
            far_branches(&branches.collect::<Vec<_>>())
        };
        assert_eq!(far(&[(2, 129), (128, 0)]), [0; 0]);
        assert_eq!(far(&[(2, 129), (100, 300), (128, 0)]), [1, 0, 2]);
        assert_eq!(far(&[(2, 129), (131, 300), (259, 131)]), [1]);
    }
}
