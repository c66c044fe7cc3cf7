//! The choice of an ensemble at run time.

use super::{Ensemble, IndependentEntries, OrthogonalRows};
use crate::choices::choices;
use crate::error::Result;
use crate::numerics::Real;

choices! {
    /// An ensemble that is chosen at run time.
    MatrixLaw for "matrix" {
        /// [`IndependentEntries`].
        Gaussian = "gaussian",
        /// [`OrthogonalRows`].
        Orthogonal = "orthogonal",
    }
}

macro_rules! dispatch {
    ($(fn $method:ident$(<$real:ident>)?($($argument:ident),*) -> $output:ty;)*) => {$(
        dispatch!(@method $method [$($real)?] [$($argument)*] $output);
    )*};
    (@method $method:ident [$($real:ident)?] [$($argument:ident)*] $output:ty) => {
        fn $method$(<$real: Real>)?(&self, $($argument: &T),*) -> $output {
            match self {
                Self::Gaussian => IndependentEntries.$method($($argument),*),
                Self::Orthogonal => OrthogonalRows.$method($($argument),*),
            }
        }
    };
}

impl Ensemble for MatrixLaw {
    dispatch! {
        fn solve_for_rate<T>(load, noise_load) -> T;
        fn integrate_transform<T>(rate, load, noise_load) -> T;
        fn differentiate_integral<T>(rate, noise_load) -> T;
        fn propagate_error<T>(rate, noise, error, load) -> T;
        fn get_max_noise_load() -> f64;
        fn is_additive() -> bool;
        fn check_rate<T>(rate) -> Result<()>;
    }
}
