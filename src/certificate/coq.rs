//! Prints a goal as a Coq file, proved by the tactics of Interval.
//!
//! Coq's division, `ln` and `sqrt` are total. So the lemma `defined` states that each is applied within its domain.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::dry_run::Settings;
use super::goal::{Goal, as_small_exponent};
use super::{LINE_WIDTH, wrap_text};
use crate::expression::Precedence::{self, Atom, Power, Product, Sum};
use crate::expression::{Binder, Chain, Formula, Node, Operator, Quantifier, Relation, Variable};

/// The definitions that a file may need, in order, each with the name of one that it uses.
const HELPERS: [(&str, &str, &str); 10] = [
    ("phi", "", "(x : real) : real := exp (- (x * x) / 2) / sqrt (2 * PI)"),
    ("Q", "phi", "(x : real) : real := 1 / 2 - RInt phi 0 x"),
    ("minimum", "", "(x y : real) : real := (x + y - Rabs (x - y)) / 2"),
    ("maximum", "", "(x y : real) : real := (x + y + Rabs (x - y)) / 2"),
    ("integers", "", "(a b : Z) : list Z := List.map (fun i => a + Z.of_nat i)%Z (List.seq 0 (Z.to_nat (b - a + 1)))"),
    ("every", "integers", "(a b : Z) (P : Z -> Prop) : Prop := List.fold_right and True (List.map P (integers a b))"),
    ("sum", "integers", "(a b : Z) (f : Z -> real) : real := List.fold_right Rplus 0 (List.map f (integers a b))"),
    ("product", "integers", "(a b : Z) (f : Z -> real) : real := List.fold_right Rmult 1 (List.map f (integers a b))"),
    ("factorial", "integers", "(n : Z) : Z := List.fold_left Z.mul (integers 1 n) 1%Z"),
    (
        "binomial",
        "integers",
        "(n k : Z) : Z := (if k <? 0 then 0 else List.fold_left (fun c i => c * (n - i + 1) / i) (integers 1 k) 1)%Z",
    ),
];

/// Rewrites the values of `dry_run::list_exact_values`, and absolute values of rational numbers.
const SIMPLIFY_EXACT_VALUES: &str = "\
Ltac rewrite_at f x point value lemma :=
  replace (f x) with value by (transitivity (f point); [symmetry; exact lemma | f_equal; lra]).
Ltac simplify := cbv [powerRZ Pos.to_nat Pos.iter_op Nat.add]; repeat match goal with
  | |- context [exp ?x] => rewrite_at exp x 0 1 exp_0
  | |- context [ln ?x] => rewrite_at ln x 1 0 ln_1
  | |- context [sin ?x] => rewrite_at sin x 0 0 sin_0
  | |- context [cos ?x] => rewrite_at cos x 0 1 cos_0
  | |- context [atan ?x] => rewrite_at atan x 0 0 atan_0
  | |- context [sqrt ?x] => first [rewrite_at sqrt x 0 0 sqrt_0 | rewrite_at sqrt x 1 1 sqrt_1]
  | |- context [Rabs ?x] => first [rewrite (Rabs_pos_eq x) by lra | rewrite (Rabs_left1 x) by lra]
";
const SIMPLIFY_EMPTY_INTEGRAL: &str = "  | |- context [RInt ?f 0 ?x] => rewrite_at (RInt f 0) x 0 0 (RInt_point 0 f)\n";

struct Printer<'a> {
    goal: &'a Goal,
    helpers: BTreeSet<&'a str>,
}

/// Text in which nothing opens or closes a comment or a string.
fn escape_comment(text: &str) -> String {
    text.replace("(*", "( *").replace("*)", "* )").replace('"', "'")
}

fn format_sentence(sentence: &str, comment: &str) -> String {
    let (sentence, comment) = (wrap_text(sentence, "", "  "), escape_comment(comment));
    match sentence.len() + comment.chars().count() + 7 {
        _ if comment.is_empty() => sentence,
        ..=LINE_WIDTH => format!("{sentence} (* {comment} *)"),
        _ => format!("(* {comment} *)\n{sentence}"),
    }
}

impl<'a> Printer<'a> {
    /// `is_integer` selects the operations of `Z`.
    fn format_operand(&mut self, formula: &'a Formula, required: Precedence, is_integer: bool) -> String {
        let (text, precedence) = self.format_node(formula, is_integer);
        if precedence < required { format!("({text})") } else { text }
    }

    fn format(&mut self, formula: &'a Formula) -> String {
        self.format_operand(formula, Sum, false)
    }

