//! What a proof rests on, drawn for Mermaid.

use itertools::Itertools;

use super::errata::is_major;
use super::labels::{find_printed_name, format_address, get_local_name};
use crate::claim::{Claim, Suite, Text, Verdict};

/// A claim's verdict together with the state of its proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ProofStatus {
    /// It holds, and rests on no refuted claim.
    Sound,
    /// It holds, but its printed proof rests on a refuted claim.
    Flawed,
    Refuted,
}

impl ProofStatus {
    pub fn of(suite: &Suite, claim: &Claim) -> Self {
        match (claim.recorded, suite.refuted_premises(claim).is_empty()) {
            (Verdict::Refuted, _) => Self::Refuted,
            (_, true) => Self::Sound,
            (_, false) => Self::Flawed,
        }
    }

    /// The mark says what the colour says, for readers who cannot tell the colours apart.
    fn get_mark_and_colours(self) -> (char, &'static str) {
        match self {
            Self::Sound => ('✓', "fill:#d9f0dd,stroke:#1a7f37"),
            Self::Flawed => ('!', "fill:#fff1c2,stroke:#9a6700"),
            Self::Refuted => ('✗', "fill:#ffd8d5,stroke:#cf222e"),
        }
    }
}

/// The premises of `root` that its graph shows.
///
/// A sound proof is drawn whole. Any other is cut down to the claims that the root uses and the major errors below them.
pub fn list_drawn_premises<'a>(suite: &'a Suite, root: &Claim) -> Vec<&'a Claim> {
    let is_sound = ProofStatus::of(suite, root) == ProofStatus::Sound;
    suite
        .premises(root)
        .into_iter()
        .filter(|claim| is_sound || root.uses.contains(&claim.id) || is_major(claim))
        .collect()
}

/// The graph for a page in `directory`. Comments give the address of each node, since a relative `click` is dead on GitHub.
pub fn draw_mermaid(suite: &Suite, root: &Claim, directory: &str) -> String {
    let get_status = |claim: &Claim| ProofStatus::of(suite, claim);
    // Mermaid keeps this order. With the deep branches at the edge, their arrows pass behind fewer boxes.
    let drawn = list_drawn_premises(suite, root).into_iter().sorted_by_cached_key(|claim| suite.premises(claim).len());
    let nodes = [root].into_iter().chain(drawn).collect_vec();
    let premises = nodes.iter().map(|node| suite.premises(node)).collect_vec();
    let rests_on = |upper: usize, lower: usize| premises[upper].iter().any(|premise| premise.id == nodes[lower].id);
    let is_implied = |upper, lower| (0..nodes.len()).any(|middle| rests_on(upper, middle) && rests_on(middle, lower));
    let key = |node: usize| get_local_name(nodes[node]).replace(['-', '/', '.'], "_");

    let boxes = nodes.iter().enumerate().map(|(node, claim)| {
        let status = get_status(claim);
        let title = Text::new(claim.title).plain.replace('"', "#quot;").replace('<', "#lt;").replace('>', "#gt;");
        let name =
            find_printed_name(claim).map(|name| format!("<b>{name}</b>")).into_iter().chain([title]).join("<br>");
        format!("{}[\"{} {name}\"]:::{status:?}", key(node), status.get_mark_and_colours().0)
    });
    let pairs = (0..nodes.len()).cartesian_product(0..nodes.len());
    let arrows = pairs.filter(|&(upper, lower)| rests_on(upper, lower) && !is_implied(upper, lower));
    let arrows = arrows.map(|(upper, lower)| {
        let arrow = if nodes[upper].uses.contains(&nodes[lower].id) { "-->" } else { "-.->" };
        format!("{} {arrow} {}", key(upper), key(lower))
    });
    let classes = nodes.iter().map(|claim| get_status(claim)).unique();
    let classes = classes.map(|class| format!("classDef {class:?} {},color:#1f2328", class.get_mark_and_colours().1));
    let links = nodes
        .iter()
        .enumerate()
        .map(|(node, claim)| format!("%% link {} {}", key(node), format_address(claim, directory)));
    format!("```mermaid\nflowchart TD\n  {}\n```\n", boxes.chain(arrows).chain(classes).chain(links).join("\n  "))
}
