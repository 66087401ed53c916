#pragma once

#include "analysis/formulas/cs-derivations.h"

G_BEGIN_DECLS

/* The formulas that a user keeps for all profiles, in the file that docs/formulas.md describes.
 * Nothing is held in memory: each change locks the file, reads it and replaces it whole. A file
 * that is damaged or of a newer version is an error, and stays as it is. */

/* The path of that file, in the user's data folder. */
char *cs_saved_formulas_dup_path (void);

/* An array of CsDerivation, which is empty if there is no file. */
GPtrArray *cs_saved_formulas_load (const char *path, GError **error);

/* Saves a formula, replacing any of the same name. Naming a column by number is a CS_ERROR_USAGE,
 * since the number means something else in another profile. */
gboolean cs_saved_formulas_add (const char *path, const CsDerivation *derivation, GError **error);

gboolean cs_saved_formulas_remove (const char *path, const char *name, GError **error);

G_END_DECLS
