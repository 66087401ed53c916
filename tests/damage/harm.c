#include "damage/harm.h"

#include <string.h>

#include "support/cs-test-files.h"
#include "support/cs-test-xml.h"

char *
write_balanced (void)
{
  char *folder = cs_test_write_xml (
    CS_TEST_XML_SUMS CS_TEST_XML_METRIC_DB,
    "[2=20]<PF i='2' n={main}>[2=20]"
    "<C i='3' l='5'><PF i='4' n={f}>[2=12 3=12]<S i='5' l='1' it='1'>[2=12 3=12]</S></PF></C>"
    "<C i='6' l='6'><PF i='7' n={g}>[2=8 3=8]<S i='8' l='2' it='2'>[2=8 3=8]</S></PF></C></PF>");

  cs_test_write_metric_db (folder, RANK_0, "10 0, 10 0, 6 0, 6 6, 6 6, 4 0, 4 4, 4 4");
  cs_test_write_metric_db (folder, RANK_1, "10 0, 10 0, 6 0, 6 6, 6 6, 4 0, 4 4, 4 4");
  return folder;
}

void
copy_file (const char *from_folder, const char *to_folder, const char *name)
{
  g_autoptr (GBytes) bytes = cs_test_read (from_folder, name);

  cs_test_write_data (to_folder, name, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
}

char *
copy_profile (const char *name)
{
  g_autofree char *original = cs_test_find_profile (name);
  g_autoptr (GDir) dir = g_dir_open (original, 0, NULL);
  char *folder = cs_test_new_folder ();

  for (const char *file; (file = g_dir_read_name (dir)) != NULL;)
    if (g_str_has_suffix (file, ".db"))
      copy_file (original, folder, file);
  return folder;
}

gboolean
zero_bytes (const char *folder, const char *name, gsize offset, gsize length)
{
  g_autoptr (GBytes) bytes = cs_test_read (folder, name);
  const gsize size = g_bytes_get_size (bytes);
  g_autofree guint8 *data = g_memdup2 (g_bytes_get_data (bytes, NULL), size);

  memset (data + offset, 0, MIN (length, size - offset));
  cs_test_write_data (folder, name, data, size);
  return memcmp (data, g_bytes_get_data (bytes, NULL), size) != 0;
}

static guint64
get_bits (double value)
{
  guint64 bits;

  memcpy (&bits, &value, sizeof bits);
  return bits;
}

void
replace_value (const char *folder, const char *name, double old, guint index, double value)
{
  g_autoptr (GBytes) bytes = cs_test_read (folder, name);
  const guint8 *data = g_bytes_get_data (bytes, NULL);
  const guint64 stored = GUINT64_TO_LE (get_bits (old));

  for (gsize at = 0; at + sizeof stored <= g_bytes_get_size (bytes); at++)
    if (memcmp (data + at, &stored, sizeof stored) == 0 && index-- == 0)
      {
        cs_test_poke (folder, name, at, sizeof stored, get_bits (value));
        return;
      }
  g_assert_not_reached ();
}
