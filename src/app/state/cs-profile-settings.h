#pragma once

#include <gio/gio.h>

#include "model/cs-experiment.h"

G_BEGIN_DECLS

/* Helpers for settings keys with one entry for each profile, newest first. An entry starts with the
 * profile's identity, and the schema describes the rest. A new layout would need a new key. */

/* A profile's identity: its path and a checksum of its metrics, as "(ss)". The checksum detects a
 * later run at the same path, in which a formula's $n would mean another metric. */
GVariant *cs_profile_settings_dup_identity (const CsExperiment *profile, GFile *file);

/* The entry for @identity, or NULL. */
GVariant *cs_profile_settings_dup_entry (GSettings *settings, const char *key, GVariant *identity);

/* Stores @entry, or for NULL only removes the previous one. The oldest profiles are dropped to make
 * room. */
void cs_profile_settings_store (GSettings *settings,
                                const char *key,
                                GVariant *identity,
                                GVariant *entry);

G_END_DECLS
