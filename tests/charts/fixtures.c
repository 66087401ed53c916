#include "fixtures.h"

CsThreadValues *
make_values_on (const CsThread *threads, const double *numbers, guint length)
{
  g_autoptr (CsFormula) formula = cs_formula_new_input (0);
  g_autoptr (CsMetric) metric = cs_metric_new (&(CsMetricInfo){
    .name = "CPUTIME (sec): Sum (I)",
    .quantity = "CPUTIME (sec)",
    .unit = CS_UNIT_SECONDS,
    .formula = formula,
  });
  g_autoptr (CsThreadList) list = cs_thread_list_new (threads, length);

  return cs_thread_values_new (metric, list, numbers, NULL);
}

CsThreadValues *
make_values (const double *numbers, guint length, guint per_rank)
{
  g_autofree CsThread *threads = g_new (CsThread, length);

  for (guint i = 0; i < length; i++)
    {
      threads[i] = (CsThread) CS_THREAD_INIT;
      threads[i].rank = i / per_rank;
      threads[i].thread = i % per_rank == 0 ? 0 : i % per_rank + 2;
    }
  return make_values_on (threads, numbers, length);
}
