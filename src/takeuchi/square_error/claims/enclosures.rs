//! The certified square errors, against independent routes.

use crate::claim::{Check, Claim, Obstacle, Point};
use crate::error::Result;
use crate::numerics::special::ln_normal_tail;
use crate::numerics::{Interval, Real, exact, with_precision};
use crate::takeuchi::Channel;
use crate::takeuchi::cases::{CHANNEL, read_channel};
use crate::takeuchi::divergence::scalar_information;
use crate::takeuchi::square_error::{enclose_ml, enclose_separable, ml, separable};

/// Declares a channel whose enclosures take at most a few seconds.
fn declare_channel(claim: Claim) -> Claim {
    claim
        .parameters(CHANNEL)
        .obstacle(Obstacle::Integral)
        .size_limit("ln(N)", 100)
        .size_limit("k", 32)
        .size_limit("M", 2)
        .size_limit("u_max/u_min", 4)
        .size_limit("u_max^2/sigma2", 10)
        .size_limit("sigma2/u_min^2", 100)
}

pub(super) fn claims() -> [Claim; 2] {
    [
        declare_channel(Claim::new(
            "takeuchi/square-error/enclosures",
            "The certified square errors, and those in floating point",
        ))
        .statement("The enclosures of the ML and separable errors agree with other integrals by another rule.")
        .precision(48)
        .check_at(
            "(N, k, alphabet, sigma2) = (2^16, 16, {1}, 0.25), (2^10000, 1, {1}, 0.49), (11, 10, {-1, 1}, 100),
                (1000, 300, {-2}, 1.5), (48, 6, {-1/2, 1, 2}, 0.05)",
            check_against_floats,
        ),
        declare_channel(Claim::new(
            "takeuchi/square-error/identities",
            "The certified square errors, and two identities",
        ))
        .statement(
            r"For $N = 2$, $k = 1$ and $U = \{u\}$, the ML error is $2u^2 Q(|u|/(s\sqrt{2}))$. The separable error
                is twice the derivative in $1/s^2$ of the concave function $(N/k) I(x_n; y_n)$, so it lies between the
                slopes of two chords.",
        )
        .precision(104)
        .check_at("N = 2; k = 1; alphabet = {-3}; sigma2 = 100, 0.25, 1e-10", check_two_coordinates)
        .check_at(
            "(N, k, alphabet, sigma2) = (2^16, 16, {1}, 0.25), (7, 5, {-3, 0.3, 0.4}, 2), (2^10000, 3, {-1, 1}, 0.5)",
            check_chords,
        ),
    ]
}

fn check_against_floats(check: &mut Check, point: &Point) -> Result<()> {
    let (channel, rounded) = (with_precision(128, || read_channel(point))?, read_channel(point)?);
    let routes = [
        ("ML", ml(&rounded)?, enclose_ml(&channel)?),
        ("separable", separable(&rounded)?, enclose_separable(&channel)?),
    ];
    for (name, estimate, enclosure) in routes {
        let (step, enclosure) = (format!("{name}, in floating point = enclosed"), enclosure.to_interval());
        check.equal(&step, estimate, &enclosure).control("10⁻⁸ larger", enclosure * 1.000_000_01);
    }
    Ok(())
}

fn check_two_coordinates(check: &mut Check, point: &Point) -> Result<()> {
    let channel = with_precision(256, || read_channel::<Interval>(point))?;
    if *channel.n() == 2 && channel.alphabet().size() == 1 {
        let power = Interval::exact(channel.alphabet().power());
        let closed = ln_normal_tail(&(&power / 2.0 / channel.noise_variance()).sqrt()) + (power * 2.0).ln();
        check
            .equal("ln of the ML error, enclosed = in closed form", enclose_ml(&channel)?.ln(), &closed)
            .control("the error 10⁻¹² larger", closed + Interval::exact(exact("1e-12")));
    }
    Ok(())
}

fn check_chords(check: &mut Check, point: &Point) -> Result<()> {
    let (channel, nudge) = (read_channel::<Interval>(point)?, Interval::exact(exact("1e-12")));
    let information = |factor: Interval| {
        scalar_information(&Channel::new(
            channel.n(),
            channel.k(),
            channel.alphabet().clone(),
            channel.sigma2() / factor,
        )?)
    };
    let [less, here, more] = [-1.0, 0.0, 1.0].map(|sign| information(&nudge * sign + 1.0));
    let (here, error) = (here?, enclose_separable(&channel)?.to_interval());
    let [left, right] = [&here - less?, more? - here].map(|rise| rise * channel.noise_variance() / &nudge * 2.0);
    check
        .below("twice the slope on the right < the separable error", right, &error)
        .control("10⁻¹¹ smaller", &error * (1.0 - 1e-11));
    check
        .above("twice the slope on the left > the separable error", left, &error)
        .control("10⁻¹¹ larger", error * (1.0 + 1e-11));
    Ok(())
}
