// The expressions that glslang gets wrong or cannot read, each with a spelling that it gets right.
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "frontend/compilers/hlsl/rewrite.h"

static bool is_one_of(const Token *token, const char *characters)
{
    return token->length == 1 && strchr(characters, *token->start);
}

// Whether these two characters form one operator.
static bool is_pair(const Token *token, const char *first, char second)
{
    return is_one_of(token, first) && token->start[1] == second;
}

// The start of a path such as `a.b[i].c` that ends before `end`; NULL if there is none, or if
// evaluating it twice could have an effect.
static const Token *path_start(const Rewriter *rewriter, const Token *end)
{
    int depth = 0;
    for (const Token *token = end - 1; token > rewriter->outline->tokens.items; token--) {
        if (is_pair(token, "+", '+') || is_pair(token, "-", '-') || token_is(token, "=") ||
            (token_is(token + 1, "(") && token_is_name(token) &&
             outline_function(rewriter->outline, token_text(rewriter->arena, token))))
            return NULL;
        depth += token_is(token, "]") - token_is(token, "[");
        if (depth || is_one_of(token, "[."))
            continue;
        if (!token_is_name(token) ||
            is_pair(token - 2 + (token - 1 == rewriter->outline->tokens.items), ":", ':'))
            return NULL;
        if (!token_is(token - 1, "."))
            return token;
    }
    return NULL;
}

static const Token *operand_end(const Token *token)
{
    for (int conditionals = 0; token->length && !is_one_of(token, ",;)]}");
         token = skip_brackets(token)) {
        conditionals += token_is(token, "?") - token_is(token, ":");
        if (is_pair(token, ":", ':'))
            conditionals += 2;
        if (conditionals < 0)
            break;
    }
    return token;
}

static void close_before(Rewriter *rewriter, const Token *end, const char *brackets)
{
    respell(rewriter, end, "%s%s", brackets, spelling(rewriter, end));
}

// In `i *= 0.5`, glslang converts the right side to the left side's type before it multiplies.
static void expand_compound_assignment(Rewriter *rewriter, const Token *sign)
{
    const Token *target = path_start(rewriter, sign), *end = operand_end(sign + 2);
    if (!target || !end->length || !(number_kinds(rewriter, target, sign) & NUMBER_INTEGER))
        return;
    if (!is_one_of(sign, "/%") && !(number_kinds(rewriter, sign + 2, end) & NUMBER_FLOAT))
        return;
    respell(rewriter, sign, "= %s %c", join_spellings(rewriter, target, sign), *sign->start);
    respell(rewriter, sign + 1, " (");
    close_before(rewriter, end, ")");
}

// glslang folds a constant `a % b` of floats to `a`.
static void hide_constant_remainder(Rewriter *rewriter, const Token *sign)
{
    const Token *right = sign + 1 + is_one_of(sign + 1, "-(");
    const Token *left =
        sign - 1 - (token_is(sign - 1, ")") && sign - 1 > rewriter->outline->tokens.items);
    if ((number_kinds(rewriter, left, left + 1) | number_kinds(rewriter, right, right + 1)) &
        NUMBER_FLOAT)
        respell(rewriter, sign, "* wavestep_one() %%");
}

// glslang wraps 4294967295 round to the int -1.
static void mark_large_literal(Rewriter *rewriter, const Token *literal)
{
    char *end;
    unsigned long long value = strtoull(literal->start, &end, 0);
    bool is_least_int = value == 1ULL << 31 && token_is(literal - 1, "-");
    if (end == literal->start + literal->length && value > INT32_MAX && !is_least_int)
        respell(rewriter, literal, "%.*su", (int)literal->length, literal->start);
}

// glslang's preprocessor splits `1ull` into `1ul` and `l`.
static void join_wide_literal(Rewriter *rewriter, const Token *literal)
{
    respell(rewriter, literal, "wavestep_uint64(%lluu)", strtoull(literal->start, NULL, 0));
    respell(rewriter, literal + 1, " ");
}

