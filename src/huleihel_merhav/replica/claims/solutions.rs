//! Every solution of the replica equation, and the one that is selected.

use crate::claim::{Check, Table, Value};
use crate::error::Result;
use crate::huleihel_merhav::replica::{FixedPoint, ScalarChannel};
use crate::huleihel_merhav::setting::{Setting, TABLE_1, decimal};
use crate::numerics::Real;

pub(super) fn all_solutions(check: &mut Check) -> Result<()> {
    // Each setting has its number of solutions, and the rank of the selected one by increasing error.
    let rows = TABLE_1.map(|(db, _)| (Setting::of_figure(db), 1, 0));
    let at_50_db =
        [(0.13, 1, 0), (0.15, 3, 2), (0.172, 3, 2), (0.1721, 3, 0), (0.18, 3, 0), (0.2076, 3, 0), (0.2077, 1, 0)]
            .map(|(rate, count, rank)| (Setting::new(0.1, rate, 50.0, 1.0), count, rank));
    let others = [(Setting::new(0.4, 0.5, 70.0, 4.0), 3, 0)];
    let mut table = Table::new("Every solution, with ✓ at the MMSE", ["case", "$E$", r"$\Phi(E)$", ""]);
    for (setting, count, rank) in rows.into_iter().chain(at_50_db).chain(others) {
        let (model, replica) = (setting.certified_model()?, setting.certified_replica()?);
        let (channel, points, mmse) =
            (ScalarChannel::new(&decimal(setting.p))?, replica.fixed_points()?, replica.mmse()?);
        check.at(setting).equal("the number of solutions", points.len(), count).control("one", 1).control("three", 3);
        let Some(selected) = points.get(rank) else { continue };
        check
            .equal("the MMSE $=$ the solution named", &mmse, &selected.error)
            .control("the least solution", &points[0].error)
            .control("the largest solution", replica.amp_limit()?);
        for (index, FixedPoint { error, potential }) in points.iter().enumerate() {
            let mark = if error.overlaps(&mmse) { "✓" } else { "" };
            table.row([setting.to_string(), format!("{error:.12}"), format!("{potential:.12}"), mark.into()]);
            let beta_error = model.beta() * error;
            let snr = model.rate() * model.snr() / (&beta_error + 1.0);
            let penalty = (beta_error.ln_1p() - &beta_error / (&beta_error + 1.0)) * model.rate() / 2.0;
            check.at(format!("{setting}, $E = {}$", Value::from(error)));
            check
                .equal(
                    r"$\mathrm{mmse}(X \mid X + \sqrt\tau Z) = E$",
                    channel.mmse(&snr)? * model.signal_variance(),
                    error,
                )
                .control("larger by $10^{-15}$", error * (1.0 + 1e-15));
            if index != rank {
                check
                    .above(
                        r"$\Phi(E) > \Phi$ at the solution named",
                        channel.mutual_information(&snr)? + penalty,
                        &selected.potential,
                    )
                    .control("at the middle solution", &points[1].potential);
            }
        }
    }
    check.table(table);
    Ok(())
}
