#pragma once

#include <glib-object.h>

#include "model/cs-scope.h"

G_BEGIN_DECLS

/* What a filter hides of each row that it matches. No remaining row's inclusive cost changes. */
typedef enum
{
  CS_HIDE_SELF = 1 << 0,  /* its children and its own cost move to its parent */
  CS_HIDE_BELOW = 1 << 1, /* all the cost below becomes its own */
  CS_HIDE_SUBTREE = CS_HIDE_SELF | CS_HIDE_BELOW,
} CsHiding;

typedef enum
{
  CS_FILTER_NAMES,     /* the rows whose name matches a glob */
  CS_FILTER_MODULES,   /* the frames whose module matches a glob */
  CS_FILTER_FUNCTION,  /* the frames of one function, with their loops and lines */
  CS_FILTER_LIBRARY,   /* likewise the frames of one module */
  CS_FILTER_OWN_CODE,  /* all but the program's own frames and the calls out of them */
  CS_FILTER_RECURSION, /* merges a frame into the enclosing one of its function */
} CsFilterKind;

/* A rule that simplifies the top-down tree. It is immutable. */
#define CS_TYPE_FILTER (cs_filter_get_type ())
G_DECLARE_FINAL_TYPE (CsFilter, cs_filter, CS, FILTER, GObject)

/* These two fail with CS_ERROR_USAGE if @pattern is empty. */
CsFilter *cs_filter_new (CsHiding hiding, const char *pattern, GError **error);
CsFilter *cs_filter_new_for_modules (const char *pattern, GError **error);

/* @frame is the scope of a frame. */
CsFilter *cs_filter_new_for_function (CsHiding hiding, const CsScope *frame);
CsFilter *cs_filter_new_for_library (const char *module);

/* A filter without a pattern: CS_FILTER_OWN_CODE or CS_FILTER_RECURSION. */
CsFilter *cs_filter_new_switch (CsFilterKind kind);

/* A description has the kind as a word, the CsHiding, the pattern, the file and the module. It is
 * stored in the settings, so its layout and words must not change. If a function is identified by
 * its line, the word continues as in "function 12". */
#define CS_FILTER_DESCRIPTION_TYPE "(susss)"

/* Returns a floating reference. */
GVariant *cs_filter_describe (const CsFilter *self);

/* NULL if @description, which may have any type, is not a valid filter. */
CsFilter *cs_filter_new_from_description (GVariant *description);

/* A GEqualFunc. */
gboolean cs_filter_equal (gconstpointer a, gconstpointer b);

/* The first filter of @kind in an array of CsFilter, or NULL. */
CsFilter *cs_filter_find_kind (const GPtrArray *filters, CsFilterKind kind);

CsFilterKind cs_filter_get_kind (const CsFilter *self);
CsHiding cs_filter_get_hiding (const CsFilter *self);

/* The glob, the function's name or the library's path; empty for a switch. */
const char *cs_filter_get_pattern (const CsFilter *self);

/* A switch never matches, since its effect on a row depends on the rest of the tree. */
gboolean cs_filter_matches (const CsFilter *self, const CsScope *scope);

G_END_DECLS
