/* Parses C's expressions by recursive descent, with "$" for hexadecimal and "%" for a register. */
#include "debug/source/expressions/evaluator.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { MOST_NESTED = 48 };

static const struct {
    const char *text;
    arithmetic_operator operation;
    int precedence;
} operators[] = {
    {"||", OPERATOR_EITHER, 1},     {"&&", OPERATOR_BOTH, 2},        {"==", OPERATOR_EQUAL, 6},
    {"!=", OPERATOR_UNEQUAL, 6},    {"<=", OPERATOR_AT_MOST, 7},     {">=", OPERATOR_AT_LEAST, 7},
    {"<<", OPERATOR_SHIFT_LEFT, 8}, {">>", OPERATOR_SHIFT_RIGHT, 8}, {"|", OPERATOR_OR, 3},
    {"^", OPERATOR_XOR, 4},         {"&", OPERATOR_AND, 5},          {"<", OPERATOR_LESS, 7},
    {">", OPERATOR_GREATER, 7},     {"+", OPERATOR_ADD, 9},          {"-", OPERATOR_SUBTRACT, 9},
    {"*", OPERATOR_MULTIPLY, 10},   {"/", OPERATOR_DIVIDE, 10},      {"%", OPERATOR_REMAINDER, 10},
};

typedef struct {
    evaluator *scope; /* which knows the names, and holds any failure */
    const char *next;
    int depth;
    term *room;
} parser;

static const term *parse_expression(parser *self);
static const term *parse_unary(parser *self);

/* What stands for every term after a failure. */
static const term nothing = {.kind = TERM_INTEGER};

static const term *add(parser *self, term made) {
    if (self->scope->has_failed)
        return &nothing;
    *self->room = made;
    return self->room++;
}

static const term *refuse(parser *self, const char *complaint) {
    evaluator_fail(self->scope, "%s", complaint);
    return &nothing;
}

/* ---- Words ---- */

/* A failure ends the text, so that few callers need check for one. */
static void skip_space(parser *self) {
    if (self->scope->has_failed)
        self->next = "";
    while (isspace((unsigned char)*self->next))
        self->next++;
}

static inline bool is_next(parser *self, const char *text) {
    skip_space(self);
    return *self->next == *text && strncmp(self->next, text, strlen(text)) == 0;
}

static inline bool take(parser *self, const char *text) {
    bool is_there = is_next(self, text);
    self->next += is_there ? strlen(text) : 0;
    return is_there;
}

static const term *miss(parser *self, const char *wanted) {
    if (*self->next)
        evaluator_fail(self->scope, "expected %s before \"%.32s\"", wanted, self->next);
    else
        evaluator_fail(self->scope, "expected %s at the end of the expression", wanted);
    return &nothing;
}

static void require(parser *self, const char *text) {
    if (!take(self, text))
        miss(self, text);
}

static bool is_in_name(char character) {
    return isalnum((unsigned char)character) || character == '_' || character == '@' ||
           character & 0x80;
}

static bool take_name(parser *self, char name[EVALUATOR_NAME_SIZE]) {
    skip_space(self);
    const char *start = self->next;
    while (!isdigit((unsigned char)*start) && is_in_name(*self->next))
        self->next += strncmp(self->next + 1, "::", 2) == 0 ? 3 : 1;
    evaluator_copy_name(name, start, (size_t)(self->next - start));
    return *name;
}

/* Takes the name of a type in its brackets, or else takes nothing and returns NULL. */
static const term *take_type(parser *self) {
    const char *start = self->next;
    if (!take(self, "("))
        return NULL;
    char word[EVALUATOR_NAME_SIZE], name[EXPRESSION_MAX_LENGTH + 1] = "";
    for (size_t length = 0; take_name(self, word); length = strlen(name))
        if (strcmp(word, "const") != 0 && strcmp(word, "volatile") != 0)
            snprintf(name + length, sizeof name - length, "%s%s", length ? " " : "", word);
    term found = {.kind = TERM_TYPE};
    if (*name && !evaluator_find_variable(self->scope, name))
        found.type = evaluator_find_type(self->scope, name);
    if (!found.type && strchr(name, ' '))
        evaluator_fail(self->scope, "the program has no type \"%.64s\"", name);
    if (!found.type) {
        self->next = start;
        return NULL;
    }
    while (take(self, "*"))
        found.stars++;
    require(self, ")");
    return add(self, found);
}

/* ---- Operands ---- */

static const term *add_integer(parser *self, int64_t number) {
    return add(self, (term){TERM_INTEGER, .integer = number});
}

static const term *parse_number(parser *self) {
    int base = take(self, "$") ? 16 : take(self, "0b") ? 2 : 0;
    char *end;
    term number = {TERM_INTEGER, .integer = (int64_t)strtoull(self->next, &end, base)};
    if (!isxdigit((unsigned char)*self->next) || end == self->next)
        return miss(self, "a digit");
    if (!base && *end == '.' && isdigit((unsigned char)end[1]))
        number = (term){TERM_REAL, .real = strtod(self->next, &end)};
    self->next = end + strspn(end, "uUlLf");
    return add(self, number);
}

static const term *parse_character(parser *self) {
    static const char escapes[] = "n\nt\tr\r0";
    bool is_escaped = *self->next == '\\';
    char character = self->next[is_escaped];
    if (!character || self->next[is_escaped + 1] != '\'')
        return miss(self, "one character and a quote");
    self->next += is_escaped + 2;
    const char *escape =
        is_escaped && isalnum((unsigned char)character) ? strchr(escapes, character) : NULL;
    return add_integer(self, escape ? escape[1] : character);
}

