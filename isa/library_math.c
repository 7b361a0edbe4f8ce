#define _REENTRANT // NOLINT(bugprone-reserved-identifier): macOS declares lgamma_r only then
#include "isa/library_math.h"

#include <stdbool.h>

uint64_t high_product_u64(uint64_t a, uint64_t b)
{
    return (uint64_t)(((unsigned __int128)a * b) >> 64);
}

int64_t high_product_i64(int64_t a, int64_t b)
{
    return (int64_t)(((__int128)a * b) >> 64);
}

static bool rounds_outwards(bool negative, Rounding rounding)
{
    return rounding == (negative ? ROUND_DOWN : ROUND_UP);
}

// What to add to the bit pattern of the nearest number: neighbouring patterns are neighbouring
// magnitudes, infinity included.
static int correction(double exact, double nearest, Rounding rounding)
{
    if (rounding == ROUND_TO_EVEN)
        return 0;
    if (rounds_outwards(signbit(exact), rounding))
        return fabs(nearest) < fabs(exact);
    return -(fabs(nearest) > fabs(exact));
}

uint32_t rounded_half(double value, Rounding rounding)
{
    uint32_t nearest = half_from_double(value);
    return nearest + correction(value, float_from_half(nearest), rounding);
}

float rounded_float(double value, Rounding rounding)
{
    float nearest = (float)value;
    return float_from_bits(bits_from_float(nearest) + correction(value, nearest, rounding));
}

static double rounded_magnitude(uint64_t magnitude, int digits, bool outwards)
{
    int dropped = 64 - __builtin_clzll(magnitude | 1) - digits;
    if (dropped <= 0)
        return (double)magnitude;
    uint64_t kept = magnitude >> dropped;
    return ldexp((double)(kept + (outwards && kept << dropped != magnitude)), dropped);
}

double rounded_unsigned(uint64_t value, int digits, Rounding rounding)
{
    return rounded_magnitude(value, digits, rounds_outwards(false, rounding));
}

double rounded_signed(int64_t value, int digits, Rounding rounding)
{
    if (value >= 0)
        return rounded_unsigned((uint64_t)value, digits, rounding);
    return -rounded_magnitude(0 - (uint64_t)value, digits, rounds_outwards(true, rounding));
}

// The argument is reduced exactly, before pi comes into it.
double sine_of_half_turns(double turns)
{
    double within_one = remainder(turns, 2), size = fabs(within_one);
    if (size == 0 || size == 1)
        return copysign(0, turns);
    return copysign(sin(M_PI * fmin(size, 1 - size)), within_one);
}

double cosine_of_half_turns(double turns)
{
    double size = fabs(remainder(turns, 2));
    return size < 0.25 ? cos(M_PI * size) : sin(M_PI * (0.5 - size));
}

// As exp(exponent * log(base)), which has no value for 0^0, infinity^0 or 1^infinity.
double power_of_positive(double base, double exponent)
{
    if (isnan(exponent * log(base)))
        return NAN;
    return pow(fabs(base), exponent);
}

// 1 / degree is inexact, so one step of Newton's method follows.
double nth_root(double value, int32_t degree)
{
    bool odd = degree % 2;
    if (!degree || (value < 0 && !odd))
        return NAN;
    double size = fabs(value), root = pow(size, 1.0 / degree);
    double error = size / pow(root, degree) - 1;
    if (isnormal(size) && isfinite(error) && isfinite(root))
        root += root * error / degree;
    return odd ? copysign(root, value) : root;
}

// The C library's may be further off than OpenCL allows, so it is refined likewise.
double cube_root(double value)
{
    double root = cbrt(value);
    return isnormal(root) ? root + (value / (root * root) - root) / 3 : root;
}

// Plain lgamma writes a global.
double log_gamma(double value)
{
    int sign = 0;
    return lgamma_r(value, &sign);
}

int32_t gamma_sign(double value)
{
    if (value > 0)
        return 1;
    if (isnan(value) || value == floor(value))
        return 0;
    return fmod(floor(value), 2) == 0 ? 1 : -1;
}

// C's remquo promises only three bits.
int32_t nearest_quotient(double dividend, double divisor)
{
    double step = fabs(divisor), reduced = fmod(fabs(dividend), 128 * step);
    double quotient = rint(reduced / step - remainder(reduced, step) / step);
    int32_t bits = isfinite(quotient) ? (int32_t)quotient % 128 : 0;
    return !signbit(dividend) == !signbit(divisor) ? bits : -bits;
}

double significand_of(double value)
{
    int exponent = 0;
    return frexp(value, &exponent);
}

int32_t exponent_of(double value)
{
    return isfinite(value) && value != 0 ? ilogb(value) + 1 : 0;
}
