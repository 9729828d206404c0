//! Arithmetic on exact fractions, which rounds only where it must and says when it did.

mod arithmetic;
mod decimal;
mod functions;
mod parser;

use dashu_base::Abs;
use dashu_ratio::RBig;
use toolroom_kit::prelude::*;

use arithmetic::Arithmetic;
use decimal::{power_of_ten, spell, to_digits};

/// The significant digits of a rounded result.
const SHOWN_DIGITS: usize = 30;

/// The most significant digits of a result that is given in full.
const MAX_EXACT_DIGITS: usize = 1000;

/// Work that has to round is done at both precisions, and is trusted only if the two agree.
const WORKING_DIGITS: [usize; 2] = [60, 120];

pub fn tool() -> Toolset {
    Toolset::new("calculator").action::<Evaluate>()
}

/// Work out an arithmetic expression exactly, so that 0.1 + 0.2 is 0.3. The result is a decimal in a
/// string, and `exact` is false when it had to be rounded.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Evaluate {
    /// Numbers such as `1250.75` or `2e-3`, with no thousands separators. Operators: + - * / ^,
    /// % (remainder), ! (factorial) and brackets. Constants: pi, e. Functions: abs, sign, floor, ceil,
    /// trunc, round(x, places), min, max, sum, mean, median, sqrt, cbrt, pow, exp, ln, log (base 10),
    /// log(x, base), log2, sin, cos, tan, asin, acos, atan (in radians), radians, degrees, gcd, lcm,
    /// factorial, comb, perm.
    #[schemars(length(min = 1, max = 2000))]
    expression: String,
}

impl Action for Evaluate {
    const NAME: &str = "evaluate";
    const RISK: Risk = Risk::Read;

    async fn run(self, _: &Call) -> Result<Reply> {
        let [coarse_digits, fine_digits] = WORKING_DIGITS;
        let mut arithmetic = Arithmetic::new(coarse_digits);
        let coarse = parser::evaluate(&self.expression, &mut arithmetic)?;
        if !arithmetic.has_rounded() {
            return Ok(exact(&coarse));
        }
        let fine = parser::evaluate(&self.expression, &mut Arithmetic::new(fine_digits))?;
        if (&coarse - &fine).abs() <= fine.clone().abs() * power_of_ten(-(SHOWN_DIGITS as isize) - 2) {
            Ok(rounded(&fine, None))
        } else if coarse.abs() < power_of_ten(-40) && fine.abs() < power_of_ten(-100) {
            // All that is left is rounding error, which shrank as the precision grew.
            Ok(Reply::done("Zero to 100 decimal places.").with(json!({ "result": "0", "exact": false })))
        } else {
            Err(Failure::new(
                "undefined",
                "The result changes with the precision, so it is undefined or too sensitive.",
            )
            .hint("Look for a division by something that is zero but for rounding, as in `tan(pi/2)`."))
        }
    }
}

fn exact(value: &RBig) -> Reply {
    if to_digits(value, MAX_EXACT_DIGITS) == *value {
        return Reply::data(json!({ "result": spell(value, MAX_EXACT_DIGITS), "exact": true }));
    }
    rounded(value, Some(value.to_string()).filter(|fraction| fraction.len() <= 2 * SHOWN_DIGITS))
}

fn rounded(value: &RBig, fraction: Option<String>) -> Reply {
    let mut data = json!({ "result": spell(value, SHOWN_DIGITS), "exact": false });
    if let Some(fraction) = fraction {
        data["fraction"] = fraction.into();
    }
    Reply::done(format!("Rounded to {SHOWN_DIGITS} significant digits.")).with(data)
}
