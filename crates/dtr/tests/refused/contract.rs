use soroban_sdk::{Env, contract, contractimpl};

#[contract]
pub struct Clock;

#[contractimpl]
impl Clock {
    pub fn now(env: Env) -> u64 {
        env.ledger().timestamp()
    }
}
