//! Draws curves with error bars as SVG.

use std::error::Error;

use itertools::Itertools;
use plotters::coord::Shift;
use plotters::element::DashedPathElement;
use plotters::prelude::*;

use super::axis::{Axis, Scale};
use super::style::{Marker, Style, UPPER_BOUND, styles};
use crate::numerics::BigFloat;

const PLOT_WIDTH: i32 = 680;
const HEIGHT: i32 = 460;
/// The drawing's units to a pixel. Its coordinates are whole numbers, and whole pixels make curves jagged.
const FINENESS: i32 = 8;
pub const FONT: (&str, i32) = ("sans-serif", px(18));
const BOUND_LABEL: &str = "upper bound";
pub const THIN: u32 = px(1) as u32;

pub type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub type Drawn = Result<(), Box<dyn Error>>;
type Point = (i32, i32);

pub struct Chart {
    pub title: String,
    pub x_label: String,
    pub y_label: String,
    pub scales: [Scale; 2],
    /// The places of vertical lines.
    pub rules: Vec<BigFloat>,
    pub series: Vec<Series>,
}

pub struct Series {
    /// The parts of its entry in the legend.
    pub name: Vec<String>,
    pub marks: Vec<Mark>,
}

pub struct Mark {
    pub x: BigFloat,
    pub y: BigFloat,
    /// The standard error of a sampled y.
    pub error: Option<BigFloat>,
    /// Whether y is only an upper bound.
    pub is_bound: bool,
}

/// A length in the drawing's units.
pub const fn px(pixels: i32) -> i32 {
    pixels * FINENESS
}

/// Enough pixels for the text. The viewer chooses the font, so this is an estimate.
pub fn text_width(text: &str) -> i32 {
    17 * text.chars().count().min(500) as i32 / 2
}

