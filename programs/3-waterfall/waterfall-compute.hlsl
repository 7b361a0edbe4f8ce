// A waterfall loop by hand: serve the first lane's material, and every lane that shares it.
#define MATERIALS 6

StructuredBuffer<float4> palette : register(t0);
RWStructuredBuffer<float4> colors : register(u0);

[numthreads(32, 1, 1)]
void main(uint id : SV_DispatchThreadID)
{
    uint material = (id / 3) % MATERIALS;
    for (;;) {
        uint chosen = WaveReadLaneFirst(material);
        if (chosen == material) {
            colors[id] = palette[chosen];
            break;
        }
    }
}
