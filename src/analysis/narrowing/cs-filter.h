#pragma once

#include <glib-object.h>

G_BEGIN_DECLS

/* What a filter hides of each row that it matches. No remaining row's inclusive cost changes. */
typedef enum
{
  CS_HIDE_SELF = 1 << 0,  /* its children move up, and its own cost to the row above */
  CS_HIDE_BELOW = 1 << 1, /* all the cost below becomes its own */
  CS_HIDE_SUBTREE = CS_HIDE_SELF | CS_HIDE_BELOW,
} CsHiding;

/* A glob for the names of top-down rows. It is immutable. */
#define CS_TYPE_FILTER (cs_filter_get_type ())
G_DECLARE_FINAL_TYPE (CsFilter, cs_filter, CS, FILTER, GObject)

/* Fails with CS_ERROR_USAGE if @pattern is empty. */
CsFilter *cs_filter_new (CsHiding hiding, const char *pattern, GError **error);

CsHiding cs_filter_get_hiding (const CsFilter *self);
const char *cs_filter_get_pattern (const CsFilter *self);
gboolean cs_filter_matches (const CsFilter *self, const char *name);

G_END_DECLS
