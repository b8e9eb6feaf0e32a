//! Linux's Landlock, which decides what files a process can open.

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr,
    RulesetError, Scope, make_bitflags, path_beneath_rules,
};

use super::policy::Policy;

/// From this version on, it also keeps signals within the sandbox.
pub const STOPS_SIGNALS: u8 = 6;

const VERSIONS: [ABI; 6] = [ABI::V1, ABI::V2, ABI::V3, ABI::V4, ABI::V5, ABI::V6];

/// The newest of those that this kernel has.
pub fn version() -> Option<u8> {
    (1..=VERSIONS.len() as u8).rfind(|&version| ruleset(version).is_ok())
}

pub fn restrict(policy: &Policy, version: u8) -> Result<(), RulesetError> {
    let abi = abi(version);
    // minehint reads the answer from the program's folder, so nothing there may lead elsewhere.
    let special = make_bitflags!(AccessFs::{MakeSym | MakeFifo | MakeSock | MakeChar | MakeBlock});
    let readable = policy.readable.iter().chain(&policy.inputs);
    ruleset(version)?
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(abi)))?
        .add_rules(path_beneath_rules(&policy.writable, AccessFs::from_all(abi) & !special))?
        .add_rules(path_beneath_rules(["/dev/null"], AccessFs::from_file(abi)))?
        .restrict_self()
        .map(drop)
}

/// It refuses all that `version` can refuse, and fails on an older kernel.
fn ruleset(version: u8) -> Result<Ruleset, RulesetError> {
    let ruleset = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    let ruleset = ruleset.handle_access(AccessFs::from_all(abi(version)))?;
    if version >= STOPS_SIGNALS {
        ruleset.scope(Scope::from_all(abi(version)))
    } else {
        Ok(ruleset)
    }
}

fn abi(version: u8) -> ABI {
    VERSIONS[usize::from(version).clamp(1, VERSIONS.len()) - 1]
}
