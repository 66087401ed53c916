#pragma once

#include "measure/analysis/cs-analysis.h"
#include "measure/database/cs-database-plan.h"
#include "measure/database/cs-thread-store.h"

G_BEGIN_DECLS

/* Where one worker puts what it reads. */
typedef struct
{
  GVariant *survey;
  CsDraft *draft;
  CsThreadStore *threads;
  GPtrArray *damages; /* a sentence for each loss of measurements */
  CsProgress *progress;
} CsMeasurementSink;

/* The measurements that a profiler has left in a folder. The workers of one process share one
 * object. */
#define CS_TYPE_MEASUREMENTS (cs_measurements_get_type ())
G_DECLARE_INTERFACE (CsMeasurements, cs_measurements, CS, MEASUREMENTS, GObject)

/* The methods, in the order in which they are called. GVariants that are returned are floating. */
struct _CsMeasurementsInterface
{
  GTypeInterface parent_interface;

  /* On the leader. Adds the files to read to @paths, and returns what every worker needs to
   * know. */
  GVariant *(*survey) (CsMeasurements *self, GPtrArray *paths, GPtrArray *damages, GError **error);

  /* On the leader. Returns the start of the database's description. */
  char *(*dup_heading) (CsMeasurements *self);

  /* On any worker. Returns what the leader needs to know about the file's threads. */
  GVariant *(*read) (CsMeasurements *self,
                     const char *path,
                     const CsMeasurementSink *sink,
                     GError **error);

  /* On every worker, once all have read their files. */
  void (*add_warnings) (CsMeasurements *self, GPtrArray *warnings);

  /* On the leader, with the result of read() for each file. It completes @analysis. */
  CsDatabasePlan *(*plan) (CsMeasurements *self,
                           const GPtrArray *notes,
                           CsAnalysis *analysis,
                           GError **error);
};

/* Tolerates a damaged file, so that the others are not lost: it adds the sentence @loss and its
 * @cause to @damages. Any cause other than damage is a failure. */
gboolean cs_measurements_tolerate_damage (GPtrArray *damages,
                                          const char *loss,
                                          const GError *cause,
                                          GError **error);

G_END_DECLS
