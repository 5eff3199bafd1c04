//! Choosing instructions at run time, so that one wheel runs on any processor and is fast on a recent one.

/// Compiles a function twice on x86-64, once with POPCNT, BMI and AVX2, and picks a version when it is called.
/// Only code that is inlined into it gains, which is why the hot helpers are `#[inline(always)]`.
/// A build with debug assertions has the portable version alone, so it takes half as long, and the Rust tests run that.
macro_rules! fast {
    ($function:item) => {
        #[cfg_attr(not(debug_assertions), multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt")))]
        $function
    };
}

/// The same without AVX2, for a short function on bit masks. Leaving the wide registers would take a tenth of its time.
macro_rules! fast_bits {
    ($function:item) => {
        #[cfg_attr(not(debug_assertions), multiversion::multiversion(targets("x86_64+sse4.2+bmi1+bmi2+lzcnt+popcnt")))]
        $function
    };
}

pub(crate) use {fast, fast_bits};
