//! Random expressions against plain MPFR evaluation, which shares no code with the prover.
//!
//! `PROVER_CASES=5000 cargo test --lib prover::tests::random` is a longer run.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rug::Float;
use rug::ops::Pow;

use super::{TIMEOUT, parse};
use crate::expression::{Formula, Function, Node, Operator, Range, Variable};
use crate::numerics::random::{Stream, stream};
use crate::numerics::{Rational, Real};
use crate::prover::algebra::Algebra;
use crate::prover::asymptotics::Asymptote;
use crate::prover::decision::decide_within;
use crate::prover::domain::Domain;
use crate::prover::enclosure::enclose;
use crate::prover::lowering::{Lowering, Requirement};
use crate::prover::{Cell, Decision, Sign, budget};

const BITS: u32 = 600;
const RANGES: [&str; 8] = ["[0, 1]", "(0, 1)", "(0, inf)", "[1, inf)", "[-1, 1]", "(-inf, inf)", "(-2, 0)", "[1/2, 3]"];

fn count_cases(default: u64) -> std::ops::Range<u64> {
    0..std::env::var("PROVER_CASES").map_or(default, |count| count.parse().unwrap())
}

fn parse_range(text: &str) -> Range {
    Range::parse(&text.replace("inf", "∞")).unwrap()
}

fn generate_expression(stream: &mut Stream, names: &[&str], depth: u32) -> String {
    const FUNCTIONS: [&str; 16] = [
        "exp", "exp", "ln", "ln", "sqrt", "abs", "sin", "cos", "atan", "tanh", "Q", "lgamma", "floor", "cosh", "erf",
        "-",
    ];
    if depth == 0 {
        let constants = ["1", "2", "(1/2)", "3", "pi", "(1/3)"];
        return if stream.random_bool(0.7) { names.choose(stream) } else { constants.choose(stream) }
            .unwrap()
            .to_string();
    }
    let second_depth = stream.random_range(0..depth);
    let [a, b] = [depth - 1, second_depth].map(|depth| generate_expression(stream, names, depth));
    match stream.random_range(0..16) {
        0..6 => format!("({}({a}))", FUNCTIONS.choose(stream).unwrap()),
        6..8 => format!("({a}^{})", ["2", "3", "-1", "(1/2)", "(-3/2)", &b].choose(stream).unwrap()),
        8 => format!("{}({a}, {b})", ["min", "max"].choose(stream).unwrap()),
        9..12 => format!("({b} {} {a})", ["+", "-", "/"].choose(stream).unwrap()),
        _ => format!("({a} {} {b})", ["+", "-", "*", "*"].choose(stream).unwrap()),
    }
}

