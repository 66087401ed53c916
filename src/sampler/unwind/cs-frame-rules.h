#pragma once

#include "sampler/unwind/cs-cpu.h"

/* DWARF's call frame information, as .eh_frame holds it. The C library's and libgcc's own readers
 * take the loader's lock on most systems, and so cannot serve in a signal handler. */

typedef enum
{
  CS_RULE_SAME,
  CS_RULE_UNDEFINED,
  CS_RULE_AT_OFFSET, /* from the canonical frame address */
  CS_RULE_IS_OFFSET,
  CS_RULE_IN_REGISTER,
  CS_RULE_AT_EXPRESSION, /* the operand is the expression's offset from the description's start */
  CS_RULE_IS_EXPRESSION,
} CsRuleKind;

typedef struct
{
  uint8_t kind;
  uint8_t column;
  int32_t operand;
} CsRule;

/* How to find the caller's registers from one address. */
typedef struct
{
  uintptr_t function;
  uintptr_t function_end;
  const uint8_t *description;
  CsRule frame; /* an expression, or an offset from the register in its column */
  bool is_signal_frame;
  uint8_t return_column;
  uint8_t n_rules;
  CsRule rules[CS_N_REGISTERS]; /* of the registers that have changed */
} CsFrameRules;

/* Finds the rules for @address. @index is a module's .eh_frame_hdr. Returns false if that does not
 * cover the address. */
bool cs_frame_rules_find (CsFrameRules *self, const uint8_t *index, uintptr_t address);

/* The rule for the return address, or NULL if that is still in its register. */
const CsRule *cs_frame_rules_get_return (const CsFrameRules *self);
