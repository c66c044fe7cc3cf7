//! A recursive-descent parser for statements.

use super::lexer::{Kind, Token, tokenize};
use super::{
    Binder, Chain, Clause, Formula, Function, Library, Node, Operator, Quantifier, Range, Relation, Statement,
    SyntaxError, Variable,
};

/// The most brackets, calls, signs and exponents inside one another.
const MAX_NESTING: usize = 64;
/// The most operations on a path through an expression and its definitions.
const MAX_DEPTH: usize = 500;
const MAX_VARIABLES: usize = 12;
/// The largest magnitude of a constant exponent.
const MAX_EXPONENT: f64 = 1e18;
/// The most terms of a sum or product.
pub(crate) const MAX_TERMS: u32 = 100_000;

const RESERVED: [&str; 8] = ["for", "integer", "in", "let", "assume", "pi", "e", "inf"];
pub(super) const FUNCTIONS: [(&str, Function); 10] = [
    ("exp", Function::Exp),
    ("ln", Function::Ln),
    ("abs", Function::Abs),
    ("floor", Function::Floor),
    ("sin", Function::Sin),
    ("cos", Function::Cos),
    ("atan", Function::Atan),
    ("tanh", Function::Tanh),
    ("Q", Function::NormalTail),
    ("lgamma", Function::LnGamma(0)),
];
/// Each with the number of ends that it takes.
pub(super) const BINDERS: [(&str, Binder, usize); 6] = [
    ("sum", Binder::Sum, 2),
    ("product", Binder::Product, 2),
    ("integral", Binder::Integral, 2),
    ("limit", Binder::Limit, 1),
    ("diff", Binder::Derivative, 0),
    ("expect", Binder::Expectation, 0),
];
const REPLACEMENTS: [(&str, &str); 9] = [
    ("log", "`ln(x)` for the natural logarithm, or `ln(x)/ln(2)` for another base"),
    ("log2", "`ln(x)/ln(2)`"),
    ("log10", "`ln(x)/ln(10)`"),
    ("tan", "`sin(x)/cos(x)`"),
    ("arctan", "`atan(x)`"),
    ("gamma", "`factorial(x - 1)` or `lgamma(x)`"),
    ("pow", "`x^y`"),
    ("lim", "`limit(n, inf, …)`"),
    ("prod", "`product(j, a, b, …)`"),
];

type Parsed<T> = Result<T, SyntaxError>;

struct Parser<'a> {
    text: &'a str,
    library: &'a Library,
    tokens: Vec<Token<'a>>,
    position: usize,
    /// What each name stands for.
    scope: Vec<(&'a str, Formula)>,
    nesting: usize,
}

impl Statement {
    /// Reads a statement that may call the functions of `library`.
    pub fn parse(text: &str, library: &Library) -> Result<Self, SyntaxError> {
        Parser { text, library, tokens: tokenize(text)?, position: 0, scope: Vec::new(), nesting: 0 }.parse_statement()
    }
}

/// The rough value of an expression in numbers and arithmetic operators alone.
fn estimate_constant(formula: &Formula) -> Option<f64> {
    match formula.node() {
        Node::Exact(value) => Some(value.to_f64()),
        Node::Negation(operand) => Some(-estimate_constant(operand)?),
        Node::Binary(operator, [a, b]) => match (operator, estimate_constant(a)?, estimate_constant(b)?) {
            (Operator::Add, a, b) => Some(a + b),
            (Operator::Subtract, a, b) => Some(a - b),
            (Operator::Multiply, a, b) => Some(a * b),
            (Operator::Divide, a, b) => (b != 0.0).then(|| a / b),
            (Operator::Power, a, b) => (a != 0.0).then(|| a.powf(b)),
            _ => None,
        },
        _ => None,
    }
}

