// The marker makes the compiler write a waterfall loop.
#include "materials.hlsli"

float4 main(float4 position : SV_Position, float2 uv : TEXCOORD) : SV_Target
{
    uint material = materialAt(position.xy);
    return textures[NonUniformResourceIndex(material)].Sample(tiled, uv);
}
