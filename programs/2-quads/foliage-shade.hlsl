// After the pre-pass there is nothing to discard.
#include "leaf.hlsli"

// The counter would otherwise make the test late.
[earlydepthstencil]
float4 main(float4 position : SV_Position,
            float2 uv : TEXCOORD) : SV_Target
{
    return lightLeaf(uv, position.z);
}
