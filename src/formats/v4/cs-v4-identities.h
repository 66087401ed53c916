#pragma once

#include "formats/cs-reader.h"
#include "model/cs-warnings.h"

G_BEGIN_DECLS

/* The file with our recorder's facts about threads, for which profile.db has no place. The first
 * line is the signature and the version. Then comes a line for each thread, in the order of
 * profile.db, with tabs between its fields. Texts are escaped as in a URI, and may be empty. */
#define CS_IDENTITIES_FILE "callscope-threads.tsv"
#define CS_IDENTITIES_SIGNATURE "Callscope threads "
#define CS_IDENTITIES_VERSION 1

typedef enum
{
  CS_IDENTITY_RANK, /* -1 for none */
  CS_IDENTITY_THREAD,
  CS_IDENTITY_PROCESS,
  CS_IDENTITY_IS_IN_TEAM,
  CS_IDENTITY_IS_HELPER,
  CS_IDENTITY_START, /* in nanoseconds since 1970 */
  CS_IDENTITY_END,
  CS_IDENTITY_HOST,
  CS_IDENTITY_PROGRAM,
  CS_IDENTITY_NAME,
  CS_N_IDENTITY_FIELDS,
} CsIdentityField;

/* Our recorder's meta.db begins its table of strings with this, and nothing points to it. */
#define CS_V4_MAKER_MARK "Recorded by Callscope"

/* The same for a database that we have made from hpcrun's measurements. */
#define CS_V4_ANALYZER_MARK "Analyzed by Callscope"

/* If damaged measurements were left out, the description has a line with the first warning between
 * these. Other viewers hide it as a comment. */
#define CS_V4_DAMAGE_START "<!-- Callscope damage: "
#define CS_V4_DAMAGE_END " -->"

gboolean cs_v4_is_recorded_by_callscope (CsReader *meta);
gboolean cs_v4_is_written_by_callscope (CsReader *meta);

/* Completes @threads, an array of CsThread in the order of profile.db, if the database should have
 * that file. If the file cannot be used, it leaves them unchanged and adds a warning. */
void cs_v4_read_identities (CsReader *meta, GArray *threads, CsWarnings *warnings);

G_END_DECLS
