#pragma once

#include "formats/v4/cs-v4-header.h"
#include "formats/v4/cs-v4-metrics.h"
#include "model/cs-column.h"
#include "model/cs-progress.h"
#include "model/cs-thread-list.h"
#include "model/cs-warnings.h"

G_BEGIN_DECLS

#define CS_V4_SUMMARY_PROFILE 0
#define CS_V4_VALUE_SIZE 10
#define CS_V4_INDEX_ENTRY_SIZE 12

/* profile.db: a summary, and one profile for each thread, whose number is the thread's slot. */
typedef struct
{
  CsFile *file;
  CsV4Table table;
  CsThreadList *threads;
  CsWarnings *warnings; /* any scan may add to them */
} CsV4Profiles;

/* @meta supplies the names of the parts of threads' identities. */
CsV4Profiles *cs_v4_profiles_open (const char *path, CsReader *meta, GError **error);
void cs_v4_profiles_free (CsV4Profiles *self);

/* A pass over one profile's values, context by context in order of id. */
typedef struct
{
  CsWarnings *warnings;
  CsReader *table_reader;
  CsReader *index_reader;
  CsReader *value_reader;
  guint64 index;
  guint64 values;
  guint32 n_contexts;
  guint64 n_values;

  guint32 first_position;
  guint32 position;
  guint32 end_position;
  guint32 id;
  guint64 next_value;
  guint64 end_value;
} CsV4Scan;

CsV4Scan *cs_v4_scan_new (const CsV4Profiles *profiles);
void cs_v4_scan_free (CsV4Scan *self);
void cs_v4_scan_begin (CsV4Scan *self, const CsV4Profiles *profiles, guint32 profile);
guint32 cs_v4_scan_get_last_id (CsV4Scan *self);

/* The value of the context @id under @key, or 0. The scan must have begun, and continues from
 * there. */
double cs_v4_scan_find_value (CsV4Scan *self, guint32 id, CsV4Key key);

/* Limits a scan that has just begun to one of @n_parts equal parts of the contexts. */
void cs_v4_scan_narrow (CsV4Scan *self, guint part, guint n_parts);

gboolean cs_v4_scan_check (const CsV4Scan *self, GError **error);
gboolean cs_v4_scan_fail (CsV4Scan *self);
void cs_v4_scan_warn_of_zeros (const CsV4Scan *self);

/* Advances to the next context, and sets self->id. */
static inline gboolean
cs_v4_scan_next_context (CsV4Scan *self)
{
  const gboolean is_last = self->position + 1 == self->n_contexts;
  const guint32 previous_id = self->id;
  const guint8 *entry;

  if (self->position >= self->end_position)
    return FALSE;

  entry = cs_reader_peek (self->index_reader,
                          self->index + (guint64) self->position * CS_V4_INDEX_ENTRY_SIZE,
                          (gsize) (2 - is_last) * CS_V4_INDEX_ENTRY_SIZE);
  self->id = cs_load_le32 (entry);
  self->next_value = cs_load_le64 (entry + 4);
  self->end_value = is_last ? self->n_values : cs_load_le64 (entry + CS_V4_INDEX_ENTRY_SIZE + 4);

  if (G_UNLIKELY ((self->position++ > 0 && self->id <= previous_id)
                  || self->next_value > self->end_value || self->end_value > self->n_values))
    return cs_v4_scan_fail (self);
  return TRUE;
}

/* Reports progress. Call it once for each context. */
static inline gboolean
cs_v4_scan_report (const CsV4Scan *self, CsProgress *progress, GError **error)
{
  return self->position % 65536 != 0
         || cs_progress_update (progress, self->position - self->first_position,
                                self->end_position - self->first_position, error);
}

/* Keys and values, CS_V4_VALUE_SIZE bytes to a pair. */
typedef struct
{
  const guint8 *start;
  const guint8 *end;
} CsV4Pairs;

/* Gets the context's next few values. */
static inline gboolean
cs_v4_scan_next_pairs (CsV4Scan *self, CsV4Pairs *pairs)
{
  const gsize count =
    MIN (self->end_value - self->next_value, CS_READER_MAX_RECORD / CS_V4_VALUE_SIZE);

  if (count == 0)
    return FALSE;

  pairs->start =
    cs_reader_peek (self->value_reader, self->values + self->next_value * CS_V4_VALUE_SIZE,
                    count * CS_V4_VALUE_SIZE);
  pairs->end = pairs->start + count * CS_V4_VALUE_SIZE;
  self->next_value += count;

  /* A context's keys rise, so only its first can be 0. This finds a page that a crash or a full
   * disk has left blank, even where no sum that is asked for would show it. */
  if (G_UNLIKELY (cs_load_le16 (pairs->end - CS_V4_VALUE_SIZE) == 0 && count > 1
                  && cs_load_le64 (pairs->end - sizeof (double)) == 0))
    cs_v4_scan_warn_of_zeros (self);
  return TRUE;
}

static inline CsV4Key
cs_v4_pair_get_key (const guint8 *pair)
{
  return cs_load_le16 (pair);
}

static inline double
cs_v4_pair_get_value (const guint8 *pair)
{
  return cs_value_from_stored (cs_double_from_bits (cs_load_le64 (pair + 2)));
}

/* Whether that value is not 0, judged from its exponent alone. */
static inline gboolean
cs_v4_pair_has_cost (const guint8 *pair)
{
  return (cs_load_le16 (pair + 8) & 0x7fe0) != 0;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsV4Profiles, cs_v4_profiles_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsV4Scan, cs_v4_scan_free)

G_END_DECLS
