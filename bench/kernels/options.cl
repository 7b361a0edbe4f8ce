// Elementary functions: the Black-Scholes price of a call, averaged over four expiry dates.
float normal_cdf(float x)
{
    float k = 1 / (1 + 0.2316419f * fabs(x));
    float tail = 0.39894228f * exp(-0.5f * x * x) * k *
                 (0.31938153f + k * (-0.35656378f + k * (1.78147794f + k * (-1.82125598f + k * 1.33027443f))));
    return x > 0 ? 1 - tail : tail;
}

__kernel void run(__global const float *input, __global float *result)
{
    uint id = get_global_id(0);
    float spot = 20 + 10 * input[id % 65536], strike = 20 + 10 * input[(id + 333) % 65536];
    float sum = 0;
    for (int quarter = 1; quarter <= 4; quarter++) {
        float years = quarter * (0.2f + 0.1f * input[(id + quarter) % 65536]), spread = 0.3f * sqrt(years);
        float d = (log(spot / strike) + 0.065f * years) / spread;
        sum += spot * normal_cdf(d) - strike * exp(-0.02f * years) * normal_cdf(d - spread);
    }
    result[id] = sum / 4;
}
