// The loop runs on a scalar list of lanes still to serve, so it ends for all lanes at once.
#include "materials.hlsli"

float4 main(float4 position : SV_Position, float2 uv : TEXCOORD) : SV_Target
{
    uint material = materialAt(position.xy);
    float2 dx = ddx(uv), dy = ddy(uv);
    float4 color = 0;
    uint2 todo = WaveActiveBallot(true).xy;
    while (any(todo != 0)) {
        uint lane = todo.x != 0 ? firstbitlow(todo.x) : 32 + firstbitlow(todo.y);
        uint chosen = WaveReadLaneAt(material, lane);
        todo &= ~WaveActiveBallot(chosen == material).xy;
        if (chosen == material)
            color = textures[chosen].SampleGrad(tiled, uv, dx, dy);
    }
    return color;
}
