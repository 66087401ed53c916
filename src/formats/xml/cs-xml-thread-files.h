#pragma once

#include "formats/cs-reader.h"
#include "model/cs-progress.h"
#include "model/cs-thread-list.h"

G_BEGIN_DECLS

/* One thread's values: a matrix with a row for each node of the tree, from the root. */
typedef struct
{
  CsThread thread;
  char *path;
  CsFileStamp stamp;
  guint64 offset;
  guint32 n_columns;
  gboolean holds_integers; /* as the oldest files do, in place of doubles */
} CsXmlMatrix;

/* The threads of one experiment group. */
typedef struct
{
  guint number;
  GArray *matrices; /* of CsXmlMatrix */
} CsXmlGroup;

typedef struct
{
  GPtrArray *groups; /* of CsXmlGroup, in order */
  gboolean has_trace;
  gboolean has_integers; /* in any matrix */
  guint n_refused;
  GError *first_refusal;
} CsXmlThreadFiles;

/* Finds the files in @folder that fit a tree of @n_nodes. None is kept open, for there may be tens
 * of thousands. It fails only if it is cancelled. */
CsXmlThreadFiles *cs_xml_thread_files_find (const char *folder,
                                            guint32 n_nodes,
                                            CsProgress *progress,
                                            GError **error);
void cs_xml_thread_files_free (CsXmlThreadFiles *self);

/* The group's files, for people: the name of a merged file, or a pattern such as "*.metric-db". */
const char *cs_xml_group_describe_files (const CsXmlGroup *self);

/* Points @reader, which may be NULL at first, at the matrix's file unless it is there already. */
gboolean cs_xml_matrix_open (const CsXmlMatrix *self, CsReader **reader, GError **error);

double cs_xml_matrix_read (const CsXmlMatrix *self, CsReader *reader, guint32 id, guint column);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsXmlThreadFiles, cs_xml_thread_files_free)

G_END_DECLS