/// `None` where the formula is undefined. NaN where it is too close to a jump or an edge to tell, or too large.
fn evaluate(formula: &Formula, point: &[(Variable, Float)]) -> Option<Float> {
    let values: Vec<Float> =
        formula.node().operands().iter().map(|operand| evaluate(operand, point)).collect::<Option<_>>()?;
    let nan = Float::with_val(BITS, f64::NAN);
    let is_tiny = |x: &Float| !x.is_zero() && x.clone().abs() < 1e-120;
    if values.iter().any(|x| !x.is_finite() || x.clone().abs() > 1e40 || is_tiny(x)) {
        return Some(nan);
    }
    let is_rounded = |index: usize| formula.node().operands()[index].get_depth() > 1;
    let mut operands = values.clone().into_iter();
    let (a, b) = (operands.next().unwrap_or(nan.clone()), operands.next().unwrap_or(nan.clone()));
    Some(match formula.node() {
        Node::Variable(variable) => point.iter().find(|(own, _)| own == variable)?.1.clone(),
        Node::Exact(value) => Float::with_val(BITS, value),
        Node::Pi => Float::with_val(BITS, rug::float::Constant::Pi),
        Node::Negation(_) => -a,
        Node::Call(definition, _) => {
            evaluate(&definition.body, &definition.parameters.iter().cloned().zip(values).collect::<Vec<_>>())?
        }
        Node::Binary(Operator::Add, _) => a + b,
        Node::Binary(Operator::Subtract, _) => a - b,
        Node::Binary(Operator::Multiply, _) => a * b,
        Node::Binary(Operator::Max, _) => a.max(&b),
        Node::Binary(Operator::Divide, _) if b.is_zero() => is_rounded(1).then_some(nan)?,
        Node::Binary(Operator::Divide, _) => a / b,
        Node::Binary(_, _) if a.is_zero() && b < 0 => is_rounded(0).then_some(nan)?,
        Node::Binary(_, _) if a < 0 && !b.is_integer() => is_tiny(&(b.clone().round() - b)).then_some(nan)?,
        Node::Binary(_, _) if b.clone().abs() > 1e4 => nan,
        Node::Binary(_, _) => a.pow(b),
        Node::Apply(Function::Ln | Function::LnGamma(_), _) if a <= 0 => {
            (a.is_zero() && is_rounded(0)).then_some(nan)?
        }
        Node::Apply(Function::Floor, _) if is_rounded(0) && (a.clone().round() - &a).abs() < 1e-120 => nan,
        Node::Apply(Function::Exp | Function::NormalTail, _) if a.clone().abs() > 1e4 => nan,
        Node::Apply(function, _) => match function {
            Function::Exp => a.exp(),
            Function::Ln => a.ln(),
            Function::Abs => a.abs(),
            Function::Floor => a.floor(),
            Function::Sin => a.sin(),
            Function::Cos => a.cos(),
            Function::Atan => a.atan(),
            Function::Tanh => a.tanh(),
            Function::NormalTail => (a / Float::with_val(BITS, 2).sqrt()).erfc() / 2,
            Function::LnGamma(0) => a.ln_gamma(),
            Function::LnGamma(_) => nan,
        },
        _ => nan,
    })
}

/// Points of a range: its closed ends, simple numbers, and others at every scale.
fn list_samples(stream: &mut Stream, range: &str) -> Vec<Rational> {
    let range = parse_range(range);
    let simple = (-8..=12).map(|quarters| Rational::from((quarters, 4)));
    let random = (0..60).map(|_| {
        let offset = Rational::from(stream.random_range(-999..1000)) << stream.random_range(-24..-2);
        offset + stream.random_range(-1..=1)
    });
    simple.chain(random).filter(|value| range.contains(value)).collect()
}

/// A NaN, for a value that is too hard to evaluate, is close to anything.
fn is_close(a: &Float, b: &Float) -> bool {
    let distance = (a.clone() - b).abs();
    distance.is_nan() || distance <= (a.clone().abs() + 1u32) * 1e-50
}

/// A proof must agree with every sample, and a witness with the evaluation at it.
fn assert_sound(ranges: &[&str], left: &str, relation: &str, right: &str, stream: &mut Stream) -> &'static str {
    let clauses: String =
        ["x", "y"].iter().zip(ranges).map(|(name, range)| format!("for {name} in {range}; ")).collect();
    let text = format!("{clauses}{left} {relation} {right}");
    let statement = parse(&text);
    let evaluate_sides = |values: &[Rational]| {
        let variables = statement.list_quantifiers().map(|quantifier| quantifier.variable.clone());
        let point: Vec<_> = variables.zip(values.iter().map(|value| Float::with_val(BITS, value))).collect();
        let sides = &statement.assertion.sides;
        evaluate(&sides[0], &point)
            .zip(evaluate(&sides[1], &point))
            .unwrap_or_else(|| panic!("{text} is undefined at {values:?}"))
    };
    match decide_within(&statement, TIMEOUT, 1) {
        Decision::Holds { .. } => {
            let samples: Vec<_> = ranges.iter().map(|range| list_samples(stream, range)).collect();
            for _ in 0..40 {
                let values: Vec<_> = samples.iter().map(|values| values.choose(stream).unwrap().clone()).collect();
                let (left, right) = evaluate_sides(&values);
                assert!(is_close(&left, &right) || (relation != "=" && left < right), "{text} fails at {values:?}");
            }
            "holds"
        }
        Decision::Refuted { witness, .. } => {
            let values: Vec<_> = witness.into_iter().map(|(_, value)| value).collect();
            let (left, right) = evaluate_sides(&values);
            assert!(is_close(&left, &right) || relation == "=" || left > right, "{text} holds at {values:?}");
            "refuted"
        }
        Decision::Undecided { .. } => "undecided",
    }
}

