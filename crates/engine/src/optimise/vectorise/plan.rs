//! Finds out whether a loop of one block is simple enough for vector code, and what it does.

use ilkit_metadata::BinaryOperator;
use ilkit_metadata::BinaryOperator::{Add, Divide, Multiply, Remainder, Subtract};
use ilkit_metadata::Comparison::{Greater, GreaterOrEqual, Less, LessOrEqual};
use ilkit_metadata::Signedness::{Signed, Unsigned};
use rustc_hash::FxHashMap;

use crate::failure::Fault;
use crate::ir::*;

pub(super) struct Plan {
    /// With its value at the start of a turn.
    pub(super) counter: (Variable, Value),
    pub(super) descends: bool,
    /// The counter's next value, and its limit.
    pub(super) test: (Value, Value),
    /// What is not of elements: constants, indices and addresses.
    pub(super) scalars: Vec<(Value, Expression)>,
    /// Each index, and the length that it must be below.
    pub(super) checks: Vec<(Value, Value)>,
    pub(super) lane: Scalar,
    /// Each with the offset from its base, if it is an access.
    pub(super) steps: Vec<(Step, i32)>,
    /// A variable, and the step that each turn adds to it.
    pub(super) sum: Option<(Variable, usize)>,
}

/// How a value changes from turn to turn.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Fixed,
    /// By so many times as much as the counter.
    Linear(i64),
    /// It comes from elements, by this step.
    Lane(usize),
    /// A comparison. What uses it looks at its operands.
    Test,
    /// A running sum: at the start of the turn, or with a step added.
    Sum(Variable, Option<usize>),
}

struct Planner<'f> {
    function: &'f Function,
    definitions: &'f Definitions,
    /// What the loop leaves in each variable that it sets.
    assigned: FxHashMap<Variable, Value>,
    roles: FxHashMap<Value, Role>,
    plan: Plan,
}

impl Plan {
    pub(super) fn new(
        function: &Function,
        definitions: &Definitions,
        block: Block,
    ) -> Option<Self> {
        let data = &function.blocks[block];
        let (mut assigned, mut lane) = (FxHashMap::default(), None);
        for statement in &data.statements {
            match statement.action {
                Action::Set(variable, value) => _ = assigned.insert(variable, value),
                Action::Let(_, Expression::Load(_, scalar)) | Action::Store(_, scalar, _) => {
                    lane = Some(scalar)
                }
                Action::Let(..) | Action::Check(..) => {}
                _ => return None,
            }
        }
        let lane = lane.filter(|&lane| lane != Scalar::Reference)?;
        let plan = counting(definitions, data, block, lane)?;
        let (next, _) = plan.test;
        if assigned.get(&plan.counter.0) != Some(&next) || function.values[next] != Kind::I32 {
            return None;
        }
        let mut planner =
            Planner { function, definitions, assigned, roles: FxHashMap::default(), plan };
        data.statements.iter().try_for_each(|statement| planner.add(&statement.action))?;
        planner.finish()
    }
}

/// Takes apart `x = x ± 1; if (x < limit) repeat`, as a plan with no steps yet.
fn counting(
    definitions: &Definitions,
    data: &BlockData,
    block: Block,
    lane: Scalar,
) -> Option<Plan> {
    let Exit::Branch(condition, [repeated, _]) = data.exit else { return None };
    let Expression::Compare(comparison, Signed, next, limit) = definitions[condition]? else {
        return None;
    };
    let Expression::Binary(operator, start, one) = definitions[next]? else { return None };
    let Expression::Get(counter) = definitions[start]? else { return None };
    let descends = match (operator, comparison) {
        (Add, Less | LessOrEqual) => false,
        (Subtract, Greater | GreaterOrEqual) => true,
        _ => return None,
    };
    let (scalars, checks, steps) = Default::default();
    let plan = Plan {
        counter: (counter, start),
        descends,
        test: (next, limit),
        scalars,
        checks,
        lane,
        steps,
        sum: None,
    };
    (repeated == block && definitions[one] == Some(Expression::Integer(1))).then_some(plan)
}

