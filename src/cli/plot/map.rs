//! Draws where a statement holds, fails and does not apply, over one or two parameters.

use std::path::Path;

use itertools::Itertools;
use plotters::prelude::*;

use super::axis::{Axis, Scale};
use super::svg::{Canvas, Drawn, FONT, THIN, px, render, text_width};
use crate::claim::{Claim, Parameter, PointVerdict, format_symbol};
use crate::commands::format_cell;
use crate::commands::sweep::{Grid, Setting};
use crate::commands::{Failure, Outcome};
use crate::numerics::{BigFloat, Real};

const WIDTH: i32 = 640;
const HEIGHT: i32 = 540;
const STRIP_HEIGHT: i32 = 240;
const LINE_HEIGHT: i32 = 22;
/// The colours differ in lightness too, so they stay apart under colour blindness and in grey.
const COLOURS: [(PointVerdict, RGBColor); 4] = [
    (PointVerdict::Holds, RGBColor(134, 195, 235)),
    (PointVerdict::Refuted, RGBColor(190, 62, 0)),
    (PointVerdict::Undecided, RGBColor(240, 228, 66)),
    (PointVerdict::Inapplicable, RGBColor(238, 238, 238)),
];

/// The colours of the steps that refute, from dark to light. They repeat if there are more steps.
const STEP_COLOURS: [RGBColor; 5] = [
    RGBColor(84, 20, 60),
    RGBColor(190, 62, 0),
    RGBColor(238, 135, 60),
    RGBColor(204, 150, 190),
    RGBColor(250, 212, 170),
];
/// The most characters of a line of the legend.
const LEGEND_WIDTH: usize = 66;

/// The verdict at a point, with the step that refutes it if the map tells the steps apart.
pub type Cell = (PointVerdict, Option<String>);

/// A map whose destination and axes are checked, and which waits for its verdicts.
pub struct MapRequest<'a> {
    path: &'a Path,
    title_lines: Vec<String>,
    horizontal: MapAxis,
    vertical: Option<MapAxis>,
}

struct MapAxis {
    label: String,
    axis: Axis,
    /// The indices of the distinct values in increasing order, each with the ends of its cell.
    cells: Vec<(usize, [f64; 2])>,
    value_count: usize,
}

impl MapAxis {
    fn new(name: &str, symbol: &str, settings: &[Setting]) -> Outcome<Self> {
        let read = |setting: &Setting| match setting {
            Setting::Number(number) => Ok((symbol, BigFloat::exact(number))),
            Setting::Decibels { decibels, .. } => Ok(("SNR in dB", BigFloat::exact(decibels))),
            _ => Err(Failure::Input(format!("--plot needs finite numbers for its axis --{name}"))),
        };
        let (names, values): (Vec<&str>, Vec<BigFloat>) =
            settings.iter().map(read).process_results(|pairs| pairs.unzip())?;
        // The scale on which the widest cell is narrower.
        let layouts = [Scale::Linear, Scale::Log].map(|scale| Self::arrange_cells(&values, scale));
        let measure_widest_cell = |(axis, cells): &(Axis, Vec<(usize, [f64; 2])>)| {
            cells.iter().map(|(_, [start, end])| end - start).fold(0.0, f64::max) / (axis.range.end - axis.range.start)
        };
        let [linear, logarithmic] = layouts;
        let is_logarithmic = measure_widest_cell(&logarithmic) < 0.99 * measure_widest_cell(&linear);
        let (axis, cells) = if is_logarithmic { logarithmic } else { linear };
        Ok(Self { label: names[0].into(), axis, cells, value_count: values.len() })
    }

    /// Each cell reaches halfway to its neighbours, and as far beyond the outermost values.
    fn arrange_cells(values: &[BigFloat], scale: Scale) -> (Axis, Vec<(usize, [f64; 2])>) {
        let mut axis = Axis::spanning(values, scale);
        let positions = values.iter().map(|value| axis.position(value)).enumerate();
        let (indices, positions): (Vec<usize>, Vec<f64>) =
            positions.sorted_by(|a, b| a.1.total_cmp(&b.1)).dedup_by(|a, b| a.1 == b.1).unzip();
        let inner_ends = positions.array_windows().map(|[low, high]| low.midpoint(*high)).collect_vec();
        if let (Some(first), Some(last)) = (inner_ends.first(), inner_ends.last()) {
            axis.range = 2.0 * positions[0] - first..2.0 * positions[positions.len() - 1] - last;
        }
        let ends = [axis.range.start].into_iter().chain(inner_ends).chain([axis.range.end]).collect_vec();
        (axis, indices.into_iter().zip(ends.array_windows().copied()).collect())
    }
}