#[test]
fn verdicts_on_random_statements_agree_with_mpfr() {
    let verdicts = count_cases(80).map(|seed| {
        let mut stream = stream(1, seed);
        let names = &["x", "y"][..stream.random_range(1..=2)];
        let ranges: Vec<&str> = names.iter().map(|_| *RANGES.choose(&mut stream).unwrap()).collect();
        let [left, right] = [3, 2].map(|depth| generate_expression(&mut stream, names, depth));
        let relation = ["<", "<=", "<="].choose(&mut stream).unwrap();
        assert_sound(&ranges, &left, relation, &right, &mut stream)
    });
    let counts = itertools::Itertools::counts(verdicts);
    assert!(counts["holds"] >= 3 && counts["refuted"] >= 20, "{counts:?}");
}

/// Each inequality is tight where u is 0. A tiny dip anywhere makes it false, whatever u is.
#[test]
fn tight_inequality_is_never_refuted_and_never_proved_with_a_dip() {
    const TIGHT: [(&str, &str); 4] =
        [("1 + u", "exp(u)"), ("ln(1 + u^2)", "u^2"), ("1 - u^2/2", "cos(u)"), ("Q(abs(u))", "exp(-u^2/2)/2")];
    let mut proof_count = 0;
    for seed in count_cases(10) {
        let mut stream = stream(2, seed);
        let (range, inner) = (*RANGES.choose(&mut stream).unwrap(), generate_expression(&mut stream, &["x"], 2));
        let root = list_samples(&mut stream, range).choose(&mut stream).unwrap().clone();
        let u = format!(
            "({inner} - {})",
            inner
                .replace("exp", "E")
                .replace("max", "M")
                .replace('x', &format!("({root})"))
                .replace('E', "exp")
                .replace('M', "max")
        );
        let (left, right) = TIGHT.choose(&mut stream).unwrap();
        let (left, right) = (left.replace('u', &u), right.replace('u', &u));
        let verdict = assert_sound(&[range], &left, "<=", &right, &mut stream);
        let dip = format!("{right} - 10^-{}*exp(-10^12*(x - ({root}))^2)", stream.random_range(1..60));
        assert_ne!(verdict, "refuted", "{left} <= {right}");
        assert_ne!(assert_sound(&[range], &left, "<=", &dip, &mut stream), "holds", "{left} <= {dip}");
        assert_ne!(assert_sound(&[range], &left, "<", &right, &mut stream), "holds", "{left} < {right}");
        proof_count += u32::from(verdict == "holds");
    }
    assert!(proof_count >= 2, "{proof_count}");
}

/// A lowered random expression in x, on a random range.
fn generate_formula(stream: &mut Stream) -> Option<(Formula, Variable, Cell, Vec<Rational>)> {
    let range = *RANGES.choose(stream).unwrap();
    let statement = parse(&format!("for x in {range}; {} = 0", generate_expression(stream, &["x"], 4)));
    let variable = statement.list_quantifiers().next()?.variable.clone();
    let cell = Cell(vec![(variable.clone(), parse_range(range))]);
    let formula = Lowering::new(&cell, &[], 0).lower(&statement.assertion.sides[0]).ok()?;
    Some((formula, variable, cell, list_samples(stream, range)))
}

