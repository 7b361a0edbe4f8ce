#include "model/occupancy.h"

#include <inttypes.h>

static uint32_t vgpr_granule(const Gpu *gpu, uint32_t wave_size)
{
    return (uint32_t)divide_up(gpu->vgpr_granule, gpu_wave_scale(gpu, wave_size));
}

static uint32_t round_down(uint32_t value, uint32_t multiple)
{
    return value - value % multiple;
}

static uint32_t excess(uint64_t have, uint64_t allowed)
{
    return have > allowed ? (uint32_t)(have - allowed) : 0;
}

static uint32_t waves_of_groups(const Gpu *gpu, const Occupancy *occupancy, uint32_t groups)
{
    return (uint32_t)divide_up((uint64_t)groups * occupancy->waves_per_group, gpu->simds_per_cu);
}

// How many groups fit in a CU whose SIMDs each hold `waves`.
static uint32_t groups_of_waves(const Gpu *gpu, const Occupancy *occupancy, uint32_t waves)
{
    return waves * gpu->simds_per_cu / occupancy->waves_per_group;
}

static uint32_t group_slots(const Gpu *gpu, const Occupancy *occupancy)
{
    return occupancy->waves_per_group > 1 ? gpu->groups_per_cu : gpu->single_wave_groups_per_cu;
}

static void limit(Occupancy *occupancy, Limiter limiter, uint32_t groups)
{
    if (groups < occupancy->groups_per_cu) {
        occupancy->groups_per_cu = groups;
        occupancy->limiter = limiter;
    }
}

static void apply_limits(const Gpu *gpu, Occupancy *o)
{
    o->limiter = LIMITED_BY_GROUP_SIZE;
    o->groups_per_cu = groups_of_waves(gpu, o, gpu->waves_per_simd);
    limit(o, LIMITED_BY_GROUP_SLOTS, group_slots(gpu, o));
    limit(o, LIMITED_BY_VGPRS, groups_of_waves(gpu, o, o->vgprs_per_simd / o->vgprs));
    if (gpu->sgprs_per_simd)
        limit(o, LIMITED_BY_SGPRS, groups_of_waves(gpu, o, gpu->sgprs_per_simd / o->sgprs));
    if (o->lds_bytes)
        limit(o, LIMITED_BY_LDS, gpu->lds_per_cu / o->lds_bytes);
    o->resident_groups = o->groups_per_cu * gpu->cus;
    o->waves_per_simd = waves_of_groups(gpu, o, o->groups_per_cu);
    if (o->waves_per_simd == gpu->waves_per_simd)
        o->limiter = LIMITED_BY_WAVE_SLOTS;
}

static Occupancy fit(const Gpu *gpu, Demand demand)
{
    Occupancy occupancy = {
        .demand = demand,
        .waves_per_group = divide_up(MAX(demand.group_size, 1), demand.wave_size),
        .vgprs = round_up(MAX(demand.vgprs + demand.early_load_vgprs, 1),
                          vgpr_granule(gpu, demand.wave_size)),
        .sgprs = round_up(MAX(demand.sgprs + gpu->sgprs_reserved, 1), gpu->sgpr_granule),
        .lds_bytes =
            demand.lds_bytes ? round_up(demand.lds_bytes + gpu->lds_reserved, gpu->lds_granule) : 0,
        .vgprs_per_simd = gpu_vgpr_file(gpu, demand.wave_size),
    };
    apply_limits(gpu, &occupancy);
    return occupancy;
}

static bool check_demand(const Gpu *gpu, Demand demand, Diagnostics *diagnostics)
{
    if (demand.group_size > gpu->max_group_size) {
        fail(diagnostics, NOWHERE, "a work-group of %u work-items is too large: %s allows %u",
             demand.group_size, gpu->name, gpu->max_group_size);
        return add_hint(diagnostics, "use more groups of a smaller size");
    }
    uint32_t most_lds = MIN(gpu->lds_per_group, excess(gpu->lds_per_cu, gpu->lds_reserved));
    if (demand.lds_bytes > most_lds) {
        fail(diagnostics, NOWHERE, "a work-group needs %" PRIu64 " bytes of LDS, but %s allows %u",
             demand.lds_bytes, gpu->name, most_lds);
        return add_hint(diagnostics, "make the groupshared, shared or local arrays smaller");
    }
    return true;
}

