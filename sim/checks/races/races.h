// Two accesses race if they touch the same bytes, one of them writes, and nothing orders them.
// Shadow memory keeps a Stamp of the last write to each granule, and of the latest reads and
// atomics; each new access is compared with those. Clocks are per wave.
//
// sites.c finds the instructions that can race at all, idioms.c those that synchronise, order.c
// follows barriers and atomics, races.c watches accesses, shadow.c compares and records them, and
// report.c explains.
#pragma once

#include "sim/checks/checker.h"

// From the top: clock, wave id, site, flags and lane. 0 means no access.
typedef uint64_t Stamp;

enum {
    STAMP_LANE = MAX_LANES - 1,
    STAMP_ATOMIC = 1 << 6,   // or a plain access that stands in for one
    STAMP_VOLATILE = 1 << 7, // a load that may read a flag
    STAMP_SITE_SHIFT = 8,
};

typedef struct Site {
    const Inst *inst;
    bool shadowed;     // it may race
    bool synchronises; // it may order other accesses
    bool acquires;     // it reads what may be a flag
    bool polled;       // some loop waits on its memory
    bool raises_flag;  // if it is a store, and comes after a fence
    bool peeks;        // a plain load that polls a flag, or looks ahead of an atomic
} Site;

// Of reads and of atomics two are kept, so that one's own cannot hide everyone else's.
typedef enum Plane {
    PLANE_WRITE,
    PLANE_READ,
    PLANE_OLDER_READ,
    PLANE_ATOMIC,
    PLANE_OLDER_ATOMIC,
    PLANE_RELEASE, // no Stamps, but the Event that an atomic read of the granule acquires
    PLANE_COUNT
} Plane;

// Of one buffer or image, or of one group's LDS.
typedef struct Shadow {
    uint32_t granule_shift, granule_count;
    Stamp *planes[PLANE_COUNT]; // NULL until used
    Stamp newest[PLANE_COUNT];
} Shadow;

// A node of the happens-before graph; 0 is none. It comes after its parents, after its wave's
// accesses before `clock`, and after its group's accesses before `group_clock`.
typedef struct Event {
    uint32_t parents[2];
    uint32_t wave, clock, group_clock;
    uint32_t visit;
} Event;

typedef struct Broadcast {
    const Shadow *shadow;
    uint32_t granule;
    LaneMask lanes;
} Broadcast;

enum { BROADCASTS_KEPT = 4 };

// The arrays of two are for global memory and for LDS.
typedef struct WaveOrder {
    uint32_t clock;
    uint32_t converged;    // all its lanes see its accesses from before this
    uint32_t fenced[2];    // the next barrier publishes those from before this
    uint32_t published[2]; // all of its group sees those from before this
    uint32_t known;        // the Event that it comes after
    uint32_t released;     // its last release, or 0 if it has done something since
    bool has_news;         // it has done something that a release would pass on
    bool after_fence;      // so a volatile store now raises a flag
    bool after_barrier;    // for global memory: so does one to memory that is polled
    uint32_t broadcast_count;
    Broadcast broadcasts[BROADCASTS_KEPT]; // its latest stores of all lanes to one place
} WaveOrder;

// The clocks of the latest Events that follow a wave's own accesses, and those of the group that it
// is the first wave of. Waves share an entry if there are very many.
typedef struct Released {
    uint32_t clock, group_clock;
} Released;

// Clocks run on from one group in a slot to the next, so LDS shadows need no clearing.
typedef struct GroupOrder {
    uint32_t barrier_clock; // of the last barrier, whatever its flags
    const Inst *barrier;
    uint32_t lds_clock;   // every LDS access from before this is ordered
    uint32_t first_event; // older ones belong to the slot's earlier groups
    Shadow lds;
} GroupOrder;

typedef struct Races {
    Checks *checks;
    VEC(Site) sites;
    uint32_t *site_of; // [pc]: one more than its index, or 0
    uint32_t wave_shift, clock_shift, last_clock;
    Stamp identity;   // the bits that say which lane of which wave
    Shadow **shadows; // by allocation; aliases share one
    WaveOrder *waves;
    GroupOrder *groups;
    VEC(Event) events;
    Released *released; // by wave id, under `released_mask`
    uint32_t released_mask;
    uint32_t visit;
    struct {
        uint32_t known, wave, clock;
    } last_found;
} Races;

typedef enum Clash {
    CLASH_NONE,
    CLASH_LOCKSTEP,    // lanes of one wave, in different instructions
    CLASH_SAME_STORE,  // lanes of one store write different values
    CLASH_LOST_UPDATE, // lanes of one wave all read a value, and then all write it
    CLASH_WAVES,
    CLASH_GROUPS,
} Clash;

// The worst that one access ran into.
typedef struct Race {
    Clash clash;
    Stamp other;
    uint32_t lane;
    LaneMask lanes, other_lanes;
} Race;

// sites.c
void find_sites(Races *races);
// Granules are as large as the accesses allow. Allocation 0 stands for LDS.
uint32_t granule_shift(const Races *races, uint32_t allocation);

// order.c
void attach_order(Races *races);
bool happens_before(Races *races, Stamp earlier, const Wave *wave, Space space);
bool ordered_by_barrier(const Races *races, Stamp earlier, const Wave *wave, Space space);
// If not, no atomic can order the access before anything so far.
bool may_be_released(const Races *races, Stamp stamp);
// Each takes an Event, and the last two return one.
void acquire(Races *races, const Wave *wave, uint32_t event);
uint32_t release(Races *races, const Wave *wave);
uint32_t join_events(Races *races, uint32_t a, uint32_t b);

// report.c
void report_race(Races *races, const Wave *wave, const Access *access, const Race *race);

static inline uint32_t stamp_clock(const Races *races, Stamp stamp)
{
    return (uint32_t)(stamp >> races->clock_shift);
}

static inline uint32_t stamp_wave(const Races *races, Stamp stamp)
{
    return (uint32_t)((stamp & races->identity) >> races->wave_shift);
}

static inline const Site *stamp_site(const Races *races, Stamp stamp)
{
    return &races->sites.items[((stamp & first_lanes(races->wave_shift)) >> STAMP_SITE_SHIFT) - 1];
}

// Its wave's index in the group of `wave`, or NO_INDEX if it is of another group.
static inline uint32_t index_in_group(const Races *races, Stamp stamp, const Wave *wave)
{
    uint32_t index = stamp_wave(races, stamp) - (uint32_t)(wave->id - wave->index);
    return index < wave->group->wave_count ? index : NO_INDEX;
}
