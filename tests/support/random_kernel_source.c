#include "base/text.h"
#include "tests/support/random_kernel.h"

// In these, A to D are the children, N is the number, M the variable after it, and F the function
// before this one.
static const char *const patterns[NODE_KIND_COUNT] = {
    [NODE_NUMBER] = "$Nu",
    [NODE_VARIABLE] = "v$N",
    [NODE_COUNTER] = "n$N",
    [NODE_ID] = "id",
    [NODE_UNIFORM] = "u",
    [NODE_ELEMENT] = "array[$A & 3u]",
    [NODE_CHOICE] = "($C ? $A : $B)",
    [NODE_ADD] = "($A + $B)",
    [NODE_SUBTRACT] = "($A - $B)",
    [NODE_MULTIPLY] = "($A * $B)",
    [NODE_XOR] = "($A ^ $B)",
    [NODE_AND] = "($A & $B)",
    [NODE_SHIFT] = "($A >> $Nu)",
    [NODE_DIVIDE] = "($A / $Nu)",
    [NODE_REMAINDER] = "($A % $Nu)",
    [NODE_SIGNED_DIVIDE] = "UINT(INT($A) / $N)",
    [NODE_SIGNED_REMAINDER] = "UINT(REMAINDER(INT($A), $N))",
    [NODE_LESS] = "($A < $B)",
    [NODE_EQUAL] = "($A == $B)",
    [NODE_BOTH] = "($A && $B)",
    [NODE_EITHER] = "($A || $B)",
    [NODE_NOT] = "(!$A)",
    [NODE_FLAG] = "flag",
    [NODE_ASSIGN] = "v$N = $A;\n",
    [NODE_SET_ELEMENT] = "array[$A & 3u] = $B;\n",
    [NODE_SET_FLAG] = "flag = $A;\n",
    [NODE_SWAP] = "{ uint t = v$N; v$N = v$M; v$M = t; }\n",
    [NODE_CALL] = "v$N = f$F(BUFFERS id, u, $A, $B);\n",
    [NODE_BALLOT] = "{ UINT4 b = BALLOT; ballots[id] = ballots[id] * 31u + b.x + 7u * b.y; }\n",
    [NODE_FIRST] = "v$N = FIRST($A);\n",
    [NODE_SUM] = "v$N = SUM($A);\n",
    [NODE_IF] = "if ($A) {\n$B} else {\n$C}\n",
    [NODE_FOR] = "for (n$N = 0u; n$N < $A; n$N++) {\n$B}\n",
    [NODE_ENDLESS] = "n$N = 0u;\nfor (;;) {\nif (n$N++ >= $A) {\n$Cbreak;\n}\n$B}\n",
    [NODE_WHILE] = "n$N = 0u;\nwhile (n$N++ < $A) {\n$B}\n",
    [NODE_DO] = "n$N = 0u;\ndo {\n$B} while (n$N++ < $A);\n",
    [NODE_SWITCH] = "switch ($A) {\ncase 0u: {\n$B}\ncase 2u: {\n$Cbreak;\n}\ndefault: {\n$D}\n}\n",
    [NODE_BREAK] = "break;\n",
    [NODE_CONTINUE] = "continue;\n",
    [NODE_RETURN] = "return HASH;\n",
    [NODE_LABEL] = "label$N:;\n",
    [NODE_GOTO] = "if ($A && fuel > 0u) { fuel--; goto label$N; }\n",
};

