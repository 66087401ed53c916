/* Machine code that compilers rarely write, and the limits. */

#include "measure/loops/cs-loop-nest.h"
#include "measure/symbols/cs-address-ranges.h"
#include "support/cs-test.h"

#define START 0x1000
#define REFUSED "not understood"

#define NOP "\x90"
#define RET "\xc3"

static gboolean
calls_outside (const CsInstruction *call, gpointer data)
{
  return call->target < START;
}

/* The depth of each instruction in loops. The function is the first @size of the @n_bytes. */
static char *
describe (guint machine, gconstpointer bytes, gsize n_bytes, gsize size)
{
  g_autoptr (CsCode) code = cs_code_new (machine);
  g_autoptr (GArray) ranges = g_array_new (FALSE, FALSE, sizeof (CsAddressRange));
  g_autoptr (CsFlowGraph) graph = NULL;
  g_autoptr (CsLoopNest) nest = NULL;
  GString *text;

  cs_code_add_section (code, START, bytes, n_bytes);
  g_array_append_vals (ranges, &(CsAddressRange){ START, START + size }, 1);
  graph = cs_flow_graph_new (code, ranges, calls_outside, NULL);
  nest = graph != NULL ? cs_loop_nest_new (graph) : NULL;
  if (nest == NULL)
    return g_strdup (REFUSED);

  text = g_string_new (NULL);
  for (guint i = 0; i < graph->vertices->len; i++)
    g_string_append_printf (text, "%u", cs_loop_nest_get (nest, nest->innermost[i])->depth);
  return g_string_free (text, FALSE);
}

#define assert_depths_with_table(code, table, expected)                                            \
  cs_assert_text (describe (EM_X86_64, code table, sizeof (code table) - 1, sizeof (code) - 1),    \
                  expected)
#define assert_depths(code, expected) assert_depths_with_table (code, "", expected)

static void
test_shapes (void)
{
  /* jmp to itself */
  assert_depths ("\xeb\xfe", "1");
  /* jmp 1f; 0: ret; 1: jmp 0b */
  assert_depths ("\xeb\x01" RET "\xeb\xfd", "000");
  /* 0: nop; 1: nop; jne 1b; jne 0b; ret */
  assert_depths (NOP NOP "\x75\xfd\x75\xfa" RET, "12210");
  /* Two entries. je 1f; 0: nop; 1: nop; jne 0b; ret */
  assert_depths ("\x74\x01" NOP NOP "\x75\xfc" RET, "01110");
  /* 0: ud2; jmp 0b */
  assert_depths ("\x0f\x0b\xeb\xfc", "00");
  /* 0: call; jmp 0b, first with a callee that returns */
  assert_depths ("\xe8\x00\x01\x00\x00\xeb\xf9", "11");
  assert_depths ("\xe8\x00\xff\xff\xff\xeb\xf9", "00");
}

static void
test_vector_instructions (void)
{
  assert_depths ("\x62\xf2\x75\x49\xb8\x44\x98\x01"                 /* vfmadd231ps with SIB */
                 "\x62\xf3\x75\x48\x25\x05\x00\x01\x00\x00\x96"     /* vpternlogd, relative */
                 "\x62\xf5\x74\x48\x58\xc2"                         /* vaddph */
                 "\x64\x62\xf1\x7c\x48\x10\x04\x25\x00\x00\x00\x00" /* vmovups from %fs:0 */
                 "\xc4\xe1\xfb\x93\xc1"                             /* kmovq */
                 "\xc5\xf9\x70\xc1\x1b"                             /* vpshufd */
                 "\xc5\xf8\x77"                                     /* vzeroupper */
                 "\x75\xcc" RET,
                 "111111110");
}

/* lea table(%rip), %rdx; movslq (%rdx, %rdi, 4), %rax; add %rdx, %rax; jmp *%rax; jmp back; ret */
#define SWITCH "\x48\x8d\x15\x0c\x00\x00\x00\x48\x63\x04\xba\x48\x01\xd0\xff\xe0\xeb\xe9" RET
#define BOUND "\x83\xff\x01\x77\x12" /* cmp $1, %edi; ja to the ret */
#define NO_BOUND "\x83\xff\x01\x74\x12"
#define TO_JUMP "\xfd\xff\xff\xff"
#define INTO_JUMP "\xfe\xff\xff\xff"
#define TO_RET "\xff\xff\xff\xff"

static void
test_switches (void)
{
  assert_depths_with_table (BOUND SWITCH, TO_RET TO_JUMP, "11111110");
  assert_depths_with_table (BOUND SWITCH, TO_RET TO_RET TO_JUMP, "00000000");
  assert_depths_with_table (BOUND SWITCH, TO_JUMP, REFUSED);
  assert_depths_with_table (BOUND SWITCH, TO_JUMP INTO_JUMP, REFUSED);
  assert_depths_with_table (NO_BOUND SWITCH, TO_RET TO_JUMP, REFUSED);

  /* A tail call is no switch. 0: jne 0b; jmp *8(%rax) */
  assert_depths ("\x75\xfe\xff\x60\x08", "10");
}

