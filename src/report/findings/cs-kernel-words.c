#include "report/findings/cs-kernel-words.h"

#include <glib/gi18n.h>

#include "report/cs-numbers.h"
#include "report/cs-text.h"

static const struct
{
  const char *title;
  const char *description;
} columns[CS_N_KERNEL_COLUMNS] = {
  [CS_KERNEL_NAME] = { N_ ("Kernel"),
                       N_ (
                         "A kernel without a name is listed under the function that launched it") },
  [CS_KERNEL_LAUNCHES] = { N_ ("Launches"), N_ ("How often the kernel was started") },
  [CS_KERNEL_TIME] = { N_ ("Time"), N_ ("The time of all its launches together") },
  [CS_KERNEL_SHARE] = { N_ ("Share"), N_ ("Its share of the time in all kernels") },
  [CS_KERNEL_OCCUPANCY] = { N_ ("Occupancy"),
                            N_ ("Theoretical occupancy: the warps that can be active, as a share "
                                "of the most that the GPU allows") },
  [CS_KERNEL_STALL] = { N_ ("Main stall reason"),
                        N_ ("The most frequent reason, with its share of the kernel’s stalls") },
  [CS_KERNEL_LINE] = { N_ ("Most at line"), N_ ("The line that stalls most for that reason, with "
                                                "its share of those stalls") },
};

const char *
cs_kernel_column_get_title (CsKernelColumn column)
{
  return _ (columns[column].title);
}

const char *
cs_kernel_column_get_description (CsKernelColumn column)
{
  return _ (columns[column].description);
}

gboolean
cs_kernel_column_is_numeric (CsKernelColumn column)
{
  return column >= CS_KERNEL_LAUNCHES && column <= CS_KERNEL_OCCUPANCY;
}

gboolean
cs_findings_has_kernel_column (const CsFindings *self, CsKernelColumn column)
{
  for (guint i = 0; i < self->kernels->len; i++)
    {
      g_autofree char *cell =
        cs_kernel_dup_cell (&g_array_index (self->kernels, CsKernel, i), column, NULL);

      if (*cell != '\0')
        return TRUE;
    }
  return FALSE;
}

static char *
take_with_share (char *name, double share)
{
  g_autofree char *taken = name;
  g_autofree char *percent = cs_format_share (share);

  return isnan (share) ? g_steal_pointer (&taken) : g_strdup_printf ("%s (%s)", taken, percent);
}

static char *
dup_name (const CsKernel *self)
{
  g_autofree char *name = cs_scope_dup_short_name (&self->time.scope);

  /* Translators: kernels without a name, by the function that launched them. */
  return self->time.kind == CS_FINDING_LAUNCHER ? g_strdup_printf (_ ("Launched by %s"), name)
                                                : g_steal_pointer (&name);
}

char *
cs_kernel_dup_cell (const CsKernel *self, CsKernelColumn column, const CsTitler *titler)
{
  switch (column)
    {
    case CS_KERNEL_NAME:
      return dup_name (self);
    case CS_KERNEL_LAUNCHES:
      return isnan (self->launches) ? g_strdup ("") : g_strdup_printf ("%.0f", self->launches);
    case CS_KERNEL_TIME:
      return cs_finding_dup_value (&self->time);
    case CS_KERNEL_SHARE:
      return cs_format_share (self->time.share);
    case CS_KERNEL_OCCUPANCY:
      return cs_format_share (self->occupancy);
    case CS_KERNEL_STALL:
      return self->stall != NULL
               ? take_with_share (cs_titler_dup_title (titler, self->stall), self->stall_share)
               : g_strdup ("");
    case CS_KERNEL_LINE:
    case CS_N_KERNEL_COLUMNS:
    default:
      return self->line != CS_NO_ROW
               ? take_with_share (cs_scope_dup_place (&self->line_scope), self->line_share)
               : g_strdup ("");
    }
}
