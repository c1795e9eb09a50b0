//! What the pair of OpenGL blend factors means, on a picture that is itself opaque.

use super::{Key, Settings};
use crate::import::{
    design::{Mixing, Operation},
    report::Report,
};
use pfx_build::Diagnostic;

const ZERO: u16 = 0;
const ONE: u16 = 1;
const SRC_COLOR: u16 = 768;
const ONE_MINUS_SRC_COLOR: u16 = 769;
const SRC_ALPHA: u16 = 770;
const ONE_MINUS_SRC_ALPHA: u16 = 771;
const DST_ALPHA: u16 = 772;
const ONE_MINUS_DST_ALPHA: u16 = 773;
const DST_COLOR: u16 = 774;
const SRC_ALPHA_SATURATE: u16 = 776;

pub fn mixing(settings: &Settings, report: &mut Report) -> Result<Mixing, Diagnostic> {
    let factor = |key, usual: u16| match settings.number(key) {
        None => Ok(usual),
        Some(number @ (0.0 | 1.0 | 768.0..=776.0)) if number.fract() == 0.0 => Ok(number as u16),
        Some(_) => Err(settings.must_be(key, "an OpenGL blend factor: 0, 1, or 768 to 776")),
    };
    let usual = match settings.number(Key::BlendAdditive) {
        Some(0.0) => ONE_MINUS_SRC_ALPHA,
        _ => ONE,
    };
    let pair =
        (factor(Key::BlendFuncSource, SRC_ALPHA)?, factor(Key::BlendFuncDestination, usual)?);
    let (source, destination) = [pair.0, pair.1]
        .map(|factor| match factor {
            DST_ALPHA => ONE,
            ONE_MINUS_DST_ALPHA => ZERO,
            other => other,
        })
        .into();

    let operation = match (source, destination) {
        (ZERO, ONE_MINUS_SRC_ALPHA | ONE_MINUS_SRC_COLOR) => Operation::Shadow,
        (DST_COLOR, ZERO | ONE_MINUS_SRC_ALPHA) | (ZERO, SRC_COLOR) => Operation::Multiply,
        (_, ZERO | ONE_MINUS_SRC_ALPHA) => Operation::Cover,
        _ => Operation::Add,
    };
    let is_usual = matches!((source, destination), (ONE | SRC_ALPHA, ONE | ONE_MINUS_SRC_ALPHA));
    if !is_usual && matches!(operation, Operation::Add | Operation::Cover) {
        let taken = if operation == Operation::Add { "additive" } else { "alpha" };
        report.lose(format!(
            "The blend factors {} and {}: they read as {taken} blending.",
            pair.0, pair.1
        ));
    }
    // With ONE and ONE_MINUS_SRC_ALPHA the engines multiply color by alpha themselves.
    let fades = operation != Operation::Add || matches!(source, SRC_ALPHA | SRC_ALPHA_SATURATE);
    Ok(Mixing { operation, fades })
}
