// One material for the whole draw.
#include "materials.hlsli"

cbuffer Draw : register(b0) { uint material; };

float4 main(float4 position : SV_Position, float2 uv : TEXCOORD) : SV_Target
{
    return textures[material].Sample(tiled, uv);
}