static const char *const preambles[] = {
    [LANGUAGE_HLSL] =
        "RWStructuredBuffer<uint> result : register(u0);\n"
        "RWStructuredBuffer<uint> ballots : register(u1);\n"
        "#define UINT4 uint4\n#define BALLOT WaveActiveBallot(true)\n"
        "#define FIRST WaveReadLaneFirst\n#define SUM WaveActiveSum\n"
        "#define INT(x) int(x)\n#define UINT(x) uint(x)\n#define REMAINDER(a, b) (a % b)\n"
        "#define BUFFERS\n#define PARAMETERS\n",
    [LANGUAGE_GLSL] =
        "#version 450\n#extension GL_KHR_shader_subgroup_ballot : require\n"
        "#extension GL_KHR_shader_subgroup_arithmetic : require\n"
        "layout(binding = 0) buffer Result { uint result[]; };\n"
        "layout(binding = 1) buffer Ballots { uint ballots[]; };\n"
        "#define UINT4 uvec4\n#define BALLOT subgroupBallot(true)\n"
        "#define FIRST subgroupBroadcastFirst\n#define SUM subgroupAdd\n"
        "#define INT(x) int(x)\n#define UINT(x) uint(x)\n#define REMAINDER(a, b) (a - a / b * b)\n"
        "#define BUFFERS\n#define PARAMETERS\n",
    [LANGUAGE_OPENCL] =
        "#define UINT4 uint4\n#define BALLOT sub_group_ballot(1)\n"
        "#define FIRST sub_group_broadcast_first\n#define SUM sub_group_non_uniform_reduce_add\n"
        "#define INT(x) as_int(x)\n#define UINT(x) as_uint(x)\n#define REMAINDER(a, b) (a % b)\n"
        "#define BUFFERS ballots,\n#define PARAMETERS __global uint *ballots,\n",
};

static const char *const entries[] = {
    [LANGUAGE_HLSL] = "[numthreads(ITEMS, 1, 1)]\nvoid main(uint id : SV_GroupIndex, uint3 group : "
                      "SV_GroupID)\n{\n"
                      "uint u = group.x + 1u;\n",
    [LANGUAGE_GLSL] = "layout(local_size_x = ITEMS) in;\nvoid main()\n{\n"
                      "uint id = gl_LocalInvocationIndex, u = gl_NumWorkGroups.x;\n",
    [LANGUAGE_OPENCL] = "__kernel void run(__global uint *result, __global uint *ballots)\n{\n"
                        "uint id = get_global_id(0), u = get_num_groups(0);\n",
};

static void print(Text *text, const Node *node, uint32_t function)
{
    for (; node; node = node->next) {
        for (const char *at = patterns[node->kind]; *at; at++) {
            if (*at != '$')
                text_append(text, at, 1);
            else if (*++at <= 'D')
                print(text, node->children[*at - 'A'], function);
            else
                text_printf(text, "%u",
                            *at == 'N'   ? node->number
                            : *at == 'M' ? (node->number + 1) % KERNEL_VARIABLES
                                         : function - 1);
        }
    }
}

const char *random_kernel_source(Arena *arena, const RandomKernel *kernel, Language language,
                                 uint32_t items)
{
    Text text = {.arena = arena};
    text_printf(&text, "%s#define ITEMS %u\n", preambles[language], items);
    text_add(&text,
             "#define HASH (v0 + 3u * v1 + 5u * v2 + 7u * v3 + 11u * v4 + 13u * v5 + array[1])\n");
    for (uint32_t i = 0; i < KERNEL_FUNCTIONS; i++) {
        text_printf(&text,
                    "uint f%u(PARAMETERS uint id, uint u, uint v0, uint v3)\n{\n"
                    "uint v1 = u + 6u, v2 = 5u, v4 = id * 7u, v5 = id / 3u, array[4];\n"
                    "uint n0 = 0u, n1 = 0u, n2 = 0u, n3 = 0u, fuel = %uu;\nbool flag = false;\n"
                    "array[0] = v0; array[1] = 1u; array[2] = 2u; array[3] = v3;\n",
                    i, KERNEL_FUEL);
        print(&text, kernel->functions[i], i);
        text_add(&text, "return HASH;\n}\n");
    }
    text_printf(&text, "%sballots[id] = 0u;\nresult[id] = f%u(BUFFERS id, u, u, id);\n}\n",
                entries[language], KERNEL_FUNCTIONS - 1);
    return text_string(&text);
}
