#pragma once

#include "analysis/cs-activity.h"
#include "analysis/narrowing/cs-filtering.h"

G_BEGIN_DECLS

#define CS_DEEPEST G_MAXUINT

/* Identifies a procedure in a trace by name and module, inlined or not. It may also be one of the
 * values below. */
typedef guint32 CsLabel;

enum
{
  CS_LABEL_NO_ACTIVITY,
  CS_LABEL_UNKNOWN_CONTEXT,
  CS_LABEL_FIRST_ACTIVITY, /* and one for each CsActivity, named as in machine formats */
};

#define CS_NO_LABEL ((CsLabel) G_MAXUINT32)

static inline gboolean
cs_label_is_activity (CsLabel label)
{
  return label >= CS_LABEL_FIRST_ACTIVITY && label < CS_LABEL_FIRST_ACTIVITY + CS_N_ACTIVITIES;
}

/* A cut through all call stacks at one depth, which gives each context a label. That is the stack's
 * frame at this depth, not counting entries, or the innermost frame of a shorter stack. It is
 * immutable. Labels mean the same in all cuts of one tree. */
typedef struct
{
  CsTree *tree;
  CsFiltering *filtering;
  guint depth;     /* from 1, or CS_DEEPEST */
  guint max_depth; /* the depth of the tree's deepest stack */
  gboolean is_by_activity;
  CsLabel *labels; /* by row, including the idle row */
  GArray *scopes;  /* of CsScope, by label */
  CsLabel *labels_by_procedure;
} CsStackCut;

/* Cuts the stacks as they are after @filtering (optional). @tree is the unfiltered tree. */
CsStackCut *cs_stack_cut_new (CsTree *tree, guint depth, CsFiltering *filtering);

/* A cut that labels each context with its CsActivity, which no filter changes. */
CsStackCut *cs_stack_cut_new_by_activity (CsExperiment *profile, CsFiltering *filtering);

CsStackCut *cs_stack_cut_ref (CsStackCut *self);
void cs_stack_cut_unref (CsStackCut *self);

/* The filtered tree, whose paths are the stacks. Rows elsewhere in this file are unfiltered. */
static inline const CsTree *
cs_stack_cut_get_shown_tree (const CsStackCut *self)
{
  return self->filtering != NULL ? self->filtering->tree : self->tree;
}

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

/* The label that decides a frame's color. */
static inline CsLabel
cs_stack_cut_get_frame_color_label (const CsStackCut *self, CsRow frame)
{
  return self->is_by_activity ? self->labels[frame] : cs_stack_cut_get_frame_label (self, frame);
}

/* The whole stack of a context as an array of CsRow, outermost first; none for the idle row. */
GArray *cs_stack_cut_list_frames (const CsStackCut *self, CsRow context);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsStackCut, cs_stack_cut_unref)

G_END_DECLS
