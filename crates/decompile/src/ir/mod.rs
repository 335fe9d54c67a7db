//! The one representation of code, from the first gotos to the finished C#.
//!
//! A method starts as a [`Graph`] of blocks and becomes a tree of [`Stmt`]s. Both hold [`Expr`]s.

mod expr;
mod graph;
mod helper;
mod logic;
mod order;
mod stmt;
mod variables;

pub(crate) use expr::*;
pub(crate) use graph::*;
pub(crate) use helper::*;
pub(crate) use logic::*;
pub(crate) use order::*;
pub(crate) use stmt::*;
pub(crate) use variables::*;