// glslang reads `0.xxx` as the float `0.` and then a name.
static void respell_literal(Rewriter *rewriter, const Token *literal)
{
    int digits = (int)strspn(literal->start, "0123456789");
    const char *rest = literal->start + digits + 1;
    if (digits && rest[-1] == '.' && strspn(rest + (*rest == ' '), "xr"))
        respell(rewriter, literal, "(%.*s)%.*s", digits, literal->start,
                (int)literal->length - digits, literal->start + digits);
    else
        mark_large_literal(rewriter, literal);
}

// The length of each part of `_m01_m10` or `_12_21`; 0 for any other name.
static uint32_t matrix_swizzle_part(const Token *name)
{
    uint32_t part = token_starts_with(name, "_m") ? 4 : 3;
    bool fits = strspn(name->start, "_m01234") >= name->length && name->length % part == 0;
    return fits && *name->start == '_' && name->length > part ? part : 0;
}

// glslang can assign to a matrix swizzle, but not read one.
static void expand_matrix_swizzle(Rewriter *rewriter, const Token *dot)
{
    uint32_t part = matrix_swizzle_part(dot + 1);
    const Token *matrix = part ? path_start(rewriter, dot) : NULL;
    bool assigned =
        (token_is(dot + 2, "=") && !is_pair(dot + 2, "=", '=')) || is_pair(dot + 2, "+-*/", '=');
    if (!matrix || assigned)
        return;
    Text parts = {.arena = rewriter->arena};
    text_append(&parts, dot[1].start, part);
    for (uint32_t at = part; at < dot[1].length; at += part)
        text_printf(&parts, ", %s.%.*s", join_spellings(rewriter, matrix, dot), (int)part,
                    dot[1].start + at);
    respell(rewriter, matrix, "float%u(%s", dot[1].length / part, spelling(rewriter, matrix));
    respell(rewriter, dot + 1, "%s)", text_string(&parts));
}

// `buffer.Load<float2>(at)` and `buffer.Store<float2>(at, value)`, for 32-bit scalars and vectors.
static void expand_typed_access(Rewriter *rewriter, const Token *dot)
{
    const Token *buffer = path_start(rewriter, dot), *open = dot + 5;
    if (!buffer || !token_is_name(dot + 3) || !token_is(dot + 4, ">") || !token_is(open, "("))
        return;
    const char *type = spelling(rewriter, dot + 3), *size = type + strcspn(type, "234");
    const char *scalar = arena_copy(rewriter->arena, type, (size_t)(size - type));
    const Token *close = skip_brackets(open) - 1, *comma = operand_end(open + 1);
    if (strlen(size) > 1 ||
        (strcmp(scalar, "float") != 0 && strcmp(scalar, "int") != 0 && strcmp(scalar, "uint") != 0))
        return;
    respell(rewriter, dot + 1, "%s%s", spelling(rewriter, dot + 1), size);
    take_spellings(rewriter, dot + 2, open);
    if (token_is(dot + 1, "Load")) {
        respell(rewriter, buffer, "as%s(%s", scalar, spelling(rewriter, buffer));
        respell(rewriter, close, "%s)", spelling(rewriter, close));
    } else {
        respell(rewriter, comma, "%s asuint((%s)(", spelling(rewriter, comma), type);
        close_before(rewriter, close, "))");
    }
}

// The end of an operand such as `-a.b[i]`, `(int)x` or `f(x)`.
static const Token *unary_end(const Token *token)
{
    while (is_one_of(token, "-+~!") ||
           (token_is(token, "(") && token_is_name(token + 1) && token_is(token + 2, ")") &&
            (token_is_name(token + 3) || token_is(token + 3, "("))))
        token = skip_brackets(token);
    for (token = skip_brackets(token); is_one_of(token, "([.");)
        token = token_is(token, ".") && token[1].length ? token + 2 : skip_brackets(token);
    return token;
}

