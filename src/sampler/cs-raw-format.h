#pragma once

#include <stdint.h>

/* The file that each sampled process writes, in the byte order of its machine, and the variables
 * that tell it to. It is all that the sampler shares with the rest of Callscope. Any change to the
 * layout needs a new version, and a reader for the old one. A static program keeps the sampler that
 * it was linked with, so the variables must keep their meaning too.
 *
 * The first page holds the header. Each chunk after it fills whole pages with records of one
 * thread. Pages that begin with zeros were reserved and never written. */

#define CS_RAW_SIGNATURE "Callscope raw\n"
#define CS_RAW_VERSION 2
#define CS_RAW_SUFFIX ".samples"
#define CS_RAW_CHUNK_MAGIC 0x6b6e6863
#define CS_RAW_MAX_CHUNK_SIZE 65536
#define CS_RAW_MAX_EVENTS 8
#define CS_RAW_NAME_SIZE 72
#define CS_NANOSECONDS 1000000000

/* The sampler's file among those in LD_PRELOAD, and the section that callscope-sampler.ld makes for
 * it in a static program. */
#define CS_SAMPLER_LIBRARY "libcallscope-sampler.so"
#define CS_SAMPLER_SECTION ".callscope"

/* The name of the thread that the sampler starts for itself. */
#define CS_WATCHER_NAME "callscope"

/* A sampled process passes all variables with this prefix on to the programs that it starts. */
#define CS_RAW_VARIABLE_PREFIX "CALLSCOPE_"

/* The folder for the files, as an absolute path. */
#define CS_RAW_FOLDER_VARIABLE "CALLSCOPE_SAMPLES"

/* The fields of each CsRawEvent in turn as decimal numbers, with spaces between. */
#define CS_RAW_EVENTS_VARIABLE "CALLSCOPE_EVENTS"

/* Optional: when sampling begins, in nanoseconds since 1970. With CS_RAW_PAUSED, it waits for the
 * program to start it. */
#define CS_RAW_BEGINNING_VARIABLE "CALLSCOPE_BEGINNING"
#define CS_RAW_PAUSED INT64_MAX

typedef enum
{
  CS_RAW_CPU_TIME,
  CS_RAW_REAL_TIME,
  CS_RAW_COUNTER,
} CsRawClock;

enum
{
  CS_RAW_BY_FREQUENCY = 1 << 0,
  CS_RAW_EXCLUDE_USER = 1 << 1,
  CS_RAW_EXCLUDE_KERNEL = 1 << 2,
  CS_RAW_EXCLUDE_HYPERVISOR = 1 << 3,
  CS_RAW_EXCLUDE_GUEST = 1 << 4,
  CS_RAW_UNSCALED = 1 << 5, /* some cores lack the counter, so a pause is no sign of multiplexing */
};

typedef enum
{
  CS_RAW_EVENT_CLOCK,
  CS_RAW_EVENT_PERIOD, /* in nanoseconds or events, or a counter's samples per second */
  CS_RAW_EVENT_FLAGS,
  CS_RAW_EVENT_TYPE, /* these four are as in perf_event_attr */
  CS_RAW_EVENT_CONFIG,
  CS_RAW_EVENT_CONFIG1,
  CS_RAW_EVENT_CONFIG2,
  CS_RAW_N_EVENT_FIELDS,
} CsRawEventField;

typedef uint64_t CsRawEvent[CS_RAW_N_EVENT_FIELDS];

