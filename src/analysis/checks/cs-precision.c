#include "analysis/checks/cs-precision.h"

#include <string.h>

/* Six digits are off by up to 5e-6, on either side of a comparison. */
#define SIX_DIGITS 1e-5

/* Doubles that were added up in different orders. */
#define FULL_DOUBLES 1e-9

CsPrecision
cs_experiment_get_precision (const CsExperiment *experiment)
{
  const gboolean is_xml = strstr (cs_experiment_get_info (experiment)->format, "XML") != NULL;

  return is_xml ? (CsPrecision){ SIX_DIGITS, .may_be_pruned = TRUE, .lost_per_thread = 1 }
                : (CsPrecision){ FULL_DOUBLES };
}
