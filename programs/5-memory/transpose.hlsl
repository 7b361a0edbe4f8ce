// Transposes through a tile, so that reads and
// writes of memory both run along rows.
#define SIZE 64

StructuredBuffer<float> input : register(t0);
RWStructuredBuffer<float> output : register(u0);
groupshared float tile[32][PITCH];

[numthreads(32, 32, 1)]
void main(uint2 group : SV_GroupID,
          uint2 id : SV_GroupThreadID)
{
    uint2 from = group * 32 + id;
    uint2 to = group.yx * 32 + id;
    float mine = input[from.y * SIZE + from.x];
    tile[id.y][id.x] = mine;
    GroupMemoryBarrierWithGroupSync();
    float theirs = tile[id.x][id.y];
    output[to.y * SIZE + to.x] = theirs;
}
