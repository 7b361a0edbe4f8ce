// It may discard, so depth is tested afterwards.
#include "leaf.hlsli"

float4 main(float4 position : SV_Position,
            float2 uv : TEXCOORD) : SV_Target
{
    clip(leafAlpha(uv));
    return lightLeaf(uv, position.z);
}
