#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Where control goes after an instruction. */
typedef enum
{
  CS_FLOW_NEXT,
  CS_FLOW_CALL,
  CS_FLOW_BRANCH, /* to the target or to the next instruction */
  CS_FLOW_JUMP,
  CS_FLOW_INDIRECT_JUMP,
  CS_FLOW_RETURN,
  CS_FLOW_TRAP,
} CsFlow;

typedef struct
{
  guint64 address;
  guint64 target; /* 0 if the instruction does not say */
  guint32 size;
  CsFlow flow;
} CsInstruction;

/* General registers are numbered from 0, as the processor does. */
enum
{
  CS_REGISTER_NONE = 32,   /* reads as 0 */
  CS_REGISTER_DESTINATION, /* set by an indirect jump */
  CS_REGISTER_MEMORY,      /* stands for the @cell of an effect */
  CS_N_REGISTERS,
};

typedef enum
{
  CS_EFFECT_NONE,
  CS_EFFECT_PADDING,
  CS_EFFECT_OVERWRITE,  /* result = something else */
  CS_EFFECT_DIVIDE,     /* result = a quotient of integers */
  CS_EFFECT_ADD,        /* result = first + (second << shift) + number */
  CS_EFFECT_LOAD,       /* result = the @size bytes at that sum */
  CS_EFFECT_MASK,       /* result = first & number */
  CS_EFFECT_COMPARE,    /* first with number, or with anything if that is 0; overwrites result */
  CS_EFFECT_TEST_ABOVE, /* a branch on whether first was above the number, unsigned */
  CS_EFFECT_TEST_BELOW, /* or below it */
} CsEffectKind;

/* The address first + (second << shift) + number. */
typedef struct
{
  guint first;
  guint second;
  guint64 number;
  guint shift;
} CsStorage;

/* What an instruction computes, as far as is needed to follow a switch. */
typedef struct
{
  CsEffectKind kind;
  guint result;
  guint first;
  guint second;
  guint64 number;
  guint shift;
  guint size;
  gboolean is_signed;     /* of a sum: @second is narrow, and its sign is extended */
  gboolean jumps_if_less; /* of a test: the lower values take the branch */
  gboolean sets_flags;
  CsStorage cell;
} CsEffect;

G_END_DECLS
