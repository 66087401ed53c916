#pragma once

#include <gio/gio.h>

#include "model/cs-experiment.h"

G_BEGIN_DECLS

/* For keys that have one entry for each profile, newest first, which starts with the profile's
 * identity. The schema says what else it holds. Another layout would need another key. */

/* Its path and a checksum of its metrics, as "(ss)": another run may come to lie at the same path,
 * in which a formula's $n would mean another metric. */
GVariant *cs_profile_settings_dup_identity (const CsExperiment *profile, GFile *file);

/* NULL if there is none. */
GVariant *cs_profile_settings_dup_entry (GSettings *settings, const char *key, GVariant *identity);

/* Without an @entry, it only forgets the one before. The oldest profiles make room. */
void cs_profile_settings_store (GSettings *settings,
                                const char *key,
                                GVariant *identity,
                                GVariant *entry);

G_END_DECLS