impl<'a> MapRequest<'a> {
    pub fn new(path: &'a Path, claim: &Claim, parameters: &[Parameter], grid: &Grid) -> Outcome<Self> {
        super::check_destination("--plot", path, &[])?;
        let symbols = parameters.iter().map(|parameter| format_symbol(&parameter.name));
        let (lists, constants): (Vec<_>, Vec<_>) =
            symbols.zip(grid.list_axes()).partition(|(_, (_, settings))| settings.len() > 1);
        if !(1..=2).contains(&lists.len()) {
            return Err(Failure::Input(format!("--plot needs lists for 1 or 2 options, and has {}", lists.len())));
        }
        let first_row = grid.get_point(0).row();
        let format_constant = |(symbol, (name, settings)): &(String, (&str, Vec<Setting>))| match settings[0] {
            Setting::Decibels { .. } => Some(format!("SNR = {} dB", format_cell(&first_row["snr_db"]))),
            _ => Some(format!("{symbol} = {}", format_cell(first_row.get(&name.replace('-', "_"))?))),
        };
        let fixed = constants.iter().filter_map(format_constant).join(", ");
        let line_length = ((WIDTH - 32) * 2 / 17) as usize;
        let lines = [claim.id, &fixed].into_iter().filter(|line| !line.is_empty());
        let title_lines = lines.flat_map(|line| textwrap::wrap(line, line_length)).take(4).map(String::from).collect();
        let mut axes = lists.iter().map(|(symbol, (name, settings))| MapAxis::new(name, symbol, settings));
        let horizontal = axes.next().expect("there is a list")?;
        Ok(Self { path, title_lines, horizontal, vertical: axes.next().transpose()? })
    }

    /// `cells` are in the order of the grid's points.
    pub fn draw(&self, cells: &[Cell]) -> Outcome {
        let verdicts = COLOURS.iter().map(|&(verdict, colour)| ((verdict, None), colour));
        let steps = cells.iter().filter(|(_, step)| step.is_some()).unique().cloned();
        let palette = verdicts.chain(steps.zip(STEP_COLOURS.into_iter().cycle()));
        let palette = palette.filter(|(cell, _)| cells.contains(cell)).collect_vec();
        let step_count = palette.iter().filter(|((_, step), _)| step.is_some()).count() as i32;
        // The verdicts share one line of the legend, and each step has its own.
        let extra_height = LINE_HEIGHT * (step_count - i32::from(step_count as usize == palette.len()));
        let height = if self.vertical.is_some() { HEIGHT } else { STRIP_HEIGHT };
        let image = render([WIDTH, height + extra_height], |root| {
            self.draw_cells(root, extra_height, cells, &palette)?;
            draw_legend(root, height - 30, &palette)
        });
        super::write_image(self.path, image)
    }

    fn draw_cells(&self, root: &Canvas, extra_height: i32, cells: &[Cell], palette: &[(Cell, RGBColor)]) -> Drawn {
        for (index, line) in self.title_lines.iter().enumerate() {
            root.draw(&Text::new(line.as_str(), (px(16), px(12 + LINE_HEIGHT * index as i32)), FONT))?;
        }
        let strip = MapAxis::new("", "", &[Setting::Number(1.into())])?;
        let (x, y) = (&self.horizontal, self.vertical.as_ref().unwrap_or(&strip));
        let mut chart = ChartBuilder::on(root)
            .margin_top(px(20 + LINE_HEIGHT * self.title_lines.len() as i32))
            .margin_right(px(30))
            .margin_left(px(10))
            .margin_bottom(px(44 + extra_height))
            .x_label_area_size(px(50))
            .y_label_area_size(px(if self.vertical.is_some() { 80 } else { 10 }))
            .build_cartesian_2d(x.axis.clone(), y.axis.clone())?;
        for (row, [bottom, top]) in &y.cells {
            let get_cell = |(column, _): &(usize, _)| &cells[column * y.value_count + row];
            for run in x.cells.chunk_by(|a, b| get_cell(a) == get_cell(b)) {
                let (_, colour) = palette.iter().find(|(cell, _)| cell == get_cell(&run[0])).expect("a colour");
                // A cell overlaps the one below it by half a pixel, so that no seam shows.
                let (left, lower) = chart.backend_coord(&(run[0].1[0], *bottom));
                let (right, upper) = chart.backend_coord(&(run[run.len() - 1].1[1], *top));
                root.draw(&Rectangle::new([(left, upper), (right + px(1) / 2, lower + px(1) / 2)], colour.filled()))?;
            }
        }
        chart
            .configure_mesh()
            .disable_mesh()
            .axis_style(BLACK.stroke_width(THIN))
            .set_all_tick_mark_size(px(5))
            .label_style(FONT)
            .x_desc(&x.label)
            .y_desc(&y.label)
            .x_labels(8)
            .y_labels(if self.vertical.is_some() { 10 } else { 0 })
            .x_label_formatter(&|&position| x.axis.tick(position))
            .y_label_formatter(&|&position| y.axis.tick(position))
            .draw()?;
        Ok(())
    }
}

fn draw_legend(root: &Canvas, mut top: i32, palette: &[(Cell, RGBColor)]) -> Drawn {
    let mut left = 90;
    for (index, ((verdict, step), colour)) in palette.iter().enumerate() {
        let mut label = verdict.to_string();
        if let Some(step) = step {
            (left, top) = (16, top + if index > 0 { LINE_HEIGHT } else { 0 });
            label = format!("fails: {step}");
        }
        if let Some((end, _)) = label.char_indices().nth(LEGEND_WIDTH) {
            label.replace_range(end.., "…");
        }
        let corners = [(px(left), px(top)), (px(left + 16), px(top + 16))];
        root.draw(&Rectangle::new(corners, colour.filled()))?;
        root.draw(&Rectangle::new(corners, BLACK.stroke_width(THIN / 2)))?;
        root.draw(&Text::new(label.as_str(), (px(left + 22), px(top + 2)), FONT))?;
        left += 44 + text_width(&label);
    }
    Ok(())
}
