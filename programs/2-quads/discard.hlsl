// Cuts round holes in a sheet.
float4 main(float4 position : SV_Position)
    : SV_Target
{
    float2 p = frac(position.xy / 8) - 0.5;
    float radius = length(p);
    if (radius < 0.35)
        discard;
    float slope = ddx_fine(radius);
    float light = 0.6 + 3 * slope;
    return float4(0.4, light, light, 1);
}