static bool explain_misfit(const Gpu *gpu, const Occupancy *o, Diagnostics *diagnostics)
{
    fail(diagnostics, NOWHERE,
         "a work-group of %u waves with %u VGPRs each does not fit in one %s of %s: too few %s",
         o->waves_per_group, o->demand.vgprs, gpu->cu_name, gpu->name,
         limiter_name(o->limiter == LIMITED_BY_GROUP_SIZE ? LIMITED_BY_WAVE_SLOTS : o->limiter));
    if (o->limiter != LIMITED_BY_VGPRS)
        return add_hint(diagnostics, "use smaller groups, or wider waves");
    return add_hint(diagnostics, "use smaller groups, or at most %u VGPRs",
                    gpu_vgpr_budget(gpu, o->demand.wave_size, o->demand.group_size));
}

bool occupancy_of(const Gpu *gpu, Demand demand, Occupancy *occupancy, Diagnostics *diagnostics)
{
    if (!check_demand(gpu, demand, diagnostics))
        return false;
    *occupancy = fit(gpu, demand);
    // Waves narrower than the profile's are for teaching, and must not make a legal group too
    // large.
    if (!occupancy->groups_per_cu && demand.wave_size < gpu->wave_size) {
        occupancy->groups_per_cu = 1;
        occupancy->resident_groups = gpu->cus;
        occupancy->waves_per_simd = waves_of_groups(gpu, occupancy, 1);
    }
    return occupancy->groups_per_cu || explain_misfit(gpu, occupancy, diagnostics);
}

OccupancyStep occupancy_next_step(const Gpu *gpu, const Occupancy *occupancy)
{
    uint32_t groups = groups_of_waves(gpu, occupancy, occupancy->waves_per_simd) + 1;
    uint32_t waves = waves_of_groups(gpu, occupancy, groups);
    if (waves > gpu->waves_per_simd || groups > group_slots(gpu, occupancy) ||
        occupancy->demand.early_load_vgprs)
        return (OccupancyStep){0};
    Demand demand = occupancy->demand;
    uint32_t granule = vgpr_granule(gpu, demand.wave_size);
    uint32_t vgprs = round_down(occupancy->vgprs_per_simd / waves, granule);
    uint32_t sgprs = round_down(gpu->sgprs_per_simd / waves, gpu->sgpr_granule);
    uint32_t lds = round_down(gpu->lds_per_cu / groups, gpu->lds_granule);
    if (!vgprs || (gpu->sgprs_per_simd && sgprs <= gpu->sgprs_reserved))
        return (OccupancyStep){0};
    OccupancyStep step = {
        .vgprs = excess(demand.vgprs, vgprs),
        .sgprs = gpu->sgprs_per_simd ? excess(demand.sgprs + gpu->sgprs_reserved, sgprs) : 0,
        .lds_bytes = excess(demand.lds_bytes, excess(lds, gpu->lds_reserved)),
    };
    // A whole granule goes at once, which may make room for several waves.
    demand.vgprs -= step.vgprs;
    demand.sgprs -= step.sgprs;
    demand.lds_bytes -= step.lds_bytes;
    step.waves_per_simd = fit(gpu, demand).waves_per_simd;
    return step;
}

uint32_t gpu_vgpr_budget(const Gpu *gpu, uint32_t wave_size, uint32_t group_size)
{
    uint64_t waves = divide_up(MAX(group_size, 1), MAX(wave_size, gpu->wave_size));
    uint32_t share = gpu_vgpr_file(gpu, wave_size) / (uint32_t)divide_up(waves, gpu->simds_per_cu);
    return MIN(gpu->vgprs_per_wave, round_down(share, vgpr_granule(gpu, wave_size)));
}

const char *limiter_name(Limiter limiter)
{
    static const char *const names[] = {
        [LIMITED_BY_WAVE_SLOTS] = "wave slots",
        [LIMITED_BY_VGPRS] = "VGPRs",
        [LIMITED_BY_SGPRS] = "SGPRs",
        [LIMITED_BY_LDS] = "LDS",
        [LIMITED_BY_GROUP_SLOTS] = "work-group slots",
        [LIMITED_BY_GROUP_SIZE] = "group size",
    };
    return names[limiter];
}
