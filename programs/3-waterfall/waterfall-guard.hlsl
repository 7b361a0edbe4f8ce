// A helper's bit is never set in a ballot, so a lane can tell whether it counts.
#include "materials.hlsli"

float4 main(float4 position : SV_Position, float2 uv : TEXCOORD) : SV_Target
{
    uint material = materialAt(position.xy);
    float2 dx = ddx(uv), dy = ddy(uv);
    float4 color = 0;
    uint lane = WaveGetLaneIndex();
    uint4 real = WaveActiveBallot(true);
    uint word = lane < 32 ? real.x : real.y;
    if ((word >> (lane % 32)) & 1) {
        for (;;) {
            uint chosen = WaveReadLaneFirst(material);
            if (chosen == material) {
                color = textures[chosen].SampleGrad(tiled, uv, dx, dy);
                break;
            }
        }
    }
    return color;
}
