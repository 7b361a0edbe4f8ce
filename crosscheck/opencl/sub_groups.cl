// OpenCL's sub-group functions, for devices that lack them. Each has the prefix wavestep_, and all
// are built on three primitives: NVIDIA's warp instructions where WAVESTEP_LANES is 32, and trivial
// ones where it is 1.

#define cl_khr_subgroups 1
#define cl_khr_subgroup_ballot 1
#define cl_khr_subgroup_shuffle 1
#define cl_khr_subgroup_shuffle_relative 1
#define cl_khr_subgroup_non_uniform_vote 1
#define cl_khr_subgroup_non_uniform_arithmetic 1
#define cl_khr_subgroup_clustered_reduce 1

#define WS_PLAIN static inline __attribute__((always_inline))
#define WS_GENERIC WS_PLAIN __attribute__((overloadable))

#if WAVESTEP_LANES == 32
WS_PLAIN uint ws_active(void)
{
    uint lanes;
    __asm__ volatile("activemask.b32 %0;" : "=r"(lanes) : : "memory");
    return lanes;
}

WS_PLAIN uint ws_ballot(uint lanes, int vote)
{
    uint votes;
    __asm__ volatile("{ .reg .pred p; setp.ne.s32 p, %1, 0; vote.sync.ballot.b32 %0, p, %2; }"
                     : "=r"(votes) : "r"(vote), "r"(lanes) : "memory");
    return votes;
}

WS_PLAIN uint ws_read_word(uint lanes, uint word, uint lane)
{
    __asm__ volatile("shfl.sync.idx.b32 %0, %0, %1, 31, %2;"
                     : "+r"(word) : "r"(lane), "r"(lanes) : "memory");
    return word;
}

// Some functions must be reached by the whole sub-group, so they may wait for it.
#define ws_everyone() (uint)((1UL << wavestep_get_sub_group_size()) - 1)
#else
#define ws_active() 1u
#define ws_everyone() 1u
#define ws_ballot(lanes, vote) (uint)((vote) != 0)
#define ws_read_word(lanes, word, lane) (word)
#endif

#define ws_items() (uint)(get_local_size(0) * get_local_size(1) * get_local_size(2))
#define ws_item() \
    (uint)((get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0))
#define ws_lane() (ws_item() % WAVESTEP_LANES)
#define ws_lowest(lanes) (31 - clz((lanes) & -(lanes)))
#define ws_below() ((1u << ws_lane()) - 1)
#define ws_through() ((2u << ws_lane()) - 1)
#define ws_mask(lanes) (uint4)((lanes) & (uint)((1UL << WAVESTEP_LANES) - 1), 0, 0, 0)
#define ws_cluster(size) (uint)(((1UL << min((uint)(size), 32u)) - 1) << (ws_lane() & -(size)))

#define wavestep_get_sub_group_local_id() ws_lane()
#define wavestep_get_sub_group_id() (ws_item() / WAVESTEP_LANES)
#define wavestep_get_max_sub_group_size() ((uint)WAVESTEP_LANES)
#define wavestep_get_num_sub_groups() ((ws_items() + WAVESTEP_LANES - 1) / WAVESTEP_LANES)
#define wavestep_get_enqueued_num_sub_groups() wavestep_get_num_sub_groups()
#define wavestep_get_sub_group_size() min((uint)WAVESTEP_LANES, ws_items() - (ws_item() - ws_lane()))
#define wavestep_get_sub_group_eq_mask() ws_mask(1u << ws_lane())
#define wavestep_get_sub_group_lt_mask() ws_mask(ws_below())
#define wavestep_get_sub_group_le_mask() ws_mask(ws_through())
#define wavestep_get_sub_group_gt_mask() ws_mask(~ws_through())
#define wavestep_get_sub_group_ge_mask() ws_mask(~ws_below())

#define wavestep_sub_group_barrier(...) \
    (mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE), (void)ws_ballot(ws_everyone(), 1))
#define wavestep_sub_group_any(vote) (ws_ballot(ws_everyone(), vote) != 0)
#define wavestep_sub_group_all(vote) (ws_ballot(ws_everyone(), !(vote)) == 0)
#define wavestep_sub_group_non_uniform_any(vote) (ws_ballot(ws_active(), vote) != 0)
#define wavestep_sub_group_non_uniform_all(vote) (ws_ballot(ws_active(), !(vote)) == 0)
#define wavestep_sub_group_elect() ((ws_active() & ws_below()) == 0)

#define wavestep_sub_group_ballot(vote) (uint4)(ws_ballot(ws_active(), vote), 0, 0, 0)
#define wavestep_sub_group_inverse_ballot(bits) (int)((bits).x >> ws_lane() & 1)
#define wavestep_sub_group_ballot_bit_extract(bits, lane) (int)((bits).x >> (lane) & 1)
#define wavestep_sub_group_ballot_bit_count(bits) popcount((bits).x & ws_everyone())
#define wavestep_sub_group_ballot_inclusive_scan(bits) popcount((bits).x & ws_through())
#define wavestep_sub_group_ballot_exclusive_scan(bits) popcount((bits).x & ws_below())
#define wavestep_sub_group_ballot_find_lsb(bits) ws_find_lowest((bits).x & ws_everyone())
#define wavestep_sub_group_ballot_find_msb(bits) (31 - clz((bits).x & ws_everyone()))

