// The expressions that glslang gets wrong or cannot read, each with a spelling that it gets right.
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "frontend/compilers/hlsl/byte_buffers.h"

static uint32_t kinds_between(const Rewriter *rewriter, const Token *first, const Token *end)
{
    return number_kinds(&rewriter->declarations, first, end);
}

// Only a right side of a wider type than the target's makes glslang go wrong (tags.h).
static bool may_narrow(const Rewriter *rewriter, const Token *sign, const Token *end)
{
    const Token *target = path_start(rewriter->outline, sign);
    uint32_t left = target ? path_shape(&rewriter->declarations, target, sign)->kinds : 0;
    if (rewriter->uses_16_bit_types && (left | kinds_between(rewriter, sign, end)) & NUMBER_NARROW)
        return false; // glslang converts these to nothing, not even for the tag
    if (!(left & NUMBER_FLOAT))
        return true;
    return !(left & NUMBER_WIDE) && kinds_between(rewriter, sign, end) & NUMBER_WIDE;
}

static void tag_compound_assignment(Rewriter *rewriter, const Token *sign)
{
    const Token *end = operand_end(sign + 2);
    if (!end->length || !may_narrow(rewriter, sign, end))
        return;
    respell(rewriter, sign + 1, "= (");
    close_before(rewriter, end, ") * wavestep_operand()");
}

// The kinds of the name, literal, call or bracket that ends before an operator.
static uint32_t kinds_before(const Rewriter *rewriter, const Token *sign)
{
    const Token *first = opening_bracket(rewriter->outline, sign - 1);
    first -= first > rewriter->outline->tokens.items && is_character(first, "([") &&
             token_is_name(first - 1);
    return kinds_between(rewriter, first, sign);
}

// Of constants, glslang folds `a % b` on floats to `a`, and `a * b` on matrices to their product.
static void prevent_folding(Rewriter *rewriter, const Token *sign)
{
    uint32_t left = kinds_before(rewriter, sign),
             right = kinds_between(rewriter, sign + 1, unary_end(sign + 1));
    if (rewriter->uses_16_bit_types && (left | right) & NUMBER_NARROW)
        return;
    if (token_is(sign, "%") ? (left | right) & NUMBER_FLOAT : left & right & NUMBER_MATRIX)
        respell(rewriter, sign, "* wavestep_unfolded() %c", *sign->start);
}

// glslang fills a matrix of floats with an integer's bits.
static void convert_before_cast(Rewriter *rewriter, const Token *open)
{
    const Shape *type = type_shape(&rewriter->declarations, open + 1);
    if (!type || type->class != SHAPE_NUMBERS ||
        (type->kinds & (NUMBER_MATRIX | NUMBER_FLOAT)) != (NUMBER_MATRIX | NUMBER_FLOAT))
        return;
    const Token *close = type_end(open + 1);
    if (!token_is(close, ")") || is_character(close + 1, ";{:"))
        return;
    const Token *end = unary_end(close + 1);
    if (kinds_between(rewriter, close, end) & NUMBER_MATRIX &&
        scalars_between(&rewriter->declarations, close + 1, end) != 1)
        return;
    respell(rewriter, close, ")(");
    close_before(rewriter, end, " * 1.0)");
}

// glslang evaluates a texture's coordinate again, for the mip level in its last component.
static void hold_coordinate(Rewriter *rewriter, const Token *dot)
{
    const Token *texture = path_start(rewriter->outline, dot), *end = operand_end(dot + 3);
    if (!texture || is_respelled(rewriter, texture) ||
        !has_effects(rewriter->outline, dot + 3, end))
        return;
    const DeclaredName *declared = find_declaration(&rewriter->declarations, texture);
    const Token *type = declared ? declared->type : dot;
    if (!token_is_listed(type, " Texture1D Texture1DArray Texture2D Texture2DArray Texture3D "))
        return;
    int size = type->start[strlen("Texture")] - '0' + 1 + (type->length > strlen("Texture2D"));
    const char *held = arena_printf(rewriter->arena, "wavestep_coordinate%td",
                                    dot - rewriter->outline->tokens.items);
    text_printf(&rewriter->prelude, "static int%d %s;\n", size, held);
    const char *call = take_spellings(rewriter, texture, dot + 3);
    respell(rewriter, texture, "(%s = (", held);
    close_before(rewriter, skip_brackets(dot + 2) - 1, ")");
    close_before(rewriter, end, arena_printf(rewriter->arena, "), %s%s", call, held));
}