#[test]
fn enclosure_normal_form_and_sign_agree_with_mpfr() {
    let mut comparison_count = 0;
    for seed in count_cases(150) {
        let Some((formula, variable, cell, samples)) = generate_formula(&mut stream(3, seed)) else { continue };
        let (bounds, mut algebra) = (enclose::<f64>(&formula, &cell), Algebra::new(&cell));
        let form = budget::with_limit(budget::get_allowance(0), || algebra.normalize(&formula));
        let sign = budget::with_limit(budget::get_allowance(0), || algebra.find_sign(form.as_ref()?));
        let rewritten = form.map_or_else(|| formula.clone(), |form| algebra.to_formula(&form));
        for x in samples.iter().step_by(4) {
            let point = [(variable.clone(), Float::with_val(BITS, x))];
            let Some(value) = evaluate(&formula, &point).filter(|value| value.is_finite()) else { continue };
            let clamped = value.clone().clamp(&bounds.lower, &bounds.upper);
            assert!(is_close(&value, &clamped), "{formula} at {x} is outside {bounds:?}");
            assert!(
                evaluate(&rewritten, &point).is_some_and(|other| is_close(&value, &other)),
                "{formula} at {x} is not {rewritten}"
            );
            assert!(
                sign.is_none_or(|sign| value.clone().abs() < 1e-100 || sign.is_negative == (value < 0)),
                "{formula} at {x}"
            );
            comparison_count += 1;
        }
    }
    assert!(comparison_count > 500, "{comparison_count}");
}

#[test]
fn integral_of_a_derivative_encloses_the_difference_of_the_ends() {
    let (cell, mut comparison_count) = (Cell::default(), 0);
    for seed in count_cases(40) {
        let mut stream = stream(5, seed);
        let (function, lower) = (generate_expression(&mut stream, &["x"], 3), stream.random_range(-1..=1));
        let statement = parse(&format!("for x in [0, 1]; integral(x, {lower}/3, 2, diff(x, {function})) = {function}"));
        let [integral, function] = &statement.assertion.sides[..] else { panic!("two sides") };
        let mut lowering = Lowering::new(&cell, &[], 0);
        let lowered = budget::with_limit(budget::get_allowance(1), || lowering.lower(integral));
        let evaluate_at = |end: Rational| {
            evaluate(function, &[(statement.list_quantifiers().next()?.variable.clone(), Float::with_val(BITS, end))])
        };
        if let (Ok(lowered), Some(first), Some(last)) = (lowered, evaluate_at((lower, 3).into()), evaluate_at(2.into()))
        {
            let (bounds, value) =
                (budget::with_limit(budget::get_allowance(1), || enclose::<f64>(&lowered, &cell)), last - first);
            assert!(is_close(&value, &value.clone().clamp(&bounds.lower, &bounds.upper)), "{integral}: {bounds:?}");
            comparison_count += u32::from(bounds.get_width() < 1e-9);
        }
    }
    assert!(comparison_count >= 10, "{comparison_count}");
}

/// Subtracts a constant just beyond a value, which a series with too small a remainder would miss.
#[test]
fn series_sign_never_contradicts_a_value_beyond_the_threshold() {
    let mut sign_count = 0;
    for seed in count_cases(150) {
        let mut stream = stream(4, seed);
        let Some((formula, variable, _, _)) = generate_formula(&mut stream) else { continue };
        let (side, threshold, cell) =
            (stream.random_range(0..2), Rational::from(1 << stream.random_range(0..5)), Cell::default());
        let y: Rational = threshold.clone() * Rational::from((stream.random_range(101..300), 100));
        let (end, x) = if side == 0 { (Some(Node::Exact(0.into()).into()), y.recip()) } else { (None, y) };
        let Some(value) =
            evaluate(&formula, &[(variable.clone(), Float::with_val(BITS, &x))]).and_then(|value| value.to_rational())
        else {
            continue;
        };
        for factor in [(1, 2), (99, 100), (101, 100), (2, 1)].map(Rational::from) {
            let level =
                Rational::from_f64((value.clone() * factor).to_f64()).filter(|level| level.clone().abs() > 1e-60);
            let Some(level) = level else { continue };
            let asymptote = Asymptote::new(
                &(&formula - Formula::from(Node::Exact(level.clone()))),
                &variable,
                end.as_ref(),
                side,
                &cell,
            );
            let order = stream.random_range(1..5);
            if let Some(sign) =
                budget::with_limit(budget::get_allowance(0), || asymptote.find_sign_beyond(&threshold, order))
            {
                assert_eq!(sign.is_negative, value < level, "{formula} at {x}, order {order}");
                sign_count += 1;
            }
        }
    }
    assert!(sign_count > 50, "{sign_count}");
}

