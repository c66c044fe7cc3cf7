//! The points of a sweep, each computed on demand.

use itertools::Itertools;

use super::{Axis, MAX_POINTS, Parameter, Point, Setting, Typed};
use crate::commands::{Failure, Outcome};

/// The values of one parameter, as an array in row-major order.
pub(super) struct ShapedAxis {
    pub name: &'static str,
    pub values: Axis,
    pub shape: Vec<usize>,
}

/// An array of points in row-major order, to whose shape the values of each parameter broadcast.
pub struct Grid {
    axes: Vec<ShapedAxis>,
    shape: Vec<usize>,
}

impl Grid {
    /// Every combination of the listed values. The last parameter changes fastest.
    pub fn new(parameters: &[Parameter], typed: &Typed) -> Outcome<Self> {
        let parameters = parameters.iter().filter(|parameter| !parameter.is_absent(typed)).collect_vec();
        let parse = |(index, parameter): (usize, &&Parameter)| {
            let (values, mut shape) = (parameter.parse_axis(typed)?, vec![1; parameters.len()]);
            shape[index] = values.len();
            Outcome::Ok(ShapedAxis { name: parameter.name, values, shape })
        };
        Self::from_axes(parameters.iter().enumerate().map(parse).try_collect()?)
    }

    pub(super) fn from_axes(axes: Vec<ShapedAxis>) -> Outcome<Self> {
        let mut shape = vec![1; axes.iter().map(|axis| axis.shape.len()).max().unwrap_or_default()];
        for (index_from_end, &axis_size) in axes.iter().flat_map(|axis| axis.shape.iter().rev().enumerate()) {
            let dimension = shape.len() - 1 - index_from_end;
            shape[dimension] = match (shape[dimension], axis_size) {
                (size, 1) | (1, size) => size,
                (size, other) if size == other => size,
                _ => {
                    let arrays = axes.iter().filter(|axis| !axis.shape.is_empty());
                    let shapes = arrays.map(|axis| format!("--{} {:?}", axis.name, axis.shape)).join(", ");
                    return Err(Failure::Input(format!("the shapes do not broadcast: {shapes}")));
                }
            };
        }
        let point_count: f64 = shape.iter().map(|&size| size.max(1) as f64).product();
        if point_count > MAX_POINTS as f64 {
            let cause = format!("the lists have {point_count} combinations, which exceeds the limit {MAX_POINTS}");
            return Err(Failure::Input(cause));
        }
        Ok(Self { axes, shape })
    }

    /// The number of points along each dimension.
    pub fn get_shape(&self) -> &[usize] {
        &self.shape
    }

    /// The number of points.
    #[expect(clippy::len_without_is_empty)]
    pub fn len(&self) -> usize {
        self.shape.iter().product()
    }

    /// The point at `index`, which must be below [`len`](Self::len).
    pub fn get_point(&self, index: usize) -> Point {
        let get_setting = |axis: &ShapedAxis| {
            let (mut rest, mut offset, mut stride) = (index, 0, 1);
            for (size, axis_size) in self.shape.iter().rev().zip(axis.shape.iter().rev()) {
                offset += rest % size % axis_size * stride;
                (rest, stride) = (rest / size, stride * axis_size);
            }
            (axis.name, axis.values.get(offset))
        };
        Point(self.axes.iter().map(get_setting).collect())
    }

    /// The name and the values of each parameter.
    pub fn list_axes(&self) -> impl Iterator<Item = (&'static str, Vec<Setting>)> {
        self.axes
            .iter()
            .map(|ShapedAxis { name, values, .. }| (*name, (0..values.len()).map(|index| values.get(index)).collect()))
    }

    /// Every point, in order.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        (0..self.len()).map(|index| self.get_point(index))
    }
}
