/* make-samples FOLDER RANKS THREADS SAMPLES
 *
 * Makes up a traced recording in which each thread has so many samples of 5 ms. No two in a row
 * have the same stack, so each is a record of the trace. Most stacks are common to all ranks. */

#include <glib/gstdio.h>
#include <stdlib.h>

#include "sampler/cs-raw-format.h"

#define PAGE_SIZE 4096
#define PERIOD 5000000
#define RANKS_PER_HOST 8
#define N_FUNCTIONS 2000
#define N_COMMON_STACKS 80
#define N_STACKS 100

/* Stacks are the leaves of a tree in which each call makes three more. */
#define FIRST_LEAF 9841
#define N_CALLS 29524

typedef struct
{
  FILE *file;
  CsRawChunk *chunk;
  guint32 nodes[N_CALLS]; /* 0 until it is logged */
  guint32 n_nodes;
} Log;

static void
end_chunk (const Log *log)
{
  log->chunk->size = (log->chunk->used + PAGE_SIZE - 1) / PAGE_SIZE * PAGE_SIZE;
  if (fwrite (log->chunk, log->chunk->size, 1, log->file) != 1)
    g_error ("Cannot write the samples");
  memset (log->chunk + 1, 0, CS_RAW_MAX_CHUNK_SIZE - sizeof *log->chunk);
  log->chunk->used = sizeof *log->chunk;
}

/* A module is followed by its path, and that of generated code is empty. */
static void
add (const Log *log, CsRawRecord record)
{
  record.size = sizeof record + (record.type == CS_RAW_MODULE ? sizeof (guint64) : 0);
  if (log->chunk->used + record.size > CS_RAW_MAX_CHUNK_SIZE)
    end_chunk (log);
  memcpy ((char *) log->chunk + log->chunk->used, &record, sizeof record);
  log->chunk->used += record.size;
}

static guint32
add_stack (Log *log, guint leaf)
{
  while (log->nodes[leaf] == 0)
    {
      guint call = leaf;

      while (call > 0 && log->nodes[(call - 1) / 3] == 0)
        call = (call - 1) / 3;
      add (log, (CsRawRecord){ CS_RAW_NODE,
                               .node = call > 0 ? log->nodes[(call - 1) / 3] : CS_RAW_WHOLE_STACK,
                               .frame.offset = call % N_FUNCTIONS + 1 });
      log->nodes[call] = log->n_nodes++;
    }
  return log->nodes[leaf];
}

static void
add_thread (FILE *file, guint rank, guint thread, gint64 n_samples)
{
  g_autofree CsRawChunk *chunk = g_malloc0 (CS_RAW_MAX_CHUNK_SIZE);
  g_autofree Log *log = g_new0 (Log, 1);
  guint32 stacks[N_STACKS];

  *chunk = (CsRawChunk){ CS_RAW_CHUNK_MAGIC, 0, thread, sizeof *chunk };
  log->file = file;
  log->chunk = chunk;
  log->n_nodes = CS_RAW_N_ROOTS;
  add (log, (CsRawRecord){ CS_RAW_START });
  add (log, (CsRawRecord){ CS_RAW_MODULE });
  for (guint i = 0; i < N_STACKS; i++)
    stacks[i] = add_stack (
      log,
      FIRST_LEAF + (i < N_COMMON_STACKS ? i * 241 : rank * 97 + i * 953) % (N_CALLS - FIRST_LEAF));
  for (gint64 i = 1; i <= n_samples; i++)
    add (log, (CsRawRecord){ CS_RAW_SAMPLE, .node = stacks[(i * 7 + thread) % N_STACKS],
                             .moment = { i * PERIOD, PERIOD } });
  add (log, (CsRawRecord){ CS_RAW_END, .moment.time = n_samples * PERIOD });
  end_chunk (log);
}

static void
add_rank (const char *folder, guint rank, guint n_threads, gint64 n_samples)
{
  g_autofree char *path =
    g_strdup_printf ("%s/node%u-%u" CS_RAW_SUFFIX, folder, rank / RANKS_PER_HOST, rank);
  g_autofree CsRawHeader *header = g_malloc0 (PAGE_SIZE);
  FILE *file = fopen (path, "we");

  *header = (CsRawHeader){ CS_RAW_SIGNATURE,
                           CS_RAW_VERSION,
                           PAGE_SIZE,
                           .epoch = (gint64) 1700000000 * CS_NANOSECONDS,
                           .end_time = n_samples * PERIOD,
                           .rank = rank,
                           .process = rank + 1,
                           .n_threads = n_threads,
                           .cpu_time_spent = UINT64_MAX,
                           .program = "app" };
  g_snprintf (header->host, sizeof header->host, "node%u", rank / RANKS_PER_HOST);
  if (file == NULL || fwrite (header, PAGE_SIZE, 1, file) != 1)
    g_error ("Cannot write %s", path);
  for (guint thread = 0; thread < n_threads; thread++)
    add_thread (file, rank, thread, n_samples);
  if (fclose (file) != 0)
    g_error ("Cannot write %s", path);
}

int
main (int argc, char **argv)
{
  g_autofree char *samples = argc == 5 ? g_build_filename (argv[1], "samples", NULL) : NULL;
  g_autofree char *run = NULL;

  if (samples == NULL)
    {
      g_printerr ("Usage: make-samples FOLDER RANKS THREADS SAMPLES\n");
      return 2;
    }

  run = g_build_filename (samples, "run.ini", NULL);
  g_mkdir_with_parents (samples, 0777);
  for (guint rank = 0; rank < strtoul (argv[2], NULL, 10); rank++)
    add_rank (samples, rank, strtoul (argv[3], NULL, 10), strtol (argv[4], NULL, 10));
  return !g_file_set_contents (run,
                               "[Recording]\nVersion=1\nCommand=app\nEvents=CPUTIME@f200;\nTrace="
                               "true\nMachine=made up\nDate=2023-11-14 22:13:20 +0000\n",
                               -1, NULL);
}
