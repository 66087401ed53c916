#pragma once

#include "formats/xml/cs-xml-element.h"
#include "model/cs-metric.h"
#include "model/cs-tree.h"

G_BEGIN_DECLS

typedef struct
{
  CsRow row;
  double value;
} CsXmlValue;

/* A <Metric>, with the values that the tree stores for it. */
typedef struct _CsXmlMetric
{
  guint32 id;
  gint64 order; /* the n of #n, or negative */
  gint64 partner;
  gint64 show;
  char *name;
  char *description;
  char *combine;
  char *formula;
  CsCost cost;
  gboolean is_raw; /* only statements have values */
  gboolean is_percent;
  gboolean is_data_centric;
  struct _CsXmlMetric *data_centric; /* the same metric in the data-centric tree, or NULL */

  GArray *values; /* of CsXmlValue */
} CsXmlMetric;

/* A <MetricDB>: one column of the per-thread files. */
typedef struct
{
  char *name;
  char *glob;
  gint64 column;
} CsXmlThreadColumn;

typedef enum
{
  CS_XML_MODULES,
  CS_XML_FILES,
  CS_XML_PROCEDURES,
  CS_XML_N_TABLES,
} CsXmlTable;

/* Whether the values of two rows can be added up. */
gboolean cs_xml_metric_is_sum (const CsXmlMetric *self);

/* Whether the metric's values are the number of threads, by which a mean is divided. */
gboolean cs_xml_metric_counts_threads (const CsXmlMetric *self);

/* The tables that precede the tree. */
typedef struct
{
  CsSymbols *symbols;
  GHashTable *names[CS_XML_N_TABLES]; /* from id to CsStringId */
  GHashTable *entries;                /* the ids of procedures such as <program root> */
  GHashTable *data_roots;             /* the CsStringId of those that begin a data-centric tree */
  GPtrArray *metrics;                 /* of CsXmlMetric */
  GHashTable *metrics_by_id;
  GHashTable *name_counts;
  GArray *thread_columns;  /* of CsXmlThreadColumn */
  gint64 ticks_per_second; /* of the trace's clock; negative if it is not a whole number */
} CsXmlHeader;

CsXmlHeader *cs_xml_header_new (void);
void cs_xml_header_free (CsXmlHeader *self);

/* An error names the cause, not the file. */
gboolean cs_xml_header_add (CsXmlHeader *self, const CsXmlElement *element, GError **error);

/* The metric with @id, or NULL. */
CsXmlMetric *cs_xml_header_find_metric (const CsXmlHeader *self, gint64 id);

/* Looks up the id in an attribute, which may also hold the name itself. FALSE if it is absent. */
gboolean cs_xml_header_find_name (const CsXmlHeader *self,
                                  CsXmlTable table,
                                  const CsXmlElement *element,
                                  const char *attribute,
                                  CsStringId *name);

G_END_DECLS
