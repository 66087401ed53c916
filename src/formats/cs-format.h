#pragma once

#include "model/cs-experiment.h"

G_BEGIN_DECLS

#define CS_WHITE_SPACE " \t\r\n\f\v"

typedef struct
{
  const char *path; /* a file or a folder that the format has claimed */
  char delimiter;   /* of a VTune report, or 0 to detect it */
  CsProgress *progress;
} CsOpenRequest;

/* The first few kilobytes of a file. */
typedef struct
{
  const CsOpenRequest *request;
  const char *bytes; /* a zero byte follows them */
  gsize size;
  const char *text;  /* the same as UTF-8; only for CsFormat.is_text */
  gboolean is_whole; /* so that the text's last line is complete */
} CsFileStart;

/* A reader, and how to recognize its files. Everything but @open is optional. */
typedef struct
{
  gboolean (*is_binary) (const CsFileStart *start);
  gboolean (*is_text) (const CsFileStart *start);

  /* Whether the file stands for the folder that it is in. */
  gboolean (*is_part) (const CsFileStart *start);

  /* A folder is a profile if it has a file called @main_name, which is then opened, or else any
   * file for which @is_member holds. */
  const char *main_name;
  gboolean (*is_member) (const char *name);

  /* Its folders hold raw measurements. They lie beside the profiles that were made from them, and
   * count only where there are none. */
  gboolean is_raw;

  CsExperiment *(*open) (const CsOpenRequest *request, GError **error);
} CsFormat;

G_END_DECLS
