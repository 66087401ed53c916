#pragma once

#include "formats/cs-reader.h"
#include "model/cs-thread-list.h"

G_BEGIN_DECLS

/* How the files beside experiment.xml say which threads they hold. */

/* The start of a pattern for a thread's own file. Programs' names may hold dots and dashes, so the
 * fields are counted from the right. A host id may have had its sign extended. */
#define CS_XML_THREAD_FIELDS                                                                       \
  "^(?:(\\d{1,9})\\.)?.*-(\\d{1,9})-(\\d{1,9})-(?:ffffffff)?([[:xdigit:]]{1,15})-(\\d{1,10})"

/* These take a match of such a pattern. */
guint cs_xml_name_get_group (const GMatchInfo *match);
CsThread cs_xml_name_get_thread (const GMatchInfo *match);

/* One thread's part of a merged file. hpcviewer joins the files of all threads into one, and
 * deletes them. */
typedef struct
{
  CsThread thread;
  guint64 start;
  guint64 end; /* as the index says, which may be past the end of the file */
} CsXmlMember;

/* The members of @merged, as an array of CsXmlMember. @is_whole gets whether the file still has its
 * end. */
GArray *cs_xml_list_members (CsReader *merged, gboolean *is_whole);

G_END_DECLS