static const term *parse_primary(parser *self) {
    char name[EVALUATOR_NAME_SIZE];
    if (take(self, "(")) {
        const term *inner = parse_expression(self);
        require(self, ")");
        return inner;
    }
    if (take(self, "'"))
        return parse_character(self);
    if (is_next(self, "$") || isdigit((unsigned char)*self->next))
        return parse_number(self);
    bool is_register = take(self, "%");
    if (!take_name(self, name))
        return miss(self, "a name or a number");
    term found = nothing;
    if (is_register && !evaluator_find_register(self->scope, name, &found))
        evaluator_fail(self->scope, "the machine has no register \"%s\"", name);
    if (is_register)
        return add(self, found);
    if (strcmp(name, "NULL") == 0 || strcmp(name, "false") == 0 || strcmp(name, "true") == 0)
        return add_integer(self, name[0] == 't');
    return add(self, evaluator_look_up(self->scope, name));
}

static const term *parse_member(parser *self, const term *whole) {
    char name[EVALUATOR_NAME_SIZE];
    skip_space(self);
    const char *start = self->next;
    if (!take_name(self, name))
        return miss(self, "a member's name");
    return add(self, (term){TERM_MEMBER, .length = (uint32_t)(self->next - start), .member = start,
                            .operands = {whole}});
}

static const term *parse_postfix(parser *self) {
    for (const term *whole = parse_primary(self);;) {
        if (take(self, "[")) {
            whole = add(self, (term){TERM_INDEX, .operands = {whole, parse_expression(self)}});
            require(self, "]");
        } else if (take(self, ".") || take(self, "->")) {
            whole = parse_member(self, whole);
        } else {
            return is_next(self, "(") ? refuse(self, "an expression cannot call a function")
                                      : whole;
        }
    }
}

static const term *parse_sizeof(parser *self) {
    const term *type = take_type(self);
    return add(self, (term){TERM_SIZEOF, .operands = {type ? type : parse_unary(self)}});
}

static const term *apply_to(parser *self, arithmetic_operator operation, const term *first) {
    return add(self,
               (term){TERM_INFIX, .operation = operation, .operands = {first, parse_unary(self)}});
}

static const term *parse_prefixed(parser *self) {
    static const term zero = {TERM_INTEGER, .integer = 0}, all_ones = {TERM_INTEGER, .integer = -1};
    if (take(self, "-"))
        return apply_to(self, OPERATOR_SUBTRACT, &zero);
    if (take(self, "+"))
        return apply_to(self, OPERATOR_ADD, &zero);
    if (take(self, "~"))
        return apply_to(self, OPERATOR_XOR, &all_ones);
    if (take(self, "!"))
        return apply_to(self, OPERATOR_EQUAL, &zero);
    if (take(self, "*"))
        return add(self, (term){TERM_FOLLOW, .operands = {parse_unary(self)}});
    if (take(self, "&"))
        return add(self, (term){TERM_ADDRESS_OF, .operands = {parse_unary(self)}});
    if (is_next(self, "sizeof") && !is_in_name(self->next[strlen("sizeof")]) &&
        take(self, "sizeof"))
        return parse_sizeof(self);
    const term *type = take_type(self);
    return type ? add(self, (term){TERM_CAST, .operands = {type, parse_unary(self)}})
                : parse_postfix(self);
}

static const term *nest(parser *self, const term *(*parse)(parser *self)) {
    if (self->depth == MOST_NESTED)
        return refuse(self, "the expression is nested too deeply");
    self->depth++;
    const term *inner = parse(self);
    self->depth--;
    return inner;
}

static const term *parse_unary(parser *self) {
    return nest(self, parse_prefixed);
}

/* ---- Operators ---- */

static const term *parse_binary(parser *self, int lowest) {
    const size_t count = sizeof operators / sizeof *operators;
    for (const term *left = parse_unary(self);;) {
        size_t i = 0;
        skip_space(self);
        while (i < count &&
               (*self->next != *operators[i].text || !is_next(self, operators[i].text)))
            i++;
        if (i == count || operators[i].precedence < lowest)
            return left;
        take(self, operators[i].text);
        const term *right = parse_binary(self, operators[i].precedence + 1);
        left = add(self, (term){TERM_INFIX, .operation = operators[i].operation,
                                .operands = {left, right}});
    }
}

static const term *parse_choice(parser *self) {
    const term *condition = parse_binary(self, 1);
    if (!take(self, "?"))
        return condition;
    const term *first = parse_expression(self);
    require(self, ":");
    return add(self, (term){TERM_CHOICE, .operands = {condition, first, parse_expression(self)}});
}

static const term *parse_expression(parser *self) {
    return nest(self, parse_choice);
}

const term *evaluator_parse(evaluator *self, const char *text, term *room) {
    parser reader = {self, text, 0, room};
    if (strlen(text) > EXPRESSION_MAX_LENGTH)
        evaluator_fail(self, "an expression has at most %d characters", EXPRESSION_MAX_LENGTH);
    const term *whole = parse_expression(&reader);
    if (is_next(&reader, "="))
        return refuse(&reader, "an expression cannot assign; to compare, write ==");
    return *reader.next ? miss(&reader, "an operator") : whole;
}