/// A summand in j of the kinds that have closed forms, or nearly so.
fn generate_summand(stream: &mut Stream) -> String {
    const FACTORS: [&str; 16] = [
        "j",
        "(j - n*x)^2",
        "(1 + j^3)",
        "x^j",
        "x^(n - j)",
        "(1 - x)^(n - j)",
        "x^(2*j + 1)",
        "x^(j - 1)",
        "(-1)^j",
        "exp(x*j - 1)",
        "x^(j/2)",
        "(2^j - j)",
        "ln(x)",
        "binomial(n, j)",
        "binomial(n, j)",
        "(n + 1 - j)",
    ];
    let factors = FACTORS.sample(stream, 3).copied().collect::<Vec<_>>();
    format!("{}*{}{}{}", factors[0], factors[1], ["*", "*", "/", " + "].choose(stream).unwrap(), factors[2])
}

#[test]
fn closed_form_equals_the_terms_wherever_its_requirements_hold() {
    let mut comparison_count = 0;
    for seed in count_cases(400) {
        let stream = &mut stream(7, seed);
        let (binder, first) =
            (["sum", "sum", "sum", "product"].choose(stream).unwrap(), stream.random_range(-1..6) / 3);
        let text = format!("{binder}(j, {first}, n, {})", generate_summand(stream));
        let statement = parse(&format!("for integer n in [-2, inf); for x in (-inf, inf); {text} = 0"));
        let [n, x] = [0, 1].map(|index| statement.list_quantifiers().nth(index).unwrap().variable.clone());
        let source = &statement.assertion.sides[0];
        let cases = [
            (parse_range("(-∞, 0)"), -3),
            (Range::point(0.into()), 0),
            (parse_range("(0, ∞)"), 1),
            (Range::point(1.into()), 2),
            (parse_range("(0, ∞)"), 5),
        ];
        for ((range, halves), count) in itertools::iproduct!(cases, [-2, 0, 1, 4, 5]) {
            let mut domain = Domain { parities: vec![(n.clone(), count % 2 != 0)], ..Domain::default() };
            domain.declare(&n, parse_range("[-2, ∞)"));
            domain.declare(&x, range);
            let values = [(n.clone(), Rational::from(count)), (x.clone(), Rational::from((halves, 2)))];
            let point = values.clone().map(|(variable, value)| (variable, Float::with_val(BITS, value)));
            let evaluate_lowered = |mut lowering: Lowering| {
                let lowered = lowering.lower(source).ok()?;
                let is_met = |Requirement { condition, .. }: &Requirement| {
                    evaluate(&condition.formula, &point).is_some_and(|value| match condition.sign {
                        Sign::NonNegative => value >= 0,
                        Sign::NonZero => value.abs() > 1e-100,
                        _ => value > 1e-100,
                    })
                };
                lowering.requirements.iter().all(is_met).then(|| evaluate(&lowered, &point))?
            };
            let Some(closed) = evaluate_lowered(Lowering::on_domain(&domain, 0)) else { continue };
            let bindings = values.map(|(variable, value)| (variable, Formula::exact(value)));
            let expanded = evaluate_lowered(Lowering::new(&Cell::default(), &bindings, 0));
            assert!(expanded.is_some_and(|value| is_close(&value, &closed)), "{text} at n = {count}, x = {halves}/2");
            comparison_count += usize::from(closed.is_finite());
        }
    }
    assert!(comparison_count > 1000, "{comparison_count}");
}