    /// An application binds more tightly than any operator, but is no argument, so it has the precedence of a power.
    fn format_call(&mut self, name: &'a str, arguments: &'a [Formula], is_integer: bool) -> (String, Precedence) {
        self.helpers.insert(name);
        let arguments = arguments.iter().map(|argument| self.format_operand(argument, Atom, is_integer)).join(" ");
        (format!("{name} {arguments}"), Power)
    }

    fn format_node(&mut self, formula: &'a Formula, is_integer: bool) -> (String, Precedence) {
        let node = formula.node();
        match node {
            Node::Exact(value) if value.is_integer() && *value >= 0 => (value.to_string(), Atom),
            Node::Exact(value) => (value.to_string().replace('/', " / "), if *value < 0 { Sum } else { Product }),
            Node::Pi => ("PI".into(), Atom),
            Node::Named(name, value) if value.has_variables() => {
                (format!("{name} {}", value.get_variables().iter().map(Variable::name).join(" ")), Power)
            }
            Node::Named(..) | Node::Variable(_) => (formula.to_string(), Atom),
            Node::Binary(Operator::Binomial, operands) => self.format_call("binomial", operands, true),
            // Arithmetic on an index is computed in Z, so that equal arguments share one integral.
            _ if !is_integer && formula.has_variables() && self.goal.is_integer(formula) => {
                (format!("IZR {}", self.format_operand(formula, Atom, true)), Power)
            }
            Node::Negation(operand) => (format!("- {}", self.format_operand(operand, Power, is_integer)), Sum),
            Node::Binary(Operator::Max, operands) => {
                self.format_call(if is_integer { "Z.max" } else { "maximum" }, operands, is_integer)
            }
            Node::Binary(Operator::Power, operands @ [base, exponent]) => {
                let base = self.format_operand(base, Atom, is_integer);
                if is_integer || as_small_exponent(exponent).is_some() {
                    (format!("{base} ^ {}", self.format_operand(exponent, Atom, true)), Power)
                } else if self.goal.is_integer(exponent) {
                    (format!("powerRZ {base} {}", self.format_operand(exponent, Atom, true)), Power)
                } else {
                    self.format_call("Rpower", operands, false)
                }
            }
            Node::Binary(operator, [a, b]) => {
                let (symbol, own, right) = match operator {
                    Operator::Add => ('+', Sum, Product),
                    Operator::Subtract => ('-', Sum, Product),
                    Operator::Multiply => ('*', Product, Power),
                    _ => ('/', Product, Power),
                };
                let (a, b) = (self.format_operand(a, own, is_integer), self.format_operand(b, right, is_integer));
                (format!("{a} {symbol} {b}"), own)
            }
            Node::Bind(Binder::Integral, variable, operands) => {
                self.helpers.insert("RInt");
                let body = self.format(&operands[2]);
                let [lower, upper] = [0, 1].map(|index| self.format_operand(&operands[index], Atom, false));
                (format!("RInt (fun {} : real => {body}) {lower} {upper}", variable.name()), Power)
            }
            Node::Bind(binder, variable, operands) => {
                let body = self.format(&operands[2]);
                (
                    self.format_loop(if *binder == Binder::Sum { "sum" } else { "product" }, variable, operands, &body),
                    Power,
                )
            }
            _ => match node.get_function_name() {
                "abs" => self.format_call("Rabs", node.operands(), false),
                "factorial" => self.format_call("factorial", node.operands(), true),
                "min" => self.format_call(if is_integer { "Z.min" } else { "minimum" }, node.operands(), is_integer),
                "floor" => (format!("IZR ({})", self.format_call("Zfloor", node.operands(), false).0), Power),
                name => self.format_call(name, node.operands(), false),
            },
        }
    }

    fn format_loop(&mut self, name: &'a str, variable: &Variable, ends: &'a [Formula], body: &str) -> String {
        format!("{} (fun {} : Z => {body})", self.format_call(name, &ends[..2], true).0, variable.name())
    }

    fn format_chain(&mut self, chain: &'a Chain) -> String {
        let sides = chain.sides.iter().map(|side| self.format(side)).collect_vec();
        let format_pair = |([left, right], relation): (&[String; 2], &Relation)| match relation {
            Relation::Equal => format!("{left} = {right} :> real"),
            _ => format!("{left} {relation} {right}"),
        };
        sides.array_windows().zip(&chain.relations).map(format_pair).join(" /\\ ")
    }

