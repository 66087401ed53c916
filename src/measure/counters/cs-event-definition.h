#pragma once

#include "measure/counters/cs-counter.h"

G_BEGIN_DECLS

#define CS_EVENT_MAX_TERMS 12
#define CS_EVENT_NOT_DERIVED "N0|"

typedef enum
{
  CS_EVENT_DEFINED,
  CS_EVENT_UNKNOWN,
  CS_EVENT_MISQUALIFIED,    /* detail: what libpfm says of its masks */
  CS_EVENT_NO_PRESET,       /* on this processor */
  CS_EVENT_NO_CPU_SUPPORT,  /* detail: why PAPI's component is disabled */
  CS_EVENT_NOT_PER_PROCESS, /* detail: the component or PMU that has the event */
  CS_EVENT_NO_PAPI,
} CsEventState;

/* How an event is made of the kernel's counters. It is plain data. */
typedef struct
{
  CsEventState state;
  char detail[256];
  char name[256];    /* in PAPI's spelling, if it is a preset */
  char postfix[256]; /* see cs-event-formula.h */
  guint n_terms;
  CsCounterCode terms[CS_EVENT_MAX_TERMS];
} CsEventDefinition;

/* Defines the event @name. PAPI must have been started in this process. */
void cs_event_define (const char *name, CsEventDefinition *definition);

/* The same, without starting PAPI in this process. It fails, with CS_ERROR_USAGE, only if @name is
 * wrong. */
gboolean cs_event_look_up (const char *name, CsEventDefinition *definition, GError **error);

/* Fails unless the state is CS_EVENT_DEFINED. The message is only the reason. */
gboolean cs_event_definition_check (const CsEventDefinition *definition, GError **error);

/* Whether it counts nanoseconds. */
gboolean cs_event_definition_is_clock (const CsEventDefinition *definition);

G_END_DECLS
