// case: => clean
// case: -DUNCHECKED => error uninitialized
// case: -DUNWRITTEN_CELL => error uninitialized
struct Hit { float t; float3 normal; bool inside; };
RWStructuredBuffer<float> result;
groupshared float cells[64];

bool intersect(uint id, out Hit hit)
{
    if (id % 3 == 0)
        return false;
    hit.t = id;
    hit.inside = id > 9;
    return true;
}

[numthreads(64, 1, 1)]
void main(uint id : SV_GroupIndex)
{
    Hit hit;
    bool found = intersect(id, hit);
    float value = found ? hit.t : 0;
    if (found && hit.inside && hit.t > 20)
        value += 1;
#ifdef UNCHECKED
    value += hit.t;
#endif
    if (id < 50)
        cells[id] = value;
    GroupMemoryBarrierWithGroupSync();
    float next = cells[(id + 1) % 64];
#ifndef UNWRITTEN_CELL
    next = id < 49 ? next : 0;
#endif
    result[id] = next; // <- uninitialized
}