/* The depths in @guard, which is 8 bytes, and in a SWITCH whose second case goes back to it. */
#define assert_guarded(guard, expected)                                                            \
  assert_depths_with_table (                                                                       \
    guard "\x48\x8d\x15\x0c\x00\x00\x00\x48\x63\x04\xba\x48\x01\xd0\xff\xe0\xeb\xe6" RET,          \
    TO_RET TO_JUMP, expected)
#define JA "\x77\x12"

static void
test_bounds (void)
{
  /* mov %esi, %edi before or after cmp $1, %esi; and with no mov */
  assert_guarded (NOP "\x89\xf7\x83\xfe\x01" JA, "1111111110");
  assert_guarded (NOP "\x83\xfe\x01\x89\xf7" JA, "1111111110");
  assert_guarded (NOP NOP NOP "\x83\xfe\x01" JA, REFUSED);
  /* cmpl $1, (%rsi); then mov (%rsi), %edi or mov (%rcx), %edi */
  assert_guarded (NOP "\x83\x3e\x01\x8b\x3e" JA, "1111111110");
  assert_guarded (NOP "\x83\x3e\x01\x8b\x39" JA, REFUSED);
  /* and $1, %edi; cmp $9, %esi */
  assert_guarded ("\x83\xe7\x01\x83\xfe\x09" JA, "111111110");
  /* cmp $1, %edi; then jbe away from the table, a bt that takes the flags, or a new index */
  assert_guarded (NOP NOP NOP "\x83\xff\x01\x76\x12", REFUSED);
  assert_guarded ("\x83\xff\x01\x0f\xa3\xc8" JA, REFUSED);
  assert_guarded (NOP "\x83\xff\x01\x8b\x39" JA, REFUSED);
  /* and $0, %edi holds on one of two paths. jne 1f; nop; jmp 2f; 1: and; 2: */
  assert_guarded ("\x75\x03" NOP "\xeb\x03\x83\xe7\x00", REFUSED);
}

/* 0: jne 0b; jmp *8(%rax) */
#define LOOP_AND_JUMP "\x75\xfe\xff\x60\x08"

static void
test_unknown_jumps (void)
{
  /* Padding, and a landing pad: mov %rax, %rdi; call */
  assert_depths (LOOP_AND_JUMP "\x66\x90\xcc", "1000");
  assert_depths (LOOP_AND_JUMP "\x48\x89\xc7\xe8\x00\xff\xff\xff", "1000");
  /* Cases that go back, return, jump on, or fall into the rest */
  assert_depths (LOOP_AND_JUMP "\xeb\xf9", REFUSED);
  assert_depths (LOOP_AND_JUMP RET, REFUSED);
  assert_depths (LOOP_AND_JUMP "\xff\xe0", REFUSED);
  assert_depths ("\x75\x05\xff\xe0\xff\xc0" NOP "\xeb\xf7", REFUSED);
}

static void
test_refusals (void)
{
  /* No instruction of 64-bit mode, one that is cut short, and a jump into one */
  assert_depths ("\x75\xfe\x06" RET, REFUSED);
  assert_depths ("\x75\xfe\x62\xf1\x7c\x48", REFUSED);
  assert_depths ("\x75\xff" RET, REFUSED);

  cs_assert_text (describe (EM_AARCH64, "\x00\x00\x00\x14", 4, 4), "1");
  cs_assert_text (describe (EM_AARCH64, "\x00\x00\x00\x14", 4, 8), REFUSED);
  cs_assert_text (describe (EM_PPC64, "\x00\x00\x00\x48", 4, 4), REFUSED);
}

/* In AArch64: @n_words of nop, of which the last @depth branch back to the first ones. */
static char *
describe_nest (guint n_words, guint depth)
{
  g_autofree guint32 *words = g_new (guint32, n_words);

  for (guint i = 0; i < n_words; i++)
    {
      const guint32 distance = n_words - 1 - 2 * i;

      words[i] =
        GUINT32_TO_LE (i < n_words - depth ? 0xd503201f : 0x54000001 | (distance & 0x7ffff) << 5);
    }
  return describe (EM_AARCH64, words, n_words * sizeof *words, n_words * sizeof *words);
}

static void
test_limits (void)
{
  g_autofree char *largest = describe_nest (CS_MAX_FUNCTION_SIZE / 4, CS_MAX_LOOP_DEPTH);

  g_assert_true (g_str_has_prefix (largest, "123") && g_str_has_suffix (largest, "321"));
  cs_assert_contains (largest, "62636464");
  cs_assert_text (describe_nest (CS_MAX_FUNCTION_SIZE / 4 + 1, 1), REFUSED);
  cs_assert_text (describe_nest (1000, CS_MAX_LOOP_DEPTH + 1), REFUSED);
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/graphs/shapes", test_shapes);
  g_test_add_func ("/graphs/vector-instructions", test_vector_instructions);
  g_test_add_func ("/graphs/switches", test_switches);
  g_test_add_func ("/graphs/bounds", test_bounds);
  g_test_add_func ("/graphs/unknown-jumps", test_unknown_jumps);
  g_test_add_func ("/graphs/refusals", test_refusals);
  g_test_add_func ("/graphs/limits", test_limits);
  return g_test_run ();
}
