// options: --groups 4 --arg 'visited={count: 4}' --arg 'found={count: 1}'
// case: => clean
// case: -DTRUST_ATOMIC => clean
// case: -DTRUST_TEST => error data-race
RWStructuredBuffer<uint> visited, found;

[numthreads(64, 1, 1)]
void main(uint id : SV_DispatchThreadID)
{
    uint bit = 1u << id % 29, was;
    if (!(visited[id % 3] & bit)) {              // <- data-race
        InterlockedOr(visited[id % 3], bit, was); // <- data-race
#if defined(TRUST_ATOMIC)
        if (!(was & bit))
            InterlockedAdd(found[0], 1);
#elif defined(TRUST_TEST)
        InterlockedAdd(found[0], 1);
#endif
    }
}
