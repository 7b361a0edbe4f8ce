// The pre-pass: only the outline, only depth.
#include "leaf.hlsli"

void main(float2 uv : TEXCOORD)
{
    clip(leafAlpha(uv));
}
