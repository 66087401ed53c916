#include "measure/analysis/cs-measurements.h"

#include "model/cs-error.h"

G_DEFINE_INTERFACE (CsMeasurements, cs_measurements, G_TYPE_OBJECT)

static void
cs_measurements_default_init (CsMeasurementsInterface *interface)
{
}

gboolean
cs_measurements_tolerate_damage (GPtrArray *damages,
                                 const char *loss,
                                 const GError *cause,
                                 GError **error)
{
  if (!g_error_matches (cause, CS_ERROR, CS_ERROR_DAMAGED))
    {
      g_propagate_error (error, g_error_copy (cause));
      return FALSE;
    }

  g_ptr_array_add (damages, g_strdup_printf ("%s %s.", loss, cause->message));
  return TRUE;
}