static void replace_sizeof(Rewriter *rewriter, const Token *keyword)
{
    const Token *end = skip_brackets(keyword + 1);
    const Shape *shape = type_shape(&rewriter->declarations, keyword + 2);
    shape = shape ? shape : path_shape(&rewriter->declarations, keyword + 2, end - 1);
    bool is_wide = shape->kinds & NUMBER_WIDE,
         has_padding = is_wide && shape->class != SHAPE_NUMBERS;
    if (!shape->scalars || has_padding ||
        (shape->kinds & NUMBER_NARROW && rewriter->uses_16_bit_types) || token_is(keyword + 3, "["))
        refuse_construct(rewriter, keyword, "sizeof, except of plain 32-bit types and structs");
    take_spellings(rewriter, keyword, end);
    respell(rewriter, keyword, "%uu", shape->scalars * (is_wide ? 8 : 4));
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
    const Token *matrix = part ? path_start(rewriter->outline, dot) : NULL;
    bool assigned =
        (token_is(dot + 2, "=") && !is_pair(dot + 2, "=", '=')) || is_pair(dot + 2, "+-*/", '=');
    if (!matrix || assigned || has_effects(rewriter->outline, matrix, dot))
        return;
    Text parts = {.arena = rewriter->arena};
    text_append(&parts, dot[1].start, part);
    for (uint32_t at = part; at < dot[1].length; at += part)
        text_printf(&parts, ", %s.%.*s", join_spellings(rewriter, matrix, dot), (int)part,
                    dot[1].start + at);
    respell(rewriter, matrix, "float%u(%s", dot[1].length / part, spelling(rewriter, matrix));
    respell(rewriter, dot + 1, "%s)", text_string(&parts));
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
    while (token < end && !is_character(token, "([!~+-"))
        token++;
    if (token == end || !token_is(end, ")"))
        return;
    respell(rewriter, name + 1, "%s(", spelling(rewriter, name + 1));
    respell(rewriter, end, "%s%s", spelling(rewriter, end), on_bools ? " && true)" : " * 1)");
}

// glslang's own convert 64-bit values to other types. The sum that stands in (tags.h) must not be
// folded, and the tag that prevents it would round a literal such as 0.1 to a float.
static void tag_wide_extreme(Rewriter *rewriter, const Token *name)
{
    bool clamps = token_is(name, "clamp");
    const Token *comma = operand_end(name + 2), *close = skip_brackets(name + 1) - 1;
    if (!token_is(comma, ",") || !(kinds_between(rewriter, name, close) & NUMBER_WIDE) ||
        defines_function(rewriter->outline, token_text(rewriter->arena, name)))
        return;
    bool first_is_wide = kinds_between(rewriter, name, comma) & NUMBER_WIDE;
    respell(rewriter, name, "%s", clamps ? "((((" : "((");
    respell(rewriter, comma, "%s", first_is_wide ? ") * wavestep_unfolded() + ((" : ") + ((");
    const Token *second = operand_end(comma + 1);
    const char *second_tag = first_is_wide ? ")" : ") * wavestep_unfolded()";
    if (clamps)
        respell(rewriter, second, "%s)) * wavestep_greater()) + (", second_tag);
    else
        close_before(rewriter, second, second_tag);
    respell(rewriter, close, "%s) * wavestep_%s())", spelling(rewriter, close),
            token_is(name, "max") ? "greater" : "lesser");
}

// The place would be the function's own copy, where dxc passes the caller's.
static void check_atomic_place(Rewriter *rewriter, const Token *name)
{
    const DeclaredName *place = find_declaration(&rewriter->declarations, name + 2);
    if (place && place->type > rewriter->outline->tokens.items &&
        token_is_listed(place->type - 1, " inout out ") && !token_is(place->type + 1, "<"))
        refuse_construct(rewriter, name, "an atomic operation on an inout parameter");
}

static void respell_call(Rewriter *rewriter, const Token *name)
{
    if (token_is_listed(name, " min max clamp "))
        tag_wide_extreme(rewriter, name);
    else if (token_is(name, "sizeof"))
        replace_sizeof(rewriter, name);
    else if (token_starts_with(name, "Interlocked"))
        check_atomic_place(rewriter, name);
    else
        shield_argument(rewriter, name);
}

void respell_expression(Rewriter *rewriter, const Token *token)
{
    if (token == rewriter->outline->tokens.items || !token[1].length)
        return;
    if (is_pair(token, "+-*/%&^", '='))
        tag_compound_assignment(rewriter, token);
    else if (is_character(token, "%*"))
        prevent_folding(rewriter, token);
    else if (token_is(token, "("))
        convert_before_cast(rewriter, token);
    else if (token_is(token, "uint64_t"))
        replace_wide_cast(rewriter, token);
    else if (token_is_name(token) && token_is(token + 1, "(") && !token_is(token - 1, "."))
        respell_call(rewriter, token);
    else if (token_is_number(token) && is_character(token + 1, "lL"))
        join_wide_literal(rewriter, token);
    else if (token_is_number(token))
        respell_literal(rewriter, token);
    else if (token_is(token, ".") && token_is(token + 1, "Load") && token_is(token + 2, "("))
        hold_coordinate(rewriter, token);
    else if (token_is(token, ".") && !respell_byte_access(rewriter, token))
        expand_matrix_swizzle(rewriter, token);
}
