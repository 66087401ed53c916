#pragma once

#include "model/cs-experiment.h"

G_BEGIN_DECLS

#define CS_WHITE_SPACE " \t\r\n\f\v"

typedef struct
{
  const char *path; /* a file or a folder that the format has claimed */
  char delimiter;   /* of a VTune report, or 0 to find it */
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

/* A reader, and how to tell its files from others. All but @open are optional. */
typedef struct
{
  gboolean (*is_binary) (const CsFileStart *start);
  gboolean (*is_text) (const CsFileStart *start);

  /* The file stands for the folder that it is in. */
  gboolean (*is_part) (const CsFileStart *start);

  /* What makes a folder a profile: a file of that name, which is then opened, or else any file that
   * is a member. */
  const char *main_name;
  gboolean (*is_member) (const char *name);

  /* Its folders lie beside the profiles that were made of them, and count only where there are
   * none. */
  gboolean is_raw;

  CsExperiment *(*open) (const CsOpenRequest *request, GError **error);
} CsFormat;

G_END_DECLS
