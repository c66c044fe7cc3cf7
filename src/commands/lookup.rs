//! Finds claims from what a user typed.

use itertools::Itertools;

use crate::claim::{Claim, Note, Suite};
use crate::commands::{Failure, Outcome};

/// The claims whose ids start with one of the prefixes, or all claims if there is no prefix.
pub fn by_prefixes<'a>(suite: &'a Suite, prefixes: &[String]) -> Outcome<Vec<&'a Claim>> {
    if let Some(unknown) = prefixes.iter().find(|prefix| !suite.claims().any(|claim| claim.id.starts_with(*prefix))) {
        return Err(unknown_id(ids(suite), "no claim's id starts with", unknown));
    }
    Ok(suite.claims().filter(|claim| prefixes.is_empty() || prefixes.iter().any(|p| claim.id.starts_with(p))).collect())
}

/// The claim with this id. Failing that, for `PAPER/LABEL`, the claims that cover the label. With either come the notes
/// on that label.
pub fn by_id_or_label<'a>(suite: &'a Suite, name: &str) -> Outcome<(Vec<&'a Claim>, Vec<&'a Note>)> {
    let (paper, label) = name.split_once('/').unwrap_or_default();
    let papers = || suite.papers.iter().filter(|candidate| candidate.id == paper);
    let names = |labels: &[String]| labels.iter().any(|candidate| candidate == label);
    let covering = || papers().flat_map(|paper| paper.claims()).filter(|claim| names(&claim.covers)).collect();
    let claims: Vec<&Claim> = suite.find(name).map_or_else(covering, |claim| vec![claim]);
    let notes: Vec<&Note> = papers().flat_map(|paper| paper.notes()).filter(|note| names(&note.labels)).collect();
    if claims.is_empty() && notes.is_empty() {
        let labels =
            suite.papers.iter().flat_map(|paper| paper.labels.iter().map(|label| format!("{}/{label}", paper.id)));
        return Err(unknown_id(ids(suite).chain(labels).unique(), "there is no claim or label", name));
    }
    Ok((claims, notes))
}

/// The claim with this id, or the only one that covers this label.
pub fn find_single_claim<'a>(suite: &'a Suite, name: &str) -> Outcome<&'a Claim> {
    match by_id_or_label(suite, name)?.0[..] {
        [claim] => Ok(claim),
        [] => {
            Err(Failure::Input(format!("{name} has a note and no claim. `sparse-limits show {name}` prints the note")))
        }
        ref claims => {
            let ids = claims.iter().map(|claim| claim.id).join("\n  ");
            Err(Failure::Input(format!("several claims cover {name}. Choose one of\n  {ids}")))
        }
    }
}

fn ids(suite: &Suite) -> impl Iterator<Item = String> {
    suite.claims().map(|claim| claim.id.to_owned())
}

fn unknown_id(known: impl Iterator<Item = String>, message: &str, typed: &str) -> Failure {
    // An equation may be typed as `108` or `(108)`.
    let bare = |name: &str| name.to_lowercase().replace("eq-", "").replace(['(', ')'], "");
    let query = bare(typed);
    let distance = |id: &String| {
        let id = &bare(id);
        let without_paper = id.split_once('/').map_or(id.as_str(), |(_, name)| name);
        strsim::levenshtein(&query, id).min(strsim::levenshtein(&query, without_paper))
    };
    let nearest = known.sorted_by_cached_key(distance).take(4).join("\n  ");
    Failure::Input(format!("{message} {typed:?}. The nearest ids are\n  {nearest}"))
}