/// What `draw` puts on a white canvas of this size in pixels, as SVG.
pub fn render([width, height]: [i32; 2], draw: impl FnOnce(&Canvas) -> Drawn) -> Result<String, Box<dyn Error>> {
    let mut image = String::new();
    {
        let root = SVGBackend::with_string(&mut image, (px(width) as u32, px(height) as u32)).into_drawing_area();
        root.fill(&WHITE)?;
        draw(&root)?;
        root.present()?;
    }
    // XML has no way to write a control character.
    let image = image.replace(|character: char| character != '\n' && character.is_control(), " ");
    let size = |width: i32, height: i32| format!(r#"width="{width}" height="{height}""#);
    Ok(image.replacen(&size(px(width), px(height)), &size(width, height), 1))
}

impl Chart {
    pub fn to_svg(&self) -> Result<String, Box<dyn Error>> {
        let (column_width, column_count) = self.measure_legend_columns();
        let has_legend = self.has_bounds() || self.series.iter().any(|series| !series.name.is_empty());
        let entry_count = if has_legend { self.series.len() as i32 + i32::from(self.has_bounds()) } else { 0 };
        let width = PLOT_WIDTH.max(32 + text_width(&self.title)).max(32 + column_width);
        render([width, HEIGHT + 22 * ((entry_count + column_count - 1) / column_count)], |root| self.draw(root))
    }

    /// The width and the number of the legend's columns. It is below the axes, so that a phone shows both.
    fn measure_legend_columns(&self) -> (i32, i32) {
        let labels = self.series.iter().map(Series::label).chain(self.has_bounds().then(|| BOUND_LABEL.into()));
        let column_width = 60 + labels.map(|label| text_width(&label)).max().unwrap_or(0);
        (column_width, ((PLOT_WIDTH - 32) / column_width).max(1))
    }

    fn marks(&self) -> impl Iterator<Item = &Mark> {
        self.series.iter().flat_map(|series| &series.marks)
    }

    fn has_bounds(&self) -> bool {
        self.marks().any(|mark| mark.is_bound)
    }

    fn axes(&self) -> [Axis; 2] {
        let xs = self.marks().map(|mark| &mark.x).chain(&self.rules).cloned().collect_vec();
        let tops = self.marks().filter_map(|mark| Some(&mark.y + mark.error.as_ref()?));
        let ys = self.marks().map(|mark| mark.y.clone()).chain(tops).collect_vec();
        [Axis::spanning(&xs, self.scales[0]), Axis::spanning(&ys, self.scales[1])]
    }

    fn draw(&self, root: &Canvas) -> Drawn {
        let [x_axis, y_axis] = self.axes();
        root.draw(&Text::new(self.title.as_str(), (px(16), px(12)), FONT))?;
        let mut chart = ChartBuilder::on(&root.split_vertically(px(HEIGHT)).0)
            .margin(px(10))
            .margin_top(px(42))
            .x_label_area_size(px(50))
            .y_label_area_size(px(80))
            .build_cartesian_2d(x_axis.clone(), y_axis.clone())?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(RGBColor(225, 225, 225).stroke_width(THIN))
            .axis_style(BLACK.stroke_width(THIN))
            .set_all_tick_mark_size(px(5))
            .label_style(FONT)
            .x_desc(&self.x_label)
            .y_desc(&self.y_label)
            .x_labels(10)
            .y_labels(10)
            .x_label_formatter(&|&position| x_axis.tick(position))
            .y_label_formatter(&|&position| y_axis.tick(position))
            .draw()?;
        for x in &self.rules {
            let ends = [y_axis.range.start, y_axis.range.end].map(|y| chart.backend_coord(&(x_axis.position(x), y)));
            line(root, ends.into(), Some((5, 5)), RGBColor(90, 90, 90).stroke_width(THIN))?;
        }
        let place = |x: &BigFloat, y: &BigFloat| chart.backend_coord(&(x_axis.position(x), y_axis.position(y)));
        let (column_width, column_count) = self.measure_legend_columns();
        let legend = |index: usize| {
            let (row, column) = (index as i32 / column_count, index as i32 % column_count);
            (px(40 + column_width * column), px(HEIGHT + 6 + 22 * row))
        };
        for (index, (series, style)) in self.series.iter().zip(styles(&self.series)).enumerate() {
            series.draw(root, &style, place)?;
            series.draw_legend(root, &style, legend(index))?;
        }
        if self.has_bounds() {
            marker(root, legend(self.series.len()), UPPER_BOUND, BLACK)?;
            caption(root, legend(self.series.len()), BOUND_LABEL)?;
        }
        Ok(())
    }
}

impl Series {
    /// Whether its points are shown one by one.
    pub fn is_sampled(&self) -> bool {
        self.marks.len() == 1 || self.marks.iter().any(|mark| mark.error.is_some() || mark.is_bound)
    }

    fn label(&self) -> String {
        self.name.join(", ")
    }

    fn stroke(&self, style: &Style) -> ShapeStyle {
        if self.is_sampled() { style.colour.mix(0.6).stroke_width(THIN) } else { style.colour.stroke_width(2 * THIN) }
    }

    fn draw(&self, canvas: &Canvas, style: &Style, place: impl Fn(&BigFloat, &BigFloat) -> Point) -> Drawn {
        let values = self.marks.iter().filter(|mark| !mark.is_bound).map(|mark| place(&mark.x, &mark.y));
        line(canvas, values.sorted_by_key(|(x, _)| *x).collect(), style.dash, self.stroke(style))?;
        for Mark { x, y, error, is_bound } in self.marks.iter().filter(|_| self.is_sampled()) {
            marker(canvas, place(x, y), if *is_bound { UPPER_BOUND } else { style.marker }, style.colour)?;
            if let Some(error) = error {
                let bar = vec![place(x, &(y - error)), place(x, &(y + error))];
                line(canvas, bar, None, style.colour.stroke_width(3 * THIN / 2))?;
            }
        }
        Ok(())
    }

    fn draw_legend(&self, canvas: &Canvas, style: &Style, (x, y): Point) -> Drawn {
        if self.name.is_empty() {
            return Ok(());
        }
        line(canvas, vec![(x - px(17), y), (x + px(17), y)], style.dash, self.stroke(style))?;
        if self.is_sampled() {
            marker(canvas, (x, y), style.marker, style.colour)?;
        }
        caption(canvas, (x, y), &self.label())
    }
}

/// The text beside a symbol in the legend.
fn caption(canvas: &Canvas, (x, y): Point, text: &str) -> Drawn {
    Ok(canvas.draw(&Text::new(text, (x + px(25), y - px(6)), FONT))?)
}

fn line(canvas: &Canvas, points: Vec<Point>, dash: Option<(i32, i32)>, stroke: ShapeStyle) -> Drawn {
    Ok(match dash {
        Some((length, gap)) => canvas.draw(&DashedPathElement::new(points, px(length), px(gap), stroke)),
        None => canvas.draw(&PathElement::new(points, stroke)),
    }?)
}

fn marker(canvas: &Canvas, (x, y): Point, shape: Marker, colour: RGBColor) -> Drawn {
    let units = |pixels: f64| (pixels * f64::from(FINENESS)).round() as i32;
    let outline = shape.outline().map(|(right, down)| (x + units(right), y + units(down)));
    line(canvas, outline.collect(), None, colour.stroke_width(5 * THIN / 4))
}
