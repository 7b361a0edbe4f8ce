#version 450
// Every subgroup function, in whole and in divergent waves.
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_quad : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_shuffle_relative : require
#extension GL_KHR_shader_subgroup_vote : require
layout(local_size_x = 32) in;
layout(binding = 0) buffer Result { uint result[]; };

uint next;
void put(uint value) { result[next++] = value; }
void put(int value) { put(uint(value)); }
void put(bool value) { put(uint(value)); }
void put(float value) { put(floatBitsToUint(value + 0.5)); }
void put(uvec4 value) { put(value.x & ((1u << gl_SubgroupSize) - 1)); }

#define SCANS(name, x) put(subgroup##name(x)); put(subgroupInclusive##name(x)); put(subgroupExclusive##name(x));
#define ARITHMETIC(x) SCANS(Add, x) SCANS(Mul, x) SCANS(Min, x) SCANS(Max, x)
#define LOGIC(x) SCANS(And, x) SCANS(Or, x) SCANS(Xor, x)
#define MOVES(x) put(subgroupBroadcast(x, 2)); put(subgroupShuffle(x, (lane * 3) % gl_SubgroupSize)); \
    put(subgroupShuffleXor(x, 3)); put(subgroupQuadBroadcast(x, 1)); put(subgroupQuadSwapHorizontal(x)); \
    put(subgroupQuadSwapVertical(x)); put(subgroupQuadSwapDiagonal(x));

void main()
{
    uint id = gl_LocalInvocationIndex, lane = gl_SubgroupInvocationID, u = id * 37 % 23;
    int i = int(u) - 11;
    float f = i * 0.25;
    next = id * 128;
    MOVES(u) MOVES(f)
    uint up = subgroupShuffleUp(u, 2), down = subgroupShuffleDown(u, 1);
    put(lane >= 2 ? up : 0); put(lane + 1 < gl_SubgroupSize ? down : 0);
    put(gl_SubgroupEqMask); put(gl_SubgroupLtMask); put(gl_SubgroupLeMask);
    put(gl_SubgroupGtMask); put(gl_SubgroupGeMask); put(gl_SubgroupID); put(gl_NumSubgroups);
    if (id % 3 != 0) {
        ARITHMETIC(u) ARITHMETIC(i) ARITHMETIC(f) LOGIC(u) LOGIC(i)
        put(subgroupElect()); put(subgroupAll(u > 1)); put(subgroupAny(u > 20));
        put(subgroupAllEqual(id / 12)); put(subgroupAllEqual(vec2(1, id / 20))); put(subgroupBroadcastFirst(i));
    }
    uvec4 votes = subgroupBallot(u % 2 == 0 || lane == 4 || lane == 5);
    put(votes); put(subgroupInverseBallot(votes)); put(subgroupBallotBitExtract(votes, u % 4));
    put(subgroupBallotBitCount(votes)); put(subgroupBallotInclusiveBitCount(votes));
    put(subgroupBallotExclusiveBitCount(votes)); put(subgroupBallotFindLSB(votes));
    put(subgroupBallotFindMSB(votes));
}
