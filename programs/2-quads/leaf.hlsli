// A leaf is cut out of a card by its alpha.
float leafAlpha(float2 uv)
{
    float halfWidth = 1.9 * uv.x * (1 - uv.x);
    return halfWidth - abs(uv.y - 0.5);
}

// The costly part, which counts its pixels.
RWStructuredBuffer<uint> shaded : register(u1);

float4 lightLeaf(float2 uv, float depth)
{
    InterlockedAdd(shaded[0], 1);
    float rib = abs(uv.y - 0.5);
    float veins = 0;
    for (int i = 1; i <= 12; i++)
        veins += sin(25 * i * (uv.x - rib)) / (i * i);
    float light = (1.1 - depth) * (0.7 + 0.1 * veins + rib);
    return float4(light * float3(0.45, 0.9, 0.25), 1);
}
