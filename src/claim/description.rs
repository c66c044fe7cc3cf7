//! The declaration of a claim, typeset from the same statements that the prover decides.

use std::sync::{Arc, LazyLock};

use itertools::Itertools;

use super::hypotheses::Hypotheses;
use super::program::Program;
use super::symbols::substitute_symbols;
use super::{Claim, Parameter, Text};
use crate::expression::{Clause, Definition, Formula, Library, Node, Quantifier, typeset_name};

/// A formula with more distinct subexpressions is too long to print.
const MAX_PRINTED_NODES: usize = 100;
const MAX_PRINTED_LENGTH: usize = 400;

impl Claim {
    /// Its parameters, in the declared order. A declaration with an error has none.
    pub fn list_parameters(&self) -> Vec<Parameter> {
        Program::compile(self).map(|program| program.hypotheses.parameters).unwrap_or_default()
    }

    /// Its parameters with their ranges, definitions and hypotheses.
    pub fn describe_hypotheses(&self) -> Text {
        Program::compile(self).map(|program| program.hypotheses.describe()).unwrap_or_default()
    }

    /// What it says: its parameters, and then its assertions and its prose.
    pub fn describe_statement(&self) -> Text {
        let fields = self.describe_declaration();
        let join = |labels: &[&str]| {
            Text::join(fields.iter().filter(|(label, _)| labels.contains(label)).map(|(_, text)| text.clone()), "; ")
        };
        let pieces = [join(&["Parameters", "Asserts"]), join(&["Statement"])];
        Text::join(pieces.into_iter().filter(|text| !text.plain.is_empty()), ". ")
    }

    /// What it says, in sentences for a page: its prose, or else its assertions with their hypotheses.
    pub fn typeset_statement(&self) -> Text {
        let (true, Ok(program)) = (self.statement.is_empty(), Program::compile(self)) else {
            return Text::new(self.statement);
        };
        let assertions = program.steps.iter().filter(|step| step.title.is_none()).map(|step| {
            let conditions =
                typeset_clauses(Vec::new(), step.assertion.get_own_clauses()).map(|text| format!(" for {text}"));
            let chain = substitute_symbols(step.assertion.statement.assertion.to_latex());
            format!("${chain}${}.", conditions.unwrap_or_default())
        });
        let hypotheses = typeset_hypotheses(&program.hypotheses).filter(|_| !self.parameters.is_empty());
        Text::new(assertions.chain(hypotheses.map(|text| format!("This is for {text}."))).join(" "))
    }

    /// The hypotheses that go with its prose, as a phrase that can follow “for”.
    pub fn typeset_hypotheses(&self) -> Option<Text> {
        let program = Program::compile(self).ok().filter(|_| !self.statement.is_empty())?;
        typeset_hypotheses(&program.hypotheses).map(Text::new)
    }

    /// Its lines in the statement language: the shared clauses, and then its assertions, or its steps if it has none.
    pub fn list_source_lines(&self) -> Vec<String> {
        let Ok(Program { mut steps, .. }) = Program::compile(self) else { return Vec::new() };
        let has_assertion = steps.iter().any(|step| step.title.is_none());
        steps.retain(|step| step.title.is_none() == has_assertion);
        let has_shared_clauses =
            !self.parameters.is_empty() && steps.iter().any(|step| step.assertion.uses_parameters());
        let clauses = self.parameters.split(';').map(|clause| clause.split_whitespace().join(" "));
        let shared_clauses = has_shared_clauses.then(|| clauses.filter(|clause| !clause.is_empty()).join("; "));
        shared_clauses.into_iter().chain(steps.iter().map(|step| step.assertion.describe().plain)).collect()
    }

