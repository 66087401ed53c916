#pragma once

#include "measure/analysis/cs-analysis.h"
#include "measure/hpcrun/cs-call-graph.h"

G_BEGIN_DECLS

/* Information about the code in a measurement folder's modules. Each is read once, when it is first
 * needed. Any thread may use these. */
typedef struct _CsHpcrunModules CsHpcrunModules;
typedef struct _CsHpcrunModule CsHpcrunModule;

/* Fails if a binary or a structure file that the user has named cannot be read. */
CsHpcrunModules *cs_hpcrun_modules_new (const CsAnalysisRequest *request, GError **error);
void cs_hpcrun_modules_free (CsHpcrunModules *self);

/* The module at @path. Its file counts as the one that ran if it has not changed since @run_start,
 * in nanoseconds since 1970. If there are no names for the module, the first caller gets its path
 * in @missing. */
const CsHpcrunModule *cs_hpcrun_modules_get (CsHpcrunModules *self,
                                             const char *path,
                                             gint64 run_start,
                                             GPtrArray *missing);

/* The user's binaries and structure files that have been used since the last call, as an array of
 * byte strings. The reference is floating. */
GVariant *cs_hpcrun_modules_take_used (CsHpcrunModules *self);

/* Warns of each path that the user gave and that holds no file of the set @used. */
void cs_hpcrun_modules_warn_of_unused (const CsHpcrunModules *self,
                                       GHashTable *used,
                                       GPtrArray *warnings);

/* Adds the modules' warnings. No thread may be using a module during this call. */
void cs_hpcrun_modules_add_warnings (const CsHpcrunModules *self, GPtrArray *warnings);

/* Sets @steps to the chain for @address. If nothing is known, that is a bare instruction. */
void cs_hpcrun_module_find_steps (const CsHpcrunModule *self, guint64 address, GArray *steps);

/* These two may be NULL. */
const CsStructure *cs_hpcrun_module_get_structure (const CsHpcrunModule *self);
const CsCallGraph *cs_hpcrun_module_get_call_graph (const CsHpcrunModule *self);

G_END_DECLS
