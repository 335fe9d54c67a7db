//! A contract.
#![no_std]
use soroban_sdk::{Env, Symbol, contract, contractimpl, contracttype, log, symbol_short};

const COUNTER: Symbol = symbol_short!("COUNTER");

#[contracttype]
pub struct State {
    /// How often.
    pub count: u32,
    pub last: List<u32>,
}

pub enum Key {
    Admin,
    Limit(Address, i128),
    Window { from: u64, to: u64 },
}

#[contract]
pub struct Counter;

#[contractimpl]
impl Counter {
    /// Adds one, for $1.
    pub fn increment(env: Env, last: List<u32>) -> State {
        let Some(count) = env.storage().instance().get::<_, u32>(&COUNTER) else {
            panic!("there's no \"count\"");
        };
        log!(&env, "count: {}", count);
        State { last, count: count + 1 }
    }
}

impl Default for Key {
    fn default() -> Self {
        Self::Admin
    }
}
