// Runs for each pixel of every 2x2 quad
// that a triangle touches.
float4 main(float4 position : SV_Position)
    : SV_Target
{
    float2 place = position.xy / 32;
    float3 color = float3(place, 0.8);
    return float4(color, 1);
}