    fn format_definition(&mut self, definition: &'a Formula) -> String {
        let Node::Named(name, value) = definition.node() else { unreachable!("a definition is a named value") };
        let get_type = |formula: &Formula| if self.goal.is_integer(formula) { "Z" } else { "real" };
        let format_parameter =
            |variable: &Variable| format!(" ({} : {})", variable.name(), get_type(&variable.to_formula()));
        let signature =
            format!("{name}{} : {}", value.get_variables().iter().map(format_parameter).join(""), get_type(value));
        let body = match self.goal.is_integer(value) {
            true => format!("{}%Z", self.format_operand(value, Atom, true)),
            false => self.format(value),
        };
        format_sentence(&format!("Definition {signature} := {body}."), self.goal.get_comment(name))
    }

    /// The conditions under which `formula` is defined.
    fn list_conditions(&mut self, formula: &'a Formula) -> Vec<String> {
        let is_positive_numeral = |operand: &Formula| operand.as_exact().is_some_and(|value| *value > 0);
        let operands = formula.node().operands();
        let condition = match (formula.node(), formula.node().get_function_name()) {
            (Node::Bind(binder, variable, _), _) => {
                let mut conditions = operands[..2].iter().flat_map(|end| self.list_conditions(end)).collect_vec();
                let inner = self.list_conditions(&operands[2]).into_iter().unique().join(" /\\ ");
                conditions.extend(
                    (!inner.is_empty() && *binder != Binder::Integral)
                        .then(|| self.format_loop("every", variable, operands, &inner)),
                );
                return conditions;
            }
            (Node::Binary(Operator::Divide, [_, divisor]), _) => Some((divisor, "<> 0 :> real")),
            (Node::Binary(Operator::Power, [base, exponent]), _) if !self.goal.is_integer(exponent) => {
                Some((base, "> 0"))
            }
            (Node::Binary(Operator::Power, [base, exponent]), _) if exponent.as_exact().is_none_or(|n| *n < 0) => {
                let [base, exponent] = [base, exponent].map(|operand| self.format(operand));
                let own = format!("({exponent} >= 0 \\/ {base} <> 0 :> real)");
                return operands.iter().flat_map(|operand| self.list_conditions(operand)).chain([own]).collect();
            }
            (_, "ln") => Some((&operands[0], "> 0")),
            (_, "sqrt" | "factorial") => Some((&operands[0], ">= 0")),
            _ => None,
        };
        let mut conditions = operands.iter().flat_map(|operand| self.list_conditions(operand)).collect_vec();
        let condition = condition.filter(|(operand, _)| !is_positive_numeral(operand));
        conditions.extend(condition.map(|(operand, requirement)| format!("{} {requirement}", self.format(operand))));
        conditions
    }

    /// `proposition` for all values of the variables.
    fn quantify(&mut self, proposition: String) -> String {
        let goal = self.goal;
        let for_integers =
            |body: String, range: &'a Quantifier| self.format_loop("every", &range.variable, &range.ends, &body);
        let body = goal.list_ranges(true).rev().fold(proposition, for_integers);
        goal.list_ranges(false).rev().fold(body, |body, range| {
            let (name, [lower, upper]) = (range.variable.name(), range.ends.each_ref().map(|end| self.format(end)));
            format!("forall {name} : real, {lower} <= {name} <= {upper} -> {body}")
        })
    }

    fn format_theorems(&mut self) -> String {
        let goal = self.goal;
        let chains = goal.hypotheses.iter().map(|(chain, _)| chain).chain([&goal.conclusion]);
        let formulas = chains.flat_map(|chain| &chain.sides).chain(goal.ranges.iter().flat_map(|range| &range.ends));
        let conditions = formulas.flat_map(|formula| self.list_conditions(formula)).unique().join(" /\\ ");
        let format_theorem = |head: &str, proposition: &str, comment: &str| {
            format!("{}\nProof. certify. Qed.", format_sentence(&format!("{head} : {proposition}."), comment))
        };
        let mut theorems = Vec::new();
        for (index, (chain, comment)) in goal.hypotheses.iter().enumerate() {
            theorems.push(format_theorem(
                &format!("Lemma hypothesis'{}", index + 1),
                &self.format_chain(chain),
                comment,
            ));
        }
        if !conditions.is_empty() {
            theorems.push(format_theorem("Lemma defined", &self.quantify(conditions), ""));
        }
        let conclusion = self.format_chain(&goal.conclusion);
        theorems.push(format_theorem("Theorem certificate", &self.quantify(conclusion), ""));
        theorems.join("\n\n")
    }
}

