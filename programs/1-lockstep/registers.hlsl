// Each group mixes its row with its own weights.
StructuredBuffer<float4x4> mixes : register(t0);
RWStructuredBuffer<float4> colors : register(u0);

[numthreads(32, 1, 1)]
void main(uint id : SV_DispatchThreadID,
          uint group : SV_GroupID)
{
#ifdef FROM_LANE
    uint row = id / 32;
#else
    uint row = group;
#endif
    float4x4 mix = mixes[row];
    float4 color = colors[id];
    colors[id] = mul(mix, color);
}
