#pragma once

#include "report/charts/cs-chart.h"

G_BEGIN_DECLS

/* The options of every command that draws to a file. */
typedef struct
{
  char *output;                     /* NULL if no picture is asked for */
  char *texts[CS_N_PICTURE_FIELDS]; /* as typed */
  gboolean flags[CS_N_PICTURE_FIELDS];
  CsPictureOptions options;
} CsPictureArguments;

void cs_picture_arguments_clear (CsPictureArguments *self);

/* The help lists only @fields. The other options are parsed too, so that they can be refused by
 * name. */
void cs_picture_arguments_offer (CsPictureArguments *self,
                                 CsPictureFields fields,
                                 GOptionContext *context);

/* Fills in the options, for a picture that has @fields. */
gboolean
cs_picture_arguments_parse (CsPictureArguments *self, CsPictureFields fields, GError **error);

gboolean cs_picture_arguments_draw (const CsPictureArguments *self,
                                    CsChart *chart,
                                    CsProgress *progress,
                                    GError **error);

G_END_DECLS