/* Times are nanoseconds of CLOCK_MONOTONIC. */
typedef struct
{
  char signature[16];
  uint32_t version;
  uint32_t page_size;
  int64_t epoch; /* what to add to a time for nanoseconds since 1970 */
  int64_t start_time;
  int64_t end_time;  /* 0 unless it is known */
  int64_t seen_time; /* in version 1, when the recorder last saw it alive, or 0 */
  int64_t rank;      /* negative for none */
  uint32_t process;
  uint32_t n_threads;
  uint64_t size;           /* reserved so far */
  uint64_t cpu_time_spent; /* by a thread that is calling exec; otherwise UINT64_MAX */
  int32_t write_error;     /* the errno that first caused a loss of samples, or 0 */
  int32_t clock_error;     /* likewise, of a timer or counter that failed */
  char host[CS_RAW_NAME_SIZE];
  char program[CS_RAW_NAME_SIZE];

  /* From version 2 on; before, these are zero. */
  int32_t alarm_error; /* why some thread had to use the kernel's tick instead of perf events */
  uint32_t was_paused;
  uint64_t written_size; /* a thread may be killed between reserving and writing */
  uint64_t n_sleeps;     /* how often its threads blocked; 0 if it was killed */
  uint64_t enabled_time[CS_RAW_MAX_EVENTS]; /* of each counter, over all threads */
  uint64_t running_time[CS_RAW_MAX_EVENTS]; /* less than the enabled time if it was multiplexed */
} CsRawHeader;

typedef struct
{
  uint32_t magic;
  uint32_t size;
  uint32_t thread; /* 0 for the main thread, which goes on after exec */
  uint32_t used;   /* this header included */
} CsRawChunk;

/* Version 1 has the types up to CS_RAW_WAIT, which version 2 lacks. */
typedef enum
{
  CS_RAW_START,  /* a thread or program begins; its modules and nodes are numbered anew */
  CS_RAW_END,    /* it ends, with all its cost recorded */
  CS_RAW_MODULE, /* numbered from 0 */
  CS_RAW_NODE,   /* numbered from CS_RAW_N_ROOTS */
  CS_RAW_SAMPLE,
  CS_RAW_WAIT, /* a wait begins. Its node is reset to CS_RAW_UNSAMPLED when it is over */
  CS_RAW_BLOCKED_SAMPLE,
  CS_RAW_KERNEL_SAMPLE, /* time in the kernel, whose stack is not yet known */
  CS_RAW_KERNEL_STACK,  /* a stack that was found in the kernel, and for how long */
  CS_RAW_KERNEL_ROUND,  /* the samples of the kernel so far are divided among those stacks */
  CS_RAW_IDENTITY,      /* the thread's name follows */
  CS_RAW_N_TYPES,
} CsRawType;

/* Frames that stand for no code. They have CS_RAW_NO_MODULE, and one of these as their offset. */
typedef enum
{
  CS_RAW_NO_PLACE,
  CS_RAW_PROGRAM_START, /* exec and the loader, before the sampler runs */
  CS_RAW_OMP_PARALLEL,
  CS_RAW_OMP_TASK,
  CS_RAW_OMP_BARRIER,
  CS_RAW_OMP_WAIT,
  CS_RAW_OMP_IDLE,
  CS_RAW_OMP_OVERHEAD,
  CS_RAW_N_PLACES,
} CsRawPlace;

/* Follows the build ID in a module that is the C library's or MPI's part of a static program. */
#define CS_RAW_LINKED_LIBC "libc"
#define CS_RAW_LINKED_MPI "mpi"

#define CS_RAW_NO_MODULE UINT32_MAX
#define CS_RAW_NO_TEAM (-1)
#define CS_RAW_NESTED_TEAM INT32_MAX

/* The root nodes, which need no record. */
enum
{
  CS_RAW_UNSAMPLED,
  CS_RAW_WHOLE_STACK,
  CS_RAW_PARTIAL_STACK,
  CS_RAW_N_ROOTS,
};

typedef struct
{
  uint8_t type;
  uint8_t event;
  uint16_t size; /* a multiple of 8 */
  uint32_t node; /* of a sample or wait, or a node's parent */
  union
  {
    struct
    {
      int64_t time;
      uint64_t weight; /* how far the event's clock has advanced */
    } moment;          /* from version 2 on, the program's path follows a start */
    struct
    {
      uint64_t offset; /* in the module's file; in a caller, that of the call's last byte */

      uint32_t module;
      uint32_t into_function; /* how far it lies from its function's start; 0 if unknown */
    } frame;
    struct
    {
      uint64_t size; /* 0 if it is not a file */
      int64_t modified;
    } module; /* its path follows; from version 2 on, then its build ID in hexadecimal */
    struct
    {
      int32_t openmp_number; /* in its outermost team, or one of the two above */
    } identity;
  };
} CsRawRecord;
