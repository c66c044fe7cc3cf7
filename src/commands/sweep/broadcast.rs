//! A grid from arrays of options, by NumPy's rule of broadcasting.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::grid::ShapedAxis;
use super::{Axis, DECIBELS, Grid, Kind, Parameter};
use crate::commands::{Failure, Outcome};

/// The shape of an array, and the text of each element in row-major order. A scalar may be a list such as `1,2,...,9`.
pub type TextArray = (Vec<usize>, Vec<String>);

/// The array that was given for each option.
pub type TextArrays = BTreeMap<String, TextArray>;

impl Grid {
    /// The points at which the `arrays` broadcast. An omitted option whose default is a list adds a first dimension.
    pub fn broadcast(parameters: &[Parameter], arrays: &TextArrays) -> Outcome<Self> {
        check_names(parameters, arrays)?;
        let (mut axes, mut default_lists) = (Vec::new(), Vec::new());
        for parameter in parameters {
            let name = parameter.list_names().find(|&name| arrays.contains_key(name));
            let axis = match name {
                Some(name) => parameter.parse_array(name, &arrays[name])?,
                None if parameter.is_optional
                    || parameter.alternative.is_some_and(|name| arrays.contains_key(name)) =>
                {
                    continue;
                }
                None => parameter.parse_default(arrays)?,
            };
            default_lists.extend((name.is_none() && axis.values.len() > 1).then_some(axes.len()));
            axes.push(axis);
        }
        for index in default_lists {
            let rank = axes.iter().map(|axis| axis.shape.len()).max().unwrap_or_default();
            axes[index].shape = std::iter::once(axes[index].values.len()).chain(vec![1; rank]).collect();
        }
        Self::from_axes(axes)
    }
}

impl Parameter {
    fn parse_array(&self, name: &str, (shape, texts): &TextArray) -> Outcome<ShapedAxis> {
        let refuse = |cause: &str| Err(Failure::Input(format!("--{name} {cause}")));
        let is_whole = matches!(self.kind, Kind::Whole | Kind::Alphabet | Kind::Flag);
        let (values, shape) = if is_whole && (shape.len() > 1 || texts.is_empty()) {
            return refuse(&format!("takes one list that is not empty, but this array has the shape {shape:?}"));
        } else if self.kind == Kind::Flag && *texts != ["true"] && *texts != ["false"] {
            return refuse("must be true or false");
        } else if is_whole || shape.is_empty() {
            let values = self.parse_text(name, &texts.join(","))?;
            let shape = Vec::from_iter(Some(values.len()).filter(|&length| length > 1));
            (values, shape)
        } else {
            let parse_element = |text: &String| match self.parse_text(name, text)? {
                values if values.len() == 1 => Ok(values.get(0)),
                _ => Err(Failure::Input(format!("--{name} {text}: an element of an array must be one value"))),
            };
            (Axis::Settings(texts.iter().map(parse_element).try_collect()?), shape.clone())
        };
        Ok(ShapedAxis { name: self.name, values, shape })
    }

    fn parse_default(&self, arrays: &TextArrays) -> Outcome<ShapedAxis> {
        let special = self.special_default.filter(|[option, _]| arrays.contains_key(*option)).map(|[_, text]| text);
        let text = special.or(self.default).or((self.kind == Kind::Flag).then_some("false"));
        let text = text.ok_or_else(|| Failure::Input(format!("--{} is missing", self.list_names().join(" or --"))))?;
        let (name, text) = text.strip_suffix(" dB").map_or((self.name, text), |decibels| (DECIBELS, decibels));
        Ok(ShapedAxis { name: self.name, values: self.parse_text(name, text)?, shape: Vec::new() })
    }
}

/// Fails if an option is unknown, or is given together with one that stands for it.
fn check_names(parameters: &[Parameter], arrays: &TextArrays) -> Outcome {
    let list_names = || parameters.iter().flat_map(Parameter::list_names);
    if let Some(unknown) = arrays.keys().find(|&key| !list_names().contains(key.as_str())) {
        let options = list_names().map(|name| format!("--{name}")).join(" ");
        return Err(Failure::Input(format!("unexpected argument '--{unknown}' found. The options are: {options}")));
    }
    let find_conflict = |parameter: &Parameter| {
        parameter.list_names().chain(parameter.alternative).filter(|&name| arrays.contains_key(name)).next_array()
    };
    parameters.iter().find_map(find_conflict).map_or(Ok(()), |[first, second]| {
        Err(Failure::Input(format!("the argument '--{first}' cannot be used with '--{second}'")))
    })
}
