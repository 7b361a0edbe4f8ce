// Shader Model 6.7 lets helper lanes take part in wave operations.
#include "materials.hlsli"

[WaveOpsIncludeHelperLanes]
float4 main(float4 position : SV_Position, float2 uv : TEXCOORD) : SV_Target
{
    uint material = materialAt(position.xy);
    float2 dx = ddx(uv), dy = ddy(uv);
    float4 color = 0;
    for (;;) {
        uint chosen = WaveReadLaneFirst(material);
        if (chosen == material) {
            color = textures[chosen].SampleGrad(tiled, uv, dx, dy);
            break;
        }
    }
    return color;
}