/// The tactic `certify`, which unfolds every definition and encloses each side.
fn format_tactics(goal: &Goal, settings: &Settings, has_integral: bool, has_floor: bool) -> String {
    let variable_count = goal.list_ranges(false).count() as u32;
    let depth = settings.depth + 4 * variable_count;
    let precision = format!("i_prec {}", settings.bits + 24);
    let mut primitives =
        "not IZR Rplus Rminus Rmult Rdiv Ropp Rinv Rlt Rle Rgt Rge Rabs pow powerRZ Rpower sqrt exp ln PI \
                          sin cos atan"
            .to_owned();
    primitives += if has_integral { " RInt R_CompleteNormedModule" } else { "" };
    primitives += if has_floor { " Zfloor" } else { "" };
    let mut tactics = vec![wrap_text(&format!("Ltac unfold_definitions := cbv -[{primitives}]."), "", "  ")];
    if settings.has_tie {
        tactics
            .push(format!("{SIMPLIFY_EXACT_VALUES}{}  end.", if has_integral { SIMPLIFY_EMPTY_INTEGRAL } else { "" }));
    }
    let mut enclose = format!("interval with ({precision})");
    if has_integral {
        let (degree, fuel) = if variable_count > 0 { (8, 16) } else { ((settings.bits / 4).clamp(12, 60), 2000) };
        tactics.push(format!(
            "Ltac enclose_integrals := repeat match goal with |- context [RInt ?f ?a ?b] => let H := fresh in\n  \
             integral_intro (RInt f a b) with ({precision}, i_width (-{}), i_degree {degree}, i_fuel {fuel}) as H;\n  \
             revert H; generalize (RInt f a b); intros ? H end.",
            settings.bits + 2
        ));
        enclose = format!("enclose_integrals; {enclose}");
    }
    if variable_count > 0 && has_integral {
        tactics.push(format!(
            "Ltac bisect depth := first [solve [{enclose}] | lazymatch depth with S ?rest =>\n  \
             lazymatch reverse goal with H : ?a <= ?x <= ?b |- _ => let halves := fresh in\n    \
             assert (halves : a <= x <= (a + b) / 2 \\/ (a + b) / 2 <= x <= b) by lra;\n    \
             clear H; destruct halves; bisect rest end end]."
        ));
        enclose = format!("bisect {depth}%nat");
    } else if variable_count > 0 {
        let names = (1..=variable_count).map(|index| format!("x{index}")).collect_vec();
        let patterns = names.iter().map(|name| format!("_ : _ <= ?{name} <= _")).join(", ");
        let options = names.iter().map(|name| format!("i_bisect {name}, ")).join("");
        enclose = format!(
            "lazymatch reverse goal with {patterns} |- _ => interval with ({options}i_depth {depth}, {precision}) end"
        );
    }
    tactics.push(wrap_text(&format!("Ltac enclose := {enclose}."), "", "  "));
    let simplify = if settings.has_tie { "simplify; " } else { "" };
    tactics.push(
        format!(
            "Ltac certify := unfold_definitions; intros; repeat apply conj; {simplify}\n  \
         first [exact I | solve [enclose] | lra | left; lra | right; solve [enclose] | fail 1 \"rejected\"]."
        )
        .replace(" \n", "\n"),
    );
    tactics.join("\n")
}

pub(super) fn print(goal: &Goal, settings: &Settings, header: &[String]) -> String {
    let mut printer = Printer { goal, helpers: BTreeSet::new() };
    let definitions = goal.definitions.iter().map(|definition| printer.format_definition(definition)).join("\n");
    let theorems = printer.format_theorems();
    let is_called = |name: &str| printer.helpers.contains(name);
    let is_needed =
        |name: &str| is_called(name) || HELPERS.iter().any(|(user, used, _)| *used == name && is_called(user));
    let format_helper =
        |(name, _, rest): &(&str, &str, &str)| format_sentence(&format!("Definition {name} {rest}."), "") + "\n";
    let helpers = HELPERS.iter().filter(|(name, ..)| is_needed(name)).map(format_helper).join("");
    let (has_integral, has_floor) = (is_called("Q") || is_called("RInt"), is_called("Zfloor"));
    let tactics = format_tactics(goal, settings, has_integral, has_floor);
    let header = header.iter().map(|paragraph| wrap_text(&escape_comment(paragraph), "   ", "   ")).join("\n\n");
    let coquelicot = if has_integral { "From Coquelicot Require Import Coquelicot.\n" } else { "" };
    let floor = if has_floor { "Notation Zfloor := Flocq.Core.Raux.Zfloor.\n" } else { "" };
    format!(
        "(* A certificate from sparse-limits. Check it with coqc.\n\n{header} *)\n\n\
         Require Import Reals Lra.\n{coquelicot}From Interval Require Import Tactic.\n\
         Open Scope R_scope.\nCoercion IZR : Z >-> R.\nNotation real := R (only parsing).\n{floor}\n\
         {tactics}\n\n{helpers}{definitions}\n\n{theorems}\n"
    )
}
