#pragma once

#include "analysis/trace/cs-stack-cut.h"
#include "app/state/cs-view-loader.h"

G_BEGIN_DECLS

/* Loads a timeline's CsStackCut in the background. The property "cut" follows "depth",
 * "is-by-activity" and the page's filters. */
#define CS_TYPE_CUT_LOADER (cs_cut_loader_get_type ())
G_DECLARE_FINAL_TYPE (CsCutLoader, cs_cut_loader, CS, CUT_LOADER, GObject)

CsCutLoader *cs_cut_loader_new (CsViewLoader *views, CsStackCut *cut);

/* From 1, or CS_DEEPEST. */
guint cs_cut_loader_get_depth (const CsCutLoader *self);
void cs_cut_loader_set_depth (CsCutLoader *self, guint depth);

gboolean cs_cut_loader_is_by_activity (const CsCutLoader *self);
void cs_cut_loader_set_by_activity (CsCutLoader *self, gboolean is_by_activity);

CsStackCut *cs_cut_loader_get_cut (const CsCutLoader *self);

G_END_DECLS
