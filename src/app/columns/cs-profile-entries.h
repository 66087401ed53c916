#pragma once

#include <gio/gio.h>

#include "model/cs-experiment.h"

G_BEGIN_DECLS

/* Settings that hold one entry for each profile, newest first. An entry is a tuple that starts with
 * the profile's identity. */

/* Its path and a checksum of its metrics, as "(ss)". */
GVariant *cs_profile_dup_identity (const CsExperiment *profile, GFile *file);

/* NULL if there is none. */
GVariant *cs_profile_entry_dup (GSettings *settings, const char *key, GVariant *identity);

/* Without an @entry, it only forgets the one before. The oldest profiles make room. */
void
cs_profile_entry_store (GSettings *settings, const char *key, GVariant *identity, GVariant *entry);

G_END_DECLS
