// Broken: the index differs between lanes, and nothing says so.
#include "materials.hlsli"

float4 main(float4 position : SV_Position, float2 uv : TEXCOORD) : SV_Target
{
    uint material = materialAt(position.xy);
    return textures[material].Sample(tiled, uv);
}
