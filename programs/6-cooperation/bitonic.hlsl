// A sorting network: who compares with whom
// never depends on the keys.
RWStructuredBuffer<uint> keys : register(u0);
groupshared uint board[32];

[numthreads(32, 1, 1)]
void main(uint id : SV_GroupIndex)
{
    uint key = keys[id];
    for (uint run = 2; run <= 32; run *= 2) {
        bool rising = (id & run) == 0;
        for (uint gap = run / 2; gap > 0; gap /= 2) {
            board[id] = key;
            GroupMemoryBarrierWithGroupSync();
            uint other = board[id ^ gap];
            GroupMemoryBarrierWithGroupSync();
            bool low = ((id & gap) == 0) == rising;
            key = low ? min(key, other) : max(key, other);
        }
    }
    keys[id] = key;
}