impl Planner<'_> {
    fn finish(mut self) -> Option<Plan> {
        let mut totals = self.roles.values().filter_map(|&role| match role {
            Role::Sum(variable, None) => Some(variable),
            _ => None,
        });
        if let Some(total) = totals.next() {
            let Role::Sum(variable, Some(step)) = self.role(self.assigned[&total]) else {
                return None;
            };
            self.plan.sum = Some((variable, step));
        }
        let is_counted = self.role(self.plan.counter.1) == Role::Linear(1)
            && self.role(self.plan.test.1) == Role::Fixed;
        (is_counted && totals.next().is_none()).then_some(self.plan)
    }

    fn role(&self, value: Value) -> Role {
        self.roles.get(&value).copied().unwrap_or(Role::Fixed)
    }

    fn add(&mut self, action: &Action) -> Option<()> {
        match *action {
            Action::Let(value, expression) => {
                let role = self.role_of(value, expression)?;
                if matches!(role, Role::Fixed | Role::Linear(_)) {
                    self.plan.scalars.push((value, expression));
                }
                self.roles.insert(value, role);
            }
            Action::Store(address, scalar, value) => {
                let base = self.element(address, scalar)?;
                let stored = self.step_of(value)?;
                self.plan.steps.push((Step::Store(base, stored), address.offset));
            }
            Action::Check(Test::IsNotZero(holds), Fault::IndexOutOfRange) => {
                let Expression::Compare(Less, Unsigned, index, length) = self.definitions[holds]?
                else {
                    return None;
                };
                let is_simple =
                    (self.role(index), self.role(length)) == (Role::Linear(1), Role::Fixed);
                if !is_simple || self.function.values[index] != Kind::I32 {
                    return None;
                }
                self.plan.checks.push((index, length));
            }
            Action::Set(..) => {}
            _ => return None,
        }
        Some(())
    }

    fn role_of(&mut self, value: Value, expression: Expression) -> Option<Role> {
        let is_like_lane =
            !self.plan.lane.is_small() && self.function.values[value] == self.plan.lane.kind();
        Some(match expression {
            Expression::Integer(_) | Expression::Float(_) | Expression::Object(_) => Role::Fixed,
            Expression::Get(_) if value == self.plan.counter.1 => Role::Linear(1),
            Expression::Get(variable) if !self.assigned.contains_key(&variable) => Role::Fixed,
            // Floats must be added in order.
            Expression::Get(variable) if is_like_lane && !self.plan.lane.kind().is_float() => {
                Role::Sum(variable, None)
            }
            Expression::Compare(..) => Role::Test,
            // No index wraps around while it is inside its array.
            Expression::Unary(Unary::Extend(Unsigned), index) if self.is_index(index) => {
                Role::Linear(1)
            }
            Expression::AddressOf(Address { base: Base::Pointer(pointer), .. }) => {
                Some(self.role(pointer))
                    .filter(|role| matches!(role, Role::Fixed | Role::Linear(_)))?
            }
            Expression::Load(address, scalar) => {
                let base = self.element(address, scalar)?;
                self.push(Step::Load(base), address.offset)
            }
            Expression::Binary(operator, left, right) => {
                match (operator, self.role(left), self.role(right)) {
                    (_, Role::Lane(_), Role::Lane(_) | Role::Fixed)
                    | (_, Role::Fixed, Role::Lane(_))
                        if is_like_lane =>
                    {
                        self.lane_operation(operator, left, right)?
                    }
                    (Add, Role::Sum(total, None), Role::Lane(step)) => Role::Sum(total, Some(step)),
                    (Add | Subtract | Multiply, Role::Fixed, Role::Fixed) => Role::Fixed,
                    (Add | Subtract, Role::Linear(stride), Role::Fixed)
                    | (Add, Role::Fixed, Role::Linear(stride)) => Role::Linear(stride),
                    (Multiply, Role::Linear(1), Role::Fixed)
                        if let Some(Expression::Integer(factor)) = self.definitions[right] =>
                    {
                        Role::Linear(factor)
                    }
                    _ => return None,
                }
            }
            Expression::Select(condition, left, right)
                if self.plan.lane == Scalar::I32 && is_like_lane =>
            {
                let Expression::Compare(comparison @ (Less | Greater), Signed, first, second) =
                    self.definitions[condition]?
                else {
                    return None;
                };
                let step = Step::Extreme(comparison, self.step_of(left)?, self.step_of(right)?);
                ((first, second) == (left, right)).then(|| self.push(step, 0))?
            }
            _ => return None,
        })
    }

    /// Checked, or the counter, whose check can only have been proved needless.
    fn is_index(&self, value: Value) -> bool {
        value == self.plan.counter.1 || self.plan.checks.iter().any(|&(index, _)| index == value)
    }

    fn lane_operation(
        &mut self,
        operator: BinaryOperator,
        left: Value,
        right: Value,
    ) -> Option<Role> {
        let has_instruction = match operator {
            Divide(_) => self.plan.lane.kind().is_float(),
            Multiply => self.plan.lane != Scalar::I64,
            Remainder(_) => false,
            _ => true,
        };
        let step = Step::Binary(operator, self.step_of(left)?, self.step_of(right)?);
        has_instruction.then(|| self.push(step, 0))
    }

    /// The base of an access that goes through an array of lanes one by one.
    fn element(&self, address: Address, scalar: Scalar) -> Option<Value> {
        let Base::Pointer(base) = address.base else { return None };
        let lane = self.plan.lane;
        let is_lane = scalar != Scalar::Reference
            && (scalar.kind(), scalar.size()) == (lane.kind(), lane.size());
        (is_lane && self.role(base) == Role::Linear(lane.size().into())).then_some(base)
    }

    fn step_of(&mut self, value: Value) -> Option<usize> {
        let role = match self.role(value) {
            Role::Fixed => self.push(Step::Splat(value), 0),
            role => role,
        };
        if let Role::Lane(step) = role { Some(step) } else { None }
    }

    fn push(&mut self, step: Step, offset: i32) -> Role {
        self.plan.steps.push((step, offset));
        Role::Lane(self.plan.steps.len() - 1)
    }
}