// glslang converts to uint64_t only implicitly.
static void replace_wide_cast(Rewriter *rewriter, const Token *type)
{
    if (token_is(type + 1, "(")) {
        respell(rewriter, type, "wavestep_uint64");
    } else if (token_is(type - 1, "(") && token_is(type + 1, ")") && !token_is(type + 2, ";")) {
        respell(rewriter, type, "wavestep_uint64(");
        respell(rewriter, type + 1, " ");
        close_before(rewriter, unary_end(type + 2), "))");
    }
}

static bool is_listed(const Rewriter *rewriter, const Token *name, const char *list)
{
    const char *text = spelling(rewriter, name);
    return strstr(list, arena_printf(rewriter->arena, " %s ", text)) &&
           !outline_function(rewriter->outline, text);
}

// When an intrinsic's only argument needs converting, and is a call, a constructor or a unary
// operation, glslang picks the overload by the types of that argument's own arguments. A binary
// operation that changes nothing prevents it.
static void shield_argument(Rewriter *rewriter, const Token *name)
{
    static const char ON_BOOLS[] = " all any WaveActiveAllTrue WaveActiveAnyTrue WaveActiveBallot "
                                   "WaveActiveCountBits WavePrefixCountBits ";
    static const char ON_NUMBERS[] =
        " abs acos asfloat asin asint asuint atan ceil clip cos cosh countbits D3DCOLORtoUBYTE4 "
        "ddx "
        "ddx_coarse ddx_fine ddy ddy_coarse ddy_fine degrees determinant exp exp2 firstbithigh "
        "firstbitlow floor frac fwidth isfinite isinf isnan length log log10 log2 normalize "
        "radians "
        "rcp reversebits round rsqrt saturate sin sinh sqrt tan tanh trunc QuadReadAcrossDiagonal "
        "QuadReadAcrossX QuadReadAcrossY WaveActiveBitAnd WaveActiveBitOr WaveActiveBitXor "
        "WaveActiveMax WaveActiveMin WaveActiveProduct WaveActiveSum WavePrefixProduct "
        "WavePrefixSum WaveReadLaneFirst ";
    bool on_bools = is_listed(rewriter, name, ON_BOOLS);
    if (!on_bools && (rewriter->uses_16_bit_types || !is_listed(rewriter, name, ON_NUMBERS)))
        return;
    const Token *end = operand_end(name + 2), *token = name + 2;
    while (token < end && !is_one_of(token, "([!~+-"))
        token++;
    if (token == end || !token_is(end, ")"))
        return;
    respell(rewriter, name + 1, "%s(", spelling(rewriter, name + 1));
    respell(rewriter, end, "%s%s", spelling(rewriter, end), on_bools ? " && true)" : " * 1)");
}

void respell_expression(Rewriter *rewriter, const Token *token)
{
    if (token == rewriter->outline->tokens.items || !token[1].length)
        return;
    if (is_pair(token, "+-*/%", '='))
        expand_compound_assignment(rewriter, token);
    else if (token_is(token, "%"))
        hide_constant_remainder(rewriter, token);
    else if (token_is(token, "uint64_t"))
        replace_wide_cast(rewriter, token);
    else if (token_is_name(token) && token_is(token + 1, "(") && !token_is(token - 1, "."))
        shield_argument(rewriter, token);
    else if (token_is_number(token) && is_one_of(token + 1, "lL"))
        join_wide_literal(rewriter, token);
    else if (token_is_number(token))
        respell_literal(rewriter, token);
    else if (token_is(token, ".") &&
             (token_is(token + 1, "Load") || token_is(token + 1, "Store")) &&
             token_is(token + 2, "<"))
        expand_typed_access(rewriter, token);
    else if (token_is(token, "."))
        expand_matrix_swizzle(rewriter, token);
}
