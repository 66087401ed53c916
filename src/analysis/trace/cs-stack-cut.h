#pragma once

#include "analysis/narrowing/cs-filtering.h"

G_BEGIN_DECLS

#define CS_DEEPEST G_MAXUINT

/* A procedure as a trace knows it, by name and module, whether inlined or not. */
typedef guint32 CsLabel;

enum
{
  CS_LABEL_NO_ACTIVITY,
  CS_LABEL_UNKNOWN_CONTEXT,
};

#define CS_NO_LABEL ((CsLabel) G_MAXUINT32)

/* What each context counts as at one depth: that frame of its stack from the outside, entries not
 * counted, or the innermost of a shorter stack. It is immutable. Labels are the same in all cuts of
 * one tree. */
typedef struct
{
  CsTree *tree;
  CsFiltering *filtering;
  guint depth;     /* from 1, or CS_DEEPEST */
  guint max_depth; /* that of the tree's deepest stack */
  CsLabel *labels; /* by row, the idle row included */
  GArray *scopes;  /* of CsScope, by label */
  CsLabel *labels_by_procedure;
} CsStackCut;

/* Frames that @filtering (optional) hides are no part of any stack. @tree is the unfiltered one. */
CsStackCut *cs_stack_cut_new (CsTree *tree, guint depth, CsFiltering *filtering);
CsStackCut *cs_stack_cut_ref (CsStackCut *self);
void cs_stack_cut_unref (CsStackCut *self);

static inline const CsScope *
cs_stack_cut_get_scope (const CsStackCut *self, CsLabel label)
{
  return &g_array_index (self->scopes, CsScope, label);
}

/* The label of a frame itself, whatever the depth. */
static inline CsLabel
cs_stack_cut_get_frame_label (const CsStackCut *self, CsRow frame)
{
  return self->labels_by_procedure[self->tree->procedure[frame]];
}

/* The whole stack of a context as an array of CsRow, outermost first; none for the idle row. */
GArray *cs_stack_cut_list_frames (const CsStackCut *self, CsRow context);

/* The frames with that label, as an ascending array of CsRow. */
GArray *cs_stack_cut_find_frames (const CsStackCut *self, CsLabel label);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsStackCut, cs_stack_cut_unref)

G_END_DECLS
