#include "formats/cs-file.h"
#include "support/cs-test-files.h"
#include "support/cs-test.h"
#include "targets.h"

/* Per input. Run with "-m thorough" for fifty times as many. */
#define N_MUTATIONS 60

/* These once showed a fault. The others are sound. */
#define FAULT_PREFIX "fault-"

/* Half of a binary input may be padding, so a place is tried again if it holds a zero. */
static void
mutate (GByteArray *bytes, GRand *rand)
{
  static const guint8 special_bytes[] = { 0,    1,   2,   8,   0x7f, 0x80, 0xff,
                                          '\n', '"', ',', '-', '0',  '9' };
  guint place = g_rand_int_range (rand, 0, (gint32) bytes->len);

  for (guint i = 0; i < 8 && bytes->data[place] == 0; i++)
    place = g_rand_int_range (rand, 0, (gint32) bytes->len);

  if (g_rand_int_range (rand, 0, 8) == 0)
    g_byte_array_set_size (bytes, place + 1);
  else
    bytes->data[place] = g_rand_boolean (rand)
                           ? special_bytes[g_rand_int_range (rand, 0, G_N_ELEMENTS (special_bytes))]
                           : (guint8) g_rand_int (rand);
}

static void
check_target (gconstpointer data)
{
  const FuzzTarget *target = data;
  g_autofree char *inputs = g_test_build_filename (G_TEST_DIST, "fuzz", "inputs", NULL);
  g_autofree char *own = g_build_filename (inputs, target->name, NULL);
  g_autoptr (GPtrArray) names = cs_list_folder (own);
  g_autofree char *folder = cs_test_new_folder ();

  g_assert_cmpuint (names->len, >, 0);
  fuzz_prepare (target, inputs, folder);
  for (guint i = 0; i < names->len; i++)
    {
      g_autoptr (GBytes) whole = cs_test_read (own, names->pdata[i]);
      g_autoptr (GRand) rand = g_rand_new_with_seed (g_str_hash (names->pdata[i]));
      const gboolean is_sound = !g_str_has_prefix (names->pdata[i], FAULT_PREFIX);

      g_test_message ("%s", (const char *) names->pdata[i]);
      g_assert_true (
        fuzz_run (target, folder, g_bytes_get_data (whole, NULL), g_bytes_get_size (whole))
        || !is_sound);
      for (guint n = 0; is_sound && n < N_MUTATIONS * (g_test_thorough () ? 50 : 1); n++)
        {
          g_autoptr (GByteArray) bytes = g_bytes_unref_to_array (g_bytes_ref (whole));

          for (guint change = 0; change <= n % 3; change++)
            mutate (bytes, rand);
          fuzz_run (target, folder, bytes->data, bytes->len);
        }
    }
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  for (const FuzzTarget *target = fuzz_targets; target->name != NULL; target++)
    {
      g_autofree char *path = g_strconcat ("/fuzz/", target->name, NULL);

      g_test_add_data_func (path, target, check_target);
    }
  return g_test_run ();
}