impl<'a> Parser<'a> {
    fn peek(&self) -> &Kind<'a> {
        &self.tokens[self.position].kind
    }

    fn accept(&mut self, kind: Kind) -> bool {
        let is_next = *self.peek() == kind;
        self.position += usize::from(is_next);
        is_next
    }

    fn fail_at<T>(&self, position: usize, message: impl Into<String>) -> Parsed<T> {
        Err(SyntaxError::new(self.text, self.tokens[position].offset, message))
    }

    fn fail_expecting<T>(&self, expected: &str) -> Parsed<T> {
        let found = match self.tokens[self.position].text {
            "" | "\n" => "the end of the line".into(),
            text => format!("`{text}`"),
        };
        self.fail_at(self.position, format!("expected {expected}, found {found}"))
    }

    fn expect(&mut self, kind: Kind, expected: &str) -> Parsed<()> {
        if self.accept(kind) { Ok(()) } else { self.fail_expecting(expected) }
    }

    fn look_up(&self, name: &str) -> Option<&Formula> {
        self.scope.iter().find(|(known, _)| *known == name).map(|(_, value)| value)
    }

    fn parse_statement(&mut self) -> Parsed<Statement> {
        let mut clauses = Vec::new();
        loop {
            if self.accept(Kind::Symbol(';')) {
                continue;
            } else if self.accept(Kind::Name("for")) {
                clauses.extend(self.parse_quantifiers()?.into_iter().map(Clause::For));
            } else if self.accept(Kind::Name("let")) {
                let name = self.parse_new_name()?;
                self.expect(Kind::Relation(Relation::Equal), "`=`")?;
                let value = self.parse_sum()?;
                self.scope.push((name, self.build(Node::Named(name.into(), value.clone()))?));
                clauses.push(Clause::Let(name.into(), value));
            } else if self.accept(Kind::Name("assume")) {
                clauses.push(Clause::Assume(self.parse_chain()?));
            } else if *self.peek() == Kind::End {
                return self.fail_expecting("an assertion such as `x <= 1` as the last clause");
            } else {
                let assertion = self.parse_chain()?;
                while self.accept(Kind::Symbol(';')) {}
                if *self.peek() != Kind::End {
                    return self.fail_expecting("the end after the assertion (a hypothesis starts with `assume`)");
                }
                return Ok(Statement { clauses, assertion });
            }
            if *self.peek() != Kind::End {
                self.expect(Kind::Symbol(';'), "`;` or a line break")?;
            }
        }
    }

    fn parse_new_name(&mut self) -> Parsed<&'a str> {
        match *self.peek() {
            Kind::Name(name) if RESERVED.contains(&name) => {
                self.fail_at(self.position, format!("`{name}` is reserved"))
            }
            Kind::Name(name) if self.look_up(name).is_some() => {
                self.fail_at(self.position, format!("`{name}` is already declared"))
            }
            Kind::Name(name) => {
                self.position += 1;
                Ok(name)
            }
            _ => self.fail_expecting("a name"),
        }
    }

    fn parse_quantifiers(&mut self) -> Parsed<Vec<Quantifier>> {
        let is_integer = self.accept(Kind::Name("integer"));
        let mut names = vec![(self.position, self.parse_new_name()?)];
        while self.accept(Kind::Symbol(',')) {
            names.push((self.position, self.parse_new_name()?));
        }
        self.expect(Kind::Name("in"), "`in` and a range, as in `for x in (0, inf)`")?;
        let (start, mut closed) = (self.position, [false; 2]);
        closed[0] = self.accept(Kind::Symbol('['));
        if !closed[0] {
            self.expect(Kind::Symbol('('), "a range such as `(0, 1]`")?;
        }
        let lower = self.parse_extended()?;
        self.expect(Kind::Symbol(','), "`,`")?;
        let ends = [lower, self.parse_extended()?];
        closed[1] = self.accept(Kind::Symbol(']'));
        if !closed[1] {
            self.expect(Kind::Symbol(')'), "`)` or `]`")?;
        }
        if (0..2).any(|side| ends[side].as_infinity().is_some_and(|sign| closed[side] || sign != [-1, 1][side])) {
            return self.fail_at(start, "an infinite end is written `(-inf, …` or `…, inf)`");
        }
        let mut quantifiers = Vec::new();
        for (position, name) in names {
            let variable_count =
                self.scope.iter().filter(|(_, value)| matches!(value.node(), Node::Variable(_))).count();
            if variable_count == MAX_VARIABLES {
                return self.fail_at(position, format!("the number of variables exceeds the limit {MAX_VARIABLES}"));
            } else if self.look_up(name).is_some() {
                return self.fail_at(position, format!("`{name}` is already declared"));
            }
            let variable = Variable::quantify(name, is_integer);
            self.scope.push((name, variable.to_formula()));
            quantifiers.push(Quantifier { variable, is_integer, ends: ends.clone(), closed });
        }
        Ok(quantifiers)
    }

    fn parse_chain(&mut self) -> Parsed<Chain> {
        let mut chain = Chain { sides: vec![self.parse_extended()?], relations: Vec::new() };
        while let Kind::Relation(relation) = *self.peek() {
            self.position += 1;
            chain.relations.push(relation);
            chain.sides.push(self.parse_extended()?);
        }
        if chain.relations.is_empty() { self.fail_expecting("`<`, `<=`, `=`, `>=` or `>`") } else { Ok(chain) }
    }

    /// An expression, or an infinity.
    fn parse_extended(&mut self) -> Parsed<Formula> {
        let start = self.position;
        let is_negative = !self.accept(Kind::Symbol('+')) && self.accept(Kind::Symbol('-'));
        if self.accept(Kind::Name("inf")) && !matches!(self.peek(), Kind::Symbol('+' | '-' | '*' | '/' | '^')) {
            let infinity = Formula::from(Node::Infinity);
            return Ok(if is_negative { -infinity } else { infinity });
        }
        self.position = start;
        self.parse_sum()
    }

    fn build(&self, node: Node) -> Parsed<Formula> {
        let formula = Formula::from(node);
        if formula.get_depth() > MAX_DEPTH {
            return self.fail_at(self.position, format!("the depth of operations exceeds the limit {MAX_DEPTH}"));
        }
        Ok(formula)
    }

    fn parse_left_associative(
        &mut self,
        operators: [(char, Operator); 2],
        parse_operand: fn(&mut Self) -> Parsed<Formula>,
    ) -> Parsed<Formula> {
        let mut left = parse_operand(self)?;
        while let Some((_, operator)) = operators.into_iter().find(|&(symbol, _)| self.accept(Kind::Symbol(symbol))) {
            let right = parse_operand(self)?;
            left = self.build(Node::Binary(operator, [left, right]))?;
        }
        Ok(left)
    }

    fn parse_sum(&mut self) -> Parsed<Formula> {
        self.parse_left_associative([('+', Operator::Add), ('-', Operator::Subtract)], |parser| {
            parser.parse_left_associative([('*', Operator::Multiply), ('/', Operator::Divide)], Self::parse_factor)
        })
    }

    fn parse_factor(&mut self) -> Parsed<Formula> {
        self.nesting += 1;
        if self.nesting > MAX_NESTING {
            return self.fail_at(self.position, format!("the nesting exceeds the limit {MAX_NESTING}"));
        }
        let factor = if self.accept(Kind::Symbol('-')) {
            let operand = self.parse_factor()?;
            self.build(Node::Negation(operand))?
        } else if self.accept(Kind::Symbol('+')) {
            self.parse_factor()?
        } else {
            self.parse_power()?
        };
        self.nesting -= 1;
        Ok(factor)
    }

    fn parse_power(&mut self) -> Parsed<Formula> {
        let base = self.parse_primary()?;
        let is_operand = match self.peek() {
            Kind::Name(name) => !RESERVED[..5].contains(name),
            kind => matches!(kind, Kind::Number(_) | Kind::Symbol('(')),
        };
        if is_operand {
            let [previous, next] = [self.position - 1, self.position].map(|position| self.tokens[position].text);
            return self.fail_at(self.position, format!("a product needs `*`: write `{previous}*{next}`"));
        } else if !self.accept(Kind::Symbol('^')) {
            return Ok(base);
        }
        let (start, exponent) = (self.position, self.parse_factor()?);
        if estimate_constant(&exponent).is_some_and(|value| value.abs() > MAX_EXPONENT) {
            return self.fail_at(start, format!("the exponent exceeds the limit {MAX_EXPONENT:e}"));
        }
        self.build(Node::Binary(Operator::Power, [base, exponent]))
    }

    fn parse_primary(&mut self) -> Parsed<Formula> {
        let (start, kind) = (self.position, self.peek().clone());
        if !matches!(kind, Kind::Number(_) | Kind::Name(_) | Kind::Symbol('(')) {
            return self.fail_expecting("a number, a name or `(`");
        }
        self.position += 1;
        match kind {
            Kind::Number(value) => Ok(Node::Exact(value).into()),
            Kind::Name("pi") => Ok(Node::Pi.into()),
            Kind::Name("e") => self.build_call(start, "e", Vec::new()),
            Kind::Name("inf") => self.fail_at(start, "`inf` must be a whole end of a range, or a whole side"),
            Kind::Name(name) => {
                let function = match name {
                    "φ" | "ϕ" => "phi",
                    "Φ" => "Phi",
                    _ => name,
                };
                let is_function = self.list_functions().any(|known| known == function);
                match (self.look_up(name), *self.peek() == Kind::Symbol('(')) {
                    (_, true) if is_function => self.parse_call(start, function),
                    (Some(value), _) => Ok(value.clone()),
                    (None, is_call) => self.fail_at(start, self.describe_unknown_name(name, is_function, is_call)),
                }
            }
            _ => {
                let inner = self.parse_sum()?;
                self.expect(Kind::Symbol(')'), "`)`")?;
                Ok(inner)
            }
        }
    }

    fn list_functions(&self) -> impl Iterator<Item = &str> {
        let primitives = FUNCTIONS.iter().map(|entry| entry.0).chain(BINDERS.iter().map(|entry| entry.0));
        primitives.chain(["max", "binomial"]).chain(self.library.list_names())
    }

    fn describe_unknown_name(&self, name: &str, is_function: bool, is_call: bool) -> String {
        let replacement = REPLACEMENTS.iter().find(|(known, _)| *known == name && (is_call || name == "log"));
        let letters: Vec<String> = name.chars().map(String::from).collect();
        if let Some((_, replacement)) = replacement {
            format!("there is no `{name}`: write {replacement}")
        } else if is_function {
            format!("`{name}` is a function: write `{name}(…)`")
        } else if is_call {
            format!("unknown function `{name}`. The functions are {}", itertools::join(self.list_functions(), ", "))
        } else if letters.iter().all(|letter| self.look_up(letter).is_some()) {
            format!("a product needs `*`: write `{}`", letters.join("*"))
        } else {
            format!("`{name}` is not declared: add `for {name} in (a, b)` or `let {name} = …` before it")
        }
    }

    fn parse_call(&mut self, start: usize, name: &str) -> Parsed<Formula> {
        self.position += 1;
        if let Some(&(_, binder, end_count)) = BINDERS.iter().find(|entry| entry.0 == name) {
            return self.parse_binder(start, binder, end_count);
        }
        let mut arguments = vec![self.parse_sum()?];
        while self.accept(Kind::Symbol(',')) {
            arguments.push(self.parse_sum()?);
        }
        self.expect(Kind::Symbol(')'), "`,` or `)`")?;
        while matches!(name, "min" | "max") && arguments.len() > 2 {
            let last_two = arguments.split_off(arguments.len() - 2);
            arguments.push(self.build_call(start, name, last_two)?);
        }
        self.build_call(start, name, arguments)
    }

    fn build_call(&self, start: usize, name: &str, arguments: Vec<Formula>) -> Parsed<Formula> {
        let function = FUNCTIONS.iter().find(|entry| entry.0 == name).map(|entry| entry.1);
        let definition = self.library.find(name).filter(|_| function.is_none());
        let arity = definition.map_or(if function.is_some() { 1 } else { 2 }, |definition| definition.parameters.len());
        if arguments.len() != arity {
            let plural = if arity == 1 { "" } else { "s" };
            return self.fail_at(start, format!("`{name}` takes {arity} argument{plural}, not {}", arguments.len()));
        }
        self.build(match (function, definition) {
            (Some(function), _) => Node::Apply(function, arguments[0].clone()),
            (_, Some(definition)) => Node::Call(definition.clone(), arguments),
            _ => {
                let operator = if name == "max" { Operator::Max } else { Operator::Binomial };
                Node::Binary(operator, [arguments[0].clone(), arguments[1].clone()])
            }
        })
    }

    /// A declared variable is bound anew, also inside the definitions that use it.
    fn parse_binder(&mut self, start: usize, binder: Binder, end_count: usize) -> Parsed<Formula> {
        let (name, variable) = match *self.peek() {
            Kind::Name(name) if let Some(Node::Variable(variable)) = self.look_up(name).map(Formula::node) => {
                let variable = variable.clone();
                self.position += 1;
                (name, variable)
            }
            _ if binder == Binder::Derivative => return self.fail_expecting("a variable that `for` declares"),
            _ => self.parse_new_name().map(|name| (name, Variable::new(name, Range::WHOLE_LINE)))?,
        };
        let mut operands = Vec::new();
        for _ in 0..end_count {
            self.expect(Kind::Symbol(','), "`,`")?;
            operands.push(self.parse_extended()?);
        }
        if let (Binder::Sum | Binder::Product, [lower, upper]) = (binder, &operands[..])
            && let Some((lower, upper)) = estimate_constant(lower).zip(estimate_constant(upper))
            && upper - lower >= f64::from(MAX_TERMS)
        {
            return self.fail_at(start, format!("the number of terms exceeds the limit {MAX_TERMS}"));
        }
        self.expect(Kind::Symbol(','), &format!("`,` and an expression in {name}"))?;
        self.scope.push((name, variable.to_formula()));
        operands.push(self.parse_sum()?);
        self.scope.pop();
        self.expect(Kind::Symbol(')'), "`)`")?;
        self.build(Node::Bind(binder, variable, operands))
    }
}
