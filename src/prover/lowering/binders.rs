//! Lowers the operators that bind a variable.

use super::closed_forms::Iteration;
use super::{Lowered, Lowering, LoweringError, Remedy, Requirement, fail};
use crate::expression::taylor::evaluate_density;
use crate::expression::{Binder, Formula, MAX_TERMS, Node, Operator, Range, Relation, Variable};
use crate::numerics::{Rational, Real};
use crate::prover::algebra::Algebra;
use crate::prover::antiderivative;
use crate::prover::asymptotics::Asymptote;
use crate::prover::condition::{Condition, list_integrals, may_jump};
use crate::prover::domain::Domain;
use crate::prover::search::{Goal, converges_on};

impl Lowering<'_> {
    pub(super) fn lower_binder(
        &mut self,
        source: &Formula,
        binder: Binder,
        variable: &Variable,
        operands: &[Formula],
    ) -> Lowered {
        let (ends, body) = (&operands[..operands.len() - 1], &operands[operands.len() - 1]);
        let ends: Vec<Formula> = ends.iter().map(|end| self.lower_extended(end)).collect::<Lowered<_>>()?;
        match binder {
            Binder::Sum => self.lower_iteration(source, Operator::Add, variable, &ends, operands),
            Binder::Product => self.lower_iteration(source, Operator::Multiply, variable, &ends, operands),
            Binder::Derivative => self.lower_derivative(source, variable, body),
            Binder::Limit => self.lower_limit(source, variable, &ends[0], body),
            Binder::Integral => self.lower_integral(source, variable, [&ends[0], &ends[1]], body),
            Binder::Expectation => {
                let (infinity, density) = (Formula::from(Node::Infinity), evaluate_density(&variable.to_formula()));
                let weighted = Node::Binary(Operator::Multiply, [body.clone(), density]).into();
                self.lower_integral(source, variable, [&-&infinity, &infinity], &weighted)
            }
        }
    }

    /// Lowers `body` with `value` for `variable`. The requirements that depend on `inner` are returned, not kept.
    fn lower_body(
        &mut self,
        variable: &Variable,
        value: Formula,
        inner: &Variable,
        body: &Formula,
    ) -> Lowered<(Formula, Vec<Requirement>)> {
        let start = self.requirements.len();
        self.real_binder_count += 1;
        let lowered = self.with_bindings([(variable.clone(), value)], |lowering| lowering.lower(body));
        self.real_binder_count -= 1;
        let own = self.requirements.extract_if(start.., |requirement| requirement.condition.formula.depends_on(inner));
        Ok((lowered?, own.collect()))
    }

    fn lower_iteration(
        &mut self,
        source: &Formula,
        operator: Operator,
        variable: &Variable,
        ends: &[Formula],
        operands: &[Formula],
    ) -> Lowered {
        let (source_ends, body) = (&operands[..2], &operands[2]);
        let find_integer = |end: &Formula| {
            let mut algebra = Algebra::new(self.cell);
            let form = (!end.has_variables()).then(|| algebra.normalize(end))??;
            Some(algebra.find_rational(&form).filter(Rational::is_integer)?.into_numer_denom().0)
        };
        let Some((first, last)) = find_integer(&ends[0]).zip(find_integer(&ends[1])) else {
            let iteration = Iteration { lowering: self, source, index: variable, source_ends, ends };
            let value = iteration.find_closed_form(operator, body);
            let reason = format!("{source} has no known closed form, and its ends are not known to be fixed integers");
            return value.ok_or(self.deferred_error.take().unwrap_or(LoweringError { reason, remedy: None }));
        };
        let count = (last - &first + 1u32).max(0.into()).to_u32().filter(|&count| count <= MAX_TERMS);
        let Some(count) = count else { return fail(format!("{source} exceeds the limit of {MAX_TERMS} terms")) };
        self.combine_terms(operator, 0..count, &mut |lowering, index| {
            let binding = (variable.clone(), Formula::exact(first.clone() + index));
            lowering.with_bindings([binding], |lowering| lowering.lower(body))
        })
    }

    /// Strict conditions at the increment 0 hold around it too, so the derivative exists.
    fn lower_derivative(&mut self, source: &Formula, variable: &Variable, body: &Formula) -> Lowered {
        let (increment, zero) = (Variable::new(variable.name(), Range::point(Rational::new())), Formula::exact(0));
        let shifted = self.lower(&variable.to_formula())? + increment.to_formula();
        self.increments.push(increment.clone());
        let lowered = self.lower_body(variable, shifted, &increment, body);
        self.increments.pop();
        let (function, requirements) = lowered?;
        self.requirements.extend(requirements.into_iter().map(|requirement| Requirement {
            condition: requirement.condition.map(|formula| formula.substitute(&increment, &zero)),
            ..requirement
        }));
        match function.differentiate(&increment) {
            Some(derivative) => {
                derivative.list_subexpressions().iter().try_for_each(|part| self.count(part))?;
                Ok(derivative.substitute(&increment, &zero))
            }
            None => fail(format!("{source} is not known to exist")),
        }
    }

    /// At a finite point the limits from both sides must agree, unless the body is undefined on one side.
    fn lower_limit(&mut self, source: &Formula, variable: &Variable, point: &Formula, body: &Formula) -> Lowered {
        let inner = variable.duplicate();
        let (function, requirements) = self.lower_body(variable, inner.to_formula(), &inner, body)?;
        let conditions = requirements.iter().map(|requirement| &requirement.condition.formula);
        if conditions.chain([&function, point]).any(|formula| self.is_differentiated(std::slice::from_ref(formula))) {
            return fail(format!("the derivative of {source} is not known to exist"));
        }
        let unknown = |reason: String| LoweringError {
            reason,
            remedy: source.has_variables().then(|| Remedy::Split(Vec::new())),
        };
        let mut limits = Vec::new();
        'sides: for side in (0..2).filter(|&side| point.as_infinity().is_none_or(|sign| sign == [-1, 1][side])) {
            let end = Some(point).filter(|point| point.as_infinity().is_none());
            let approach = |formula: &Formula| Asymptote::new(formula, &inner, end, side, self.cell);
            // A function that tends to a number and differs from it is no integer, from some point on.
            let avoids_integers = |formula: &Formula| {
                let limit = approach(formula).find_limit().filter(|limit| limit.as_infinity().is_none());
                limit
                    .and_then(|limit| approach(&(formula - limit)).find_final_sign())
                    .is_some_and(|(sign, _)| sign.is_strict)
            };
            for Requirement { condition, source, exemption, .. } in &requirements {
                if Goal::new(&condition.formula, condition.sign, self.cell, &[]).prove_by_normal_form().is_some() {
                    continue;
                }
                match approach(&condition.formula).find_final_sign() {
                    Some((sign, _)) if sign.implies(condition.sign) => {}
                    Some((sign, _))
                        if sign.is_negative && end.is_some() && exemption.as_ref().is_none_or(avoids_integers) =>
                    {
                        continue 'sides;
                    }
                    _ => return Err(unknown(format!("{source} is not known to be defined near the limit point"))),
                }
            }
            limits.push(approach(&function).find_limit().ok_or_else(|| unknown(format!("no series gives {source}")))?);
        }
        if let [above, below] = &limits[..] {
            let (mut algebra, gap) = (Algebra::new(self.cell), Condition::relate(above, Relation::Equal, below));
            if !algebra.normalize(&gap.formula).is_some_and(|form| algebra.is_zero(&form)) {
                return Err(unknown(format!("{source} is {below} from below and {above} from above")));
            }
        }
        limits.pop().ok_or_else(|| unknown(format!("the body of {source} is undefined near the limit point")))
    }

    /// The enclosing domains with `inner` between the `ends`, in either order.
    fn extend_domains(&self, inner: &Variable, ends: [&Formula; 2], is_closed: bool) -> Vec<Domain> {
        let outermost = [Domain::new(self.cell)];
        let outer = if self.integration_domains.is_empty() { &outermost[..] } else { &self.integration_domains };
        let extend = |(domain, [lower, upper]): (&Domain, [&Formula; 2])| {
            let (mut domain, t) = (domain.clone(), inner.to_formula());
            domain.declare(inner, Range::WHOLE_LINE);
            let domain = domain.assume_original(&Condition::bound(&t, 0, lower, is_closed))?;
            domain.assume_original(&Condition::bound(&t, 1, upper, is_closed))
        };
        itertools::iproduct!(outer, [ends, [ends[1], ends[0]]]).filter_map(extend).collect()
    }

    /// The body must be defined between the ends. If it is not at them, or an end is infinite, the integral must
    /// converge absolutely.
    fn lower_integral(
        &mut self,
        source: &Formula,
        variable: &Variable,
        ends: [&Formula; 2],
        body: &Formula,
    ) -> Lowered {
        let inner = variable.duplicate();
        let closed_domains = self.extend_domains(&inner, ends, true);
        let outer_domains = std::mem::replace(&mut self.integration_domains, closed_domains);
        // A derivative moves the ends, so the body must be smooth at them too.
        let increment_count = self.increments.len();
        if self.is_differentiated(&ends.map(Formula::clone)) {
            self.increments.push(inner.clone());
        }
        let lowered = self.lower_body(variable, inner.to_formula(), &inner, body);
        self.increments.truncate(increment_count);
        let closed_domains = std::mem::replace(&mut self.integration_domains, outer_domains);
        let (integrand, requirements) = lowered?;
        let find_violation = |domains: &[Domain]| {
            itertools::iproduct!(&requirements, domains).find_map(|(requirement, domain)| {
                let condition = requirement.condition.map(|formula| domain.map(formula));
                Goal::on_domain(&condition, domain).prove(self.effort).is_err().then_some(&requirement.source)
            })
        };
        let is_defined_at_ends = find_violation(&closed_domains).is_none();
        if !is_defined_at_ends && let Some(part) = find_violation(&self.extend_domains(&inner, ends, false)) {
            return fail(format!("{part} is not known to be defined on the whole range of {source}"));
        }
        let is_proper = is_defined_at_ends && ends.iter().all(|end| end.as_infinity().is_none());
        let operands = [ends[0].clone(), ends[1].clone(), integrand];
        let is_differentiated = self.is_differentiated(&operands)
            || requirements.iter().any(|part| self.is_differentiated(std::slice::from_ref(&part.condition.formula)));
        if is_differentiated && (!is_proper || may_jump(&operands[2])) {
            return fail(format!("the derivative of {source} is not known to exist"));
        } else if let Some(value) = antiderivative::integrate_exactly(&inner, &operands, self.cell) {
            return Ok(value);
        }
        let is_nested = !list_integrals(&operands[2]).is_empty();
        let integral = Formula::from(Node::Bind(Binder::Integral, inner, operands.into()));
        if (is_proper && !is_nested) || converges_on(&integral, self.cell) {
            Ok(integral)
        } else {
            fail(format!("{source} is not known to converge absolutely"))
        }
    }
}
