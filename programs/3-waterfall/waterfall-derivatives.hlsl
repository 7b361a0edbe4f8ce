// Broken: the coordinates are computed inside the loop, where part of a quad may be missing.
#include "materials.hlsli"

[WaveOpsIncludeHelperLanes]
float4 main(float4 position : SV_Position, float2 uv : TEXCOORD) : SV_Target
{
    uint material = materialAt(position.xy / 4);
    float4 color = 0;
    for (;;) {
        uint chosen = WaveReadLaneFirst(material);
        if (chosen == material) {
            float2 shifted = uv + 0.375 * chosen;
            color = textures[chosen].Sample(tiled, shifted);
            break;
        }
    }
    return color;
}
