#pragma once

#include "formats/building/cs-builder.h"
#include "formats/tau/cs-tau-file.h"

G_BEGIN_DECLS

typedef enum
{
  CS_TAU_TIMER,
  CS_TAU_SAMPLE_CALLER, /* a [CONTEXT] or an [UNWIND] frame, which has no cost of its own */
  CS_TAU_SAMPLE,
} CsTauKind;

/* One of the names in a path. */
typedef struct
{
  CsTauKind kind;
  CsContext call;
  CsStringId file; /* where a sample was taken, or where an unwound frame calls the next */
  guint32 line;
} CsTauName;

/* The names in a run, each of which is parsed once. */
typedef struct _CsTauNames CsTauNames;

/* @builder must outlive it. */
CsTauNames *cs_tau_names_new (CsBuilder *builder);
void cs_tau_names_free (CsTauNames *self);

/* The CsTauName of each part of the line's name, outermost first. There is at least one. */
const GPtrArray *cs_tau_names_split (CsTauNames *self, const CsTauLine *line);

G_END_DECLS