    /// The labelled lines for its prose, parameters, assertions, steps and formulas.
    pub(super) fn describe_declaration(&self) -> Vec<(&'static str, Text)> {
        let mut fields = vec![("Statement", Text::new(self.statement))];
        if let Ok(program) = Program::compile(self) {
            fields.extend((!self.parameters.is_empty()).then(|| ("Parameters", program.hypotheses.describe())));
            fields.extend(program.steps.iter().map(|step| match step.title {
                None => ("Asserts", step.assertion.describe()),
                Some(title) => ("Step", Text::join([Text::new(title), step.assertion.describe()], ": ")),
            }));
            let statements = program.steps.iter().map(|step| &step.assertion.statement);
            let called = statements.chain([&program.hypotheses.statement]).flat_map(|found| found.list_definitions());
            fields.extend(
                called
                    .unique_by(|called| called.name.clone())
                    .filter_map(describe_formula)
                    .map(|text| ("Formula", text)),
            );
        }
        fields.retain(|(_, text)| !text.plain.is_empty());
        fields
    }
}

fn typeset_hypotheses(hypotheses: &Hypotheses) -> Option<String> {
    let non_scalars = hypotheses.parameters.iter().filter_map(Parameter::describe_non_scalar).collect();
    typeset_clauses(non_scalars, hypotheses.list_declared_clauses())
}

/// The markup of a phrase such as “a, b and c with d, where e”, which starts with the given `ranges`.
fn typeset_clauses<'a>(mut ranges: Vec<String>, clauses: impl IntoIterator<Item = &'a Clause>) -> Option<String> {
    let (mut conditions, mut definitions) = (Vec::new(), Vec::new());
    for clause in clauses {
        match clause {
            Clause::For(quantifier) => ranges.push(typeset_range(quantifier)),
            Clause::Assume(chain) => conditions.push(format!("${}$", chain.to_latex())),
            Clause::Let(name, value) => definitions.push(format!("${} = {}$", typeset_name(name), value.to_latex())),
        }
    }
    let parts = [("", ranges), (" with ", conditions), (", where ", definitions)];
    let parts = parts.into_iter().filter(|(_, items)| !items.is_empty()).enumerate();
    let phrase = parts
        .map(|(index, (lead, items))| format!("{}{}", if index == 0 { "" } else { lead }, join_with_and(&items)))
        .join("");
    (!phrase.is_empty()).then(|| substitute_symbols(phrase))
}

fn typeset_range(Quantifier { variable, is_integer, ends, closed }: &Quantifier) -> String {
    let (name, kind) = (typeset_name(variable.name()), if *is_integer { "integer " } else { "" });
    let [lower, upper] = ends.each_ref().map(Formula::to_latex);
    let [above_lower, below_upper] = closed.map(|is_closed| if is_closed { r"\le" } else { "<" });
    match (lower.as_str(), upper.as_str()) {
        (r"-\infty", r"\infty") => format!("{} ${name}$", if *is_integer { "integer" } else { "real" }),
        (r"-\infty", _) => format!("{kind}${name} {below_upper} {upper}$"),
        (_, r"\infty") => format!("{kind}${name} {} {lower}$", if closed[0] { r"\ge" } else { ">" }),
        _ => format!("{kind}${lower} {above_lower} {name} {below_upper} {upper}$"),
    }
}

/// “a, b and c”.
pub(crate) fn join_with_and(items: &[String]) -> String {
    match items {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => items.concat(),
    }
}

/// The definition of a module's formula, unless it is too long.
fn describe_formula(definition: Arc<Definition>) -> Option<Text> {
    static BUILT_IN: LazyLock<Library> = LazyLock::new(Library::default);
    let body = &definition.body;
    if BUILT_IN.find(&definition.name).is_some() || body.list_subexpressions().len() > MAX_PRINTED_NODES {
        return None;
    }
    let arguments = definition.parameters.iter().map(|parameter| parameter.to_formula()).collect();
    let call = Formula::from(Node::Call(definition.clone(), arguments));
    let (source, latex) = (format!("{call} = {body}"), format!("{} = {}", call.to_latex(), body.to_latex()));
    (source.len() <= MAX_PRINTED_LENGTH).then(|| Text::from_expression(source, latex))
}
