// A floor that runs into the distance.
Texture2D tiles : register(t0);
SamplerState tiled : register(s0);

float4 main(float2 uv : TEXCOORD) : SV_Target
{
    float2 texel = uv * 64;
    float across = length(ddx_coarse(texel));
    float down = length(ddy_coarse(texel));
    float level = round(log2(max(across, down)));
    return tiles.SampleLevel(tiled, uv, level);
}
