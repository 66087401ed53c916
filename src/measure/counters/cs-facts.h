#pragma once

#include "model/cs-unit.h"

G_BEGIN_DECLS

typedef enum
{
  CS_SECTION_CPU,
  CS_SECTION_CACHES,
  CS_SECTION_TLBS,
  CS_SECTION_COMPONENTS,
  CS_SECTION_MEMORY,
  CS_SECTION_EXECUTABLE,
  CS_SECTION_LIBRARIES,
  CS_N_SECTIONS,
} CsSection;

/* The sections' names in machine formats, NULL-terminated. */
const char *const *cs_sections_get_names (void);
const char *cs_section_get_title (CsSection section);

typedef struct
{
  const char *property; /* static and untranslated */
  char *text;           /* NULL for a number */
  double number;        /* NaN if unknown */
  CsUnit unit;
} CsFact;

/* A fact for people: translated, and in readable units. */
char *cs_fact_dup_text (const CsFact *self);

/* One thing that has facts: a cache, a component or a library. */
typedef struct
{
  char *name; /* empty if it is the only item of its section */
  GArray *facts;
} CsItem;

/* An empty array that owns its CsItem. */
GPtrArray *cs_items_new (void);
CsItem *cs_items_add (GPtrArray *items, const char *name);

/* An empty @text is unknown. It need not be UTF-8. */
void cs_item_add_text (CsItem *self, const char *property, const char *text);
void cs_item_add_flag (CsItem *self, const char *property, gboolean is_true);
void cs_item_add_number (CsItem *self, const char *property, double number, CsUnit unit);

/* Adds a number from PAPI, which gives zero or less for what it does not know. */
void cs_item_add_positive (CsItem *self, const char *property, double number, CsUnit unit);

G_END_DECLS