WS_PLAIN uint ws_find_lowest(uint lanes)
{
    return ws_lowest(lanes);
}

#define wavestep_sub_group_broadcast(x, lane) ws_read(ws_everyone(), x, lane)
#define wavestep_sub_group_non_uniform_broadcast(x, lane) ws_read(ws_active(), x, lane)
#define wavestep_sub_group_shuffle(x, lane) ws_read(ws_active(), x, lane)
#define wavestep_sub_group_shuffle_xor(x, mask) ws_read(ws_active(), x, ws_lane() ^ (mask))
#define wavestep_sub_group_shuffle_up(x, delta) ws_read(ws_active(), x, ws_lane() - (delta))
#define wavestep_sub_group_shuffle_down(x, delta) ws_read(ws_active(), x, ws_lane() + (delta))

#define WS_READS(T)                                                      \
    WS_GENERIC T ws_read(uint lanes, T x, uint lane)                     \
    {                                                                    \
        union { T value; uint words[(sizeof(T) + 3) / 4]; } bits = {x};  \
        for (uint i = 0; i < (sizeof(T) + 3) / 4; i++)                   \
            bits.words[i] = ws_read_word(lanes, bits.words[i], lane);    \
        return bits.value;                                               \
    }                                                                    \
    WS_GENERIC T wavestep_sub_group_broadcast_first(T x)                 \
    {                                                                    \
        uint lanes = ws_active();                                        \
        return ws_read(lanes, x, ws_lowest(lanes));                      \
    }

// All of `lanes` take part, and each combines the values of those that it `wants`, in lane order.
#define WS_FOLD(T, name, identity, combined)                                                       \
    WS_GENERIC T ws_##name(T x, uint lanes, uint wants)                                            \
    {                                                                                              \
        T a = identity;                                                                            \
        for (uint rest = lanes; rest; rest &= rest - 1) {                                          \
            T b = ws_read(lanes, x, ws_lowest(rest));                                              \
            a = wants & rest & -rest ? (T)(combined) : a;                                          \
        }                                                                                          \
        return a;                                                                                  \
    }                                                                                              \
    WS_SCANS(T, name, wavestep_sub_group_, ws_everyone())                                          \
    WS_SCANS(T, name, wavestep_sub_group_non_uniform_, ws_active())                                \
    WS_GENERIC T wavestep_sub_group_clustered_reduce_##name(T x, uint size)                        \
    {                                                                                              \
        return ws_##name(x, ws_active(), ws_cluster(size));                                        \
    }

#define WS_SCANS(T, name, prefix, lanes)                                                           \
    WS_GENERIC T prefix##reduce_##name(T x) { return ws_##name(x, lanes, ~0u); }                   \
    WS_GENERIC T prefix##scan_inclusive_##name(T x) { return ws_##name(x, lanes, ws_through()); }  \
    WS_GENERIC T prefix##scan_exclusive_##name(T x) { return ws_##name(x, lanes, ws_below()); }

#define WS_NUMBER(T, least, greatest)                                                              \
    WS_READS(T) WS_READS(T##2) WS_READS(T##3) WS_READS(T##4)                                       \
    WS_FOLD(T, add, 0, a + b)                                                                      \
    WS_FOLD(T, mul, 1, a * b)                                                                      \
    WS_FOLD(T, min, greatest, b < a ? b : a)                                                       \
    WS_FOLD(T, max, least, b > a ? b : a)                                                          \
    WS_GENERIC int wavestep_sub_group_non_uniform_all_equal(T x)                                   \
    {                                                                                              \
        return wavestep_sub_group_non_uniform_all(x == wavestep_sub_group_broadcast_first(x));     \
    }

#define WS_INTEGER(T, least, greatest) \
    WS_NUMBER(T, least, greatest)      \
    WS_FOLD(T, and, ~0, a & b) WS_FOLD(T, or, 0, a | b) WS_FOLD(T, xor, 0, a ^ b)

// Some devices' headers make macros of these.
#pragma push_macro("min")
#pragma push_macro("max")
#undef min
#undef max
#define min(a, b) ((a) < (b) ? (a) : (b))

WS_INTEGER(char, CHAR_MIN, CHAR_MAX)
WS_INTEGER(uchar, 0, UCHAR_MAX)
WS_INTEGER(short, SHRT_MIN, SHRT_MAX)
WS_INTEGER(ushort, 0, USHRT_MAX)
WS_INTEGER(int, INT_MIN, INT_MAX)
WS_INTEGER(uint, 0, UINT_MAX)
WS_INTEGER(long, LONG_MIN, LONG_MAX)
WS_INTEGER(ulong, 0, ULONG_MAX)
WS_NUMBER(float, -INFINITY, INFINITY)
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
WS_NUMBER(double, -INFINITY, INFINITY)
#endif
WS_FOLD(int, logical_and, 1, a && b)
WS_FOLD(int, logical_or, 0, a || b)
WS_FOLD(int, logical_xor, 0, !a != !b)

#pragma pop_macro("min")
#pragma pop_macro("max")
