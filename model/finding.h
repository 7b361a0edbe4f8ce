// What a run finds in a shader, as data: where and when, which lanes, why, and the fix. One bug is
// one Finding, however often it happens; the details are those of the first time.
#pragma once

#include "model/interface.h"
#include "model/lanes.h"
#include "model/source.h"

typedef enum FindingKind {
    FINDING_HANG,
    FINDING_STEP_LIMIT,
    FINDING_OUT_OF_BOUNDS,
    FINDING_BARRIER_DIVERGENCE,
    FINDING_NONUNIFORM_RESOURCE,
    FINDING_DATA_RACE,
    FINDING_UNINITIALIZED,
    FINDING_INACTIVE_LANE_READ,
    FINDING_DIVERGENT_DERIVATIVE,
    FINDING_BANK_CONFLICT,
    FINDING_UNCOALESCED,
    FINDING_UNDEFINED_OPERATION,
    FINDING_MISALIGNED,
    FINDING_NAN,
    FINDING_INFINITY,
    FINDING_DEVICE_LIMIT,
    FINDING_NOT_PORTABLE, // only a sweep finds it
    FINDING_ASSERTION,
    // These say what the run did not put to the test, and are kept in Findings.coverage.
    FINDING_NEVER_RAN,
    FINDING_NEVER_DIVERGED,
    FINDING_LONGEST_LOOP,
    FINDING_KIND_COUNT
} FindingKind;

typedef enum HangCause {
    HANG_NONE,
    HANG_HELPER_LANES,
    HANG_SPIN_LOCK,
    HANG_RESIDENCY,
    HANG_NO_PROGRESS,
} HangCause;

// What one cell of a lane picture shows.
typedef enum LaneMark {
    MARK_ABSENT,         // no work-item or pixel
    MARK_IDLE,           // not active
    MARK_IDLE_HELPER,    // a helper that is not active
    MARK_ACTIVE,         // active, and not at fault
    MARK_ACTIVE_HELPER,  // a helper that is active, and not at fault
    MARK_CULPRIT,        // a lane that the finding is about
    MARK_CULPRIT_HELPER, // a helper that the finding is about
    MARK_OTHER,          // the other party: the lock's holder, the lane that was read
    MARK_COUNT
} LaneMark;

typedef struct LaneRow {
    const char *label;
    uint8_t marks[MAX_LANES]; // LaneMark
} LaneRow;

// A line of the table under the picture; a NULL cell is blank.
typedef struct ValueRow {
    const char *label;
    const char *cells[MAX_LANES];
} ValueRow;

typedef struct LanePicture {
    VEC(LaneRow) rows;
    const char *legend[MARK_COUNT]; // what each mark means here
    LaneMask columns;               // the lanes that the table is about
    VEC(ValueRow) values;
} LanePicture;

// A few words to show beside a line of source.
typedef struct Label {
    Location location;
    const char *text;
} Label;

// An edit that has been tried, and works.
typedef struct Fix {
    uint32_t file;
    const char *diff; // the hunks of a unified diff; NULL if there is no such edit
    const char *text; // the whole file, edited
} Fix;

typedef struct Finding {
    FindingKind kind;
    HangCause cause;
    Severity severity;
    const SourceMap *source; // of the Program, which must outlive the finding
    uint32_t wave_size;
    uint32_t dispatch; // the dispatch it came from, counted by findings_append
    uint32_t pc;       // the instruction
    Location location;
    uint64_t step;   // the machine's step just before that instruction; 0 under --fast
    uint64_t wave;   // NO_WAVE if it is about none
    LaneMask lanes;  // of that wave
    uint64_t count;  // how many times a wave did it
    bool estimated;  // that count, from a sample
    uint32_t degree; // of a bank conflict or an uncoalesced access
    bool is_wild;    // an access that is near no allocation, so that a GPU would fault

    const char *message;            // one line
    const char *who;                // "wave 3, work-group (1, 0)", or NULL
    uint32_t first_line, last_line; // more of location's file to show, such as a whole loop; or 0
    VEC(Label) labels;
    LanePicture picture;
    VEC(const char *) reasons; // a paragraph each
    const char *hint;          // what to do, in words; or NULL
    const char *example;       // the line that `fix` brings in, or NULL
    Location comparison;       // of a lane's own entry with the wave's least or greatest; or line 0
    Fix fix;
} Finding;

#define NO_WAVE UINT64_MAX

typedef VEC(Finding *) FindingList;

// Start one with `Findings findings = {.arena = arena}`.
typedef struct Findings {
    Arena *arena;
    FindingList list; // in the order found
    FindingList coverage;
    Language language; // whose words their copies are to have
} Findings;

// The user's say: bit n stands for FindingKind n.
typedef struct FindingPolicy {
    uint32_t allowed;      // silenced (--allow KIND)
    uint32_t denied;       // made an error (--deny KIND)
    bool ignores_comments; // that allow a kind: a student must not silence a grader
} FindingPolicy;

const char *finding_kind_name(FindingKind kind);
// NULL for HANG_NONE.
const char *hang_cause_name(HangCause cause);
// An unknown name is an error at `place`, with a suggestion.
bool finding_kind_parse(const char *name, FindingKind *kind, Place place, Diagnostics *diagnostics);

// Copies everything but the source map into `to`'s arena, so that findings can outlive their
// machine. With a `dispatch` of NO_INDEX, each keeps its own.
void findings_append(Findings *to, const Findings *from, uint32_t dispatch);
uint32_t findings_count(const Findings *findings, Severity severity);
// The first of that kind in either list, or NULL.
const Finding *findings_find(const Findings *findings, FindingKind kind);
Place finding_place(const Finding *finding);

// For copying: each array and string that a finding owns, with sentences apart from quoted code.
// An array comes before the strings in it, and is replaced by the result.
typedef void *ArrayVisitor(void *context, void *items, uint32_t *count, size_t size);
typedef void StringVisitor(void *context, const char **string);
void finding_visit(Finding *finding, void *context, ArrayVisitor *visit_array,
                   StringVisitor *visit_words, StringVisitor *visit_code);
