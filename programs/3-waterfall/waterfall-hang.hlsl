// Broken: helper lanes run this loop too, but are never the lane that is read.
#include "materials.hlsli"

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
